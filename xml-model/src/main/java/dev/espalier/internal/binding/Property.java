package dev.espalier.internal.binding;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.Format;
import dev.espalier.SchemaException;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.AbstractSequentialList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A member of a user's class that is kept in documents. Immutable. */
public final class Property {
    /** What is around a value. */
    private enum Holder {
        NONE,
        OPTIONAL,
        LIST,
        SET,
        SORTED_SET,
        ARRAY
    }

    private static final Map<Type, Holder> HOLDERS = Map.of(
            Optional.class, Holder.OPTIONAL,
            List.class, Holder.LIST,
            ArrayList.class, Holder.LIST,
            Collection.class, Holder.LIST,
            Set.class, Holder.SET,
            HashSet.class, Holder.SET,
            LinkedHashSet.class, Holder.SET,
            SortedSet.class, Holder.SORTED_SET,
            NavigableSet.class, Holder.SORTED_SET,
            TreeSet.class, Holder.SORTED_SET);

    final Accessors accessors;
    private final Class<?> owner;
    private final Holder holder;
    private final Class<?> type;
    private final boolean nested;

    private final boolean takesUnmodifiableList;

    private final @Nullable At at;
    private final @Nullable Format format;

    Property(Class<?> owner, Accessors accessors) {
        this.owner = owner;
        this.accessors = accessors;
        this.at = accessors.annotation(At.class);
        Type value = accessors.type();
        if (value instanceof ParameterizedType generic && HOLDERS.containsKey(generic.getRawType())) {
            this.holder = HOLDERS.get(generic.getRawType());
            value = generic.getActualTypeArguments()[0];
            value = value instanceof WildcardType wildcard ? wildcard.getUpperBounds()[0] : value;
        } else if (value instanceof Class<?> array && array.isArray() && array != byte[].class) {
            this.holder = Holder.ARRAY;
            value = array.getComponentType();
        } else {
            this.holder = Holder.NONE;
        }
        if (!(value instanceof Class<?> plain)) {
            throw unbindable();
        }
        this.type = plain;
        this.takesUnmodifiableList = owner.isRecord()
                && isStrict()
                && accessors.type() instanceof ParameterizedType list
                && list.getRawType() == List.class;
        this.format = at != null && at.shape() ? null : nearestFormat();
        this.nested = format == null && !ValueClass.isValue(boxed(type));
        if (at != null && at.shape() && (!at.value().equals(".") || type != String.class || isList() || !isStrict())) {
            throw fault("keeps the shape, so it must be a String with the path \".\" in a class with @Strict.");
        }
    }

    private @Nullable Format nearestFormat() {
        List<AnnotatedElement> around = new ArrayList<>();
        for (Class<?> outer = owner; outer != null; outer = outer.getEnclosingClass()) {
            around.add(outer);
        }
        around.add(owner.getPackage());
        return Stream.of(
                        Stream.ofNullable(accessors.annotation(Format.class)),
                        around.stream().flatMap(place -> formatsOn(place, type)),
                        formatsOn(type, void.class))
                .flatMap(formats -> formats)
                .findFirst()
                .orElse(null);
    }

    private static Stream<Format> formatsOn(AnnotatedElement place, Class<?> of) {
        return Stream.of(place.getAnnotationsByType(Format.class)).filter(format -> boxed(format.of()) == boxed(of));
    }

    public String name() {
        return accessors.name;
    }

    /** Returns the class of its value, or of what its collection, array or optional holds. */
    public Class<?> type() {
        return type;
    }

    static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    public @Nullable At at() {
        return at;
    }

    @Nullable
    Format format() {
        return format;
    }

    /** Returns whether it has any number of items. */
    public boolean isList() {
        return holder != Holder.NONE && holder != Holder.OPTIONAL;
    }

    public boolean isOptional() {
        return holder == Holder.OPTIONAL;
    }

    /** Returns whether it holds records or beans of the user's, rather than values. */
    public boolean isNested() {
        return nested;
    }

    /** Returns whether its objects are of the classes that a sealed type permits. */
    public boolean isChoice() {
        return nested && type.isSealed();
    }

    /** Returns whether its values are XML text. */
    public boolean isXml() {
        return at != null && at.xml();
    }

    /** Returns whether it holds the notes on what the other members cannot tell. */
    public boolean isShape() {
        return at != null && at.shape();
    }

    /** Returns the classes that the objects of a choice can have, each after those that extend it. */
    List<Class<?>> alternatives() {
        return concrete(type).distinct().toList();
    }

    private static Stream<Class<?>> concrete(Class<?> type) {
        Stream<Class<?>> own = Modifier.isAbstract(type.getModifiers()) ? Stream.empty() : Stream.of(type);
        return type.isSealed()
                ? Stream.concat(Stream.of(type.getPermittedSubclasses()).flatMap(Property::concrete), own)
                : Stream.of(type);
    }

    /** Returns whether its own class is among those that it nests through members with the path {@code .} alone. */
    public boolean leadsBackAtSameElement() {
        List<Class<?>> reached = new ArrayList<>(isChoice() ? List.of() : List.of(type));
        for (int i = 0; i < reached.size(); i++) {
            ClassModel.of(reached.get(i)).properties().stream()
                    .filter(other -> other.nested && !other.isChoice() && !reached.contains(other.type))
                    .filter(other -> other.at != null && other.at.value().matches("[./ ]*|(self::|\\.\\[).*"))
                    .forEach(other -> reached.add(other.type));
        }
        return reached.contains(owner);
    }

    boolean isStrict() {
        return ClassModel.strictnessOf(owner).isPresent();
    }

    /** Returns whether {@link #hold} does anything. */
    boolean needsHolding() {
        return (holder != Holder.NONE && !takesUnmodifiableList) || type.isPrimitive();
    }

    /** Most lists of a standard's records have one item or none, and those records would copy any other kind of list. */
    public boolean takesUnmodifiableList() {
        return takesUnmodifiableList;
    }

    /** Returns what the member is set to, given its value or the list of its items, or null if there is none. */
    @Nullable
    Object hold(@Nullable Object value) {
        return switch (holder) {
            case NONE -> requireValue(value);
            case OPTIONAL -> Optional.ofNullable(value);
            case LIST -> value != null ? value : new ArrayList<>();
            case SET -> new LinkedHashSet<>(itemsOf(value));
            case SORTED_SET ->
                itemsOf(value).stream().map(this::requireValue).collect(Collectors.toCollection(TreeSet::new));
            case ARRAY -> {
                List<?> items = itemsOf(value);
                Object array = Array.newInstance(type, items.size());
                for (int i = 0; i < items.size(); i++) {
                    Array.set(array, i, requireValue(items.get(i)));
                }
                yield array;
            }
        };
    }

    private @Nullable Object requireValue(@Nullable Object value) {
        if (value == null && holder == Holder.SORTED_SET) {
            throw new DataException(this + " has an item without a value, which cannot be sorted. Make it a List.");
        }
        if (value == null && type.isPrimitive()) {
            throw new DataException(this + " has no value, but its type " + type + " cannot be null. Make it "
                    + boxed(type).getSimpleName() + " or Optional.");
        }
        return value;
    }

    /** Returns the items of a collection or an array, a single value as one item, and none for null. */
    public static List<?> itemsOf(@Nullable Object value) {
        if (value instanceof List<?> list && !(list instanceof AbstractSequentialList)) {
            return list;
        }
        if (value instanceof Collection<?> items) {
            return new ArrayList<>(items);
        }
        if (value != null && value.getClass().isArray() && !(value instanceof byte[])) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> Array.get(value, i))
                    .toList();
        }
        return value == null ? List.of() : List.of(value);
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
                        + " an enum, a java.time type, byte[], a record or a bean, or a List, Set, array or Optional of one."
                        + " For another class, name a converter with @Format.");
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
