package dev.espalier.internal.binding;

import dev.espalier.DataException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the values of all properties out of an object: the inverse of an {@link ObjectMaker}. Immutable. */
public final class ObjectSplitter {
    /** One handle for all getters, which spares a call for each. */
    private final MethodHandle split;

    public ObjectSplitter(ClassModel model, ModuleAccess access) {
        this(model, model.properties(), access);
    }

    /** Takes some of the properties, in any order. */
    public ObjectSplitter(ClassModel model, List<Property> properties, ModuleAccess access) {
        List<MethodHandle> steps = new ArrayList<>();
        for (Property property : properties) {
            MethodHandle getter = model.getter(property.name(), access)
                    .orElseThrow(() -> property.fault("has no getter. Give it one, or mark it with @Ignore."));
            MethodHandle store =
                    MethodHandles.insertArguments(MethodHandles.arrayElementSetter(Object[].class), 1, steps.size());
            steps.add(MethodHandles.permuteArguments(
                    MethodHandles.filterArguments(store, 1, getter),
                    MethodType.methodType(void.class, Object.class, Object[].class),
                    1,
                    0));
        }
        // The compiler leaves out the checks on stores into an array that it has seen made.
        MethodHandle values =
                MethodHandles.insertArguments(MethodHandles.arrayConstructor(Object[].class), 0, steps.size());
        MethodHandle result = MethodHandles.dropArguments(MethodHandles.identity(Object[].class), 0, Object.class);
        this.split = MethodHandles.collectArguments(
                MethodHandles.foldArguments(result, ObjectMaker.inTurn(steps)), 1, values);
    }

    /** Returns what the getters give, in the order of the properties. */
    public @Nullable Object[] split(Object object) {
        try {
            return (Object[]) split.invokeExact(object);
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            throw new DataException(null, "A getter of " + object.getClass().getSimpleName() + " threw " + e, e);
        }
    }
}
