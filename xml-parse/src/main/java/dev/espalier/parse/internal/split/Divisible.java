package dev.espalier.parse.internal.split;

import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.parse.internal.run.Batches;
import dev.espalier.parse.internal.run.Machine;
import dev.espalier.parse.internal.run.Pass;
import java.util.List;
import java.util.Optional;

/** A machine that can leave runs of sibling records to others of its kind. */
public interface Divisible extends Machine {
    /** Makes {@link #advance} also return after each record whose parent element is at most so deep. */
    void pauseAfterRecords(int parentDepth);

    /** Returns whether {@link #advance} returned right after the end tag of such a record. */
    boolean isPaused();

    /** Returns whether that record gave rows, and so shows at which level the bulk of the document may be. */
    default boolean recordGaveRows() {
        return true;
    }

    /** Returns the element that it has paused in, unless more records of it cannot be read by themselves. */
    Optional<Parent> parent();

    /** All that reading the records of an element depends on, apart from XML's own context. */
    interface Parent {
        /** Returns the local names that its records are likely to have. */
        List<String> recordNames();

        /** Returns whether the machine, which is paused, would read records just as a part does. */
        boolean isCurrent();

        /** Starts on the records that a reader is just before. Any thread may call this. */
        Part start(Pass pass, DocumentReader reader);
    }

    /** The reading of some records, apart from their document. */
    interface Part extends AutoCloseable {
        /**
         * Reads on, and returns whether it has stopped right after a record.
         *
         * @throws EspalierException at anything that only the machine of the whole document can deal with
         */
        boolean advance();

        /** Returns whether it has made no row since its last record ended, and agrees with the paused machine. */
        boolean fits();

        /** Makes its batches, and the paused machine, what they would be had that machine read the records. */
        void handOver(List<Batches.Ready> batches);

        @Override
        default void close() {}
    }
}
