package dev.espalier.parse.internal.views;

/** A compiled table. Not changed once its program is made. */
final class Table {
    /**
     * Where a column's values come from.
     *
     * @param level an index into the table's levels
     * @param cell an index into the cells of that level, or -1
     * @param items the group that takes a row for each match, or -1
     */
    record Output(int level, int cell, Target target, int items) {}

    final int group;

    /** The row's own first. */
    Level[] levels = {};

    Output[] outputs = {};

    Table(int group) {
        this.group = group;
    }
}
