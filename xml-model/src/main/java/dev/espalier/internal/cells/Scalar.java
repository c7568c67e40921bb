package dev.espalier.internal.cells;

import dev.espalier.DataType;
import dev.espalier.ValueType;
import dev.espalier.internal.text.Chars;
import java.math.BigInteger;
import java.util.HexFormat;
import tools.jackson.core.io.NumberInput;

/**
 * Parses one value from its XML spelling into two longs, without allocating. Reusable; not thread-safe.
 *
 * <p>Integers and booleans are {@code value}; a decimal is {@code value} unscaled with its scale in {@code detail};
 * floating-point numbers are the bits of a double; dates and times are packed by {@link Temporals}.
 */
public final class Scalar {
    private static final int DIGITS_IN_A_LONG = 18;
    private static final String BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final boolean[] IS_BASE64 = new boolean[128];

    static {
        BASE64.chars().forEach(c -> IS_BASE64[c] = true);
    }

    private final int maxDigits;

    long value;
    long detail;
    /** Whether printing gives back the text that was read. */
    boolean exact;
    /** Whether the two longs do not tell everything, so that the text must be kept too. */
    boolean needsText;

    public Scalar(int maxDigits) {
        this.maxDigits = maxDigits;
    }

    /** Returns whether the text is a value of the type that prints back unchanged, as inference demands. */
    public boolean isExactly(ValueType type, Chars text) {
        return parse(type, text.buffer(), text.start(), text.end()) && exact;
    }

    /** Returns whether text is a value of any type. */
    boolean fits(DataType type, char[] text, int start, int end) {
        ValueType valueType = type.valueType();
        if (valueType == ValueType.STRING || valueType == ValueType.BINARY) {
            needsText = true;
            return valueType == ValueType.STRING || isBinary(type.form() == DataType.Form.HEX, text, start, end);
        }
        return parse(valueType, text, start, end) && (exact || type.form() != DataType.Form.EXACT);
    }

    /** Parses a value of any type but text and binary, and returns whether it is one. */
    boolean parse(ValueType type, char[] text, int start, int end) {
        int from = start;
        int to = end;
        while (from < to && Chars.isSpace(text[from])) {
            from++;
        }
        while (from < to && Chars.isSpace(text[to - 1])) {
            to--;
        }
        exact = from == start && to == end;
        needsText = false;
        return from < to && parseTrimmed(type, text, from, to);
    }

    private boolean parseTrimmed(ValueType type, char[] text, int from, int to) {
        return switch (type) {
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
        exact &= text[start] != '+'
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
            exact = false;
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
        boolean unpadded = exact;
        double number;
        if (exponent > start
                && parseNumber(text, start, exponent, true)
                && (exponent == end || (exponent + 1 < end && parseNumber(text, exponent + 1, end, false)))) {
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
        exact = unpadded;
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
}
