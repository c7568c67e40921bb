package dev.espalier.parse.internal.views;

import java.util.ArrayList;
import java.util.List;

/** A compiled table. Not changed once its program is made. */
final class Table {
    /**
     * A column that counts the rows of another group.
     *
     * @param level an index into the table's levels
     */
    record Count(int level, Target target) {}

    final int group;

    /** The row's own first. */
    Level[] levels = {};

    Count[] counts = {};

    /** The positions of the columns that hold the name of the source. */
    final List<Integer> sourceColumns = new ArrayList<>();

    Table(int group) {
        this.group = group;
    }
}
