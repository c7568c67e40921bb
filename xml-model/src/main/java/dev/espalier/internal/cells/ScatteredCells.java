package dev.espalier.internal.cells;

import dev.espalier.ValueType;
import dev.espalier.internal.text.Chars;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of many tables at scattered rows, a block at a time. One by one, each cell would wait for its own
 * cache misses, while the tight loops here have many under way at once. Not thread-safe.
 */
public final class ScatteredCells {
    private static final long[] NO_VALUES = {};

    // By table, side by side: the way to them through a table would cost a miss at each step.
    private final @Nullable Vector[] vectors;
    private final long[][] values;
    private final char[][] texts;

    /** Whether all rows have a value, and it is all that there is to know of them. */
    private final boolean[] plain;

    private final CellTable[] tables;
    private final int column;
    private final ValueType type;
    private final boolean isText;
    private final long[] block;
    private int[] blockTables = {};
    private int[] blockRows = {};

    /** Takes the characters that are read ahead, so that the compiler cannot drop those loads. */
    @SuppressWarnings("unused")
    private int touched;

    public ScatteredCells(List<CellTable> all, int column, int blockSize) {
        this.tables = all.toArray(CellTable[]::new);
        this.column = column;
        this.type = tables[0].type(column).valueType();
        this.isText = type == ValueType.STRING || type == ValueType.BINARY;
        this.block = new long[blockSize];
        vectors = new Vector[tables.length];
        values = new long[tables.length][];
        texts = new char[tables.length][];
        plain = new boolean[tables.length];
        for (int i = 0; i < tables.length; i++) {
            Vector vector = tables[i].vectorIfUsed(column);
            vectors[i] = vector;
            values[i] = vector == null ? NO_VALUES : vector.values;
            texts[i] = tables[i].text();
            plain[i] = vector != null
                    && vector.details == null
                    && vector.spellings == null
                    && Arrays.stream(vector.present).map(Long::bitCount).sum() == tables[i].rowCount();
        }
    }

    /** Reads so many cells, each from the table and the row at its position. The arrays are kept until the next call. */
    public void read(int[] ofTables, int[] rows, int count) {
        blockTables = ofTables;
        blockRows = rows;
        for (int i = 0; i < count; i++) {
            long[] own = values[ofTables[i]];
            block[i] = rows[i] < own.length ? own[rows[i]] : 0;
        }
        int sum = 0;
        for (int i = 0; isText && i < count; i++) {
            char[] text = texts[ofTables[i]];
            int start = (int) (block[i] >> Integer.SIZE);
            int last = (int) block[i] - 1;
            sum += start <= last && last < text.length ? text[start] + text[last] : 0;
        }
        touched += sum;
    }

    /** Lends the XML spelling of the cell at a position, until the printer is next used. */
    public @Nullable Chars getChars(int position, Printer printer) {
        int table = blockTables[position];
        long value = block[position];
        if (plain[table]) {
            return isText
                    ? printer.view(texts[table], (int) (value >> Integer.SIZE), (int) value)
                    : printer.print(type, value, 0);
        }
        Vector vector = vectors[table];
        return vector != null && vector.has(blockRows[position])
                ? tables[table].getChars(blockRows[position], column, printer)
                : null;
    }
}
