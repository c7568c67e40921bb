package dev.espalier.build.internal.hierarchy.index;

import java.util.List;

/** Files rows as {@link IndexEntry entries}, and words what can be wrong with them. */
public interface RowFiler extends RecordSorter.Producer {
    /** Names a row at the start of an error message. */
    String describe(int template, long number);

    /** Says that no parent has the key that a row of a template names, and what to do. */
    String orphan(int template, byte[] parentKey);

    /** Says that a row's key is that of another, and what to do. */
    String duplicate(int template, byte[] key, String otherRow);

    /** Says how the documents are divided. */
    default DocumentParts parts() {
        return new DocumentParts(List.of(), 0);
    }

    /** Adds the cells that depend on the rows below a row. */
    default void complete(IndexedRow row) {}
}
