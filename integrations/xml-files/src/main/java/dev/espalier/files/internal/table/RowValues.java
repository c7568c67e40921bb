package dev.espalier.files.internal.table;

import dev.espalier.rows.RowBatchBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cells of one row of a file that are not null. An input fills the same one for each row, so text needs no object. */
public final class RowValues {
    private int[] columns = new int[16];

    /** For a cell of text this has null, and the text is between two positions in the buffer. */
    private @Nullable Object[] objects = new Object[columns.length];

    private int[] starts = new int[columns.length];
    private int[] ends = new int[columns.length];
    private char[] text = new char[256];
    private int size;

    public void clear() {
        size = 0;
    }

    public void add(int column, Object value) {
        append(column, 0);
        objects[size - 1] = value;
    }

    public void addText(int column, char[] value, int start, int length) {
        int at = append(column, length);
        if (length > text.length - at) {
            text = Arrays.copyOf(text, Math.addExact(at, Math.max(at, length)));
        }
        System.arraycopy(value, start, text, at, length);
    }

    private int append(int column, int length) {
        if (size == columns.length) {
            columns = Arrays.copyOf(columns, 2 * size);
            objects = Arrays.copyOf(objects, 2 * size);
            starts = Arrays.copyOf(starts, 2 * size);
            ends = Arrays.copyOf(ends, 2 * size);
        }
        int at = size == 0 ? 0 : ends[size - 1];
        columns[size] = column;
        objects[size] = null;
        starts[size] = at;
        ends[size++] = at + length;
        return at;
    }

    /** Makes the i-th text the one at a position that is not later, and gives it another column. */
    public void move(int i, int position, int column) {
        columns[position] = column;
        starts[position] = starts[i];
        ends[position] = ends[i];
    }

    public void truncate(int count) {
        size = count;
    }

    public int size() {
        return size;
    }

    /** Returns the position in the header of the i-th value. */
    public int column(int i) {
        return columns[i];
    }

    /** Returns text, or for a typed format a value of the classes that {@link dev.espalier.sql.SqlRows#get} names. */
    public Object value(int i) {
        Object value = objects[i];
        return value != null ? value : new String(text, starts[i], ends[i] - starts[i]);
    }

    // These are for a value that was added as text.

    public boolean isEmpty(int i) {
        return starts[i] == ends[i];
    }

    public boolean isBlank(int i) {
        for (int at = starts[i]; at < ends[i]; at++) {
            if ((text[at] > ' ' && text[at] < 0x80) || !Character.isWhitespace(text[at])) {
                return false;
            }
        }
        return true;
    }

    void copyText(int i, RowBatchBuilder rows, int column) {
        rows.setText(column, text, starts[i], ends[i] - starts[i]);
    }
}
