package dev.espalier.files.internal.table;

import static java.util.Objects.requireNonNull;

import dev.espalier.Group;
import dev.espalier.rows.RefusedRowsException;
import dev.espalier.rows.RefusedRowsException.RefusedValue;
import dev.espalier.rows.RowBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Walks the cells of a batch that have a value, row by row, for formats that are written as UTF-8 text. The nulls of a
 * wide group cost nothing. It is used for one batch after another.
 */
public final class BatchCells {
    /** What follows the last cell of a row. */
    public static final int END = 0;

    private final List<RefusedValue> refused = new ArrayList<>();
    private int[] firstOfRow = {};
    private int[] next = new int[1 << 10];
    private int[] columns = new int[next.length];

    /** Links the cells of each row, in the order of their columns. */
    public void index(RowBatch batch) {
        refused.clear();
        if (firstOfRow.length < batch.size()) {
            firstOfRow = new int[batch.size()];
        }
        Arrays.fill(firstOfRow, 0, batch.size(), END);
        int cell = END;
        for (int column = batch.group().columns().size() - 1; column >= 0; column--) {
            if (!batch.mayHaveValues(column)) {
                continue;
            }
            if (next.length <= cell + batch.size()) {
                next = Arrays.copyOf(next, 2 * (cell + batch.size()));
                columns = Arrays.copyOf(columns, next.length);
            }
            for (int row = batch.nextValue(0, column); row >= 0; row = batch.nextValue(row + 1, column)) {
                next[++cell] = firstOfRow[row];
                columns[cell] = column;
                firstOfRow[row] = cell;
            }
        }
    }

    public int first(int row) {
        return firstOfRow[row];
    }

    public int after(int cell) {
        return next[cell];
    }

    public int column(int cell) {
        return columns[cell];
    }

    /** Returns a cell's text, and notes it as refused if it has half a surrogate pair, as JSON can. */
    public String text(RowBatch batch, int row, int column) {
        String text = requireNonNull(batch.getString(row, column));
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(text.codePointAt(i++))) {
                Group group = batch.group();
                refused.add(new RefusedValue(
                        row,
                        column,
                        "Column \"" + group.columns().get(column).name() + "\" of \"" + group.name()
                                + "\" has half a surrogate pair, which UTF-8 cannot store."
                                + " Correct the value or set bad values aside as rejects."));
                return "";
            }
        }
        return text;
    }

    /** Fails if any text of the batch was refused. */
    public void requireNoneRefused() {
        if (!refused.isEmpty()) {
            throw new RefusedRowsException(refused);
        }
    }
}
