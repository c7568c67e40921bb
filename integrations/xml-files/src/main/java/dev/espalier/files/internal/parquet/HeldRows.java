package dev.espalier.files.internal.parquet;

import dev.espalier.sql.SqlRows;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** The rows of a table that wait to become a row group. A column without values takes no memory. */
final class HeldRows {
    private final MessageType schema;
    private final @Nullable HeldColumn[] columns;
    private int size;
    private long memory;

    HeldRows(MessageType schema) {
        this.schema = schema;
        this.columns = new HeldColumn[schema.getFieldCount()];
    }

    void add(SqlRows batch) {
        for (int index = batch.nextColumn(0); index >= 0; index = batch.nextColumn(index + 1)) {
            HeldColumn column = columns[index];
            if (column == null) {
                PrimitiveTypeName stored =
                        schema.getType(index).asPrimitiveType().getPrimitiveTypeName();
                column = new HeldColumn(
                        batch.table().columns().get(index),
                        stored == PrimitiveTypeName.BINARY || stored == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY);
                columns[index] = column;
                memory += column.memory();
            }
            memory += column.add(batch, index, size);
        }
        size += batch.size();
    }

    /** Removes the rows from the given one on, and returns them. */
    HeldRows splitAt(int row) {
        HeldRows rest = new HeldRows(schema);
        for (int index = 0; index < columns.length && row < size; index++) {
            HeldColumn column = columns[index];
            if (column != null) {
                HeldColumn moved = column.splitAt(row);
                rest.columns[index] = moved;
                rest.memory += moved.memory();
            }
        }
        rest.size = size - row;
        size = row;
        return rest;
    }

    /** Returns a column, or null if it has no value. */
    @Nullable
    HeldColumn column(int index) {
        HeldColumn column = columns[index];
        return column == null || column.isEmpty() ? null : column;
    }

    int size() {
        return size;
    }

    long memory() {
        return memory;
    }
}
