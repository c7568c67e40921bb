package dev.espalier.jdbc.driver;

import static java.util.Objects.requireNonNull;

import dev.espalier.jdbc.Databases;
import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A connection whose statements also take the driver's commands. */
final class ConnectionCalls extends Delegation {
    private final Session session;
    private final String url;
    private final Set<Statement> statements =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private volatile boolean aborted;

    ConnectionCalls(Session session, String url) {
        super(session.database);
        this.session = session;
        this.url = url;
    }

    @Override
    @Nullable
    Object answer(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (aborted) {
            return switch (method.getName()) {
                case "close", "abort" -> null;
                case "isClosed" -> true;
                case "isValid" -> false;
                default -> throw new SQLException("The connection was aborted", "08003");
            };
        }
        switch (method.getName()) {
            case "close" -> session.close();
            case "abort" -> abort((Executor) arguments[0]);
            case "setReadOnly" -> {
                pass(method, arguments);
                session.setReadOnly((Boolean) arguments[0]);
            }
            case "isReadOnly" -> {
                return session.isReadOnly();
            }
            case "getMetaData" -> {
                return metaData(proxy);
            }
            case "createStatement", "prepareStatement", "prepareCall" -> {
                return statement(proxy, method, arguments);
            }
            default -> {
                return pass(method, arguments);
            }
        }
        return null;
    }

    /** The database's own abort would leave no connection to drop the tables with. */
    private void abort(@Nullable Executor executor) throws SQLException {
        if (executor == null) {
            throw new SQLException("abort needs an executor");
        }
        aborted = true;
        executor.execute(() -> {
            try (session) {
                for (Statement statement : statements.toArray(Statement[]::new)) {
                    if (!statement.isClosed()) {
                        statement.cancel();
                    }
                }
            } catch (SQLException e) {
                System.getLogger(getClass().getName())
                        .log(System.Logger.Level.WARNING, "Cannot clean up after an aborted connection", e);
            }
        });
    }

    private Object statement(Object connection, Method method, Object[] arguments) throws Throwable {
        Command command = null;
        boolean mayAssign = false;
        if (arguments.length > 0 && arguments[0] instanceof String sql) {
            command = Command.parse(sql).orElse(null);
            mayAssign = DecimalPlaces.mayAssign(sql);
            if (mayAssign) {
                session.makeRoomFor(DecimalPlaces.inStatement(sql));
            }
            // The database's statement then only keeps the settings, and is never run.
            arguments[0] = command == null ? sql : "VALUES (1)";
        }
        Statement statement = (Statement) requireNonNull(pass(method, arguments));
        statements.add(statement);
        return new StatementCalls(statement, session, connection, command, mayAssign).as(method.getReturnType());
    }

    private DatabaseMetaData metaData(Object connection) throws SQLException {
        return new Delegation(session.database.getMetaData()) {
            @Override
            @Nullable
            Object answer(Object proxy, Method method, Object[] arguments) throws Throwable {
                return switch (method.getName()) {
                    case "getConnection" -> connection;
                    case "getURL" -> Databases.redact(url);
                    default -> ownedBy(null, pass(method, arguments));
                };
            }
        }.as(DatabaseMetaData.class);
    }
}
