package dev.espalier.parse.internal.views;

import java.util.ArrayList;
import java.util.List;

/** A compiled table. Not changed once its program is made. */
final class Table {
    /**
     * Where a column's values come from.
     *
     * @param level an index into the table's levels
     * @param items the group that takes a row for each match, or -1
     */
    record Output(int level, Target target, int items) {}

    final int group;

    /** The row's own first. */
    final List<Level> levels = new ArrayList<>();

    final List<Output> outputs = new ArrayList<>();

    Table(int group) {
        this.group = group;
    }
}
