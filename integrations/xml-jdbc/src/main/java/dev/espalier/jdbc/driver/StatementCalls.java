package dev.espalier.jdbc.driver;

import java.lang.reflect.Method;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A statement that runs the driver's commands itself. A command's one result is an update count of 0. */
final class StatementCalls extends Delegation {
    private final Statement statement;
    private final Session session;
    private final Object connection;
    private final @Nullable Command prepared;
    private final boolean mayAssign;
    private boolean ranCommand;
    private int updateCount;

    StatementCalls(
            Statement statement, Session session, Object connection, @Nullable Command prepared, boolean mayAssign) {
        super(statement);
        this.statement = statement;
        this.session = session;
        this.connection = connection;
        this.prepared = prepared;
        this.mayAssign = mayAssign;
    }

    @Override
    @Nullable
    Object answer(Object proxy, Method method, Object[] arguments) throws Throwable {
        String name = method.getName();
        if (mayAssign && name.startsWith("set") && arguments.length > 1) {
            session.makeRoomFor(DecimalPlaces.of(arguments[1]));
        } else if (arguments.length > 0 && arguments[0] instanceof String sql && DecimalPlaces.mayAssign(sql)) {
            session.makeRoomFor(DecimalPlaces.inStatement(sql));
        }
        if (name.startsWith("execute")) {
            Command command = arguments.length > 0 && arguments[0] instanceof String sql
                    ? Command.parse(sql).orElse(null)
                    : prepared;
            ranCommand = command != null && !statement.isClosed();
            return command != null && ranCommand
                    ? run(command, method.getReturnType())
                    : ownedBy(proxy, pass(method, arguments));
        }
        if (name.equals("getConnection")) {
            return connection;
        }
        return !ranCommand
                ? ownedBy(proxy, pass(method, arguments))
                : switch (name) {
                    case "getResultSet" -> null;
                    case "getUpdateCount" -> updateCount;
                    case "getLargeUpdateCount" -> (long) updateCount;
                    case "getMoreResults" -> {
                        updateCount = -1;
                        yield false;
                    }
                    default -> ownedBy(proxy, pass(method, arguments));
                };
    }

    private Object run(Command command, Class<?> result) throws SQLException {
        if (!result.isPrimitive()) {
            throw new SQLException("A command gives no rows and is not batched. Run it with execute or executeUpdate.");
        }
        session.run(command);
        updateCount = 0;
        if (result == boolean.class) {
            return false;
        }
        if (result == long.class) {
            return 0L;
        }
        return 0;
    }
}
