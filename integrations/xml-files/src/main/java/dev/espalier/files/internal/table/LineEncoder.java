package dev.espalier.files.internal.table;

import dev.espalier.Group;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.Utf8Cells;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Writes each row as a line of UTF-8. Libraries take a row field by field, which is too slow where a thousand columns
 * have ten values. Here the values are spelled column by column and then linked into rows, so that nulls cost nothing.
 */
public abstract class LineEncoder implements RowEncoder {
    /** What follows the last cell of a row. */
    protected static final int END = -1;

    protected final Utf8Cells cells = new Utf8Cells();

    private final OutputStream out;
    private final byte[] buffer = new byte[1 << 16];
    private int length;

    private final boolean[] special = new boolean[1 << Byte.SIZE];
    private int[] firstOfRow = {};
    private int[] next = {};
    private int[] columns = {};
    private boolean[] marked = {};

    /** @param isSpecial tells the bytes that a cell cannot simply be copied with */
    protected LineEncoder(OutputStream out, IntPredicate isSpecial) {
        this.out = out;
        for (int unsigned = 0; unsigned < special.length; unsigned++) {
            special[unsigned] = isSpecial.test(unsigned);
        }
    }

    @Override
    public final void rows(RowBatch batch) throws IOException {
        begin(batch.group());
        cells.clear();
        for (int column = batch.nextColumn(0); column >= 0; column = batch.nextColumn(column + 1)) {
            int first = cells.size();
            cells.add(batch, column);
            index(column, first, prepare(batch.group(), column));
        }
        cells.requireWhole();
        lines(batch.size());
    }

    /** Writes the names of a group's columns as a row. */
    protected final void names(Group group) throws IOException {
        begin(group);
        cells.clear();
        for (int column = 0; column < group.columns().size(); column++) {
            cells.add(0, group.columns().get(column).name());
            index(column, column, true);
        }
        lines(1);
    }

    /** Gets ready for lines of a group. */
    protected abstract void begin(Group group);

    /** Gets ready for values of a column, and returns false only if none of them can have a special byte. */
    protected abstract boolean prepare(Group group, int column);

    /** Writes the line of a row, given its first cell. */
    protected abstract void line(int first) throws IOException;

    private void index(int column, int first, boolean search) {
        int last = cells.size();
        if (columns.length < last) {
            columns = Arrays.copyOf(columns, last + last / 2);
            marked = Arrays.copyOf(marked, columns.length);
            next = new int[columns.length];
        }
        Arrays.fill(columns, first, last, column);
        Arrays.fill(marked, first, last, false);
        int end = cells.start(last);
        for (int cell = first, at; search && (at = nextSpecial(cells.start(cell), end)) < end; ) {
            while (cells.start(cell + 1) <= at) {
                cell++;
            }
            marked[cell++] = true;
        }
    }

    /** Returns where the next special byte of the cells is, or the end if there is none before it. */
    protected final int nextSpecial(int from, int end) {
        byte[] bytes = cells.bytes();
        boolean[] table = special;
        for (int at = from; at < end; at++) {
            if (table[bytes[at] & 0xFF]) {
                return at;
            }
        }
        return end;
    }

    private void lines(int rows) throws IOException {
        link(rows);
        for (int row = 0; row < rows; row++) {
            line(firstOfRow[row]);
        }
        drain();
        out.flush();
    }

    private void link(int rows) {
        if (firstOfRow.length < rows) {
            firstOfRow = new int[rows];
        }
        Arrays.fill(firstOfRow, 0, rows, END);
        for (int cell = cells.size() - 1; cell >= 0; cell--) {
            next[cell] = firstOfRow[cells.row(cell)];
            firstOfRow[cells.row(cell)] = cell;
        }
    }

    protected final int after(int cell) {
        return next[cell];
    }

    protected final int column(int cell) {
        return columns[cell];
    }

    protected final boolean hasSpecial(int cell) {
        return marked[cell];
    }

    protected final void put(char ascii) throws IOException {
        if (length == buffer.length) {
            drain();
        }
        buffer[length++] = (byte) ascii;
    }

    protected final void put(byte[] bytes, int start, int end) throws IOException {
        int count = end - start;
        if (count > buffer.length - length) {
            drain();
            out.write(bytes, start, count);
        } else {
            System.arraycopy(bytes, start, buffer, length, count);
            length += count;
        }
    }

    private void drain() throws IOException {
        int count = length;
        length = 0;
        out.write(buffer, 0, count);
    }
}
