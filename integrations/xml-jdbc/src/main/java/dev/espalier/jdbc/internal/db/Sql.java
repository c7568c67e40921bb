package dev.espalier.jdbc.internal.db;

import dev.espalier.sql.SqlType;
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
import java.util.TreeSet;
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

    /** Does something with the current row. */
    @FunctionalInterface
    public interface RowAction {
        void take(ResultSet row) throws SQLException;
    }

    private static final int FETCHED_AT_ONCE = 10_000;

    private final Connection connection;
    private final String quote;

    Sql(Connection connection) throws SQLException {
        this.connection = connection;
        this.quote = connection.getMetaData().getIdentifierQuoteString().strip();
    }

    public Connection connection() {
        return connection;
    }

    /** Runs statements while no other thread does. A migration reads old rows while another thread sends the new ones. */
    public synchronized void inTurn(Failures.Step statements) throws SQLException {
        statements.run();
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

    public void execute(String statement) throws SQLException {
        try (Statement plain = connection.createStatement()) {
            plain.setEscapeProcessing(false);
            plain.execute(statement);
        }
    }

    public void execute(List<String> statements) throws SQLException {
        for (String statement : statements) {
            execute(statement);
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

    /** Runs a query whose rows may be too many to keep. */
    public void forEach(String statement, RowAction action) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            prepared.setFetchSize(FETCHED_AT_ONCE);
            try (ResultSet rows = prepared.executeQuery()) {
                while (rows.next()) {
                    action.take(rows);
                }
            }
        }
    }

    /** Runs a query of two columns of text. */
    public Map<String, String> pairs(String statement, @Nullable Object... values) throws SQLException {
        Map<String, String> pairs = new LinkedHashMap<>();
        query(statement, row -> Map.entry(row.getString(1), Objects.toString(row.getString(2), "")), values)
                .forEach(pair -> pairs.put(pair.getKey(), pair.getValue()));
        return pairs;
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

    /** As {@link #tables}, in a set that takes names of another case for the same, as some databases do. */
    public Set<String> tablesIgnoringCase() throws SQLException {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        names.addAll(tables());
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

    /** Returns the columns that a table really has, in order, each with its type. */
    public Map<String, SqlType> columnsOf(String table) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + quote(table) + " WHERE 1 = 0")) {
            ResultSetMetaData columns = none.getMetaData();
            Map<String, SqlType> types = new LinkedHashMap<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                types.put(
                        columns.getColumnName(i),
                        new SqlType(columns.getColumnTypeName(i), columns.getPrecision(i), columns.getScale(i)));
            }
            return types;
        }
    }
}
