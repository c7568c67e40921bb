package dev.espalier.build.internal.rows;

import dev.espalier.SchemaException;
import dev.espalier.internal.records.Property;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the columns of a class: a record's components, public getters and public fields. */
final class Getters {
    private static final Pattern GETTER = Pattern.compile("(?:get|is)(\\p{Lu}.*)");
    private static final ClassValue<Map<String, AccessibleObject>> MEMBERS = new ClassValue<>() {
        @Override
        protected Map<String, AccessibleObject> computeValue(Class<?> type) {
            return members(type);
        }
    };

    private Getters() {}

    static Set<String> names(Class<?> type) {
        return MEMBERS.get(type).keySet();
    }

    /** Returns a handle from {@code Object} to {@code Object}. */
    static Optional<MethodHandle> find(Class<?> type, String name) {
        AccessibleObject member = MEMBERS.get(type).get(name);
        if (member == null) {
            return Optional.empty();
        }
        try {
            member.trySetAccessible();
            MethodHandle getter = member instanceof Method method
                    ? MethodHandles.publicLookup().unreflect(method)
                    : MethodHandles.publicLookup().unreflectGetter((Field) member);
            return Optional.of(getter.asType(MethodType.genericMethodType(1)));
        } catch (IllegalAccessException e) {
            throw new SchemaException(
                    null,
                    "Cannot read \"" + name + "\" of " + type.getName()
                            + ". Make the class public and export its package, or open it to dev.espalier.build.",
                    e);
        }
    }

    private static Map<String, AccessibleObject> members(Class<?> type) {
        Map<String, AccessibleObject> members = new TreeMap<>();
        for (Field field : type.getFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                members.put(field.getName(), field);
            }
        }
        for (Method method : type.getMethods()) {
            Matcher name = GETTER.matcher(method.getName());
            if (name.matches() && isGetter(method)) {
                members.put(Property.beanName(name.group(1)), method);
            }
        }
        if (type.isRecord()) {
            for (RecordComponent component : type.getRecordComponents()) {
                members.put(component.getName(), component.getAccessor());
            }
        }
        return members;
    }

    private static boolean isGetter(Method method) {
        return method.getParameterCount() == 0
                && method.getReturnType() != void.class
                && method.getDeclaringClass() != Object.class
                && !Modifier.isStatic(method.getModifiers());
    }
}
