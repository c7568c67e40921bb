package dev.espalier.parse.internal.views;

import java.util.ArrayList;
import java.util.List;

/** A compiled table. Not changed once its program is made. */
final class Table {
    /**
     * A column that {@linkplain Links links} to rows of another group.
     *
     * @param level an index into the table's levels
     */
    record Link(int level, Target target) {}

    final int group;

    /** The row's own first. */
    Level[] levels = {};

    Link[] links = {};

    /** The positions of the columns that hold the name of the source. */
    final List<Integer> sourceColumns = new ArrayList<>();

    Table(int group) {
        this.group = group;
    }
}
