package dev.espalier.parse.internal.wide;

import dev.espalier.ReadLimits;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.internal.scratch.Spool;
import dev.espalier.parse.internal.run.RunSettings;
import dev.espalier.parse.internal.run.Tables;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes the batches of all groups as they come, children before parents, and gives their rows back by key. */
final class KeyOrder implements AutoCloseable {
    /** A row of a group. */
    record Entry(GroupShare.Rows rows, int row, long id) {
        Entry(GroupShare.Rows rows, int row) {
            this(rows, row, rows.part().id(rows.table, row));
        }

        GroupShare part() {
            return rows.part();
        }

        long parentId() {
            return part().parentId(rows.table, row);
        }
    }

    /** Rows of one group in the order of their keys. */
    private final class Sequence {
        final GroupShare part;
        final Spool.Line<CellTable> waiting;
        long lastId = -1;

        Sequence(GroupShare part) {
            this.part = part;
            this.waiting = spool.line(new TablePacker(tables.types(part.index), limits)::pack);
        }
    }

    /** The next row of a sequence, or a row that belongs to none. */
    private record Head(Entry entry, @Nullable Sequence sequence) implements Comparable<Head> {
        @Override
        public int compareTo(Head other) {
            return Long.compare(entry.id, other.entry.id);
        }
    }

    private final Tables tables;
    private final ReadLimits limits;
    private final Spool spool;
    private final Map<GroupShare, Sequence> sequences = new HashMap<>();
    private final Queue<Head> heads = new PriorityQueue<>();

    KeyOrder(Tables tables, RunSettings settings) {
        this.tables = tables;
        this.limits = settings.limits();
        this.spool = new Spool(settings.batchBytes(), settings.temporaryFolder());
    }

    void add(GroupShare part, CellTable table) {
        Sequence sequence = sequences.computeIfAbsent(part, Sequence::new);
        // In a recursive group, the few rows that were open when a batch ended come after their descendants.
        BitSet late = new BitSet();
        for (int row = 0; row < table.rowCount(); row++) {
            long id = part.id(table, row);
            if (id > sequence.lastId) {
                sequence.lastId = id;
            } else {
                late.set(row);
                addHead(part, copyOf(part, table, IntStream.of(row)), null);
            }
        }
        CellTable inOrder = table;
        if (table.isPacked() && !late.isEmpty()) {
            inOrder = copyOf(part, table, IntStream.range(0, table.rowCount()));
        }
        inOrder.removeRows(late);
        if (inOrder.rowCount() > 0) {
            sequence.waiting.add(inOrder, inOrder.bytes());
        }
    }

    private CellTable copyOf(GroupShare part, CellTable table, IntStream rows) {
        CellTable copy = new CellTable(tables.types(part.index), new Footprint());
        rows.forEach(row -> copy.copyRow(table, row));
        return copy;
    }

    /** Ends the adding. */
    void finish() {
        sequences.values().forEach(this::nextTable);
    }

    @Nullable
    Entry poll() {
        Head head = heads.poll();
        if (head == null) {
            return null;
        }
        Entry entry = head.entry;
        if (entry.row + 1 < entry.rows.table.rowCount()) {
            heads.add(new Head(new Entry(entry.rows, entry.row + 1), head.sequence));
        } else if (head.sequence != null) {
            nextTable(head.sequence);
        }
        return entry;
    }

    private void nextTable(Sequence sequence) {
        if (!sequence.waiting.isEmpty()) {
            addHead(sequence.part, sequence.waiting.remove(), sequence);
        }
    }

    private void addHead(GroupShare part, CellTable table, @Nullable Sequence sequence) {
        heads.add(new Head(new Entry(part.new Rows(table), 0), sequence));
    }

    @Override
    public void close() {
        spool.close();
    }
}
