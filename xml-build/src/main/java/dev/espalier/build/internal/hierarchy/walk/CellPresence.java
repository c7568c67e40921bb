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

    private @Nullable CellTable table;
    private int stretch;

    public CellPresence(RowTemplate template) {
        this.template = template;
        this.words = template.words;
        this.ofAll = new long[words];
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
        for (int column : template.readColumns) {
            long filled = cells.valueBits(stretch, column) & all;
            if (filled == all) {
                template.fill(column, ofAll, 0);
                continue;
            }
            for (; filled != 0; filled &= filled - 1) {
                template.fill(column, ofRows, Long.numberOfTrailingZeros(filled) * words);
            }
        }
    }
}
