package dev.espalier.parse.internal.views;

/** What a column makes of its matches. */
public enum Pick {
    /** The only one; a second is an error. */
    ONLY,
    /** The first, of which only the line and column are kept. */
    PLACE,
    /** The first, as the XML text of the whole element. */
    ELEMENT,
    /** The first, which is read by its table's rule. No other path may lead into it. */
    OBJECT,

    FIRST,
    /** All, as one text. */
    JOINED,
    /** All, as a JSON array. */
    LIST,
    /** All, as the items of an object's list. */
    EACH,
    /** No match at all, but the name of the source. */
    SOURCE;

    /** Returns whether it is that of the last column of a table of objects. */
    boolean isOwnElement() {
        return this == PLACE || this == ELEMENT || this == OBJECT;
    }

    boolean refusesSeveral() {
        return this == ONLY;
    }

    /** Returns how many matches can make a difference. */
    int limit() {
        return this == FIRST || isOwnElement() ? 1 : refusesSeveral() ? 2 : Integer.MAX_VALUE;
    }
}
