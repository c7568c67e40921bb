package dev.espalier.files.internal.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.espalier.ValueType;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlRows;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/**
 * What a sheet shows for a value: a number, date or time where Excel holds it exactly, and otherwise text.
 *
 * @param number a number, a truth as 0 or 1, or a count of days
 * @param decimals how many digits after the point to show
 */
record SheetCell(Kind kind, String text, double number, int decimals) {
    enum Kind {
        TEXT,
        BOOLEAN,
        DECIMAL,
        FLOATING,
        DATE,
        TIME,
        TIMESTAMP
    }

    static final int MOST_CHARACTERS = 32_767;

    private static final Kind[] KINDS = Kind.values();
    private static final int MOST_DIGITS = 15;
    private static final int LARGEST_EXPONENT = 300;
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final double MILLIS_PER_DAY = 86_400_000;
    private static final LocalDateTime DAY_ZERO = LocalDate.of(1899, 12, 30).atStartOfDay();

    // Excel counts a 29 February 1900, so programs disagree about the days before it.
    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);
    private static final int LAST_YEAR = 9_999;

    /** What XML cannot hold, and an underscore that Excel would take for the start of its escape for that. */
    private static final Pattern TO_ESCAPE =
            Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF\\p{Cs}]|_(?=x\\p{XDigit}{4})");

    static SheetCell text(CharSequence text) {
        return new SheetCell(Kind.TEXT, text.toString(), 0, 0);
    }

    private static SheetCell of(Kind kind, double number, int decimals) {
        return new SheetCell(kind, "", number, decimals);
    }

    /** Returns the cell for a value that is not null. */
    static SheetCell of(SqlRows rows, int row, int column) {
        SqlColumn target = rows.table().columns().get(column);
        ValueType type =
                target.holdsOffset() ? ValueType.STRING : target.source().type().valueType();
        if (type == ValueType.STRING || type == ValueType.BINARY) {
            return text(rows.getText(row, column));
        }
        Object value = requireNonNull(rows.get(row, column));
        SheetCell exact = switch (type) {
            case BOOLEAN -> of(Kind.BOOLEAN, (Boolean) value ? 1 : 0, 0);
            case INT, LONG -> decimal(BigDecimal.valueOf(((Number) value).longValue()));
            case BIG_INTEGER, DECIMAL -> decimal((BigDecimal) value);
            case FLOAT, DOUBLE -> floating(rows.getText(row, column).toString());
            case DATE -> moment(Kind.DATE, ((LocalDate) value).atStartOfDay());
            case TIME -> moment(Kind.TIME, DAY_ZERO.with((LocalTime) value));
            default -> moment(Kind.TIMESTAMP, (LocalDateTime) value);
        };
        return exact != null ? exact : text(type.isTemporal() ? value.toString() : rows.getText(row, column));
    }

    private static @Nullable SheetCell decimal(BigDecimal written) {
        BigDecimal value = digits(written) > MOST_DIGITS ? written.stripTrailingZeros() : written;
        return digits(value) > MOST_DIGITS ? null : of(Kind.DECIMAL, value.doubleValue(), Math.max(value.scale(), 0));
    }

    private static int digits(BigDecimal value) {
        return Math.max(value.precision() - Math.min(value.scale(), 0), value.scale());
    }

    private static @Nullable SheetCell floating(String text) {
        try {
            BigDecimal value = new BigDecimal(text.strip()).stripTrailingZeros();
            return value.precision() > MOST_DIGITS
                            || Math.abs((long) value.precision() - value.scale()) > LARGEST_EXPONENT
                    ? null
                    : of(Kind.FLOATING, value.doubleValue(), 0);
        } catch (NumberFormatException | ArithmeticException notFinite) {
            return null;
        }
    }

    private static @Nullable SheetCell moment(Kind kind, LocalDateTime value) {
        boolean inCalendar =
                kind == Kind.TIME || (!value.toLocalDate().isBefore(FIRST_DAY) && value.getYear() <= LAST_YEAR);
        int nanos = value.get(ChronoField.NANO_OF_SECOND);
        return inCalendar && nanos % NANOS_PER_MILLI == 0
                ? of(kind, ChronoUnit.MILLIS.between(DAY_ZERO, value) / MILLIS_PER_DAY, nanos == 0 ? 0 : 3)
                : null;
    }

    /** Stores the cell. Its text is escaped on the way, so what {@link #read} returns is ready for {@link #put}. */
    @SuppressWarnings("EnumOrdinal") // The same process reads it back.
    void write(DataOutput out) throws IOException {
        out.writeByte(kind.ordinal());
        if (kind == Kind.TEXT) {
            byte[] bytes = escape(text).getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        } else {
            out.writeDouble(number);
            out.writeByte(decimals);
        }
    }

    static SheetCell read(DataInput in) throws IOException {
        Kind kind = KINDS[in.readByte()];
        if (kind != Kind.TEXT) {
            return of(kind, in.readDouble(), in.readByte());
        }
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return text(new String(bytes, UTF_8));
    }

    static String escape(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '_' || c < ' ' || c >= Character.MIN_SURROGATE) {
                return TO_ESCAPE
                        .matcher(text)
                        .replaceAll(found -> "_x"
                                + HexFormat.of()
                                        .withUpperCase()
                                        .toHexDigits(found.group().charAt(0)) + "_");
            }
        }
        return text;
    }

    void put(Worksheet sheet, int row, int column) {
        switch (kind) {
            case TEXT -> putText(sheet, row, column);
            case BOOLEAN -> sheet.value(row, column, number != 0);
            default -> sheet.value(row, column, number == (long) number ? (Number) (long) number : (Number) number);
        }
        String format = format();
        if (format != null) {
            sheet.style(row, column).format(format).set();
        }
    }

    // Shared strings would all stay in memory, and only rich text is written so that spaces at its ends survive.
    private void putText(Worksheet sheet, int row, int column) {
        if (text.strip().length() < text.length()) {
            sheet.inlineString(row, column, RichText.builder().run(text).end().build());
        } else {
            sheet.inlineString(row, column, text);
        }
    }

    private @Nullable String format() {
        String fraction = decimals == 0 ? "" : "." + "0".repeat(decimals);
        return switch (kind) {
            // Otherwise editing 007 or =1+1 would turn it into a number or a formula.
            case TEXT -> text.isEmpty() || Character.isLetter(text.charAt(0)) ? null : "@";
            case BOOLEAN, FLOATING -> null;
            // The general format shows twelve digits or more with an exponent.
            case DECIMAL -> decimals == 0 && Math.abs(number) < 1e10 ? null : "0" + fraction;
            case DATE -> "yyyy-mm-dd";
            case TIME -> "hh:mm:ss" + fraction;
            case TIMESTAMP -> "yyyy-mm-dd hh:mm:ss" + fraction;
        };
    }
}
