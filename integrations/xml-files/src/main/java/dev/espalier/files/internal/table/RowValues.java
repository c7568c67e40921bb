package dev.espalier.files.internal.table;

import java.util.Arrays;

/** The cells of one row of a file that are not null. An input fills the same one for each row. */
public final class RowValues {
    private int[] columns = new int[16];
    private Object[] values = new Object[columns.length];
    private int size;

    public void clear() {
        size = 0;
    }

    public void add(int column, Object value) {
        if (size == columns.length) {
            columns = Arrays.copyOf(columns, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
        }
        columns[size] = column;
        values[size++] = value;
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
        return values[i];
    }
}
