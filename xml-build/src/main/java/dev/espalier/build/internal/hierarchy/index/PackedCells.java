package dev.espalier.build.internal.hierarchy.index;

import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import dev.espalier.internal.text.Chars;
import java.util.HashMap;
import java.util.Map;

/** Packs the cells of one row after another for an {@link IndexEntry}. */
public final class PackedCells {
    private final RecordPacker cells = new RecordPacker();

    /** Adds a cell to the row that will be packed next. */
    public void cell(int column, Chars value) {
        cells.small(column + 1).text(value);
    }

    /** Returns the cells that were added since the last call. */
    public byte[] takeCells() {
        return cells.small(0).take();
    }

    /** Returns packed cells by column. */
    public static Map<Integer, String> cellsOf(byte[] packedCells) {
        Map<Integer, String> byColumn = new HashMap<>();
        RecordUnpacker cells = new RecordUnpacker(packedCells);
        for (int column; (column = cells.small() - 1) >= 0; ) {
            byColumn.put(column, cells.text());
        }
        return byColumn;
    }
}
