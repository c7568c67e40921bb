package dev.espalier.parse.internal.views;

import java.util.ArrayList;
import java.util.List;

/** A compiled table. Not changed once its program is made. */
final class ViewTable {
    final TableSpec spec;

    /** The row's own first. */
    PathLevel[] levels = {};

    /** Whether any of its columns holds the objects of a nested table. */
    boolean nests;

    /** Whether the path of its rows has a {@code |}. */
    boolean hasAlternatives;

    /** The positions of the columns that hold the name of the source. */
    final List<Integer> sourceColumns = new ArrayList<>();

    ViewTable(TableSpec spec) {
        this.spec = spec;
    }
}
