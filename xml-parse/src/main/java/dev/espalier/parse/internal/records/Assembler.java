package dev.espalier.parse.internal.records;

import dev.espalier.DataException;
import dev.espalier.internal.records.Property;
import dev.espalier.rows.RowBatch;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the objects of one class from rows. Thread-safe once each property is bound. */
final class Assembler<C> implements Getter<C> {
    private final List<Property> properties;
    private final Maker maker;
    private final Getter<C>[] getters;
    private int bound;

    @SuppressWarnings("unchecked") // An array saves a step for every value.
    Assembler(Class<?> type) {
        this.properties = Property.of(type);
        this.maker = new Maker(type, properties);
        this.getters = (Getter<C>[]) new Getter<?>[properties.size()];
    }

    List<Property> properties() {
        return properties;
    }

    /** Binds the next property. The getter gives its value, null if there is none, or a list. */
    void bind(Getter<C> getter) {
        Property property = properties.get(bound);
        if (property.holder() == Property.Holder.OPTIONAL) {
            getters[bound++] = (context, batch, row) -> Optional.ofNullable(getter.get(context, batch, row));
        } else if (property.type().isPrimitive()) {
            getters[bound++] = (context, batch, row) -> present(getter.get(context, batch, row), property);
        } else {
            getters[bound++] = getter;
        }
    }

    private static Object present(@Nullable Object value, Property property) {
        if (value == null) {
            throw new DataException(property + " has no value, but its type " + property.type()
                    + " cannot be null. Make it "
                    + property.boxedType().getSimpleName() + " or Optional.");
        }
        return value;
    }

    @Override
    public Object get(C context, RowBatch batch, int row) {
        @Nullable Object[] values = new Object[getters.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = getters[i].get(context, batch, row);
        }
        return maker.make(values);
    }

    /** Returns a failure that says where another happened, with what the user's class threw, if it did. */
    static DataException restated(DataException failure, DataException located) {
        List.of(failure.getSuppressed()).forEach(located::addSuppressed);
        return located;
    }
}
