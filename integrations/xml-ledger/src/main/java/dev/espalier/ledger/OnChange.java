package dev.espalier.ledger;

/** What appending does with a source that was loaded before with other content. */
public enum OnChange {
    /** Stop with an error. The default. */
    FAIL,
    /** Delete the rows that it gave before. */
    REPLACE,
    /** Keep the rows that it gave before, as for a file that is written anew each day. */
    ADD
}
