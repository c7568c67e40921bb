package dev.espalier.jdbc;

/** What a load does with the tables of an earlier load of the same root. In every mode, missing tables are created. */
public enum LoadMode {
    /** Refuses to load if there was an earlier load. */
    CREATE,
    /** Keeps their rows, and adds the sources that are not there yet. The default. */
    APPEND,
    /** Deletes their rows and the ledger, and makes the tables anew if their columns change. */
    REPLACE
}
