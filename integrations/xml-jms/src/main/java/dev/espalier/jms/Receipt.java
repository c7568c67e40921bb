package dev.espalier.jms;

import dev.espalier.EspalierException;
import java.util.Optional;

/**
 * What became of one delivery of a message.
 *
 * @param messageId the name of its source, as {@code _source} and errors show it
 * @param rows how many rows the sink committed
 * @param problem what is wrong with a bad message, unless the flattener set it aside or ignored it
 */
public record Receipt(String messageId, Outcome outcome, long rows, Optional<EspalierException> problem) {
    /** The ends that a delivery can have. */
    public enum Outcome {
        /** The sink committed it, and it was acknowledged. */
        LOADED,
        /** It had been dealt with before, so it was only acknowledged. */
        DUPLICATE,
        /** It is bad, the flattener rejected or ignored it as its {@code badSources} says, and it was acknowledged. */
        SKIPPED,
        /** It is bad, and was handed back to the broker after a copy was kept in {@code espalier.rejects}. */
        RETURNED,
        /** It is bad, and was moved to the reject queue. */
        MOVED
    }
}
