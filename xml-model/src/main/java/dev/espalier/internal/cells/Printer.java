package dev.espalier.internal.cells;

import dev.espalier.ValueType;
import dev.espalier.internal.text.Chars;

/** Prints packed values in their XML spelling into a buffer that it reuses. Not thread-safe. */
public final class Printer {
    /** Enough for the longest packed value, a timestamp with nanoseconds and an offset. */
    private static final int LONGEST = 48;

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

    Chars view(char[] text, int start, int end) {
        return result.set(text, start, end);
    }

    private void number(long unscaled, int scale) {
        if (unscaled == Long.MIN_VALUE) {
            put(Long.toString(unscaled));
            return;
        }
        if (unscaled < 0) {
            put('-');
        }
        digits(Math.abs(unscaled), scale + 1);
        if (scale > 0) {
            int point = length++ - scale;
            System.arraycopy(buffer, point, buffer, point + 1, scale);
            buffer[point] = '.';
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
        int count = 1;
        for (long power = 10; count < 19 && power <= number; power *= 10) {
            count++;
        }
        int start = length;
        length += Math.max(count, width);
        long rest = number;
        for (int i = length - 1; i >= start; i--) {
            buffer[i] = (char) ('0' + rest % 10);
            rest /= 10;
        }
        return this;
    }
}
