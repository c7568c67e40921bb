package dev.espalier.build;

import dev.espalier.Fault;
import java.util.List;

/**
 * A document that was not written, because it would not be valid.
 *
 * @param number its position among the documents, from 1
 * @param fileName its {@link Document#fileName()}
 * @param faults each with its table, row and column
 */
public record RejectedDocument(long number, String fileName, List<Fault> faults) {
    /** Keeps a copy of the faults. */
    public RejectedDocument {
        faults = List.copyOf(faults);
    }
}
