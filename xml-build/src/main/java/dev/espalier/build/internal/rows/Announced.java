package dev.espalier.build.internal.rows;

import java.util.Arrays;

/** The rows that a column has read ahead, and how far it has come among them. */
final class Announced {
    /** The rows, and then at least one -1. */
    private int[] rows = {-1, -1};

    private int current;

    void set(int[] next, int from, int to) {
        if (rows.length <= to - from) {
            rows = new int[Prefetchable.BLOCK + 1];
        }
        System.arraycopy(next, from, rows, 0, to - from);
        Arrays.fill(rows, to - from, rows.length, -1);
        current = 0;
    }

    /** Returns the position of a row if it is the one that was last asked for or the next, and else -1. */
    int positionOf(int row) {
        if (rows[current + 1] == row) {
            current++;
        }
        return rows[current] == row ? current : -1;
    }
}
