package dev.espalier.parse.internal.views;

import java.util.List;

/** A table as it is asked for. Tables nest, and may nest in themselves, so each is known by its identity. */
public final class TableSpec {
    private final String name;
    private final List<ColumnSpec> columns;

    /** Keeps the list itself, which may be filled until the table is compiled. */
    public TableSpec(String name, List<ColumnSpec> columns) {
        this.name = name;
        this.columns = columns;
    }

    public String name() {
        return name;
    }

    /** Returns the name of the group that has a row for each match of a column of values. */
    public String itemsName(ColumnSpec column) {
        return name + "." + column.name();
    }

    public List<ColumnSpec> columns() {
        return columns;
    }
}
