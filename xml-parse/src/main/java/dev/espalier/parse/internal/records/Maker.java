package dev.espalier.parse.internal.records;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.SchemaException;
import dev.espalier.internal.records.Property;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a record or a bean from the values of its properties. Immutable. */
final class Maker {
    private static final MethodType SETTER = MethodType.methodType(void.class, Object.class, Object.class);

    private final Class<?> type;
    /** One handle for the constructor and all setters, which the JIT compiler then sees as a whole. */
    private final MethodHandle make;

    /** Checks that objects can be made, and throws a {@link SchemaException} if not. */
    Maker(Class<?> type, List<Property> properties) {
        this.type = type;
        try {
            if (Modifier.isAbstract(type.getModifiers())) {
                throw new NoSuchMethodException("It is abstract");
            }
            this.make = type.isRecord() ? ofRecord(type) : ofBean(type, properties);
        } catch (NoSuchMethodException e) {
            throw new SchemaException(
                    null,
                    "Cannot make a " + type.getName() + ". Use a record, or a class that is neither abstract nor inner"
                            + " and has a constructor without parameters.",
                    e);
        } catch (IllegalAccessException e) {
            throw new SchemaException(
                    null,
                    "Cannot make a " + type.getName() + ". Make it public and export its package, or add \"opens "
                            + type.getPackageName() + " to dev.espalier.parse;\" to " + type.getModule() + ".",
                    e);
        }
    }

    private static MethodHandle ofRecord(Class<?> type) throws NoSuchMethodException, IllegalAccessException {
        Class<?>[] parameters = Stream.of(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        return handle(type.getDeclaredConstructor(parameters))
                .asType(MethodType.genericMethodType(parameters.length))
                .asSpreader(Object[].class, parameters.length);
    }

    private static MethodHandle ofBean(Class<?> type, List<Property> properties)
            throws NoSuchMethodException, IllegalAccessException {
        MethodHandle constructor = handle(type.getDeclaredConstructor()).asType(MethodType.genericMethodType(0));
        MethodHandle bean = MethodHandles.dropArguments(MethodHandles.identity(Object.class), 1, Object[].class);
        MethodHandle filled = MethodHandles.foldArguments(bean, setters(properties, 0, properties.size()));
        return MethodHandles.foldArguments(filled, constructor);
    }

    /** Returns what sets some properties of a bean in order. Halving keeps the calls shallow, however many they are. */
    private static MethodHandle setters(List<Property> properties, int from, int to) throws IllegalAccessException {
        if (to - from > 1) {
            int middle = (from + to) / 2;
            return MethodHandles.foldArguments(setters(properties, middle, to), setters(properties, from, middle));
        }
        MethodHandle setter = handle(requireNonNull(properties.get(from).writer()));
        MethodHandle value = MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, from);
        return MethodHandles.filterArguments(setter.asType(SETTER), 1, value);
    }

    private static MethodHandle handle(AccessibleObject member) throws IllegalAccessException {
        if (!member.trySetAccessible()) {
            throw new IllegalAccessException(member.toString());
        }
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        if (member instanceof Constructor<?> constructor) {
            return lookup.unreflectConstructor(constructor);
        }
        return member instanceof Method setter ? lookup.unreflect(setter) : lookup.unreflectSetter((Field) member);
    }

    /** Returns a new object. What its constructor or a setter throws is suppressed by a {@link DataException}. */
    Object make(@Nullable Object[] values) {
        try {
            return (Object) make.invokeExact(values);
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            DataException refusal = new DataException(type.getSimpleName() + " refused its values: " + e);
            refusal.addSuppressed(e);
            throw refusal;
        }
    }
}
