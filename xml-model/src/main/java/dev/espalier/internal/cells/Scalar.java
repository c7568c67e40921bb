package dev.espalier.internal.cells;

import dev.espalier.DataType;
import dev.espalier.ValueType;
import dev.espalier.internal.text.Chars;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/**
 * Parses one value from its XML spelling into two longs, without allocating. Reusable; not thread-safe.
 *
 * <p>Integers and booleans are {@code value}; a decimal is {@code value} unscaled with its scale in {@code detail};
 * floating-point numbers are the bits of a double; dates and times are packed by {@link Temporals}.
 */
public final class Scalar {
    static final int DIGITS_IN_A_LONG = 18;
    private static final String BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final boolean[] IS_BASE64 = new boolean[128];

    static {
        BASE64.chars().forEach(c -> IS_BASE64[c] = true);
    }

    private final int maxDigits;

    /** Whether text comes from a document, and so has the formats of its types. */
    final boolean readsFormats;

    long value;
    long detail;
    /** Whether a number or boolean is written as it prints. */
    private boolean canonical;

    private boolean padded;

    @Nullable
    String spelling;
    /** Whether the two longs do not tell everything, so that the text must be kept too. */
    boolean needsText;

    /** Creates a parser of XML Schema's spellings, which cells and tables have. */
    public Scalar(int maxDigits) {
        this(maxDigits, false);
    }

    private Scalar(int maxDigits, boolean readsFormats) {
        this.maxDigits = maxDigits;
        this.readsFormats = readsFormats;
    }

    /** Returns a parser of values as documents have them, which is in a type's format if it has one. */
    public static Scalar forDocuments(int maxDigits) {
        return new Scalar(maxDigits, true);
    }

    /** Returns whether the text is a value of the type that prints back unchanged, as inference demands. */
    public boolean isExactly(ValueType type, Chars text) {
        return parse(type, text.buffer(), text.start(), text.end()) && isExact(type);
    }

    private boolean isExact(ValueType type) {
        return !padded && (canonical || type.isFloating());
    }

    /** Returns how the last value that fitted was written, if its cell or a typed output of it would not tell. */
    public @Nullable String spelling() {
        return spelling;
    }

    /** Returns the number of digits after the point of the last number. */
    public int scale() {
        return (int) detail;
    }

    public boolean needsText() {
        return needsText;
    }

    /** Returns whether text is a value of the type. */
    public boolean fits(DataType type, Chars text) {
        return fits(type, text.buffer(), text.start(), text.end());
    }

    boolean fits(DataType type, char[] text, int start, int end) {
        ValueType valueType = type.valueType();
        spelling = null;
        if (valueType == ValueType.STRING || valueType == ValueType.BINARY) {
            needsText = true;
            if (valueType == ValueType.BINARY) {
                return isBinary(type.form() == DataType.Form.HEX, text, start, end);
            }
            spelling = isNormal(type.whiteSpace(), text, start, end) ? null : new String(text, start, end - start);
            return true;
        }
        if (!parse(valueType, text, start, end)) {
            return false;
        }
        if (type.form() == DataType.Form.EXACT) {
            return isExact(valueType);
        }
        if (!canonical) {
            spelling = valueType == ValueType.BOOLEAN
                    ? (value == 0 ? "0" : "1")
                    : new String(text, start, end - start).trim();
        }
        return true;
    }

    private static boolean isNormal(DataType.WhiteSpace rule, char[] text, int start, int end) {
        for (int i = start; rule != DataType.WhiteSpace.PRESERVE && i < end; i++) {
            if (text[i] < ' '
                    || (text[i] == ' '
                            && rule == DataType.WhiteSpace.COLLAPSE
                            && (i == start || i == end - 1 || text[i + 1] == ' '))) {
                return false;
            }
        }
        return true;
    }

    /** Parses a value of any type but text and binary, and returns whether it is one. */
    private boolean parse(ValueType type, char[] text, int start, int end) {
        int from = start;
        int to = end;
        while (from < to && Chars.isSpace(text[from])) {
            from++;
        }
        while (from < to && Chars.isSpace(text[to - 1])) {
            to--;
        }
        padded = from != start || to != end;
        canonical = true;
        needsText = false;
        return from < to
                && switch (type) {
                    case INT -> parseNumber(text, from, to, false) && fitsLong(text, from, to) && value == (int) value;
                    case LONG -> parseNumber(text, from, to, false) && fitsLong(text, from, to);
                    case BIG_INTEGER -> parseNumber(text, from, to, false);
                    case DECIMAL -> parseNumber(text, from, to, true);
                    case BOOLEAN -> parseBoolean(text, from, to);
                    case FLOAT, DOUBLE -> parseFloating(text, from, to);
                    case DATE, TIME, TIMESTAMP -> Temporals.parse(type, text, from, to, this);
                    case STRING, BINARY -> throw new IllegalArgumentException(type + " is kept as text");
                };
    }

    private boolean parseNumber(char[] text, int start, int end, boolean allowPoint) {
        boolean negative = text[start] == '-';
        int first = negative || text[start] == '+' ? start + 1 : start;
        int point = -1;
        long unscaled = 0;
        for (int i = first; i < end; i++) {
            int digit = text[i] - '0';
            if (digit >= 0 && digit <= 9) {
                unscaled = unscaled * 10 + digit;
            } else if (text[i] == '.' && allowPoint && point < 0) {
                point = i;
            } else {
                return false;
            }
        }
        int digits = end - first - (point < 0 ? 0 : 1);
        if (digits == 0 || digits > maxDigits) {
            return false;
        }
        int wholeDigits = (point < 0 ? end : point) - first;
        needsText = digits > DIGITS_IN_A_LONG;
        canonical = text[start] != '+'
                && wholeDigits > 0
                && (wholeDigits == 1 || text[first] != '0')
                && point != end - 1
                && !(negative && unscaled == 0);
        value = negative ? -unscaled : unscaled;
        detail = point < 0 ? 0 : end - point - 1;
        return true;
    }

    private boolean fitsLong(char[] text, int start, int end) {
        if (!needsText) {
            return true;
        }
        BigInteger number = new BigInteger(new String(text, start, end - start));
        value = number.longValue();
        needsText = false;
        return number.bitLength() < Long.SIZE;
    }

    private boolean parseBoolean(char[] text, int start, int end) {
        if (end - start == 1) {
            canonical = false;
            value = (long) text[start] - '0';
            return value == 0 || value == 1;
        }
        value = is("true", text, start, end) ? 1 : 0;
        return value == 1 || is("false", text, start, end);
    }

    private boolean parseFloating(char[] text, int start, int end) {
        int exponent = start;
        while (exponent < end && text[exponent] != 'e' && text[exponent] != 'E') {
            exponent++;
        }
        boolean hasDigits = exponent > start && parseNumber(text, start, exponent, true);
        boolean plainDigits = canonical;
        double number;
        if (hasDigits && (exponent == end || (exponent + 1 < end && parseNumber(text, exponent + 1, end, false)))) {
            number = NumberInput.parseDouble(text, start, end - start, true);
        } else if (is("INF", text, start, end) || is("+INF", text, start, end)) {
            number = Double.POSITIVE_INFINITY;
        } else if (is("-INF", text, start, end)) {
            number = Double.NEGATIVE_INFINITY;
        } else if (is("NaN", text, start, end)) {
            number = Double.NaN;
        } else {
            return false;
        }
        // Documents often hold more digits than a float or a double does.
        needsText = true;
        canonical = plainDigits;
        value = Double.doubleToRawLongBits(number);
        return true;
    }

    private static boolean is(String word, char[] text, int start, int end) {
        boolean same = word.length() == end - start;
        for (int i = 0; same && i < word.length(); i++) {
            same = word.charAt(i) == text[start + i];
        }
        return same;
    }

    private static boolean isBinary(boolean hex, char[] text, int start, int end) {
        int symbols = 0;
        int padding = 0;
        for (int i = start; i < end; i++) {
            char c = text[i];
            if (hex ? HexFormat.isHexDigit(c) : c < IS_BASE64.length && IS_BASE64[c] && padding == 0) {
                symbols++;
            } else if (c == '=' && !hex) {
                padding++;
            } else if (!Chars.isSpace(c)) {
                return false;
            }
        }
        return hex ? symbols % 2 == 0 : padding <= 2 && (symbols + padding) % 4 == 0;
    }

    /** Returns whether a cell still holds the value that was read from a spelling. */
    @SuppressWarnings("BigDecimalEquals") // Another scale is an edit too.
    public static boolean isSpelling(DataType type, String spelling, CharSequence cell) {
        if (type.format() != null) {
            return Objects.equals(Formatted.read(type, spelling), cell.toString());
        }
        if (type.valueType() == ValueType.BOOLEAN) {
            return (spelling.equals("1") ? "true" : spelling.equals("0") ? "false" : "").contentEquals(cell);
        }
        if (!type.valueType().isNumeric()) {
            return type.whiteSpace().normalize(spelling).contentEquals(cell);
        }
        try {
            return new BigDecimal(spelling).equals(new BigDecimal(cell.toString()));
        } catch (NumberFormatException infinite) {
            return false;
        }
    }
}
