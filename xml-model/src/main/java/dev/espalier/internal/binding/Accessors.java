package dev.espalier.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.espalier.At;
import dev.espalier.Ignore;
import dev.espalier.SchemaException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a class has under one name: any of a component, a field, a getter and setters. Not changed once found. */
final class Accessors {
    private static final Pattern ACCESSOR = Pattern.compile("(get|is|set)(\\p{Lu}.*)");

    final String name;
    final List<Method> setters = new ArrayList<>();
    final List<AnnotatedElement> annotated = new ArrayList<>();

    /** The field of this name, however private. */
    @Nullable
    Field field;

    /** The place of that field among those of the class, where inherited ones come first. */
    int declared;

    /** A getter, or else a public field. */
    @Nullable
    Member getter;

    private Accessors(String name) {
        this.name = name;
    }

    /** Returns all the names of a class: a record's components in their order, and then the rest by name. */
    static Map<String, Accessors> of(Class<?> type) {
        Map<String, Accessors> found = new TreeMap<>();
        int declared = 0;
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            Field[] fields = level.getDeclaredFields();
            for (int i = fields.length - 1; i >= 0; i--) {
                Field field = fields[i];
                if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    found.computeIfAbsent(field.getName(), Accessors::new).add(field, --declared);
                }
            }
        }
        for (Method method : type.getMethods()) {
            Matcher accessor = ACCESSOR.matcher(method.getName());
            // A record's component may be called isActive, beside one called active.
            if (accessor.matches()
                    && !(type.isRecord() && found.containsKey(method.getName()))
                    && !Modifier.isStatic(method.getModifiers())
                    && method.getDeclaringClass() != Object.class) {
                found.computeIfAbsent(beanName(accessor.group(2)), Accessors::new)
                        .add(method, accessor.group(1).equals("set"));
            } else if (!Modifier.isStatic(method.getModifiers())
                    && method.getParameterCount() == 0
                    && found.containsKey(method.getName())) {
                found.get(method.getName()).addFluent(method);
            }
        }
        Map<String, Accessors> ordered = new LinkedHashMap<>();
        for (RecordComponent component : type.isRecord() ? type.getRecordComponents() : new RecordComponent[0]) {
            Accessors accessors = requireNonNull(found.get(component.getName()));
            accessors.getter = component.getAccessor();
            ordered.put(accessors.name, accessors);
        }
        ordered.putAll(found);
        return ordered;
    }

    /** Returns the name that JavaBeans makes of what follows get or set: "name" of Name, and "URL" of URL. */
    private static String beanName(String capitalized) {
        boolean acronym = capitalized.length() > 1 && Character.isUpperCase(capitalized.charAt(1));
        return acronym ? capitalized : Character.toLowerCase(capitalized.charAt(0)) + capitalized.substring(1);
    }

    private void add(Field own, int place) {
        if (field == null) {
            field = own;
            declared = place;
            getter = Modifier.isPublic(own.getModifiers()) ? own : null;
            annotated.add(own);
        }
    }

    /** Adds a getter that has just the name of its field, as a record's does. */
    private void addFluent(Method method) {
        if (field != null && getter == null && goesWith(method.getReturnType())) {
            add(method, false);
        }
    }

    /** Returns whether a parameter or result of some class can stand for the field. */
    boolean goesWith(Class<?> other) {
        Class<?> own = requireNonNull(field).getType();
        return own.isAssignableFrom(other)
                || other == Optional.class
                || (other != Object.class && other.isAssignableFrom(own));
    }

    boolean isIgnored() {
        return annotation(Ignore.class) != null;
    }

    boolean isSettable() {
        return !setters.isEmpty() || setter() != null;
    }

    private void add(Method method, boolean sets) {
        if (sets && method.getParameterCount() == 1 && !method.isBridge()) {
            setters.add(method);
            annotated.add(0, method);
        } else if (!sets && method.getParameterCount() == 0 && method.getReturnType() != void.class) {
            // A bridge is all there is of a getter that a public class inherits from a hidden one.
            getter = getter instanceof Method && method.isBridge() ? getter : method;
            annotated.add(0, method);
        }
    }

    /** Returns the setter, or else a public field that can be set. */
    @Nullable
    Member setter() {
        if (setters.size() > 1) {
            throw new SchemaException(setters.get(0).getDeclaringClass().getSimpleName() + "." + name
                    + " has several setters. Keep one.");
        }
        boolean settable = field != null
                && (field.getModifiers() & (Modifier.PUBLIC | Modifier.FINAL | Modifier.TRANSIENT)) == Modifier.PUBLIC;
        return !setters.isEmpty() ? setters.get(0) : settable ? field : null;
    }

    Type type() {
        if (!setters.isEmpty()) {
            return setters.get(0).getGenericParameterTypes()[0];
        }
        return getter instanceof Method method
                ? method.getGenericReturnType()
                : requireNonNull(field).getGenericType();
    }

    /** Returns whether this is a field that holds a collection, and that nothing of its name reads or sets. */
    boolean isHiddenCollection() {
        return getter == null
                && setters.isEmpty()
                && field != null
                && Collection.class.isAssignableFrom(field.getType());
    }

    /**
     * Returns whether this is a collection that is filled through its getter, as JAXB generates it, and not one that the
     * getter computes.
     *
     * @param anyHidden whether the class has a field of another name that could hold it
     */
    boolean isLiveCollection(boolean anyHidden) {
        Class<?> raw = getter instanceof Method method
                ? method.getReturnType()
                : getter instanceof Field own ? own.getType() : Object.class;
        return Collection.class.isAssignableFrom(raw)
                && (field != null
                        ? !Modifier.isTransient(field.getModifiers())
                        : anyHidden || annotation(At.class) != null);
    }

    <A extends Annotation> @Nullable A annotation(Class<A> kind) {
        return annotated.stream()
                .map(element -> element.getAnnotation(kind))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}
