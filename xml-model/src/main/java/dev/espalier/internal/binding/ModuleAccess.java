package dev.espalier.internal.binding;

import dev.espalier.SchemaException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.function.Consumer;

/**
 * Reflection with the rights of the module that reads or builds, which is the one that users open their packages to.
 *
 * @param opener calls {@link AccessibleObject#trySetAccessible} from code in that module
 */
public record ModuleAccess(String module, Consumer<AccessibleObject> opener) {

    /** Returns a handle that calls a constructor or method, or reads a field. */
    MethodHandle handle(Member member) {
        return handle(member, false);
    }

    /** Returns a handle that calls a setter or sets a field. */
    MethodHandle setter(Member member) {
        return handle(member, true);
    }

    private MethodHandle handle(Member member, boolean sets) {
        MethodHandles.Lookup lookup = MethodHandles.publicLookup();
        opener.accept((AccessibleObject) member);
        try {
            if (member instanceof Field field) {
                return sets ? lookup.unreflectSetter(field) : lookup.unreflectGetter(field);
            }
            return (member instanceof Method method
                            ? lookup.unreflect(method)
                            : lookup.unreflectConstructor((Constructor<?>) member))
                    .asFixedArity();
        } catch (IllegalAccessException e) {
            Class<?> type = member.getDeclaringClass();
            throw new SchemaException(
                    null,
                    "Cannot use " + type.getName() + ". Make it public and export its package, or add \"opens "
                            + type.getPackageName() + " to " + module + ";\" to " + type.getModule() + ".",
                    e);
        }
    }
}
