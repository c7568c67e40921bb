package dev.espalier.internal.cells;

import dev.espalier.ValueType;
import dev.espalier.internal.text.Chars;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of many tables at scattered rows, a block at a time. One by one, each cell would wait for its own
 * cache misses, while the tight loops here have many under way at once. Not thread-safe.
 */
public final class ScatteredCells {

    // By table, side by side: the way to them through a table would cost a miss at each step.
    private final long[][] words;
    private final int[] firstWords;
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
        words = new long[tables.length][];
        firstWords = new int[tables.length];
        texts = new char[tables.length][];
        plain = new boolean[tables.length];
        for (int i = 0; i < tables.length; i++) {
            words[i] = tables[i].words();
            firstWords[i] = tables[i].firstWord(column);
            texts[i] = tables[i].text().chars();
            plain[i] = tables[i].isPlain(column);
        }
    }

    /** Reads so many cells, each from the table and the row at its position. The arrays are kept until the next call. */
    public void read(int[] ofTables, int[] rows, int count) {
        blockTables = ofTables;
        blockRows = rows;
        for (int i = 0; i < count; i++) {
            block[i] = words[ofTables[i]][firstWords[ofTables[i]] + rows[i]];
        }
        int sum = 0;
        for (int i = 0; isText && i < count; i++) {
            char[] text = texts[ofTables[i]];
            int start = TextBuffer.start(block[i]);
            int last = TextBuffer.end(block[i]) - 1;
            // A null may hold anything.
            sum += start >= 0 && start <= last && last < text.length ? text[start] + text[last] : 0;
        }
        touched += sum;
    }

    /** Lends the XML spelling of the cell at a position, until the printer is next used. */
    public @Nullable Chars getChars(int position, Printer printer) {
        int table = blockTables[position];
        long value = block[position];
        if (plain[table]) {
            return isText
                    ? printer.view(texts[table], TextBuffer.start(value), TextBuffer.end(value))
                    : printer.print(type, value, 0);
        }
        int row = blockRows[position];
        return tables[table].isNull(row, column) ? null : tables[table].getChars(row, column, printer);
    }
}
