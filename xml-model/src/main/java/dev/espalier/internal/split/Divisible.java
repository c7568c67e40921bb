package dev.espalier.internal.split;

import dev.espalier.internal.xml.DocumentReader;
import java.util.List;
import java.util.Optional;

/** The reading of a document, which can leave runs of sibling records to others of its kind. */
public interface Divisible {
    /** Reads on for a while, and returns false once the source has ended. */
    boolean advance();

    /** Makes {@link #advance} also return after each record whose parent element is at most so deep. */
    void pauseAfterRecords(int parentDepth);

    /** Returns whether {@link #advance} returned right after the end tag of such a record. */
    boolean isPaused();

    /** Returns whether that record counts, as one that gave rows does, and so shows at which level the bulk of the document may be. */
    default boolean recordCounts() {
        return true;
    }

    /** Returns the element that it has paused in, unless more records of it cannot be read by themselves. */
    Optional<Parent> parent();

    /** All that reading the records of an element depends on, apart from XML's own context. */
    interface Parent {
        /** Returns the local names that its records are likely to have. */
        List<String> recordNames();

        /** Returns whether the paused reading would read records just as a part does. */
        boolean isCurrent();

        /** Starts on the records that a reader is just before. Any thread may call this. */
        Part start(DocumentReader reader);
    }

    /** The reading of some records, apart from their document. */
    interface Part extends AutoCloseable {
        /**
         * Reads on, and returns whether it has stopped right after a record.
         *
         * @throws EspalierException at anything that only the reading of the whole document can deal with
         */
        boolean advance();

        /** Returns whether it has taken in nothing since its last record ended, and agrees with the paused reading. */
        boolean fits();

        /** Makes the paused reading what it would be had it read the records itself. */
        void handOver();

        @Override
        default void close() {}
    }
}
