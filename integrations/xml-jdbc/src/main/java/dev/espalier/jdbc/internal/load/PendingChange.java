package dev.espalier.jdbc.internal.load;

/**
 * A change to a table that is still to be made, and can be made twice. Where definitions cannot be rolled back, the
 * catalog lists those that undo a load until it commits, and from then on those that finish it.
 *
 * @param detail a type, or the table that a foreign key refers to
 * @param other the column that has the values, or that a foreign key refers to
 */
record PendingChange(Action action, String table, String column, String detail, String other) {
    enum Action {
        DROP_COLUMN,
        SET_TYPE,
        REPLACE_COLUMN,
        ADD_FOREIGN_KEY
    }

    static PendingChange dropColumn(String table, String column) {
        return new PendingChange(Action.DROP_COLUMN, table, column, "", "");
    }
}
