package dev.espalier.files.internal.parquet;

import dev.espalier.rows.Utf8Cells;
import dev.espalier.sql.SqlRows;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** The rows of a table that wait to become a row group. A column without values takes no memory. */
final class HeldRows {
    private final MessageType schema;
    private final @Nullable HeldColumn[] columns;
    private final Blocks blocks;
    private int size;
    private long memory;

    HeldRows(MessageType schema, Blocks blocks) {
        this.blocks = blocks;
        this.schema = schema;
        this.columns = new HeldColumn[schema.getFieldCount()];
    }

    /** @param texts is room to work in */
    void add(SqlRows batch, Utf8Cells texts) {
        for (int index = batch.nextColumn(0); index >= 0; index = batch.nextColumn(index + 1)) {
            HeldColumn column = columns[index];
            if (column == null) {
                PrimitiveTypeName stored =
                        schema.getType(index).asPrimitiveType().getPrimitiveTypeName();
                column = new HeldColumn(
                        batch.table().columns().get(index),
                        stored == PrimitiveTypeName.BINARY || stored == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY,
                        blocks);
                columns[index] = column;
            }
            memory += column.add(batch, index, size, texts);
        }
        size += batch.size();
    }

    /** Removes the rows from the given one on, and returns them. */
    HeldRows splitAt(int row) {
        HeldRows rest = new HeldRows(schema, blocks);
        for (int index = 0; index < columns.length && row < size; index++) {
            HeldColumn column = columns[index];
            if (column != null) {
                memory -= column.memory();
                HeldColumn moved = column.splitAt(row);
                memory += column.memory();
                rest.columns[index] = moved;
                rest.memory += moved.memory();
            }
        }
        rest.size = size - row;
        size = row;
        return rest;
    }

    /** Removes all rows, and gives their memory back. */
    void clear() {
        for (HeldColumn column : columns) {
            if (column != null) {
                column.keepBlocks(0);
            }
        }
        size = 0;
        memory = 0;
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
