package dev.espalier.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.SchemaException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a record or a bean from the values of its properties. Immutable. */
public final class ObjectMaker {
    private static final MethodType SETTER = MethodType.methodType(void.class, Object.class, Object.class);

    private final Class<?> type;
    private final Property[] properties;
    private final int[] held;

    /** One handle for the constructor and all setters, which spares a call for each. */
    private final MethodHandle make;

    /** Checks that objects can be made, and throws a {@link SchemaException} if not. */
    public ObjectMaker(ClassModel model, ModuleAccess access) {
        List<Property> all = model.properties();
        this.type = model.type();
        this.properties = all.toArray(Property[]::new);
        this.held = IntStream.range(0, all.size())
                .filter(i -> all.get(i).needsHolding())
                .toArray();
        Constructor<?> constructor = constructor();
        int arity = constructor.getParameterCount();
        MethodHandle create = access.handle(constructor).asType(MethodType.genericMethodType(arity));
        if (type.isRecord()) {
            this.make = create.asSpreader(Object[].class, arity);
        } else {
            MethodHandle bean = MethodHandles.dropArguments(MethodHandles.identity(Object.class), 1, Object[].class);
            this.make = MethodHandles.foldArguments(
                    MethodHandles.foldArguments(bean, setters(0, all.size(), access)), create);
        }
    }

    private Constructor<?> constructor() {
        Class<?>[] parameters = !type.isRecord()
                ? new Class<?>[0]
                : Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new);
        return Stream.of(type.getDeclaredConstructors())
                .filter(candidate -> List.of(candidate.getParameterTypes()).equals(List.of(parameters))
                        && !Modifier.isAbstract(type.getModifiers()))
                .findFirst()
                .orElseThrow(() -> new SchemaException("Cannot make a " + type.getName() + ". Use a record, or a class"
                        + " that is neither abstract nor inner and has a constructor without parameters."));
    }

    /** Returns what sets some properties of a bean in order. Halving keeps the calls shallow, however many they are. */
    private MethodHandle setters(int from, int to, ModuleAccess access) {
        if (to - from > 1) {
            int middle = (from + to) / 2;
            return MethodHandles.foldArguments(setters(middle, to, access), setters(from, middle, access));
        }
        Accessors member = properties[from].accessors;
        Member setter = member.setter();
        MethodHandle set =
                setter != null ? access.setter(setter) : filler(access.handle(requireNonNull(member.getter)));
        MethodHandle value = MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, from);
        return MethodHandles.filterArguments(set.asType(SETTER), 1, value);
    }

    private static MethodHandle filler(MethodHandle getter) {
        try {
            MethodHandle fill = MethodHandles.lookup()
                    .findStatic(
                            ObjectMaker.class,
                            "fill",
                            MethodType.methodType(void.class, Collection.class, Collection.class));
            return MethodHandles.filterArguments(
                    fill.asType(SETTER), 0, getter.asType(MethodType.genericMethodType(1)));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("fill", e);
        }
    }

    @SuppressWarnings("UnusedMethod") // Called through a handle.
    private static void fill(@Nullable Collection<Object> target, Collection<?> items) {
        if (!items.isEmpty()) {
            requireNonNull(target, "a getter gave no collection to add to; give it a setter")
                    .clear();
            target.addAll(items);
        }
    }

    /**
     * Returns a new object.
     *
     * @param values for each property its value, the list of its items, or null; the array is changed
     * @throws DataException without a place, if a primitive has no value or the class throws
     */
    public Object make(@Nullable Object[] values) {
        for (int i : held) {
            values[i] = properties[i].hold(values[i]);
        }
        try {
            return (Object) make.invokeExact(values);
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            throw new DataException(null, type.getSimpleName() + " refused its values: " + e, e);
        }
    }
}
