package dev.espalier.benchmarks;

import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sums up all the values of a result, in any order, so that a benchmark can check that both sides read the same. */
final class Digest {
    private long values;
    private long sum;

    static Digest ofRows(RowGroups groups) {
        Digest digest = new Digest();
        for (RowGroup rows : groups) {
            rows.group().columns().stream()
                    .filter(column -> !column.isGenerated())
                    .forEach(column -> rows.forEach(row -> digest.add(row.getString(column.name()))));
        }
        return digest;
    }

    static Digest ofObjects(Object root) {
        Digest digest = new Digest();
        digest.add(root);
        return digest;
    }

    private void add(@Nullable Object value) {
        if (value instanceof Collection<?> items) {
            items.forEach(this::add);
        } else if (value instanceof Map<?, ?> map) {
            add(map.values());
        } else if (value != null && value.getClass().getEnclosingClass() == Peers.class) {
            for (Field field : value.getClass().getFields()) {
                try {
                    add(field.get(value));
                } catch (IllegalAccessException e) {
                    throw new LinkageError("A public field is closed", e);
                }
            }
        } else if (value != null) {
            values++;
            sum += value.toString().hashCode();
        }
    }

    void requireSameAs(Digest other, String peer) {
        if (values == 0 || values != other.values || sum != other.sum) {
            throw new IllegalStateException(peer + " read other data: " + other.values + " values against " + values);
        }
    }
}
