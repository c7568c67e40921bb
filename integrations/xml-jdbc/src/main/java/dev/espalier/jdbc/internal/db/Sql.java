package dev.espalier.jdbc.internal.db;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs statements on a connection, with values bound and identifiers quoted. */
public final class Sql {
    /** Makes a value of the current row. */
    @FunctionalInterface
    public interface Mapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final String quote;

    Sql(Connection connection) throws SQLException {
        this.connection = connection;
        this.quote = connection.getMetaData().getIdentifierQuoteString().strip();
    }

    public Connection connection() {
        return connection;
    }

    public String quote(String identifier) {
        return quote + identifier.replace(quote, quote + quote) + quote;
    }

    public String quote(Stream<String> identifiers) {
        return identifiers.map(this::quote).collect(Collectors.joining(", "));
    }

    /** Spells a statement of our own, whose identifiers stand in double quotes, with the database's quotes. */
    public String requote(String statement) {
        return statement.replace("\"", quote);
    }

    /** Returns text as a literal, for the few statements that take no parameters. */
    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    public void execute(String statement) throws SQLException {
        try (Statement plain = connection.createStatement()) {
            plain.setEscapeProcessing(false);
            plain.execute(statement);
        }
    }

    /** Runs a statement and returns how many rows it changed. */
    public int update(String statement, @Nullable Object... values) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, values);
            return prepared.executeUpdate();
        }
    }

    /** Runs a statement for each array of values. */
    public void updateEach(String statement, List<@Nullable Object[]> rows) throws SQLException {
        if (rows.isEmpty()) {
            return;
        }
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            for (@Nullable Object[] values : rows) {
                bind(prepared, values);
                prepared.addBatch();
            }
            prepared.executeBatch();
        }
    }

    public <T> List<T> query(String statement, Mapper<T> mapper, @Nullable Object... values) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, values);
            try (ResultSet rows = prepared.executeQuery()) {
                List<T> all = new ArrayList<>();
                while (rows.next()) {
                    all.add(mapper.map(rows));
                }
                return all;
            }
        }
    }

    public static void bind(PreparedStatement statement, @Nullable Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
    }

    public void commit() throws SQLException {
        connection.commit();
    }

    public void rollback() throws SQLException {
        connection.rollback();
    }

    /** Returns the names of the tables and views in the current schema. */
    public Set<String> tables() throws SQLException {
        Set<String> names = new HashSet<>();
        try (ResultSet rows = connection
                .getMetaData()
                .getTables(connection.getCatalog(), pattern(connection.getSchema()), "%", null)) {
            while (rows.next()) {
                // PostgreSQL lists indexes and sequences too.
                if (!Objects.toString(rows.getString("TABLE_TYPE")).matches(".*(INDEX|SEQUENCE|TYPE)")) {
                    names.add(rows.getString("TABLE_NAME"));
                }
            }
        }
        return names;
    }

    private @Nullable String pattern(@Nullable String name) throws SQLException {
        String escape = connection.getMetaData().getSearchStringEscape();
        return name == null || escape == null
                ? name
                : name.replace(escape, escape + escape)
                        .replace("_", escape + "_")
                        .replace("%", escape + "%");
    }

    /** Returns the columns that a table really has, in order, each with its scale. */
    public Map<String, Integer> columnsOf(String table) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + quote(table) + " WHERE 1 = 0")) {
            ResultSetMetaData columns = none.getMetaData();
            Map<String, Integer> scales = new LinkedHashMap<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                scales.put(columns.getColumnName(i), columns.getScale(i));
            }
            return scales;
        }
    }
}
