package dev.espalier.build.internal.rows;

import dev.espalier.EspalierException;
import dev.espalier.internal.binding.ClassModel;
import dev.espalier.internal.binding.ModuleAccess;
import java.lang.invoke.MethodHandle;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows that are maps, records or beans. A row that lacks a column has null in it. */
public class ObjectTable extends InputTable {
    public static final ModuleAccess ACCESS =
            new ModuleAccess("dev.espalier.build", member -> member.trySetAccessible());

    /** By class and name. A handle is slow until it has been called for a while, so all tables share them. */
    private static final ClassValue<Map<String, Optional<MethodHandle>>> GETTERS = new ClassValue<>() {
        @Override
        protected Map<String, Optional<MethodHandle>> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private final List<?> rows;

    ObjectTable(List<?> rows, IntFunction<String> labels) {
        super(labels);
        this.rows = rows;
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public Object row(int row) {
        Object item = rows.get(row);
        if (item == null) {
            throw fault(row, "", "The row is null. Leave it out of the rows.");
        }
        return item;
    }

    @Override
    public void prefetch(int[] indexes, int from, int to) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            sum += rows.get(indexes[i]) instanceof String ? 1 : 0;
        }
        touched += sum;
    }

    @Override
    Optional<ColumnValues> exactColumn(String name) {
        boolean known = size() == 0
                || IntStream.range(0, size())
                        .mapToObj(this::row)
                        .anyMatch(row -> row instanceof Map<?, ?> map
                                ? map.containsKey(name)
                                : ClassModel.of(row.getClass()).readableNames().contains(name));
        return known ? Optional.of(new NamedValues(name)) : Optional.empty();
    }

    @Override
    public Collection<String> columnNames() {
        return IntStream.range(0, size())
                .mapToObj(this::row)
                .flatMap(row -> row instanceof Map<?, ?> map
                        ? map.keySet().stream().map(String::valueOf)
                        : ClassModel.of(row.getClass()).readableNames().stream())
                .distinct()
                .toList();
    }

    private final class NamedValues extends ObjectValues {
        private final String name;
        private @Nullable Class<?> lastType;
        private @Nullable MethodHandle lastGetter;

        NamedValues(String name) {
            super(ObjectTable.this, name);
            this.name = name;
        }

        @Override
        @Nullable
        Object read(int row) {
            Object item = row(row);
            if (item.getClass() != lastType) {
                if (item instanceof Map<?, ?> map) {
                    return map.get(name);
                }
                lastGetter = GETTERS.get(item.getClass())
                        .computeIfAbsent(
                                name, any -> ClassModel.of(item.getClass()).getter(name, ACCESS))
                        .orElse(null);
                lastType = item.getClass();
            }
            try {
                return lastGetter == null ? null : (Object) lastGetter.invokeExact(item);
            } catch (Error e) {
                throw e;
            } catch (Throwable e) {
                throw new EspalierException(
                        null, fault(row, "The getter threw " + e).reason(), e);
            }
        }
    }
}
