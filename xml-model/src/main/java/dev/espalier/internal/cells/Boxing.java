package dev.espalier.internal.cells;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.ValueType;
import dev.espalier.internal.text.Chars;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HexFormat;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes the Java objects for values that a {@link Scalar} has packed.
 *
 * @param offsetDate makes a date with an offset, whose class is in a package that builds on this one
 */
public record Boxing(BiFunction<LocalDate, ZoneOffset, Object> offsetDate) {
    /** Returns the object for some text, or null if that is not of the type. */
    public @Nullable Object parse(DataType type, Chars text, Scalar scalar) {
        if (!scalar.fits(type, text)) {
            return null;
        }
        return of(type, scalar.value, scalar.detail, scalar.needsText ? text.toString() : null);
    }

    /** Returns the object for a cell that is not null. */
    public Object get(CellTable cells, int row, int column) {
        DataType type = cells.type(column);
        if (type.valueType() == ValueType.STRING) {
            return cells.getString(row, column);
        }
        return of(
                type,
                cells.getLong(row, column),
                cells.detail(row, column),
                cells.needsText(row, column) ? cells.getString(row, column) : null);
    }

    private Object of(DataType type, long value, long detail, @Nullable String text) {
        return switch (type.valueType()) {
            case STRING -> requireNonNull(text);
            case BOOLEAN -> value != 0;
            case INT -> (int) value;
            case LONG -> value;
            case BIG_INTEGER -> decimal(value, 0, text).toBigInteger();
            case DECIMAL -> decimal(value, detail, text);
            case FLOAT -> (float) Double.longBitsToDouble(value);
            case DOUBLE -> Double.longBitsToDouble(value);
            case DATE, TIME, TIMESTAMP -> temporal(type.valueType(), value, detail);
            case BINARY ->
                type.form() == DataType.Form.HEX
                        ? HexFormat.of().parseHex(requireNonNull(text).replaceAll("\\s", ""))
                        : Base64.getMimeDecoder().decode(text);
        };
    }

    static BigDecimal decimal(long unscaled, long scale, @Nullable String text) {
        return text == null ? BigDecimal.valueOf(unscaled, (int) scale) : new BigDecimal(text.trim());
    }

    private Object temporal(ValueType type, long value, long detail) {
        ZoneOffset offset = Temporals.offset(detail);
        if (type == ValueType.DATE) {
            return offset == null ? Temporals.date(value) : offsetDate.apply(Temporals.date(value), offset);
        }
        LocalTime time = Temporals.time(value, detail);
        if (type == ValueType.TIME) {
            return offset == null ? time : time.atOffset(offset);
        }
        LocalDateTime timestamp = Temporals.date(value).atTime(time);
        return offset == null ? timestamp : timestamp.atOffset(offset);
    }
}
