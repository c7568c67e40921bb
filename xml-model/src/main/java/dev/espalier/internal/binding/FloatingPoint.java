package dev.espalier.internal.binding;

import dev.espalier.internal.text.Chars;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Compares a {@code float} or {@code double} with the text that it was read from. */
final class FloatingPoint {
    /** A number of so many digits always survives, unless it is near the ends of the type's range. */
    private static final int FLOAT_DIGITS = 6;

    private static final int DOUBLE_DIGITS = 15;

    private FloatingPoint() {}

    /** Returns whether a number, printed with as many digits as its text has, gives that value again. */
    static boolean keepsDigits(Number nearest, Chars text) {
        double size = Math.abs(nearest.doubleValue());
        if (size >= Float.MIN_NORMAL
                && size <= Float.MAX_VALUE
                && text.length() <= (nearest instanceof Float ? FLOAT_DIGITS : DOUBLE_DIGITS)) {
            return true;
        }
        String digits = text.toString().strip();
        if (!Double.isFinite(size)) {
            return digits.endsWith("INF") || digits.equals("NaN");
        }
        BigDecimal written = new BigDecimal(digits).stripTrailingZeros();
        MathContext asMany = new MathContext(written.precision(), RoundingMode.HALF_EVEN);
        return written.compareTo(new BigDecimal(nearest.toString())) == 0
                || written.compareTo(new BigDecimal(nearest.doubleValue(), asMany)) == 0;
    }

    /** Returns all the digits of a text with an exponent. A {@code double}'s range keeps its plain spelling short. */
    static BigDecimal asDecimal(Number nearest, Chars text) {
        if (nearest.doubleValue() == 0 && keepsDigits(nearest, text)) {
            return BigDecimal.ZERO;
        }
        if (nearest.doubleValue() == 0 || !Double.isFinite(nearest.doubleValue())) {
            throw new IllegalArgumentException("It is out of range. Use String.");
        }
        return new BigDecimal(text.toString().strip());
    }
}
