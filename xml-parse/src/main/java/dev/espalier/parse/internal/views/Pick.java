package dev.espalier.parse.internal.views;

/** What a column makes of its matches. */
public enum Pick {
    /** The only one; a second is an error. */
    ONLY,
    /** Like {@link #ONLY}, but the empty string in place of an element's text. */
    PRESENCE,

    FIRST,
    /** All, as one text. */
    JOINED,
    /** All, as a JSON array. */
    LIST,
    /** All, each as a row of another table, which the cell links to. */
    EACH,
    /** No match at all, but the name of the source. */
    SOURCE;

    boolean refusesSeveral() {
        return this == ONLY || this == PRESENCE;
    }

    /** Returns how many matches can make a difference. */
    int limit() {
        return this == FIRST ? 1 : refusesSeveral() ? 2 : Integer.MAX_VALUE;
    }
}
