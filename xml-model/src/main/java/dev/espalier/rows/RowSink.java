package dev.espalier.rows;

import dev.espalier.Source;

/**
 * Receives the rows of a run. For each source it gets {@link #begin}, then any batches, then {@link #commit} or {@link
 * #abort}. Calls come one at a time, from the thread that started the run. A row is complete only at its end tag, so
 * it can arrive after its children. An exception from the sink ends the run and reaches its caller unchanged, except a
 * {@link RefusedRowsException}, which follows the run's policies for bad data.
 */
@FunctionalInterface
public interface RowSink {
    /** Takes some rows of one group. */
    void accept(RowBatch batch);

    /** Announces a source. Its ordinal is the high half of the keys of its rows. */
    default void begin(Source source, int ordinal) {}

    /** Says that all the rows of the source have been delivered. */
    default void commit(Source source) {}

    /** Says that the source failed: discard the rows delivered since {@link #begin}. */
    default void abort(Source source) {}

    /**
     * Returns whether batches or their rows are used after {@link #accept} returns. A sink that says no is lent the
     * same memory again and again, which saves nearly all allocation.
     */
    default boolean keepsBatches() {
        return true;
    }
}
