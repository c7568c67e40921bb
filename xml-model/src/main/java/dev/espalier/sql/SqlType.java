package dev.espalier.sql;

import dev.espalier.DataType;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The SQL type that holds every valid value of a column.
 *
 * <p>Databases round what has more digits after the point than a column's {@code scale}. {@link SqlRows} does not let
 * them: a decimal beyond it is an error, and a time's further digits go to {@code _shape}.
 *
 * @param name the type without its sizes, such as {@code NUMERIC}
 * @param size the most characters or digits, or {@link DataType#UNBOUNDED} if the type takes none
 * @param scale the most digits after the point, of a number or of seconds, or {@link DataType#UNBOUNDED}
 */
public record SqlType(String name, int size, int scale) {
    private static final int NONE = DataType.UNBOUNDED;

    /** The most digits that every database and Parquet can hold, which a number without facets gets. */
    private static final int USUAL_DIGITS = 38;

    /** Up to this scale, a number without a precision still has the usual digits, ten of them before the point. */
    private static final int FINE_SCALE = 28;

    private static final int USUAL_SCALE = DataType.USUAL_SCALE;
    private static final int ARITHMETIC_SCALE = 6;
    private static final int MICROSECONDS = 6;

    // PostgreSQL's limits, which are below H2's.
    private static final int MOST_DIGITS = 1_000;
    private static final int LONGEST_VARCHAR = 10_485_760;

    /** An exact number of any size, as PostgreSQL has. */
    public static final SqlType ANY_NUMBER = plain("NUMERIC");

    /**
     * For a target without exact decimals, such as SQLite: a number is stored as a 64-bit integer or else as the nearest
     * double, and where that is not the value, {@code _shape} keeps it.
     */
    public static final SqlType NEAREST_DOUBLE = plain("DECIMAL");

    /** The type of a date's or time's offset, as XML writes it: {@code Z} or {@code +02:00}. */
    static final SqlType OFFSET = new SqlType("VARCHAR", "+00:00".length(), NONE);

    /** Returns the type for a column's values; for dates and times, for the local value without its offset. */
    public static SqlType of(DataType type) {
        return switch (type.valueType()) {
            case STRING ->
                new SqlType(
                        "VARCHAR", type.length() > 0 && type.length() <= LONGEST_VARCHAR ? type.length() : NONE, NONE);
            case BOOLEAN -> plain("BOOLEAN");
            case INT -> plain("INTEGER");
            case LONG -> plain("BIGINT");
            case BIG_INTEGER -> numeric(type.precision(), 0);
            case DECIMAL -> decimal(type);
            case FLOAT -> plain("REAL");
            case DOUBLE -> plain("DOUBLE PRECISION");
            case DATE -> plain("DATE");
            case TIME -> new SqlType("TIME", NONE, MICROSECONDS);
            case TIMESTAMP -> new SqlType("TIMESTAMP", NONE, MICROSECONDS);
            case BINARY -> plain("BYTEA");
        };
    }

    private static SqlType plain(String name) {
        return new SqlType(name, NONE, NONE);
    }

    private static SqlType decimal(DataType type) {
        if (type.length() > 0 && type.length() <= MOST_DIGITS) {
            return new SqlType("NUMERIC", type.length(), type.scale());
        }
        // An inferred scale leaves room for all the samples.
        boolean inferred = type.form() == DataType.Form.EXACT && type.scale() >= 0 && type.scale() <= USUAL_DIGITS;
        return inferred ? new SqlType("NUMERIC", USUAL_DIGITS, type.scale()) : numeric(type.precision(), type.scale());
    }

    /** XML Schema lets all of a number's digits stand before the point, while SQL reserves its scale for after it. */
    private static SqlType numeric(int totalDigits, int fractionDigits) {
        int scale = Math.min(
                fractionDigits != NONE ? fractionDigits : totalDigits > 0 ? totalDigits : USUAL_SCALE, MOST_DIGITS / 2);
        long digits = totalDigits > 0
                ? (long) totalDigits + scale
                : scale <= FINE_SCALE ? USUAL_DIGITS : scale + USUAL_DIGITS - USUAL_SCALE;
        return new SqlType("NUMERIC", (int) Math.min(digits, MOST_DIGITS), scale);
    }

    /**
     * Returns this type for a target whose numbers end at 38 digits, as those of DuckDB, Parquet and Spark do. A wider
     * number keeps at least 18 of its digits after the point.
     */
    public SqlType within38Digits() {
        if (!isDecimal() || size <= USUAL_DIGITS) {
            return this;
        }
        return new SqlType(name, USUAL_DIGITS, Math.min(scale, Math.max(USUAL_SCALE, USUAL_DIGITS - (size - scale))));
    }

    /**
     * Returns the type that a column should start with where products overflow 38 digits, as they do in DuckDB: at most
     * six digits after the point, so that several can be multiplied. It must then grow with the values that come.
     */
    public SqlType forArithmetic() {
        return isDecimal() && scale > ARITHMETIC_SCALE
                ? new SqlType(name, USUAL_DIGITS, ARITHMETIC_SCALE)
                : within38Digits();
    }

    /** Returns whether this is {@code VARCHAR}. */
    public boolean isText() {
        return name.equals("VARCHAR");
    }

    /** Returns whether this is {@code NUMERIC}. */
    public boolean isDecimal() {
        return name.equals("NUMERIC");
    }

    /** Returns the type as DDL spells it, such as {@code NUMERIC(23,5)}. */
    @Override
    public String toString() {
        String sizes = IntStream.of(size, scale)
                .filter(n -> n != NONE)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(","));
        return sizes.isEmpty() ? name : name + "(" + sizes + ")";
    }
}
