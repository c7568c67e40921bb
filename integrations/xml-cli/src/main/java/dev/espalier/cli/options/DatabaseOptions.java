package dev.espalier.cli.options;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.SchemaException;
import dev.espalier.jdbc.Databases;
import dev.espalier.jdbc.LoadedTables;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Names a database, and a load in it. */
public final class DatabaseOptions {
    private static final String PASSWORD = "ESPALIER_DB_PASSWORD";

    @Option(
            names = "--db",
            paramLabel = "JDBC_URL",
            description = "Such as jdbc:postgresql://host/name, jdbc:duckdb:file.duckdb or jdbc:h2:./file.")
    private @Nullable String url;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            description = "The database's user; the password is $" + PASSWORD + ".")
    private @Nullable String user;

    @Option(
            names = "--driver",
            paramLabel = "JAR",
            description = "The jar of the database's JDBC driver, unless that is PostgreSQL, DuckDB or H2.")
    private List<Path> drivers = new ArrayList<>();

    @Option(
            names = "--table",
            paramLabel = "NAME",
            description = "The root table, where the database has several loads; or the table for a view.")
    private @Nullable String table;

    public boolean isGiven() {
        return url != null;
    }

    public Optional<String> table() {
        return Optional.ofNullable(table);
    }

    /** Makes leaving out the database bad usage. */
    public void require(CommandSpec command) {
        if (url == null) {
            throw new ParameterException(command.commandLine(), "Missing required option: '--db=JDBC_URL'");
        }
    }

    /** Lends a connection. */
    public void use(Consumer<Connection> action) {
        Properties login = new Properties();
        Optional.ofNullable(user).ifPresent(name -> login.setProperty("user", name));
        Optional.ofNullable(System.getenv(PASSWORD)).ifPresent(password -> login.setProperty("password", password));
        use(connect(login), action);
    }

    private Connection connect(Properties login) {
        try {
            return Databases.connect(requireNonNull(url), login, drivers);
        } catch (EspalierException e) {
            if (e.reason().startsWith("No JDBC driver")) {
                throw new EspalierException(null, e.reason() + " Give a driver's jar with --driver.", e);
            }
            throw login.containsKey("password") || !e.reason().contains("no password")
                    ? e
                    : new EspalierException(
                            null, e.reason() + " Give it in " + PASSWORD + ", and the user with --user.", e);
        }
    }

    public static void use(Connection connection, Consumer<Connection> action) {
        try (connection) {
            action.accept(connection);
        } catch (SQLException e) {
            throw new EspalierException(null, "Cannot close the database: " + e.getMessage(), e);
        }
    }

    /** Returns the load that is named, or else the only one. */
    public LoadedTables tablesIn(Connection connection) {
        return table == null
                ? LoadedTables.in(connection)
                : LoadedTables.find(connection, table)
                        .orElseThrow(() -> new SchemaException("No load has the root table \"" + table + "\". Known: "
                                + LoadedTables.all(connection)));
    }
}
