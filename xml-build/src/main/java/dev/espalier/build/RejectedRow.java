package dev.espalier.build;

/**
 * A row that a join has set aside.
 *
 * @param join the index of the join, from 0
 * @param index the index of the row among that join's rows, from 0
 * @param row the row as it was given; a {@link dev.espalier.rows.Row} if it came from a batch
 * @param reason why it has no place
 * @param message the same for people, naming the row and its keys
 */
public record RejectedRow(int join, int index, Object row, Reason reason, String message) {
    /** Why a row has no place. */
    public enum Reason {
        /** No element has its key. */
        ORPHAN,
        /** One of its keys is null. */
        NULL_KEY,
        /** Several elements have its key. */
        DUPLICATE_PARENTS
    }
}
