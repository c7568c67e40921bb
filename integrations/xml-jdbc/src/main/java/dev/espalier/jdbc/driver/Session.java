package dev.espalier.jdbc.driver;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.jdbc.Databases;
import dev.espalier.jdbc.driver.ConnectionProperties.Own;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Sql;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** One connection of the driver: its database, and the files that are bound to schemas in it. */
final class Session implements AutoCloseable {
    @FunctionalInterface
    private interface Work {
        void run(Binding binding) throws SQLException;
    }

    final Connection database;
    private final ConnectionProperties properties;
    private final Dialect dialect;
    private final boolean dropOnClose;
    private final boolean readOnly;
    private final NavigableMap<String, Binding> bindings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> createdSchemas = new HashSet<>();
    private final String home;
    private boolean readOnlyConnection;

    private Session(ConnectionProperties properties, Connection database) throws SQLException {
        boolean external = properties.text(Own.DB).isPresent();
        this.properties = properties;
        this.database = database;
        this.dialect = Dialect.of(database);
        this.readOnly = properties.flag(Own.READ_ONLY, false);
        this.dropOnClose = external
                && properties.flag(
                        Own.DROP_ON_DISC, properties.text(Own.DB_SCHEMA).isEmpty());
        // A schema of its own keeps a connection apart from the others in a shared database.
        String own = external ? "espalier_" + UUID.randomUUID().toString().replace("-", "") : database.getSchema();
        this.home = properties.text(Own.DB_SCHEMA).orElse(own);
    }

    static Session open(ConnectionProperties properties) throws SQLException {
        String file = properties
                .text(Own.FILE)
                .orElseThrow(
                        () -> new EspalierException("The URL names no file. Write jdbc:espalier:?file=orders.xml"));
        Connection database = connect(properties);
        AutoCloseable opened = database;
        try {
            Session session = new Session(properties, database);
            opened = session;
            session.start(pathOf(file));
            return session;
        } catch (SQLException | RuntimeException e) {
            closeAfter(e, opened);
            throw e;
        }
    }

    private static void closeAfter(Exception failure, AutoCloseable opened) {
        try {
            opened.close();
        } catch (Exception also) {
            failure.addSuppressed(also);
        }
    }

    private static Connection connect(ConnectionProperties properties) {
        Properties login = new Properties();
        for (Own setting : List.of(Own.USER, Own.PASSWORD)) {
            properties.text(setting).ifPresent(value -> login.setProperty(setting.toString(), value));
        }
        return properties.text(Own.DB).map(url -> Databases.connect(url, login)).orElseGet(Databases::inMemory);
    }

    private static Path pathOf(String file) {
        try {
            return Path.of(file).toAbsolutePath().normalize();
        } catch (InvalidPathException e) {
            throw new EspalierException(null, "Not a file name: " + e.getMessage(), e);
        }
    }

    private void start(Path file) throws SQLException {
        boolean load = properties.flag(Own.LOAD_DATA_ON_CONNECT, true);
        bind(home, load ? binding -> binding.replace(List.of(file)) : binding -> binding.attach(file));
        database.setSchema(bindings.firstKey());
    }

    void setReadOnly(boolean readOnly) {
        readOnlyConnection = readOnly;
    }

    boolean isReadOnly() {
        return readOnly || readOnlyConnection;
    }

    synchronized void run(Command command) throws SQLException {
        String schema = Objects.requireNonNullElse(command.schema(), home);
        try {
            switch (command.verb()) {
                case FROM_FILE -> {
                    for (String each : command.all() ? bindings.keySet() : Set.of(schema)) {
                        in(each, Binding::reload);
                    }
                }
                case FROM_DATABASE -> save(command.all() ? writableSchemas() : List.of(schema));
                case LOAD_FILE -> bind(schema, binding -> load(binding, command));
            }
        } catch (EspalierException e) {
            throw translate(e);
        }
    }

    /** Keeps a number with so many digits after the point from being rounded, if the database is ours to change. */
    synchronized void makeRoomFor(int places) throws SQLException {
        if (places > DecimalPlaces.USUAL && properties.text(Own.DB).isEmpty()) {
            for (Map.Entry<String, Binding> bound : bindings.entrySet()) {
                bound.getValue().makeRoomFor(bound.getKey(), places);
            }
        }
    }

    private List<String> writableSchemas() {
        return bindings.keySet().stream()
                .filter(schema -> !requireNonNull(bindings.get(schema)).isReadOnly())
                .toList();
    }

    private void save(List<String> schemas) throws SQLException {
        if (isReadOnly()) {
            throw new EspalierException("The connection is read-only, so the file is not written");
        }
        try (Rewrite rewrite = new Rewrite(properties.settings())) {
            for (String schema : schemas) {
                in(schema, binding -> binding.draft(rewrite));
            }
            rewrite.commit();
        }
    }

    private static void load(Binding binding, Command command) throws SQLException {
        Path file = pathOf(command.file());
        if (command.replace()) {
            binding.replace(List.of(file));
        } else {
            binding.append(file);
        }
        if (command.readOnly()) {
            binding.forbidWriting();
        }
    }

    /** Works in a schema, which is bound for the first time if need be and stays so if the work succeeds. */
    private void bind(String schema, Work work) throws SQLException {
        if (bindings.containsKey(schema)) {
            in(schema, work);
            return;
        }
        String name = createUnlessThere(schema);
        Binding binding = new Binding(database, properties);
        within(name, binding, work);
        bindings.put(name, binding);
    }

    @SuppressWarnings("try") // The lock is there only to be held.
    private String createUnlessThere(String schema) throws SQLException {
        Optional<String> existing = findSchema(schema);
        if (existing.isPresent()) {
            return existing.get();
        }
        String name = asIfUnquoted(schema);
        Sql sql = dialect.sql();
        // Loading would commit as well, and a failure must not take the user's transaction with it.
        boolean autoCommit = database.getAutoCommit();
        database.setAutoCommit(true);
        // DuckDB refuses a name that another connection is creating, without showing it yet.
        try (Dialect.Held creating = dialect.lockInProcess()) {
            sql.execute("CREATE SCHEMA " + sql.quote(name));
            createdSchemas.add(name);
            return name;
        } catch (SQLException e) {
            // Another connection may have been first.
            return findSchema(schema).orElseThrow(() -> e);
        } finally {
            database.setAutoCommit(autoCommit);
        }
    }

    private Optional<String> findSchema(String schema) throws SQLException {
        try (ResultSet schemas = database.getMetaData().getSchemas()) {
            while (schemas.next()) {
                if (schema.equalsIgnoreCase(schemas.getString("TABLE_SCHEM"))) {
                    return Optional.of(schemas.getString("TABLE_SCHEM"));
                }
            }
        }
        return Optional.empty();
    }

    /** Returns a name in the case that the database gives it in a query, so that no query needs quotes for it. */
    private String asIfUnquoted(String name) throws SQLException {
        DatabaseMetaData about = database.getMetaData();
        if (!name.matches("[\\p{L}_][\\p{L}\\d_]*")) {
            return name;
        }
        if (about.storesLowerCaseIdentifiers()) {
            return name.toLowerCase(Locale.ROOT);
        }
        return about.storesUpperCaseIdentifiers() ? name.toUpperCase(Locale.ROOT) : name;
    }

    private void in(String schema, Work work) throws SQLException {
        Binding binding = bindings.get(schema);
        if (binding == null) {
            throw new EspalierException(
                    "No file is bound to the schema \"" + schema + "\". Known: " + bindings.keySet());
        }
        within(requireNonNull(bindings.floorKey(schema)), binding, work);
    }

    private void within(String schema, Binding binding, Work work) throws SQLException {
        String current = database.getSchema();
        if (schema.equals(current)) {
            work.run(binding);
            return;
        }
        database.setSchema(schema);
        try {
            work.run(binding);
        } finally {
            database.setSchema(current);
            // In PostgreSQL, a rollback would take the connection to the other schema again.
            if (!database.getAutoCommit()) {
                database.commit();
            }
        }
    }

    static SQLException translate(EspalierException failure) {
        return new SQLException(
                ConnectionProperties.respell(String.valueOf(failure.getMessage())),
                failure instanceof DataException ? "22000" : "HY000",
                failure);
    }

    @Override
    public synchronized void close() throws SQLException {
        try (database) {
            if (database.isClosed() || !(dropOnClose || (bindings.isEmpty() && !createdSchemas.isEmpty()))) {
                return;
            }
            if (!database.getAutoCommit()) {
                database.rollback();
                database.setAutoCommit(true);
            }
            for (String schema : bindings.keySet()) {
                in(schema, Binding::drop);
            }
            for (String schema : createdSchemas) {
                dropIfUnused(schema);
            }
        } catch (EspalierException e) {
            throw translate(e);
        }
    }

    /** Drops a schema that this connection created, unless someone has put a table of their own in it. */
    private void dropIfUnused(String schema) throws SQLException {
        database.setSchema(schema);
        Sql sql = dialect.sql();
        Set<String> tables = sql.tables();
        if (tables.stream().allMatch(table -> table.startsWith("_espalier_"))) {
            for (String table : tables) {
                sql.execute("DROP TABLE " + sql.quote(table));
            }
            sql.execute("DROP SCHEMA " + sql.quote(schema));
        }
    }
}
