package dev.espalier.internal.cells;

import dev.espalier.ValueType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cells of one column. Text is a span: its start in the table's buffer in the high half, its end in the low. */
final class Vector {
    final ValueType type;
    long[] present;
    long[] values;
    /** See {@link Scalar}; null for types that have no detail. */
    long @Nullable [] details;
    /** The spans of values that {@link Scalar#needsText}, and 0 for the others; null until there is one. */
    long @Nullable [] spellings;

    Vector(ValueType type, int capacity) {
        this.type = type;
        present = new long[words(capacity)];
        values = new long[capacity];
        details = type == ValueType.DECIMAL || type.isTemporal() ? new long[capacity] : null;
    }

    private static int words(int capacity) {
        return (capacity + Long.SIZE - 1) / Long.SIZE;
    }

    boolean has(int row) {
        return row < values.length && (present[row >> 6] & 1L << row) != 0;
    }

    int next(int from) {
        long mask = -1L << from;
        for (int word = from >> 6; word < present.length; word++, mask = -1L) {
            if ((present[word] & mask) != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(present[word] & mask);
            }
        }
        return -1;
    }

    void set(int row, long value) {
        present[row >> 6] |= 1L << row;
        values[row] = value;
    }

    void set(int row, long value, long detail, long spelling) {
        set(row, value);
        if (details != null) {
            details[row] = detail;
        }
        if (spelling != 0 && spellings == null) {
            spellings = new long[values.length];
        }
        if (spellings != null) {
            spellings[row] = spelling;
        }
    }

    void unset(int row) {
        if (row < values.length) {
            present[row >> 6] &= ~(1L << row);
        }
    }

    long detail(int row) {
        return details == null ? 0 : details[row];
    }

    /** Returns the span that holds a cell's text, or -1 if the text must be printed from the value. */
    long span(int row) {
        if (type == ValueType.STRING || type == ValueType.BINARY) {
            return values[row];
        }
        return spellings != null && spellings[row] != 0 ? spellings[row] : -1;
    }

    void move(int from, int to) {
        if (has(from)) {
            set(to, values[from], detail(from), spellings == null ? 0 : spellings[from]);
        } else {
            unset(to);
        }
    }

    void grow(int capacity) {
        present = Arrays.copyOf(present, words(capacity));
        values = Arrays.copyOf(values, capacity);
        details = details == null ? null : Arrays.copyOf(details, capacity);
        spellings = spellings == null ? null : Arrays.copyOf(spellings, capacity);
    }

    long bytes() {
        return (long) values.length * Long.BYTES * (details == null ? 1 : 2);
    }
}
