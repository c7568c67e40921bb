package dev.espalier.jdbc.internal.db;

import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlType;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** SQLite: a column takes any value, numbers are integers or doubles, and dates are text that sorts. */
final class Sqlite extends Dialect {
    /** Its limit is 2,000, in a table and in a result. */
    private static final int MOST_COLUMNS = 1_900;

    Sqlite(Sql sql) {
        super(sql);
    }

    @Override
    public SqlType fit(SqlColumn column) {
        return column.type().isDecimal() ? SqlType.NEAREST_DOUBLE : column.type();
    }

    @Override
    public String spell(SqlType type) {
        return switch (type.name()) {
            case "BOOLEAN", "INTEGER", "BIGINT", "DECIMAL" -> type.name();
            case "REAL", "DOUBLE PRECISION" -> "REAL";
            case "BYTEA" -> "BLOB";
            default -> "TEXT";
        };
    }

    @Override
    boolean storesAsText(SqlType type) {
        return spell(type).equals("TEXT");
    }

    @Override
    public int mostColumns() {
        return MOST_COLUMNS;
    }

    @Override
    public boolean rollsBackDefinitions() {
        return true;
    }

    @Override
    public String limit(int rows) {
        return " LIMIT " + rows;
    }

    @Override
    public Optional<String> widen(String table, String column, String type) {
        return Optional.empty();
    }

    @Override
    public List<String> replaceColumn(String table, String column, String type, String draft) {
        return List.of(
                dropColumn(table, column),
                alter(table) + " RENAME COLUMN " + sql.quote(draft) + " TO " + sql.quote(column));
    }

    @Override
    public List<String> merge(String from, String into, String key, List<String> columns) {
        return updateAndInsert(from, into, key, columns);
    }

    @Override
    public Map<String, String> views() throws SQLException {
        return sql.pairs("SELECT name, sql FROM sqlite_master WHERE type = 'view'");
    }
}
