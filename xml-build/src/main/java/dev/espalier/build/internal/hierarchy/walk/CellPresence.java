package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.internal.cells.CellTable;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells which cells the rows of one template have. A table keeps that by column, so this turns it round for 64 rows at a
 * time, and a row then costs nothing for the columns that it leaves empty. Not thread-safe.
 */
public final class CellPresence {
    final RowTemplate template;
    private final int words;

    /** The {@linkplain RowTemplate#words bits} of each of the rows, without those that all have. */
    private long[] ofRows = {};

    private final long[] ofAll;
    private final long[] ofColumns;

    /** The cells of the columns that only some of the rows have: each is a column times 64, plus a row. */
    private int[] scattered = {};

    private @Nullable CellTable table;
    private int stretch;

    /** Takes scattered values that are read ahead, so that their cache misses overlap and the compiler keeps the loads. */
    @SuppressWarnings("unused")
    private long touched;

    public CellPresence(RowTemplate template) {
        this.template = template;
        this.words = template.words;
        this.ofAll = new long[words];
        this.ofColumns = new long[template.readColumns.length];
    }

    /** Shows each column that a build reads and that has a value in a row. */
    public void forEachColumn(CellTable cells, int row, IntConsumer action) {
        int first = find(cells, row);
        for (int word = 0; word < words; word++) {
            for (long bits = ofRows[first + word] | ofAll[word]; bits != 0; bits &= bits - 1) {
                int column = (word << 6) + Long.numberOfTrailingZeros(bits) - template.elements.length;
                if (column >= 0) {
                    action.accept(column);
                }
            }
        }
    }

    void copy(CellTable cells, int row, long[] into) {
        int first = find(cells, row);
        for (int word = 0; word < words; word++) {
            into[word] = ofRows[first + word] | ofAll[word];
        }
    }

    private int find(CellTable cells, int row) {
        if (!cells.equals(table) || row >> 6 != stretch) {
            table = cells;
            stretch = row >> 6;
            turn(cells, Math.min(Long.SIZE, cells.rowCount() - (stretch << 6)));
        }
        return (row & 63) * words;
    }

    private void turn(CellTable cells, int rows) {
        if (ofRows.length < rows * words) {
            ofRows = new long[rows * words];
        }
        Arrays.fill(ofRows, 0, rows * words, 0);
        Arrays.fill(ofAll, 0);
        long all = -1L >>> -rows;
        // In a loop of their own, where no branch waits for them, these loads overlap.
        int[] columns = template.readColumns;
        for (int i = 0; i < columns.length; i++) {
            ofColumns[i] = cells.valueBits(stretch, columns[i]) & all;
        }
        int count = 0;
        for (int i = 0; i < columns.length; i++) {
            if (ofColumns[i] == all) {
                template.fill(columns[i], ofAll, 0);
            } else if (ofColumns[i] != 0) {
                count = list(columns[i], ofColumns[i], count);
            }
        }
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += cells.getLong((stretch << 6) + (scattered[i] & 63), scattered[i] >> 6);
        }
        touched += sum;
        for (int i = 0; i < count; i++) {
            template.fill(scattered[i] >> 6, ofRows, (scattered[i] & 63) * words);
        }
    }

    /** Adds the cells of a column to so many {@link #scattered} ones, and returns how many there are then. */
    private int list(int column, long filled, int before) {
        if (scattered.length - before < Long.SIZE) {
            scattered = Arrays.copyOf(scattered, before * 2 + Long.SIZE);
        }
        int count = before;
        for (long rest = filled; rest != 0; rest &= rest - 1) {
            scattered[count++] = column << 6 | Long.numberOfTrailingZeros(rest);
        }
        return count;
    }
}
