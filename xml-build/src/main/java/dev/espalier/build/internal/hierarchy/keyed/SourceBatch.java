package dev.espalier.build.internal.hierarchy.keyed;

import dev.espalier.DataType;
import dev.espalier.build.internal.hierarchy.walk.CellPresence;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.rows.RowSource;

/**
 * Rows of one group as a source gave them.
 *
 * @param before how many rows of the group came before
 * @param rowBytes about how much memory one of them takes
 */
record SourceBatch(GroupPlaces links, CellTable cells, CellPresence presence, long before, int rowBytes) {
    static final CellTable NO_CELLS = new CellTable(new DataType[0], new Footprint());

    private static final int LEAST_BYTES = 32;

    static SourceBatch of(GroupPlaces links, CellTable cells, long before) {
        long average = cells.bytes() / Math.max(1, cells.rowCount());
        return new SourceBatch(links, cells, new CellPresence(links.template, cells), before, (int)
                Math.min(Math.max(average, LEAST_BYTES), Integer.MAX_VALUE));
    }

    long id(int row) {
        return cells.getLong(row, links.id);
    }

    /** Returns the number of a row in its group, from 1. */
    long number(int row) {
        return before + row + 1;
    }

    String describe(int row, RowSource source) {
        return source.describe(links.group, number(row));
    }
}
