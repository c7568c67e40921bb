package dev.espalier.jdbc.internal.db;

import dev.espalier.rows.RowBatch;
import java.sql.SQLException;
import java.util.List;

/** Puts rows into tables within the connection's transaction, children before their parents or not. */
public interface RowWriter extends AutoCloseable {
    /** Takes rows of the source with this ordinal. Until {@link #flush}, the connection may be in use. */
    void write(Target target, RowBatch batch, int ordinal) throws SQLException;

    /** Returns whether batches are used after {@link #write} returns. */
    default boolean keepsBatches() {
        return false;
    }

    /** Waits until every row is in its table, except perhaps those of abandoned sources, which may lack their parents. */
    void flush(List<Integer> abandoned) throws SQLException;

    /** Frees the connection. Rows that were not flushed may or may not be in the transaction. */
    @Override
    void close() throws SQLException;
}
