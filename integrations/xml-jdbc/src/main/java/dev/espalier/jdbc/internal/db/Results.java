package dev.espalier.jdbc.internal.db;

import dev.espalier.ValueType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the cells of a result as the Java values that rows take, with no time zone of the JVM's applied. */
public final class Results {
    private final ResultSet rows;
    private final int[] types;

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
                default -> columns.getColumnType(i + 1);
            };
        }
    }

    /** Returns the type that holds a column's values, counting columns from 0. */
    public ValueType typeOf(int column) {
        return switch (types[column]) {
            case Types.BOOLEAN -> ValueType.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> ValueType.LONG;
            case Types.NUMERIC, Types.DECIMAL -> ValueType.DECIMAL;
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
            // Asked for a LocalDate, DuckDB's driver goes through the Julian calendar.
            case DATE -> rows.getObject(at) instanceof LocalDate date ? date : rows.getObject(at, LocalDate.class);
            case TIME ->
                types[column] == Types.TIME
                        ? rows.getObject(at, LocalTime.class)
                        : rows.getObject(at, OffsetTime.class);
            case TIMESTAMP ->
                types[column] == Types.TIMESTAMP
                        ? rows.getObject(at, LocalDateTime.class)
                        : rows.getObject(at, OffsetDateTime.class);
            default -> rows.getObject(at);
        };
    }
}
