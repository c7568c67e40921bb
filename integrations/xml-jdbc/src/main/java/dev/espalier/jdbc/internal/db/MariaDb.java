package dev.espalier.jdbc.internal.db;

import dev.espalier.EspalierException;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlRows;
import dev.espalier.sql.SqlType;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** MariaDB: definitions commit, rows are small, and a database is what others call a schema. */
final class MariaDb extends Dialect {
    private static final int MOST_DIGITS = 65;
    private static final int MOST_SCALE = 38;
    private static final int LAST_YEAR = 9_999;
    private static final int ROW_TOO_LARGE = 1_118;

    /** Every {@code VARCHAR} counts in full towards a table's 64 KB, so longer text is {@code TEXT}, which does not. */
    private static final int LONGEST_VARCHAR = 16;

    private static final int LONGEST_TEXT = 65_535 / 4;

    /** Its limit is 1,017, but the names must also fit in 64 KB. */
    private static final int MOST_COLUMNS = 750;

    /** A row has 8,126 bytes, and such a {@code VARCHAR} takes up to 65. */
    private static final int MOST_FILLED_COLUMNS = 120;

    private static final String LOCK = "CONCAT('espalier ', MD5(DATABASE()))";

    MariaDb(Sql sql) {
        super(sql);
    }

    @Override
    public SqlType fit(SqlColumn column) {
        return growingTypeOf(column);
    }

    @Override
    public int mostDigits() {
        return MOST_DIGITS;
    }

    @Override
    public int mostScale() {
        return MOST_SCALE;
    }

    @Override
    public String spell(SqlType type) {
        return switch (type.name()) {
            case "VARCHAR" -> {
                if (type.size() <= 0 || type.size() > LONGEST_TEXT) {
                    yield "LONGTEXT";
                }
                yield type.size() <= LONGEST_VARCHAR ? type.toString() : "TEXT";
            }
            // Its FLOAT prints only six digits.
            case "REAL" -> "DOUBLE PRECISION";
            case "TIMESTAMP" -> "DATETIME(6)";
            case "BYTEA" -> "LONGBLOB";
            default -> type.toString();
        };
    }

    @Override
    boolean storesAsText(SqlType type) {
        return false;
    }

    @Override
    @Nullable
    Objection objectionTo(SqlType type) {
        boolean dated = type.name().equals("DATE") || type.name().equals("TIMESTAMP");
        return dated || isFloatingPoint(type) ? MariaDb::findOutOfRange : null;
    }

    private static @Nullable String findOutOfRange(SqlRows rows, int row, int column) {
        Object value = rows.get(row, column);
        if (value instanceof TemporalAccessor date) {
            int year = date.get(ChronoField.YEAR);
            return year >= 1 && year <= LAST_YEAR ? null : "MariaDB's years run from 1 to " + LAST_YEAR;
        }
        return value instanceof Number number && Double.isFinite(number.doubleValue())
                ? null
                : "MariaDB has no NaN or infinity";
    }

    @Override
    public int mostColumns() {
        return MOST_COLUMNS;
    }

    @Override
    public int mostFilledColumns() {
        return MOST_FILLED_COLUMNS;
    }

    @Override
    public boolean isRowTooLarge(SQLException error) {
        return error.getErrorCode() == ROW_TOO_LARGE;
    }

    @Override
    public boolean rollsBackDefinitions() {
        return false;
    }

    @Override
    public String tableOptions() {
        return " ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARACTER SET utf8mb4 COLLATE utf8mb4_bin";
    }

    @Override
    public String literal(String text) {
        // A backslash escapes or not, as the server is set.
        return text.contains("\\")
                ? "CONCAT(" + super.literal(text).replace("\\", "', CHAR(92 USING utf8mb4), '") + ")"
                : super.literal(text);
    }

    @Override
    public String limit(int rows) {
        return " LIMIT " + rows;
    }

    @Override
    public Optional<String> widen(String table, String column, String type) {
        return Optional.of(alter(table) + " MODIFY " + sql.quote(column) + " " + type);
    }

    @Override
    public List<String> merge(String from, String into, String key, List<String> columns) {
        String names = sql.quote(columns.stream());
        return List.of("INSERT INTO " + sql.quote(into) + " (" + names + ") SELECT " + names + " FROM "
                + sql.quote(from) + " s ON DUPLICATE KEY UPDATE " + assignments(columns));
    }

    @Override
    public Map<String, String> views() throws SQLException {
        return viewsIn(sql.connection().getCatalog());
    }

    @Override
    public void requireSchema() throws SQLException {
        if (sql.connection().getCatalog() == null) {
            throw new EspalierException("The connection has no current database. Name one in the URL.");
        }
    }

    @Override
    public int snapshotIsolation() {
        return Connection.TRANSACTION_REPEATABLE_READ;
    }

    /** In its strict mode, InnoDB refuses a table whose rows could be too large, though most never are. */
    @Override
    public Held lock() throws SQLException {
        requireSchema();
        int strict =
                sql.query("SELECT @@innodb_strict_mode", row -> row.getInt(1)).get(0);
        while (!sql.query("SELECT GET_LOCK(" + LOCK + ", 1)", row -> row.getBoolean(1))
                .get(0)) {
            if (Thread.interrupted()) {
                throw interrupted(new InterruptedException());
            }
        }
        sql.execute("SET SESSION innodb_strict_mode = 0");
        return () -> {
            sql.execute("SET SESSION innodb_strict_mode = " + strict);
            sql.execute("DO RELEASE_LOCK(" + LOCK + ")");
        };
    }
}
