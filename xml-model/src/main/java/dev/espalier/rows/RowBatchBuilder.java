package dev.espalier.rows;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ReadLimits;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.internal.cells.Retyped;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.text.Chars;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fills a {@link RowBatch} from your own values, row by row. Not thread-safe. */
public final class RowBatchBuilder {
    private final Group group;
    private final DataType[] types;
    private final Scalar scalar = new Scalar(ReadLimits.DEFAULT.maxDigits());
    private final Chars spelling = new Chars();
    private final int shapeColumn;

    /** The notes that keep how the current row's values were given, such as {@code 0042}, for building. */
    private final StringBuilder spellings = new StringBuilder();

    private CellTable cells;
    private long rowNumber;

    RowBatchBuilder(Group group) {
        this.group = group;
        this.shapeColumn = group.indexOf(Column.Role.SHAPE);
        this.types = CellTable.typesOf(group);
        this.cells = new CellTable(types, new Footprint());
    }

    /** Starts a row with these values in its first columns and null in the others. */
    public RowBatchBuilder row(@Nullable Object... values) {
        if (values.length > types.length) {
            throw new IllegalArgumentException(values.length + " values are too many for " + group);
        }
        endRow();
        cells.addRow();
        rowNumber++;
        for (int column = 0; column < values.length; column++) {
            set(column, values[column]);
        }
        return this;
    }

    /** Starts a row with the cells of another of the same group, which can then be set anew. */
    public RowBatchBuilder copyOf(Row other) {
        if (!other.group().equals(group)) {
            throw new IllegalArgumentException("A row of " + other.group() + " does not belong in " + group);
        }
        row();
        other.batch().copyRow(other.index(), cells, size() - 1);
        return this;
    }

    /** Sets a cell of the current row, by the column's name or path. */
    public RowBatchBuilder set(String column, @Nullable Object value) {
        return set(group.indexOf(column), value);
    }

    /**
     * Sets a cell of the current row from a Java value, or from text in its XML spelling. Null sets nothing. A spelling such as {@code TRUE} or {@code 2024-12-31 23:59} will do too.
     *
     * @throws DataException if the value does not fit the column's type
     */
    public RowBatchBuilder set(int column, @Nullable Object value) {
        int row = currentRow();
        ValueType type = types[column].valueType();
        if (value instanceof Long number && type == ValueType.LONG) {
            cells.setLong(row, column, number);
        } else if (value instanceof Integer number && type == ValueType.INT) {
            cells.setLong(row, column, number);
        } else if (value instanceof String text && type == ValueType.STRING) {
            cells.setString(row, column, text);
        } else if (value != null) {
            set(row, column, spelling.set(Spelling.of(value, types[column])));
        }
        return this;
    }

    /** Does what {@link #set(int, Object)} does with text, for a reader that has it in a buffer. The array is not kept. */
    public RowBatchBuilder setText(int column, char[] text, int start, int length) {
        Objects.checkFromIndexSize(start, length, text.length);
        set(currentRow(), column, spelling.set(text, start, start + length));
        return this;
    }

    private int currentRow() {
        if (size() == 0) {
            throw new IllegalStateException("Call row() before set()");
        }
        return size() - 1;
    }

    private void set(int row, int column, Chars text) {
        if (types[column].valueType() == ValueType.STRING) {
            cells.setString(row, column, text);
        } else if (!Retyped.set(cells, row, column, text, scalar)) {
            throw new DataException("Row " + rowNumber + " of \"" + group.name() + "\": column \""
                    + group.columns().get(column).name() + "\" " + Retyped.complaint(types[column], text.toString()));
        } else if (shapeColumn >= 0) {
            noteSpelling(row, column);
        }
    }

    private void noteSpelling(int row, int column) {
        String given = scalar.spelling();
        if (given != null && !given.equals(cells.getString(row, column))) {
            Shape.note(spellings, group.columns().get(column).name(), Shape.Mark.WRITTEN, given);
        }
    }

    private void endRow() {
        if (!spellings.isEmpty()) {
            int row = size() - 1;
            String shape = cells.isNull(row, shapeColumn) ? "" : cells.getString(row, shapeColumn);
            cells.setString(row, shapeColumn, Shape.join(shape, spellings.toString()));
            spellings.setLength(0);
        }
    }

    /** Returns the number of rows since the last {@link #build()}. */
    public int size() {
        return cells.rowCount();
    }

    /** Returns roughly how many bytes those rows take, so that a caller can bound its batches. */
    public long bytes() {
        return cells.cellCount() * Long.BYTES + (long) cells.text().length() * Character.BYTES;
    }

    /** Returns the rows since the last call, and starts an empty batch. Row numbers in errors keep counting. */
    public RowBatch build() {
        endRow();
        RowBatch batch = new RowBatch(group, cells);
        cells = cells.successor();
        return batch;
    }
}
