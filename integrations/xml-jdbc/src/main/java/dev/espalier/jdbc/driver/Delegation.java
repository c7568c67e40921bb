package dev.espalier.jdbc.driver;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.ResultSet;
import org.jspecify.annotations.Nullable;

/** Passes the calls of a JDBC interface to the database's own object, apart from those that a subclass answers. */
abstract class Delegation implements InvocationHandler {
    private final Object delegate;

    Delegation(Object delegate) {
        this.delegate = delegate;
    }

    final <T> T as(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(Delegation.class.getClassLoader(), new Class<?>[] {type}, this));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A proxy equals only itself.
    public final @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given) throws Throwable {
        Object[] arguments = given == null ? new Object[0] : given;
        return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            case "toString" -> "Espalier " + proxy.getClass().getInterfaces()[0].getSimpleName();
            case "unwrap" -> ((Class<?>) arguments[0]).isInstance(proxy) ? proxy : pass(method, arguments);
            default -> answer(proxy, method, arguments);
        };
    }

    abstract @Nullable Object answer(Object proxy, Method method, Object[] arguments) throws Throwable;

    final @Nullable Object pass(Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(delegate, arguments);
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }

    /** Returns the result of a call, and if that is a result set, one that knows only the driver's statement. */
    static @Nullable Object ownedBy(@Nullable Object statement, @Nullable Object result) {
        if (!(result instanceof ResultSet rows)) {
            return result;
        }
        return new Delegation(rows) {
            @Override
            @Nullable
            Object answer(Object proxy, Method method, Object[] arguments) throws Throwable {
                return method.getName().equals("getStatement") ? statement : pass(method, arguments);
            }
        }.as(ResultSet.class);
    }
}
