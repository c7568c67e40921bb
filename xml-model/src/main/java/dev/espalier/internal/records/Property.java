package dev.espalier.internal.records;

import static java.util.Objects.requireNonNull;

import dev.espalier.At;
import dev.espalier.SchemaException;
import dev.espalier.internal.text.Messages;
import dev.espalier.rows.OffsetDate;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record's component, or a bean's setter or public field.
 *
 * @param type the class of its value, or of what its list or optional holds
 * @param writer the setter or field of a bean
 */
public record Property(
        Class<?> owner,
        String name,
        Holder holder,
        Class<?> type,
        @Nullable At at,
        @Nullable AccessibleObject writer) {
    private static final Pattern SETTER = Pattern.compile("set\\p{Lu}.*");

    /** What is around a value. */
    public enum Holder {
        NONE,
        OPTIONAL,
        LIST
    }

    /**
     * Returns the properties of a class, a record's in the order of its constructor.
     *
     * @throws SchemaException if there are none, or one is of a generic type that is not supported
     */
    public static List<Property> of(Class<?> owner) {
        List<Property> properties = owner.isRecord()
                ? Stream.of(owner.getRecordComponents())
                        .map(part ->
                                of(owner, part.getName(), part.getGenericType(), part.getAnnotation(At.class), null))
                        .toList()
                : ofBean(owner);
        if (properties.isEmpty()) {
            throw new SchemaException(
                    owner.getName() + " has nothing to bind. Use a record, or a class with setters or public fields.");
        }
        return properties;
    }

    private static List<Property> ofBean(Class<?> owner) {
        Map<String, Property> byName = new TreeMap<>();
        for (Field field : owner.getFields()) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL | Modifier.TRANSIENT)) == 0) {
                byName.put(
                        field.getName(),
                        of(owner, field.getName(), field.getGenericType(), field.getAnnotation(At.class), field));
            }
        }
        for (Method method : owner.getMethods()) {
            if (SETTER.matcher(method.getName()).matches()
                    && method.getParameterCount() == 1
                    && !method.isBridge()
                    && !Modifier.isStatic(method.getModifiers())) {
                String name = beanName(method.getName().substring("set".length()));
                Property earlier = byName.put(
                        name,
                        of(owner, name, method.getGenericParameterTypes()[0], annotation(owner, name, method), method));
                if (earlier != null && earlier.writer instanceof Method) {
                    throw earlier.fault("has several setters. Keep one.");
                }
            }
        }
        return List.copyOf(byName.values());
    }

    /** Returns the name that JavaBeans makes of what follows get or set: "name" of Name, and "URL" of URL. */
    public static String beanName(String capitalized) {
        boolean acronym = capitalized.length() > 1 && Character.isUpperCase(capitalized.charAt(1));
        return acronym ? capitalized : Character.toLowerCase(capitalized.charAt(0)) + capitalized.substring(1);
    }

    private static @Nullable At annotation(Class<?> owner, String name, Method setter) {
        String rest = setter.getName().substring("set".length());
        Stream<Method> accessors = Stream.of(owner.getMethods())
                .filter(method ->
                        List.of("set" + rest, "get" + rest, "is" + rest).contains(method.getName()));
        Stream<Field> fields = Stream.<@Nullable Class<?>>iterate(
                        owner, Objects::nonNull, type -> requireNonNull(type).getSuperclass())
                .flatMap(type -> Stream.of(requireNonNull(type).getDeclaredFields()))
                .filter(field -> field.getName().equals(name));
        return Stream.<AnnotatedElement>concat(accessors, fields)
                .filter(member -> member.isAnnotationPresent(At.class))
                .findFirst()
                .map(member -> member.getAnnotation(At.class))
                .orElse(null);
    }

    private static Property of(
            Class<?> owner, String name, Type declared, @Nullable At at, @Nullable AccessibleObject writer) {
        Holder holder = Holder.NONE;
        Type value = declared;
        if (declared instanceof ParameterizedType generic
                && List.of(List.class, Collection.class, Optional.class).contains(generic.getRawType())) {
            holder = generic.getRawType().equals(Optional.class) ? Holder.OPTIONAL : Holder.LIST;
            value = generic.getActualTypeArguments()[0];
            value = value instanceof WildcardType wildcard ? wildcard.getUpperBounds()[0] : value;
        }
        if (!(value instanceof Class<?> type)) {
            throw new SchemaException(owner.getSimpleName() + "." + name + " is a " + declared.getTypeName()
                    + ", which cannot be bound. Use a value, a record or a bean, or a List or Optional of one.");
        }
        return new Property(owner, name, holder, type, at, writer);
    }

    /** Returns the prefixes that the annotation of a class binds. */
    public static Map<String, String> namespacesOf(Class<?> type) {
        At at = type.getAnnotation(At.class);
        Map<String, String> namespaces = new HashMap<>();
        for (String binding : at == null ? new String[0] : at.namespaces()) {
            String[] parts = binding.split("=", 2);
            if (parts.length < 2) {
                throw new SchemaException(type.getSimpleName() + ": write a namespace as prefix=namespace, not as "
                        + Messages.quote(binding));
            }
            namespaces.put(parts[0].strip(), parts[1].strip());
        }
        return namespaces;
    }

    /** Returns its type, or the wrapper of a primitive one. */
    public Class<?> boxedType() {
        return MethodType.methodType(type).wrap().returnType();
    }

    public boolean isList() {
        return holder == Holder.LIST;
    }

    /** Returns whether it holds records or beans of the user's, rather than values. */
    public boolean isNested() {
        return type.isRecord()
                ? !type.equals(OffsetDate.class)
                : !type.isPrimitive()
                        && !type.isEnum()
                        && !type.isArray()
                        && !type.getName().startsWith("java.")
                        && !type.getName().startsWith("javax.");
    }

    /** Returns an error about this property, given the rest of the sentence. */
    public SchemaException fault(String rest) {
        return new SchemaException(this + " " + rest);
    }

    @Override
    public String toString() {
        return owner.getSimpleName() + "." + name;
    }
}
