package dev.espalier.sql;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.text.Chars;
import dev.espalier.rows.RowBatch;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import tools.jackson.core.io.NumberOutput;

/** The value that a typed column holds for a cell, and how such a value is spelled when nothing says otherwise. */
final class SqlValues {
    private static final int NANO_DIGITS = 9;

    // The years that PostgreSQL, DuckDB and a count of microseconds can all hold.
    private static final int FIRST_YEAR = -4_711;
    private static final int LAST_YEAR = 294_000;

    private SqlValues() {}

    /** Returns the value for a cell that is not null. */
    static Object of(RowBatch batch, int row, int column, SqlType type) {
        return switch (Internals.cells(batch).type(column).valueType()) {
            case BIG_INTEGER, DECIMAL -> {
                BigDecimal number = Internals.cells(batch).getDecimal(row, column);
                yield type.equals(SqlType.NEAREST_DOUBLE) ? nearest(number) : number;
            }
            // Adding zero turns -0 into 0, as some databases do.
            case FLOAT -> (float) batch.getDouble(row, column) + 0f;
            case DOUBLE -> batch.getDouble(row, column) + 0d;
            case DATE -> Internals.cells(batch).getDate(row, column);
            case TIME -> cut(Internals.cells(batch).getTime(row, column), type);
            case TIMESTAMP ->
                Internals.cells(batch)
                        .getDate(row, column)
                        .atTime(cut(Internals.cells(batch).getTime(row, column), type));
            case STRING -> Internals.cells(batch).getString(row, column);
            default -> requireNonNull(batch.get(row, column));
        };
    }

    private static BigDecimal nearest(BigDecimal number) {
        boolean isLong = number.stripTrailingZeros().scale() <= 0
                && number.toBigInteger().bitLength() < Long.SIZE;
        return isLong
                ? number
                : decimalOf(Math.max(-Double.MAX_VALUE, Math.min(number.doubleValue(), Double.MAX_VALUE)));
    }

    /** Returns the shortest decimal that stands for a finite double. */
    static BigDecimal decimalOf(double number) {
        return new BigDecimal(NumberOutput.toString(number, true));
    }

    private static LocalTime cut(LocalTime time, SqlType type) {
        int unit =
                time.get(ChronoField.NANO_OF_SECOND) == 0 ? 1 : (int) Math.pow(10, (double) NANO_DIGITS - type.scale());
        return unit == 1 ? time : LocalTime.ofNanoOfDay(time.toNanoOfDay() / unit * unit);
    }

    /** Returns whether a column holds a number without rounding, or a date at all. */
    static boolean fits(Object value, SqlType type) {
        if (value instanceof BigDecimal number) {
            return number.signum() == 0
                    || type.size() == DataType.UNBOUNDED
                    || (number.precision() - number.scale() <= type.size() - type.scale()
                            && (number.scale() <= type.scale()
                                    || number.stripTrailingZeros().scale() <= type.scale()));
        }
        Object date = value instanceof LocalDateTime timestamp ? timestamp.toLocalDate() : value;
        return !(date instanceof LocalDate day) || (day.getYear() >= FIRST_YEAR && day.getYear() <= LAST_YEAR);
    }

    /** Returns the shortest XML spelling of a value, which is the same on every Java version. */
    static String spell(Object value, DataType type) {
        if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros().toPlainString();
        }
        if (value instanceof Float number && Float.isFinite(number)) {
            return whole(NumberOutput.toString(number.floatValue(), true));
        }
        if (value instanceof Double number && Double.isFinite(number)) {
            return whole(NumberOutput.toString(number.doubleValue(), true));
        }
        String text = Spelling.of(value, type);
        // ISO 8601 puts a plus before a year of five digits, and XML Schema does not.
        return type.valueType().isTemporal() && text.startsWith("+") ? text.substring(1) : text;
    }

    private static String whole(String number) {
        return number.endsWith(".0") ? number.substring(0, number.length() - 2) : number;
    }

    /** Lends the offset of a date or time as it was written, or empty if it has none. */
    static Chars offsetOf(RowBatch batch, int row, int column, Printer printer) {
        Chars text = Internals.cells(batch).getChars(row, column, printer);
        int length =
                !Internals.cells(batch).type(column).valueType().isTemporal() || batch.getOffset(row, column) == null
                        ? 0
                        : text.charAt(text.length() - 1) == 'Z' ? 1 : SqlType.OFFSET.size();
        return text.set(text.buffer(), text.end() - length, text.end());
    }
}
