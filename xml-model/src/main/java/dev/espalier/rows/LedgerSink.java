package dev.espalier.rows;

import dev.espalier.Source;

/**
 * A sink that records each source together with its rows, and so can tell, even after a restart, what it already has
 * and which keys are free. Sinks that write to the same place share one such record.
 */
public interface LedgerSink extends RowSink {
    /** Returns whether this source has been committed. */
    boolean contains(Source source);

    /** Returns the ordinal that the next source must have. No other sink that writes to the same place is given it. */
    int nextOrdinal();
}
