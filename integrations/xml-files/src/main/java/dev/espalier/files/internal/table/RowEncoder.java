package dev.espalier.files.internal.table;

import dev.espalier.Group;
import dev.espalier.rows.RowBatch;
import java.io.IOException;

/** Writes rows to a stream, and holds nothing back between calls. */
public interface RowEncoder {
    default void header(Group group) throws IOException {}

    /** Writes a batch. If it throws {@link RefusedRowsException}, what it has written of the batch must be dropped. */
    void rows(RowBatch batch) throws IOException;
}
