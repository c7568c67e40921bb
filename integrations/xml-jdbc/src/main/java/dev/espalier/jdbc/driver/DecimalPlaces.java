package dev.espalier.jdbc.driver;

import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlTable;
import dev.espalier.sql.SqlType;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** H2 rounds what it assigns without a word, so columns of decimals without facets grow before a longer number comes. */
final class DecimalPlaces {
    /** What such a column starts with, at the least. */
    static final int USUAL = SqlType.of(DataType.of(ValueType.DECIMAL)).scale();

    private static final int MOST = 500;
    private static final String DIGITS = "(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,3})?";
    private static final Pattern NUMBER = Pattern.compile("[+-]?" + DIGITS);

    /** A comment, a name, or else as group 1 or 2 the inside of a string or a number. */
    private static final Pattern TOKEN =
            Pattern.compile("--[^\\n]*+|(?s:/\\*.*?\\*/)|\"[^\"]*+\"|[\\p{L}_]\\w*+|'([^']*+)'|(" + DIGITS + ")");

    private static final Pattern ASSIGNS = Pattern.compile("(?i)\\b(UPDATE|INSERT|MERGE)\\b");

    private DecimalPlaces() {}

    static boolean mayAssign(String statement) {
        return ASSIGNS.matcher(statement).find();
    }

    /** Returns the most digits after the point of any literal in a statement. */
    static int inStatement(String sql) {
        return TOKEN.matcher(sql)
                .results()
                .mapToInt(token -> of(token.group(1) != null ? token.group(1) : token.group(2)))
                .max()
                .orElse(0);
    }

    /** Returns the digits after the point of a number, or of a string that is nothing else, which the database may cast. */
    static int of(@Nullable Object value) {
        String text = value instanceof String || value instanceof Number
                ? value.toString().strip()
                : "";
        return text.length() <= MOST && NUMBER.matcher(text).matches()
                ? new BigDecimal(text).stripTrailingZeros().scale()
                : 0;
    }

    /** Gives the columns in a database schema room for so many places. */
    static void widen(Sql sql, String schema, List<Group> groups, int places) throws SQLException {
        String current = sql.connection().getSchema();
        sql.connection().setSchema(schema);
        try {
            for (Group group : groups) {
                widen(sql, group, places);
            }
        } finally {
            sql.connection().setSchema(current);
        }
    }

    private static void widen(Sql sql, Group group, int places) throws SQLException {
        Map<String, SqlType> types = sql.columnsOf(group.name());
        for (SqlColumn column : SqlTable.of(group).columns()) {
            SqlType now = types.get(column.name());
            if (now != null && hasNoScale(column.source().type()) && now.isDecimal() && now.scale() < places) {
                requireNothingToCommit(sql, places);
                sql.execute("ALTER TABLE " + sql.quote(group.name()) + " ALTER COLUMN " + sql.quote(column.name())
                        + " SET DATA TYPE " + new SqlType(now.name(), now.size() - now.scale() + places, places));
            }
        }
    }

    /** An inferred scale is only what the samples needed. */
    private static boolean hasNoScale(DataType type) {
        return type.valueType() == ValueType.DECIMAL
                && type.length() == DataType.UNBOUNDED
                && (type.form() == DataType.Form.EXACT
                        || (type.scale() == DataType.UNBOUNDED && type.precision() == DataType.UNBOUNDED));
    }

    private static void requireNothingToCommit(Sql sql, int places) throws SQLException {
        if (sql.query("SELECT TRANSACTION_ID() IS NOT NULL", row -> row.getBoolean(1))
                .get(0)) {
            throw new SQLException(
                    "A number has " + places + " digits after the point, and making room for them would commit the"
                            + " transaction. Commit first, or round the number.",
                    "22003");
        }
    }
}
