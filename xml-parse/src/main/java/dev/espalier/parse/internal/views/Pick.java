package dev.espalier.parse.internal.views;

/** What a column makes of its matches. */
public enum Pick {
    /** The only one; a second is an error. */
    ONLY,
    FIRST,
    /** All, as one text. */
    JOINED,
    /** All, as a JSON array. */
    LIST,
    /** All, each as a row of another table, which the cell links to. */
    EACH,
    /** No match at all, but the name of the source. */
    SOURCE;

    /** Returns how many matches can make a difference. */
    int limit() {
        return this == FIRST ? 1 : this == ONLY ? 2 : Integer.MAX_VALUE;
    }
}
