package dev.espalier.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.SchemaException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes an object of a user's class from the values of its properties. Immutable. */
public final class ObjectMaker {
    private static final MethodType SETTER = MethodType.methodType(void.class, Object.class, Object.class);
    private static final MethodHandle OR_EMPTY = own("orEmpty", MethodType.genericMethodType(1));

    private final Class<?> type;
    private final Property[] properties;
    private final int count;

    /** The properties whose values must be put in something, or checked. Null if there are none, which is usual. */
    private final int @Nullable [] held;

    /** One handle for the constructor and all setters, which spares a call for each. */
    private final MethodHandle make;

    /** Reads objects back, if the order of the constructor's parameters is only a guess. */
    private final @Nullable ObjectSplitter proof;

    /** Checks that objects can be made, and throws a {@link SchemaException} if not. */
    public ObjectMaker(ClassModel model, ModuleAccess access) {
        List<Property> all = model.properties();
        this.type = model.type();
        this.properties = all.toArray(Property[]::new);
        this.count = all.size();
        int[] holders =
                IntStream.range(0, count).filter(i -> all.get(i).needsHolding()).toArray();
        this.held = holders.length == 0 ? null : holders;
        Creator creator = model.creator()
                .orElseThrow(() -> new SchemaException("Cannot make a " + type.getName() + ". Use a record, or a class"
                        + " that is neither abstract nor inner and has a constructor that takes nothing, or only"
                        + " what its getters give."));
        MethodHandle create = access.handle(creator.constructor());
        int arity = creator.parameters().size();
        for (int i = arity - 1; i >= 0; i--) {
            if (creator.parameters().get(i).isIgnored()) {
                create = MethodHandles.collectArguments(
                        create, i, MethodHandles.zero(create.type().parameterType(i)));
                arity--;
            }
        }
        // Unlike asType, this leaves out the casts to interfaces, which are slow. No primitive is null, since all are
        // held.
        create = MethodHandles.explicitCastArguments(create, MethodType.genericMethodType(arity));
        create = MethodHandles.filterArguments(
                create,
                0,
                all.stream()
                        .limit(arity)
                        .map(property -> property.takesUnmodifiableList() ? OR_EMPTY : null)
                        .toArray(MethodHandle[]::new));
        this.make = arity == all.size() ? create.asSpreader(Object[].class, arity) : withSetters(create, access);
        this.proof = creator.guessed() ? new ObjectSplitter(model, access) : null;
    }

    /** The constructor takes the first values, and setters take the rest. */
    private MethodHandle withSetters(MethodHandle create, ModuleAccess access) {
        int arity = create.type().parameterCount();
        MethodHandle fromArray = MethodHandles.permuteArguments(
                MethodHandles.filterArguments(
                        create,
                        0,
                        IntStream.range(0, arity).mapToObj(ObjectMaker::valueAt).toArray(MethodHandle[]::new)),
                MethodType.methodType(Object.class, Object[].class),
                new int[arity]);
        List<MethodHandle> setters = new ArrayList<>();
        for (int i = arity; i < properties.length; i++) {
            Accessors member = properties[i].accessors;
            Member setter = member.setter();
            MethodHandle set =
                    setter != null ? access.setter(setter) : filler(access.handle(requireNonNull(member.getter)));
            setters.add(MethodHandles.filterArguments(set.asType(SETTER), 1, valueAt(i)));
        }
        MethodHandle bean = MethodHandles.dropArguments(MethodHandles.identity(Object.class), 1, Object[].class);
        return MethodHandles.foldArguments(MethodHandles.foldArguments(bean, inTurn(setters)), fromArray);
    }

    private static MethodHandle valueAt(int index) {
        return MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, index);
    }

    /** Returns what calls some handles that take an object and its values. Halving keeps the calls shallow. */
    static MethodHandle inTurn(List<MethodHandle> steps) {
        int middle = steps.size() / 2;
        return switch (steps.size()) {
            case 0 -> MethodHandles.empty(MethodType.methodType(void.class, Object.class, Object[].class));
            case 1 -> steps.get(0);
            default ->
                MethodHandles.foldArguments(
                        inTurn(steps.subList(middle, steps.size())), inTurn(steps.subList(0, middle)));
        };
    }

    private static MethodHandle filler(MethodHandle getter) {
        MethodHandle fill = own("fill", MethodType.methodType(void.class, Collection.class, Collection.class));
        return MethodHandles.filterArguments(fill.asType(SETTER), 0, getter.asType(MethodType.genericMethodType(1)));
    }

    private static MethodHandle own(String name, MethodType type) {
        try {
            return MethodHandles.lookup().findStatic(ObjectMaker.class, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    @SuppressWarnings("UnusedMethod") // Called through a handle.
    private static Object orEmpty(@Nullable Object list) {
        return list == null ? List.of() : list;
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
     * @param given for each property its value, the list of its items, or null; the array is changed, and may be longer
     * @throws DataException without a place, if a primitive has no value or the class throws
     */
    public Object make(@Nullable Object[] given) {
        @Nullable Object[] values = given.length == count ? given : Arrays.copyOf(given, count);
        for (int i = 0; held != null && i < held.length; i++) {
            values[held[i]] = properties[held[i]].hold(values[held[i]]);
        }
        Object made;
        try {
            made = (Object) make.invokeExact(values);
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            throw new DataException(null, type.getSimpleName() + " refused its values: " + e, e);
        }
        if (proof != null) {
            requireNotSwapped(values, proof.split(made));
        }
        return made;
    }

    /** A constructor may tidy a value, but one that turns up in another member shows that the guess was wrong. */
    private void requireNotSwapped(@Nullable Object[] given, @Nullable Object[] kept) {
        for (int i = 0; i < kept.length; i++) {
            for (int other = 0; other < kept.length && !Objects.equals(kept[i], given[i]); other++) {
                if (kept[i] != null && kept[i].equals(given[other]) && !Objects.equals(kept[other], given[other])) {
                    throw properties[i].fault("got the value of " + properties[other].name()
                            + ". Compile with -parameters, or give the constructor the order of the fields.");
                }
            }
        }
    }
}
