package dev.espalier.internal.cells;

import dev.espalier.DataType;
import dev.espalier.ValueType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Base64;
import java.util.HexFormat;

/** Spells Java values as XML Schema does, the same in every locale and time zone. */
public final class Spelling {
    private Spelling() {}

    /** Returns the XML spelling of a value; bytes are base64, and an unknown kind of object is its {@code toString}. */
    public static String of(Object value) {
        return value instanceof String text ? text : lend(value, new Printer()).toString();
    }

    private static CharSequence lend(Object value, Printer printer) {
        if (value instanceof BigDecimal decimal) {
            return printer.print(decimal);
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
        if (value instanceof LocalDate date) {
            return Temporals.spell(date, null, null, printer);
        }
        if (value instanceof LocalDateTime local) {
            return Temporals.spell(local.toLocalDate(), local.toLocalTime(), null, printer);
        }
        if (value instanceof OffsetDateTime moment) {
            return Temporals.spell(moment.toLocalDate(), moment.toLocalTime(), moment.getOffset(), printer);
        }
        if (value instanceof ZonedDateTime zoned) {
            return lend(zoned.toOffsetDateTime(), printer);
        }
        if (value instanceof LocalTime time) {
            return Temporals.spell(null, time, null, printer);
        }
        if (value instanceof OffsetTime time) {
            return Temporals.spell(null, time.toLocalTime(), time.getOffset(), printer);
        }
        String text = value.toString();
        // Java gives a year past 9999 a sign, which XML Schema does not allow.
        return text.startsWith("+") && value instanceof Temporal ? text.substring(1) : text;
    }

    /** Returns the XML spelling of a value for a cell of the given type. */
    public static String of(Object value, DataType type) {
        return value instanceof String text
                ? text
                : lend(value, type, new Printer()).toString();
    }

    /** Does the same, but the text is good only until the printer is used again. */
    public static CharSequence lend(Object value, DataType type, Printer printer) {
        if (value instanceof byte[] bytes && type.form() == DataType.Form.HEX) {
            return HexFormat.of().withUpperCase().formatHex(bytes);
        }
        boolean finite =
                (value instanceof Double || value instanceof Float) && Double.isFinite(((Number) value).doubleValue());
        return lend(
                finite && type.valueType() == ValueType.DECIMAL ? new BigDecimal(value.toString()) : value, printer);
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
