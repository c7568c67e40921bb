package dev.espalier.jdbc.internal.db;

import dev.espalier.sql.SqlRows;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values of a batch without its nulls. They outlive the batch, and take far less room than a wide one. */
final class SparseRows {
    private static final int END_OF_ROW = -1;

    /** About what an object and its places in the arrays take. */
    private static final int BYTES_OF_A_VALUE = 64;

    private final int ordinal;
    private int[] positions = new int[16];
    private @Nullable Object[] values = new Object[16];
    private int size;
    private long bytes;
    private int next;

    /** Takes the column of the rows that each position holds, or a negative number where there is none. */
    SparseRows(SqlRows rows, int[] columns, int ordinal) {
        this.ordinal = ordinal;
        int[] used = IntStream.range(0, columns.length)
                .filter(position -> columns[position] >= 0 && rows.mayHaveValues(columns[position]))
                .toArray();
        for (int row = 0; row < rows.size(); row++) {
            for (int position : used) {
                Object value = rows.get(row, columns[position]);
                if (value != null) {
                    add(position, value);
                }
            }
            add(END_OF_ROW, null);
        }
    }

    private void add(int position, @Nullable Object value) {
        if (size == positions.length) {
            positions = Arrays.copyOf(positions, size * 2);
            values = Arrays.copyOf(values, size * 2);
        }
        positions[size] = position;
        values[size++] = value;
        bytes += BYTES_OF_A_VALUE
                + (value instanceof String text ? 2L * text.length() : value instanceof byte[] data ? data.length : 0);
    }

    /** Returns the ordinal of the rows' source. */
    int ordinal() {
        return ordinal;
    }

    /** Returns roughly how much memory the values take. */
    long bytes() {
        return bytes;
    }

    boolean hasRow() {
        return next < size;
    }

    /** Returns a cell of the current row. Positions must be asked for in order. */
    @Nullable
    Object take(int position) {
        return positions[next] == position ? values[next++] : null;
    }

    void endRow() {
        next++;
    }
}
