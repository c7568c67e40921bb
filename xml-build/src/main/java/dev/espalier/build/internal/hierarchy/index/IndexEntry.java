package dev.espalier.build.internal.hierarchy.index;

import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import java.util.List;
import java.util.function.Consumer;

/**
 * Packs what the index sorts: rows under the key of their parent, then by place and order. A row that can be a parent
 * also files a claim to each of its keys, which sorts just before its children: two claims in a row are a duplicate key,
 * and a child after no claim is an orphan.
 *
 * <p>An entry can hold several rows of one parent and place, if their numbers are their order and no other comes between.
 */
public final class IndexEntry {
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

        RecordPacker writeTo(RecordPacker entry) {
            return entry.part(parentKey)
                    .fixed(place)
                    .fixed(order)
                    .small(template)
                    .fixed(number);
        }
    }

    private final RecordPacker rows = new RecordPacker();
    private final RecordPacker scratch;

    private long firstNumber;
    private long lastNumber;

    /** @param scratch is empty before and after each call */
    public IndexEntry(RecordPacker scratch) {
        this.scratch = scratch;
    }

    /**
     * Adds a row, and files its claims.
     *
     * @param number its number in its source, which settles ties and names it
     * @param keys those that its children are filed under
     */
    public void addRow(int template, long number, List<byte[]> keys, byte[] packedCells, Consumer<byte[]> sink) {
        if (rows.length() == 0) {
            firstNumber = number;
        } else {
            rows.number(number - lastNumber);
        }
        lastNumber = number;
        rows.small(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            rows.part(keys.get(i));
            sink.accept(new Header(keys.get(i), CLAIM, 0, template, number)
                    .writeTo(scratch)
                    .take());
        }
        rows.rest(packedCells);
    }

    /** Returns the size of the rows so far. */
    public int bytes() {
        return rows.length();
    }

    public long firstNumber() {
        return firstNumber;
    }

    /**
     * Files the rows that were added, and starts anew.
     *
     * @param parentKey empty for a root row
     * @param order the rank of the first among the rows of its place
     * @param summary what the filer wants to know of the rows without reading them
     */
    public void file(byte[] parentKey, ElementPlan place, long order, byte[] summary, Consumer<byte[]> sink) {
        Header header = new Header(parentKey, place.index(), order, place.slot().group(), firstNumber);
        sink.accept(header.writeTo(scratch).part(summary).rest(rows.take()).take());
    }
}
