package dev.espalier.internal.cells;

import dev.espalier.DataType;
import dev.espalier.ValueType;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HexFormat;

/** Spells Java values as XML Schema does, the same in every locale and time zone. */
public final class Spelling {
    private Spelling() {}

    /** Returns the XML spelling of a value; bytes are base64, and an unknown kind of object is its {@code toString}. */
    public static String of(Object value) {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof Double || value instanceof Float) {
            return value.toString().replace("Infinity", "INF");
        }
        if (value instanceof Enum<?> constant) {
            return EnumCodes.of(constant);
        }
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        if (value instanceof java.time.temporal.Temporal time) {
            // Java gives a year past 9999 a sign, which XML Schema does not allow.
            String text = ofTemporal(time);
            return text.startsWith("+") ? text.substring(1) : text;
        }
        return value.toString();
    }

    /** Returns the XML spelling of a value for a cell of the given type. */
    public static String of(Object value, DataType type) {
        if (value instanceof byte[] bytes && type.form() == DataType.Form.HEX) {
            return HexFormat.of().withUpperCase().formatHex(bytes);
        }
        boolean finite =
                (value instanceof Double || value instanceof Float) && Double.isFinite(((Number) value).doubleValue());
        return finite && type.valueType() == ValueType.DECIMAL ? of(new BigDecimal(value.toString())) : of(value);
    }

    // The toString of these leaves out seconds that are zero, which XML Schema demands.
    private static String ofTemporal(java.time.temporal.Temporal time) {
        if (time instanceof LocalDateTime whole && whole.getNano() == 0) {
    // Much quicker than a formatter, and the commonest case by far.
    return whole.getSecond() == 0 ? whole + ":00" : whole.toString();
}
if (time instanceof LocalDateTime) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        }
        if (time instanceof OffsetDateTime || time instanceof ZonedDateTime) {
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
        }
        if (time instanceof LocalTime || time instanceof OffsetTime) {
            return DateTimeFormatter.ISO_TIME.format(time);
        }
        return time.toString();
    }

    /** Does what {@link #describe} does, for a value in a document. */
    public static String describeWritten(DataType type) {
        return type.format() == null
                ? describe(type)
                : describe(type).replaceFirst(" \\(.*", "") + " in the format " + type.format();
    }

    /** Says what a value of the type looks like, for an error message: "needs " + this. */
    public static String describe(DataType type) {
        return switch (type.valueType()) {
            case STRING -> "text";
            case BOOLEAN -> "a boolean (true or false)";
            case INT -> "an int";
            case LONG -> "a long";
            case BIG_INTEGER -> "an integer";
            case DECIMAL -> "a decimal (such as 1234.56)";
            case FLOAT -> "a float";
            case DOUBLE -> "a double";
            case DATE -> "a date (such as 2024-12-31)";
            case TIME -> "a time (such as 23:59:00)";
            case TIMESTAMP -> "a timestamp (such as 2024-12-31T23:59:00)";
            case BINARY -> type.form() == DataType.Form.HEX ? "hexadecimal bytes" : "base64 bytes";
        };
    }
}
