package dev.espalier.jdbc;

import dev.espalier.OutputOptions;
import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.schema.HierarchicalSchema;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.StringJoiner;

/** A database of a test's own, with one open connection. */
final class TestDatabase implements AutoCloseable {
    final String url;
    Connection connection;
    private final String schema;

    TestDatabase(String url, String schema) {
        this.url = url;
        this.schema = schema;
        this.connection = connect();
        if (schema != null) {
            execute("CREATE SCHEMA IF NOT EXISTS " + schema);
        }
    }

    Connection connect() {
        return Databases.connect(url, new Properties());
    }

    /** Runs a statement whose identifiers are quoted with backticks, to spare the escapes. */
    void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(quoted(connection, sql));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static Source sourceOf(String document) {
        return Source.ofString(document).named("#" + document.hashCode());
    }

    /** Loads a document with the schema that it alone suggests. */
    LoadReport loadInferring(String document) {
        Source source = sourceOf(document);
        return Loader.of(HierarchicalSchema.fromSamples(source).build()).load(connection, List.of(source));
    }

    String quoted(String sql) throws SQLException {
        return quoted(connection, sql);
    }

    private static String quoted(Connection connection, String sql) throws SQLException {
        return sql.replace("`", connection.getMetaData().getIdentifierQuoteString());
    }

    List<String> query(String sql) {
        return query(connection, sql);
    }

    /** Returns each row as its cells with a space between. */
    static List<String> query(Connection connection, String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(quoted(connection, sql))) {
            List<String> lines = new ArrayList<>();
            while (rows.next()) {
                StringJoiner line = new StringJoiner(" ");
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    line.add(rows.getString(i));
                }
                lines.add(line.toString());
            }
            return lines;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    long count(String table) {
        return Long.parseLong(query("SELECT COUNT(*) FROM `" + table + "`").get(0));
    }

    /** Returns the tables and views, apart from the books. */
    List<String> tables() throws SQLException {
        try (ResultSet rows =
                connection.getMetaData().getTables(connection.getCatalog(), connection.getSchema(), "%", null)) {
            List<String> names = new ArrayList<>();
            while (rows.next()) {
                String name = rows.getString("TABLE_NAME");
                if (Objects.toString(rows.getString("TABLE_TYPE")).matches("(BASE )?TABLE|VIEW")
                        && (!name.startsWith("_espalier") || name.contains("draft"))) {
                    names.add(name);
                }
            }
            return names;
        }
    }

    /** Returns the documents that the tables make. */
    List<String> documents() {
        LoadedTables tables = LoadedTables.in(connection);
        try (TableRows rows = tables.read()) {
            List<String> documents = new ArrayList<>();
            HierarchyBuilder.builder(tables.schema())
                    .output(OutputOptions.DEFAULT.withDeclaration(false))
                    .build()
                    .from(rows)
                    .forEach(document -> documents.add(document.asString().strip()));
            return documents;
        }
    }

    @Override
    public void close() throws SQLException {
        try (Connection open = connection) {
            if (schema != null) {
                open.createStatement().execute("DROP SCHEMA " + schema + (url.contains("mariadb") ? "" : " CASCADE"));
            }
        }
    }
}
