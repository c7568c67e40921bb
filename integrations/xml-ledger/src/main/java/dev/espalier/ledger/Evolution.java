package dev.espalier.ledger;

/** How far a load may change the tables that are there. No choice loses a value or changes the key of a row. */
public enum Evolution {
    /** The tables stay as they are. */
    NONE,
    /**
     * Tables and columns are added, and columns are widened, so that a query sees the old rows as before. The default
     * for a declared schema.
     */
    SAFE,
    /**
     * The old rows are also rewritten where they must be, as when a column becomes text or an element moves to a table
     * of its own. The default for a schema that follows its documents, as an inferred one does.
     */
    ALL
}
