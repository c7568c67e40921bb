package dev.espalier.parse.internal.wide;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.EspalierException;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.text.Chars;
import dev.espalier.parse.internal.run.Settings;
import dev.espalier.parse.internal.run.Tables;
import dev.espalier.parse.internal.spool.Block;
import dev.espalier.parse.internal.spool.Spool;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes the batches of all groups as they come, children before parents, and gives their rows back by key. */
final class KeyOrder implements AutoCloseable {
    /** A row of a group. */
    record Entry(int group, CellTable table, int row, long id) {}

    /** Rows of one group in the order of their keys. */
    private final class Sequence {
        final int group;
        final Spool.Line<CellTable> tables;
        long lastId = -1;

        Sequence(int group) {
            this.group = group;
            this.tables = spool.line((table, block) -> pack(group, table, block));
        }
    }

    private record Head(Entry entry, @Nullable Sequence sequence) {}

    private final Tables tables;
    private final Spool spool;
    private final Scalar scalar;
    private final Map<Integer, Sequence> sequences = new HashMap<>();
    private final Queue<Head> heads = new java.util.PriorityQueue<>(Comparator.comparingLong(head -> head.entry.id));

    KeyOrder(Tables tables, Settings settings) {
        this.tables = tables;
        this.spool = new Spool(settings.batchBytes());
        this.scalar = new Scalar(settings.limits().maxDigits());
    }

    void add(int group, CellTable table) {
        Sequence sequence = sequences.computeIfAbsent(group, Sequence::new);
        // In a recursive group, the few rows that were open when a batch ended come after their descendants.
        BitSet late = new BitSet();
        for (int row = 0; row < table.rowCount(); row++) {
            long id = entry(group, table, row).id;
            if (id > sequence.lastId) {
                sequence.lastId = id;
            } else {
                late.set(row);
                CellTable own = new CellTable(tables.types()[group], new Footprint());
                heads.add(new Head(entry(group, own, own.copyRow(table, row)), null));
            }
        }
        table.removeRows(late);
        if (table.rowCount() > 0) {
            sequence.tables.add(table, table.bytes());
        }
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
        if (head.sequence != null && entry.row + 1 < entry.table.rowCount()) {
            heads.add(new Head(entry(entry.group, entry.table, entry.row + 1), head.sequence));
        } else if (head.sequence != null) {
            nextTable(head.sequence);
        }
        return entry;
    }

    private void nextTable(Sequence sequence) {
        if (!sequence.tables.isEmpty()) {
            heads.add(new Head(entry(sequence.group, sequence.tables.remove(), 0), sequence));
        }
    }

    private Entry entry(int group, CellTable table, int row) {
        return new Entry(
                group, table, row, table.getLong(row, tables.groups().get(group).indexOf(Column.Role.ID)));
    }

    /** Writes each column as its values, each after the distance from the one before, and then a zero. */
    private Function<Block, CellTable> pack(int group, CellTable table, Block block) {
        DataType[] types = tables.types()[group];
        Printer printer = new Printer();
        block.put(table.rowCount());
        for (int column = 0; column < types.length; column++) {
            int before = -1;
            for (int row = table.nextValue(0, column); row >= 0; row = table.nextValue(row + 1, column)) {
                block.put((long) row - before).put(table.getChars(row, column, printer));
                before = row;
            }
            block.put(0);
        }
        return written -> unpack(types, written);
    }

    private CellTable unpack(DataType[] types, Block block) {
        CellTable table = new CellTable(types, new Footprint());
        for (long rows = block.number(); rows > 0; rows--) {
            table.addRow();
        }
        Chars chars = new Chars();
        for (int column = 0; column < types.length; column++) {
            int row = -1;
            for (long distance = block.number(); distance > 0; distance = block.number()) {
                row += (int) distance;
                char[] text = block.text();
                if (!table.set(row, column, chars.set(text, 0, text.length), scalar)) {
                    throw new EspalierException("The temporary file for waiting rows was changed by someone else");
                }
            }
        }
        return table;
    }

    @Override
    public void close() {
        spool.close();
    }
}
