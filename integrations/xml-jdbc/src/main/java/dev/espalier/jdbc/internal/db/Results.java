package dev.espalier.jdbc.internal.db;

import dev.espalier.ValueType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the cells of a result as the Java values that rows take, with no time zone of the JVM's applied. */
public final class Results {
    /** Stands for PostgreSQL's money, which its driver takes for a double and fails to read from a thousand up. */
    private static final int MONEY = Integer.MIN_VALUE;

    private static final Pattern BEFORE_CHRIST =
            Pattern.compile("(\\d+)(-\\d\\d-\\d\\d)(?: ([\\d:.]+)([-+][\\d:]+)?)? BC");

    private final ResultSet rows;
    private final int[] types;
    private int scaleOfMoney = -1;

    public Results(ResultSet rows) throws SQLException {
        this.rows = rows;
        ResultSetMetaData columns = rows.getMetaData();
        this.types = new int[columns.getColumnCount()];
        for (int i = 0; i < types.length; i++) {
            // PostgreSQL's driver gives types with a zone the codes of those without.
            types[i] = switch (columns.getColumnTypeName(i + 1).toLowerCase(Locale.ROOT)) {
                case "timestamptz" -> Types.TIMESTAMP_WITH_TIMEZONE;
                case "timetz" -> Types.TIME_WITH_TIMEZONE;
                case "bool" -> Types.BOOLEAN;
                case "money" -> columns.getColumnType(i + 1) == Types.DOUBLE ? MONEY : columns.getColumnType(i + 1);
                default -> columns.getColumnType(i + 1);
            };
        }
    }

    /** Returns the type that holds a column's values, counting columns from 0. */
    public ValueType typeOf(int column) {
        return switch (types[column]) {
            case Types.BOOLEAN -> ValueType.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> ValueType.LONG;
            case Types.NUMERIC, Types.DECIMAL, MONEY -> ValueType.DECIMAL;
            case Types.REAL -> ValueType.FLOAT;
            case Types.FLOAT, Types.DOUBLE -> ValueType.DOUBLE;
            case Types.DATE -> ValueType.DATE;
            case Types.TIME, Types.TIME_WITH_TIMEZONE -> ValueType.TIME;
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> ValueType.TIMESTAMP;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> ValueType.BINARY;
            default -> ValueType.STRING;
        };
    }

    /** Returns a cell of the current row, counting columns from 0. */
    public @Nullable Object get(int column) throws SQLException {
        int at = column + 1;
        return switch (typeOf(column)) {
            case STRING -> rows.getString(at);
            case BINARY -> rows.getBytes(at);
            case DECIMAL -> types[column] == MONEY ? money(rows.getString(at)) : rows.getObject(at);
            case DATE, TIMESTAMP -> dated(column);
            case TIME ->
                types[column] == Types.TIME
                        ? rows.getObject(at, LocalTime.class)
                        : rows.getObject(at, OffsetTime.class);
            default -> rows.getObject(at);
        };
    }

    private @Nullable BigDecimal money(@Nullable String text) throws SQLException {
        if (text == null) {
            return null;
        }
        // Its symbols and separators are those of the server's locale, but it always shows all its digits.
        if (scaleOfMoney < 0) {
            scaleOfMoney = new Sql(rows.getStatement().getConnection())
                    .query("SELECT scale(0::money::numeric)", row -> row.getInt(1))
                    .get(0);
        }
        BigDecimal amount = new BigDecimal(new BigInteger(text.replaceAll("\\D", "")), scaleOfMoney);
        return text.contains("-") || text.contains("(") ? amount.negate() : amount;
    }

    private @Nullable Object dated(int column) throws SQLException {
        int at = column + 1;
        try {
            return switch (types[column]) {
                // Asked for a LocalDate, DuckDB's driver goes through the Julian calendar.
                case Types.DATE ->
                    rows.getObject(at) instanceof LocalDate date ? date : rows.getObject(at, LocalDate.class);
                case Types.TIMESTAMP -> rows.getObject(at, LocalDateTime.class);
                default -> rows.getObject(at, OffsetDateTime.class);
            };
        } catch (SQLException | DateTimeException unreadable) {
            // PostgreSQL's driver checks a leap day before it has counted a year BC backwards.
            Matcher early = BEFORE_CHRIST.matcher(Objects.toString(rows.getString(at)));
            if (!early.matches()) {
                throw unreadable;
            }
            LocalDate date = MonthDay.parse("-" + early.group(2)).atYear(1 - Integer.parseInt(early.group(1)));
            if (early.group(3) == null) {
                return date;
            }
            LocalDateTime local = date.atTime(LocalTime.parse(early.group(3)));
            return early.group(4) == null ? local : local.atOffset(ZoneOffset.of(early.group(4)));
        }
    }
}
