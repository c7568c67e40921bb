package dev.espalier.schema;

import dev.espalier.Source;
import java.util.List;

/**
 * The documents that share a root element, and their schema.
 *
 * @param name letters, digits and underscores that tell it from the other kinds, such as {@code invoice} or {@code
 *     camt_053_001_02}
 * @param documents in their order; a source that holds several kinds gives only this one's documents
 */
public record DocumentKind(String name, HierarchicalSchema schema, List<Source> documents) {
    /** Copies the list. */
    public DocumentKind {
        documents = List.copyOf(documents);
    }
}
