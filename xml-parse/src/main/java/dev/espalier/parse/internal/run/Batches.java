package dev.espalier.parse.internal.run;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.access.Internals;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.rows.RowBatch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The batches of one pass: those being filled, within one byte budget, and those that are ready.
 *
 * <p>A row takes its place at its start tag, so that a batch is in document order and values are written only once. A
 * parent's field may follow its children, so a row that is open when its batch is full moves on to the next batch.
 */
public final class Batches {
    // Wide or wordy rows make shorter batches, which stay in the processor's cache.
    private static final int BATCH_CHARS = 1 << 17;
    private static final int BATCH_CELLS = 1 << 16;
    /** How many batches' worth of rows may wait for an open row of their own group, so as to stay in order. */
    private static final int PATIENCE = 8;

    /** The batch that one group is filling. */
    private static final class Filling {
        final int group;
        CellTable table;
        int closedRows;
        int carriedRows;
        int carriedChars;

        Filling(int group, CellTable table) {
            this.group = group;
            this.table = table;
        }
    }

    /**
     * A finished batch and the index of its group.
     *
     * @param objects what its rows stand for, if the run makes a user's objects
     * @param bytes about how much memory all that takes
     */
    public record Ready(int group, RowBatch batch, List<Object> objects, long bytes) {
        public Ready(int group, RowBatch batch) {
            this(group, batch, List.of(), Internals.cells(batch).bytes());
        }
    }

    private final Tables tables;
    private final RunSettings settings;
    private final Spares spares;
    private final Footprint footprint = new Footprint();
    private final @Nullable Filling[] byGroup;
    private final List<Filling> inUse = new ArrayList<>();
    private final Queue<Ready> ready = new ArrayDeque<>();
    private OpenRow[] open = new OpenRow[8];
    private int openCount;
    private long flushAllAt;
    private long readyBytes;
    private long heldBytes;
    private boolean lends;

    // The objects of the first group's batch, and the stretch of the source that they were made of.
    private List<Object> objects = new ArrayList<>();
    private long objectsFrom;
    private long objectsTo;

    Batches(Tables tables, RunSettings settings, Spares spares) {
        this.tables = tables;
        this.settings = settings;
        this.spares = spares;
        this.byGroup = new Filling[tables.groups().size()];
        this.flushAllAt = settings.batchBytes();
    }

    /** Starts a row of nulls. Rows close in the reverse order of their opening. */
    public OpenRow open(int group) {
        Filling filling = byGroup[group];
        if (filling == null) {
            filling = firstFilling(group);
        }
        if (openCount == open.length) {
            open = Arrays.copyOf(open, openCount * 2);
        }
        OpenRow row = open[openCount];
        if (row == null) {
            row = new OpenRow();
            open[openCount] = row;
        }
        openCount++;
        row.group = group;
        row.overtaken = false;
        row.table = filling.table;
        row.index = filling.table.addRow();
        return row;
    }

    private Filling firstFilling(int group) {
        CellTable spare = spare(group);
        Filling filling = new Filling(group, spare != null ? spare : smallTable(group));
        byGroup[group] = filling;
        inUse.add(filling);
        return filling;
    }

    /** Finishes the innermost open row. This may move the others, so none may have text pending in its table. */
    public void close() {
        OpenRow row = open[openCount - 1];
        Filling filling = requireNonNull(byGroup[row.group]);
        if (row.overtaken) {
            // It follows all its descendants, wherever batches happened to end.
            flush(filling, true);
        }
        openCount--;
        filling.closedRows++;
        if (isFull(filling)) {
            flush(filling, true);
        } else if (footprint.bytes() > flushAllAt) {
            flushAll();
        }
    }

    /** Adds an object, unless it is null, as an empty row of the first group, given how much of the source is read. */
    public void addObject(@Nullable Object object, long bytesRead) {
        if (object != null) {
            objects.add(object);
            objectsTo = bytesRead;
            open(0);
            close();
            if (objectsTo - objectsFrom > BATCH_CHARS) {
                flushAll();
            }
        }
    }

    private boolean isFull(Filling filling) {
        int newChars = filling.table.text().length() - filling.carriedChars;
        if (filling.closedRows < settings.batchRows()
                && newChars < BATCH_CHARS
                && filling.table.cellCount() < BATCH_CELLS) {
            return false;
        }
        int openRows = filling.table.rowCount() - filling.closedRows;
        boolean waits = openRows > filling.carriedRows
                && filling.closedRows / PATIENCE < settings.batchRows()
                && newChars / PATIENCE < BATCH_CHARS;
        // Moving open rows must never cost more than the rows delivered, or huge or deep ones would take quadratic
        // time.
        boolean worthMoving = openRows == 0
                || (filling.closedRows >= openRows
                        && newChars + (long) filling.closedRows * Long.BYTES >= filling.carriedChars);
        return !waits && worthMoving;
    }

    /** Makes every closed row ready. */
    public void flushAll() {
        for (Filling filling : inUse) {
            flush(filling, false);
        }
        flushAllAt = footprint.bytes() * 2 + settings.batchBytes();
    }

    /** Makes every row ready, once all are closed and no more will come. */
    public void finish() {
        for (Filling filling : inUse) {
            if (filling.closedRows > 0) {
                makeReady(filling.group, filling.table);
            }
        }
        inUse.clear();
    }

    private void flush(Filling filling, boolean expectMore) {
        CellTable full = filling.table;
        if (filling.closedRows == 0 && (expectMore || full.rowCount() > 0)) {
            return;
        }
        CellTable next = expectMore ? successor(filling) : smallTable(filling.group);
        BitSet stillOpen = new BitSet();
        for (int i = 0; i < openCount && stillOpen.cardinality() < full.rowCount() - filling.closedRows; i++) {
            OpenRow row = open[i];
            if (row.group == filling.group) {
                stillOpen.set(row.index);
                row.overtaken |= row.index < full.rowCount() - 1;
                row.index = next.copyRow(full, row.index);
                row.table = next;
            }
        }
        full.removeRows(stillOpen);
        full.release();
        if (filling.closedRows > 0) {
            makeReady(filling.group, full);
        }
        filling.table = next;
        filling.closedRows = 0;
        filling.carriedRows = next.rowCount();
        filling.carriedChars = next.text().length();
    }

    private CellTable smallTable(int group) {
        return new CellTable(tables.types(group), footprint);
    }

    private CellTable successor(Filling filling) {
        CellTable spare = spare(filling.group);
        return spare != null ? spare : filling.table.successor();
    }

    private @Nullable CellTable spare(int group) {
        CellTable spare = spares.take(group);
        if (spare != null) {
            spare.reuse(footprint);
        }
        return spare;
    }

    private void makeReady(int group, CellTable table) {
        boolean packs = !lends && table.isWorthPacking();
        RowBatch batch = Internals.batch(tables.groups().get(group), packs ? table.packed() : table);
        if (group > 0 || objects.isEmpty()) {
            add(new Ready(group, batch));
        } else {
            add(new Ready(group, batch, objects, table.bytes() + objectsTo - objectsFrom));
            objects = new ArrayList<>();
            objectsFrom = objectsTo;
        }
        if (packs) {
            spares.add(group, table, settings.batchBytes());
        }
    }

    /** Says that batches from now on are given back as soon as they are used, so that packing them would be a waste. */
    void lend() {
        lends = true;
    }

    /** Queues a batch that was filled elsewhere. */
    public void add(Ready batch) {
        ready.add(batch);
        readyBytes += batch.bytes();
    }

    /** Returns whether a batch has become ready, so that a machine should let its caller take it. */
    public boolean hasReady() {
        return readyBytes > heldBytes;
    }

    /** Stops counting the batches that are ready so far, for a caller that takes them all at the end. */
    public void holdReady() {
        heldBytes = readyBytes;
    }

    long readyBytes() {
        return readyBytes;
    }

    List<Ready> takeReady() {
        List<Ready> all = List.copyOf(ready);
        ready.clear();
        readyBytes = 0;
        heldBytes = 0;
        return all;
    }

    /** Takes the next finished batch, or returns null. */
    public @Nullable Ready poll() {
        Ready next = ready.poll();
        if (next != null) {
            readyBytes -= next.bytes();
        }
        return next;
    }
}
