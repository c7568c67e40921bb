package dev.espalier.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Group;
import dev.espalier.LimitException;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.text.Chars;
import dev.espalier.rows.RefusedRowsException.RefusedValue;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import tools.jackson.core.io.NumberOutput;

/**
 * Cells that are not null, as XML spells them, in one array of UTF-8: the quick way from a batch to a file or a socket.
 * They are numbered from 0 in the order of their adding, and each starts where the one before it ends. Not thread-safe.
 */
public final class Utf8Cells {
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;
    private static final int LONGEST_INTEGER = 20;

    private final Printer printer = new Printer();
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final List<RefusedValue> refused = new ArrayList<>();
    private byte[] bytes = {};
    private int[] rows = {};
    private int[] starts = {0};
    private int size;

    /** Starts with no cells. */
    public Utf8Cells() {}

    /** Removes all cells and keeps their memory. */
    public void clear() {
        size = 0;
        refused.clear();
    }

    /** Adds the values of a column, in the order of their rows. */
    public void add(RowBatch batch, int column) {
        CellTable table = batch.cells;
        ValueType type = table.type(column).valueType();
        reserveCells(batch.size());
        int first = size;
        int last = table.rowsWithValues(column, rows, first);
        if (type == ValueType.LONG || type == ValueType.INT) {
            addIntegers(table, column, last);
            return;
        }
        for (int cell = first; cell < last; cell++) {
            if (!put(table.getChars(rows[cell], column, printer))) {
                Group group = batch.group();
                refused.add(new RefusedValue(
                        rows[cell],
                        column,
                        "Column \"" + group.columns().get(column).name() + "\" of \"" + group.name()
                                + "\" has half a surrogate pair, which UTF-8 cannot store."
                                + " Correct the value or set bad values aside as rejects."));
            }
        }
    }

    /**
     * Adds a cell of your own.
     *
     * @throws IllegalArgumentException if the text has half a surrogate pair
     */
    public void add(int row, CharSequence text) {
        reserveCells(1);
        rows[size] = row;
        if (!put(text instanceof Chars lent ? lent : new Chars().set(text.toString()))) {
            throw new IllegalArgumentException("The text has half a surrogate pair");
        }
    }

    private void addIntegers(CellTable table, int column, int last) {
        int end = starts[size];
        reserveBytes(end, (long) (last - size) * LONGEST_INTEGER);
        for (int cell = size; cell < last; cell++) {
            end = NumberOutput.outputLong(table.getLong(rows[cell], column), bytes, end);
            starts[cell + 1] = end;
        }
        size = last;
    }

    /** Completes a cell, and returns whether UTF-8 can hold all its text. */
    private boolean put(Chars text) {
        char[] chars = text.buffer();
        int from = text.start();
        int length = text.length();
        int start = starts[size];
        reserveBytes(start, length);
        byte[] out = bytes;
        for (int i = 0; i < length; i++) {
            char c = chars[from + i];
            if (c > Byte.MAX_VALUE) {
                return encode(CharBuffer.wrap(chars, from + i, length - i), start + i);
            }
            out[start + i] = (byte) c;
        }
        starts[++size] = start + length;
        return true;
    }

    private boolean encode(CharBuffer rest, int start) {
        int end = start;
        CoderResult result;
        do {
            reserveBytes(end, (long) rest.remaining() + Integer.BYTES);
            ByteBuffer out = ByteBuffer.wrap(bytes, end, bytes.length - end);
            result = encoder.reset().encode(rest, out, true);
            end = out.position();
        } while (result.isOverflow());
        starts[++size] = end;
        return !result.isError();
    }

    private void reserveCells(int more) {
        if (more > rows.length - size) {
            rows = Arrays.copyOf(rows, Math.addExact(size + size / 2, more));
            starts = Arrays.copyOf(starts, rows.length + 1);
        }
    }

    private void reserveBytes(int used, long more) {
        if (more > bytes.length - used) {
            if (used + more > LONGEST_ARRAY) {
                throw new LimitException(null, "One batch holds more than 2 GB of text");
            }
            bytes = Arrays.copyOf(bytes, (int) Math.min(used + more + used / 2, LONGEST_ARRAY));
        }
    }

    /** Throws a {@link RefusedRowsException} for the cells that have half a surrogate pair, as JSON can. */
    public void requireWhole() {
        if (!refused.isEmpty()) {
            throw new RefusedRowsException(refused);
        }
    }

    /** Returns the number of cells. */
    public int size() {
        return size;
    }

    /** Returns the row in its batch that a cell is from. */
    public int row(int cell) {
        return rows[cell];
    }

    /** Lends the bytes of all cells, until more are added. */
    public byte[] bytes() {
        return bytes;
    }

    /** Returns where in {@link #bytes} a cell starts, or for {@link #size} where the last one ends. */
    public int start(int cell) {
        return starts[cell];
    }
}
