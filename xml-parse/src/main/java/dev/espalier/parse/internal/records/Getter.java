package dev.espalier.parse.internal.records;

import dev.espalier.rows.RowBatch;
import org.jspecify.annotations.Nullable;

/** Reads something from a row. The context is what leads to the rows of its children. */
@FunctionalInterface
interface Getter<C> {
    @Nullable
    Object get(C context, RowBatch batch, int row);
}
