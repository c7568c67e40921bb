package dev.espalier.parse.internal.records;

import dev.espalier.DataException;
import dev.espalier.SchemaException;
import dev.espalier.internal.records.Property;
import dev.espalier.rows.RowBatch;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the objects of one class from rows. Thread-safe once each property is bound. */
final class Assembler<C> implements Getter<C> {
    private static final MethodType SETTER = MethodType.methodType(void.class, Object.class, Object.class);

    private final Class<?> type;
    private final List<Property> properties;
    private final List<Getter<C>> getters = new ArrayList<>();
    private final MethodHandle constructor;
    private final List<MethodHandle> setters = new ArrayList<>();

    Assembler(Class<?> type) {
        this.type = type;
        this.properties = Property.of(type);
        try {
            Class<?>[] parameters = type.isRecord()
                    ? Stream.of(type.getRecordComponents())
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new)
                    : new Class<?>[0];
            if (Modifier.isAbstract(type.getModifiers())) {
                throw new NoSuchMethodException("It is abstract");
            }
            this.constructor = handle(type.getDeclaredConstructor(parameters))
                    .asType(MethodType.genericMethodType(parameters.length))
                    .asSpreader(Object[].class, parameters.length);
            for (Property property : properties) {
                if (property.writer() != null) {
                    setters.add(handle(property.writer()).asType(SETTER));
                }
            }
        } catch (NoSuchMethodException e) {
            throw new SchemaException(
                    null,
                    "Cannot make a " + type.getName()
                            + ". Use a record, or a class that is neither abstract nor inner and has a constructor without parameters.",
                    e);
        } catch (IllegalAccessException e) {
            throw new SchemaException(
                    null,
                    "Cannot make a " + type.getName() + ". Make it public and export its package, or add \"opens "
                            + type.getPackageName() + " to dev.espalier.parse;\" to " + type.getModule() + ".",
                    e);
        }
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

    List<Property> properties() {
        return properties;
    }

    /** Binds the next property. The getter gives its value, null if there is none, or a list. */
    void bind(Getter<C> getter) {
        Property property = properties.get(getters.size());
        if (property.holder() == Property.Holder.OPTIONAL) {
            getters.add((context, batch, row) -> Optional.ofNullable(getter.get(context, batch, row)));
        } else if (property.type().isPrimitive()) {
            getters.add((context, batch, row) -> present(getter.get(context, batch, row), property));
        } else {
            getters.add(getter);
        }
    }

    private static Object present(@Nullable Object value, Property property) {
        if (value == null) {
            throw new DataException(property + " has no value, but its type " + property.type()
                    + " cannot be null. Make it "
                    + MethodType.methodType(property.type()).wrap().returnType().getSimpleName() + " or Optional.");
        }
        return value;
    }

    @Override
    public Object get(C context, RowBatch batch, int row) {
        @Nullable Object[] values = new Object[getters.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = getters.get(i).get(context, batch, row);
        }
        try {
            if (setters.isEmpty()) {
                return (Object) constructor.invokeExact(values);
            }
            Object bean = (Object) constructor.invokeExact(new Object[0]);
            for (int i = 0; i < values.length; i++) {
                setters.get(i).invokeExact(bean, values[i]);
            }
            return bean;
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            DataException refusal = new DataException(type.getSimpleName() + " refused its values: " + e);
            refusal.addSuppressed(e);
            throw refusal;
        }
    }
}
