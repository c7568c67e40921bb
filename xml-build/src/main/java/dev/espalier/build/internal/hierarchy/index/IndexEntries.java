package dev.espalier.build.internal.hierarchy.index;

import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import dev.espalier.internal.text.Chars;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Packs what the index sorts. A row is filed under the key of its parent, then by place and order. A row that can be a
 * parent also files a claim to each of its keys, which sorts just before its children: two claims in a row are a
 * duplicate key, and a child after no claim is an orphan.
 *
 * <p>One entry can hold several rows of one parent and place whose numbers and ranks follow each other.
 */
public final class IndexEntries {
    /** The key that root rows are filed under. */
    static final byte[] TOP = {};

    /** The place of a claim. No row has it, since it is the index of a row's own element. */
    static final int CLAIM = 0;

    /** What every entry starts with. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Header(byte[] parentKey, int place, long order, int template, long number) {
        static Header read(RecordUnpacker entry) {
            return new Header(entry.part(), entry.fixedInt(), entry.fixedLong(), entry.small(), entry.fixedLong());
        }
    }

    private final RecordPacker entry = new RecordPacker();
    private final RecordPacker rows = new RecordPacker();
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

    /**
     * Adds a row to the next entry, and files its claims.
     *
     * @param keys those that its children are filed under
     */
    public void addRow(int template, long number, List<byte[]> keys, byte[] packedCells, Consumer<byte[]> sink) {
        rows.small(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            rows.part(keys.get(i));
            sink.accept(header(keys.get(i), CLAIM, 0, template, number).take());
        }
        rows.rest(packedCells);
    }

    /** Returns the size of the rows in the next entry. */
    public int rowBytes() {
        return rows.length();
    }

    /**
     * Files an entry of the rows that were added.
     *
     * @param parentKey empty for a root row
     * @param order the rank of the first among the rows of its place
     * @param number the number of the first in its source, which settles ties and names it
     * @param summary what the filer wants to know of the rows without reading them
     */
    public void file(
            byte[] parentKey, ElementPlan place, long order, long number, byte[] summary, Consumer<byte[]> sink) {
        sink.accept(header(parentKey, place.index(), order, place.slot().group(), number)
                .part(summary)
                .rest(rows.take())
                .take());
    }

    private RecordPacker header(byte[] key, int place, long order, int template, long number) {
        return entry.part(key).fixed(place).fixed(order).small(template).fixed(number);
    }
}
