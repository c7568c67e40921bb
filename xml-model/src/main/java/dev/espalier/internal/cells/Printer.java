package dev.espalier.internal.cells;

import dev.espalier.ValueType;
import dev.espalier.internal.text.Chars;
import java.math.BigDecimal;
import java.util.stream.LongStream;
import tools.jackson.core.io.NumberOutput;

/** Prints packed values in their XML spelling into a buffer that it reuses. Not thread-safe. */
public final class Printer {
    /** Enough for the longest packed value, a timestamp with nanoseconds and an offset. */
    private static final int LONGEST = 48;

    private static final long[] TENS =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private final char[] buffer = new char[LONGEST];
    private final Chars result = new Chars();
    private int length;

    Chars print(ValueType type, long value, long detail) {
        length = 0;
        if (type.isTemporal()) {
            Temporals.print(type, value, detail, this);
        } else if (type == ValueType.BOOLEAN) {
            put(value != 0 ? "true" : "false");
        } else {
            number(value, (int) detail);
        }
        return result.set(buffer, 0, length);
    }

    /** Lends the spelling of an integer, until this printer is next used. */
    public Chars print(long integer) {
        return print(ValueType.LONG, integer, 0);
    }

    /** Does the same for a decimal, which is spelled without an exponent. */
    public CharSequence print(BigDecimal decimal) {
        int scale = decimal.scale();
        return scale >= 0 && scale < TENS.length && decimal.precision() < TENS.length
                ? print(ValueType.DECIMAL, decimal.scaleByPowerOfTen(scale).longValue(), scale)
                : decimal.toPlainString();
    }

    Chars view(char[] text, int start, int end) {
        return result.set(text, start, end);
    }

    private void number(long unscaled, int scale) {
        // A packed decimal has at most 18 digits. An added 1 keeps a fraction's leading zeros, and then becomes a 0.
        boolean fraction = scale > 0 && Math.abs(unscaled) < TENS[scale];
        length = NumberOutput.outputLong(
                fraction ? unscaled + (unscaled < 0 ? -TENS[scale] : TENS[scale]) : unscaled, buffer, 0);
        if (scale > 0) {
            for (int i = 0; i < scale; i++) {
                buffer[length - i] = buffer[length - i - 1];
            }
            buffer[length - scale] = '.';
            if (fraction) {
                buffer[length - scale - 1] = '0';
            }
            length++;
        }
    }

    private void put(String word) {
        word.getChars(0, word.length(), buffer, length);
        length += word.length();
    }

    Printer put(char c) {
        buffer[length++] = c;
        return this;
    }

    /** Prints a number that is not negative, with leading zeros up to a width. */
    Printer digits(long number, int width) {
        if (width == 2 && number < 100) {
            return put((char) ('0' + (int) number / 10)).put((char) ('0' + (int) number % 10));
        }
        for (int zeros = width - 1; zeros > 0 && number < TENS[zeros]; zeros--) {
            put('0');
        }
        length = NumberOutput.outputLong(number, buffer, length);
        return this;
    }
}
