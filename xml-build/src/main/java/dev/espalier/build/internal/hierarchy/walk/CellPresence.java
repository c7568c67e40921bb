package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.internal.cells.CellTable;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells which cells the rows of one table have. The table keeps that by column, so this turns it round for 64 rows at a
 * time, and a row then costs nothing for the columns that it leaves empty. Thread-safe.
 */
public final class CellPresence {
    /** The {@linkplain RowTemplate#words bits} of each of 64 rows, without those that all of them have. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Stretch(long[] ofRows, long[] ofAll) {}

    final RowTemplate template;
    private final CellTable cells;
    private final int words;

    // Threads may race to fill these in, which is harmless: they are immutable.
    private final @Nullable Stretch[] stretches;

    public CellPresence(RowTemplate template, CellTable cells) {
        this.template = template;
        this.cells = cells;
        this.words = template.words;
        this.stretches = new Stretch[(cells.rowCount() >> 6) + 1];
    }

    /** Shows each column that a build reads and that has a value in a row. */
    public void forEachColumn(int row, IntConsumer action) {
        Stretch stretch = stretchOf(row);
        for (int word = 0; word < words; word++) {
            for (long bits = stretch.ofRows[(row & 63) * words + word] | stretch.ofAll[word];
                    bits != 0;
                    bits &= bits - 1) {
                int column = (word << 6) + Long.numberOfTrailingZeros(bits) - template.elements.length;
                if (column >= 0) {
                    action.accept(column);
                }
            }
        }
    }

    void copy(int row, long[] into) {
        Stretch stretch = stretchOf(row);
        for (int word = 0; word < words; word++) {
            into[word] = stretch.ofRows[(row & 63) * words + word] | stretch.ofAll[word];
        }
    }

    private Stretch stretchOf(int row) {
        Stretch stretch = stretches[row >> 6];
        if (stretch == null) {
            stretch = turn(row >> 6);
            stretches[row >> 6] = stretch;
        }
        return stretch;
    }

    private Stretch turn(int stretch) {
        int rows = Math.min(Long.SIZE, cells.rowCount() - (stretch << 6));
        long[] ofRows = new long[rows * words];
        long[] ofAll = new long[words];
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
        return new Stretch(ofRows, ofAll);
    }
}
