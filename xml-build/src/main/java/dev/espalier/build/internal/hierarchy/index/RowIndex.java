package dev.espalier.build.internal.hierarchy.index;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.LinkedRows;
import dev.espalier.build.internal.hierarchy.walk.PendingRow;
import dev.espalier.internal.scratch.RecordUnpacker;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Rows of any number in any order, found by their parents' keys. Orphans and duplicate keys fail before any is used. */
public final class RowIndex implements LinkedRows {
    final BuildPlan buildPlan;
    final RowFiler filing;
    final SortedRecords records;
    final DocumentParts parts;
    private final SortSpace spill;
    private final BitSet taken = new BitSet();
    private long takenCount;
    private long rootCount;

    /** How many rows have been opened for writing. */
    long turns;

    private IndexEntry.@Nullable Header claim;

    private RowIndex(BuildPlan buildPlan, RowFiler filing, SortSpace spill) {
        this.buildPlan = buildPlan;
        this.filing = filing;
        this.parts = filing.parts();
        this.spill = spill;
        this.records = new SortedRecords(spill);
    }

    /** Reads all the rows. The index closes the spill, at once if it fails. */
    public static RowIndex of(BuildPlan buildPlan, RowFiler filing, SortSpace spill) {
        RowIndex index = new RowIndex(buildPlan, filing, spill);
        boolean filled = false;
        try {
            RecordSorter.Producer sorted = RecordSorter.sort(filing, spill);
            while (!filled) {
                filled = !sorted.produce(index::add);
            }
            index.records.flush();
            index.rootCount += index.parts.plan(IndexedRow.document(index), buildPlan.rootPlace());
            return index;
        } catch (RuntimeException | Error e) {
            spill.files().close();
            throw e;
        }
    }

    private void add(byte[] entry) {
        RecordUnpacker unpacker = new RecordUnpacker(entry);
        IndexEntry.Header header = IndexEntry.Header.read(unpacker);
        IndexEntry.Header owner = claim != null && Arrays.equals(claim.parentKey(), header.parentKey()) ? claim : null;
        if (header.place() == IndexEntry.CLAIM) {
            if (owner != null) {
                String other = filing.describe(owner.template(), owner.number());
                throw about(header, filing.duplicate(header.template(), header.parentKey(), other));
            }
            claim = header;
            return;
        }
        if (header.parentKey().length == 0) {
            rootCount++;
        } else if (owner == null) {
            throw about(header, filing.orphan(header.template(), header.parentKey()));
        }
        records.add(entry, unpacker.position());
    }

    private DataException about(IndexEntry.Header row, String reason) {
        return new DataException(Location.of(filing.describe(row.template(), row.number())), reason);
    }

    /** Notes that the walk has come to an entry, as it may again in another part of a document. */
    void taken(long ordinal) {
        if (ordinal >= Integer.MAX_VALUE) {
            takenCount++;
        } else if (!taken.get((int) ordinal)) {
            takenCount++;
            taken.set((int) ordinal);
        }
    }

    @Override
    public long rootCount() {
        return rootCount;
    }

    @Override
    public PendingRow document() {
        return IndexedRow.document(this);
    }

    // Every row has a parent, so those that the walk did not reach hang from a circle.
    @Override
    public void finish() {
        if (takenCount < records.count()) {
            SortedRecords.Cursor cursor = records.seek(IndexEntry.TOP);
            for (int left = taken.nextClearBit(0); left > 0; left--) {
                cursor.advance();
            }
            throw about(
                    IndexEntry.Header.read(cursor.read(0)),
                    "The row is in no document, because its parents lead in a circle and never to a root row.");
        }
    }

    @Override
    public void close() {
        spill.files().close();
    }
}
