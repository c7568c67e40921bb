package dev.espalier.files;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** DuckDB, which judges the files that we write and writes files for us to read. */
final class Duck {
    private static @Nullable Connection connection;

    private Duck() {}

    /** Returns each row as its values, separated by bars. A {@code %s} stands for a path. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    static synchronized List<String> query(String sql, Object... paths) {
        List<String> lines = new ArrayList<>();
        try {
            connection = connection != null ? connection : DriverManager.getConnection("jdbc:duckdb:");
            try (Statement statement = connection.createStatement()) {
                ResultSet rows = statement.execute(sql.formatted(paths)) ? statement.getResultSet() : null;
                while (rows != null && rows.next()) {
                    StringJoiner line = new StringJoiner("|");
                    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                        line.add(rows.getString(column));
                    }
                    lines.add(line.toString());
                }
            }
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
        return lines;
    }
}
