package dev.espalier.internal.binding;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.SchemaException;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A member of a user's class that is kept in documents. Immutable. */
public final class Property {
    /** What is around a value. */
    private enum Holder {
        NONE,
        OPTIONAL,
        LIST
    }

    private static final Map<Type, Holder> HOLDERS =
            Map.of(Optional.class, Holder.OPTIONAL, List.class, Holder.LIST, Collection.class, Holder.LIST);

    final Accessors accessors;
    private final Class<?> owner;
    private final Holder holder;
    private final Class<?> type;
    private final boolean nested;
    private final @Nullable At at;

    Property(Class<?> owner, Accessors accessors) {
        this.owner = owner;
        this.accessors = accessors;
        this.at = accessors.annotation(At.class);
        Type value = accessors.type();
        if (value instanceof ParameterizedType generic && HOLDERS.containsKey(generic.getRawType())) {
            this.holder = HOLDERS.get(generic.getRawType());
            value = generic.getActualTypeArguments()[0];
            value = value instanceof WildcardType wildcard ? wildcard.getUpperBounds()[0] : value;
        } else {
            this.holder = Holder.NONE;
        }
        if (!(value instanceof Class<?> plain)) {
            throw unbindable();
        }
        this.type = plain;
        this.nested = !ValueMapping.isValue(boxedType());
    }

    public String name() {
        return accessors.name;
    }

    /** Returns the class of its value, or of what its list or optional holds. */
    public Class<?> type() {
        return type;
    }

    Class<?> boxedType() {
        return MethodType.methodType(type).wrap().returnType();
    }

    public @Nullable At at() {
        return at;
    }

    public boolean isList() {
        return holder == Holder.LIST;
    }

    /** Returns whether it holds records or beans of the user's, rather than values. */
    public boolean isNested() {
        return nested;
    }

    /** Returns whether {@link #hold} does anything. */
    boolean needsHolding() {
        return holder != Holder.NONE || type.isPrimitive();
    }

    /** Returns what the member is set to, given its value or the list of its items, or null if there is none. */
    @Nullable
    Object hold(@Nullable Object value) {
        if (holder == Holder.NONE && value == null && type.isPrimitive()) {
            throw new DataException(this + " has no value, but its type " + type + " cannot be null. Make it "
                    + boxedType().getSimpleName() + " or Optional.");
        }
        return switch (holder) {
            case NONE -> value;
            case OPTIONAL -> Optional.ofNullable(value);
            case LIST -> value == null ? new ArrayList<>() : value;
        };
    }

    /** Does some work on this property, whose errors then name it. */
    public <T> T naming(Supplier<T> work) {
        try {
            return work.get();
        } catch (SchemaException e) {
            throw new SchemaException(null, this + ": " + e.reason(), e);
        }
    }

    SchemaException unbindable() {
        return fault(
                "is a " + accessors.type().getTypeName() + ", which cannot be bound. Use text, a number, a boolean,"
                        + " an enum, a java.time type, byte[], a record or a bean, or a List or Optional of one.");
    }

    /** Returns an error about this property, given the rest of the sentence. */
    public SchemaException fault(String rest) {
        return new SchemaException(this + " " + rest);
    }

    @Override
    public String toString() {
        return owner.getSimpleName() + "." + name();
    }
}
