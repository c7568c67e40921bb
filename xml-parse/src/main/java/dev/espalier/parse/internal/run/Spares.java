package dev.espalier.parse.internal.run;

import dev.espalier.internal.cells.CellTable;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The tables that a sink has given back, by group, for any thread of a run to fill again. */
final class Spares {
    private final @Nullable Deque<CellTable>[] byGroup;
    private long bytes;

    @SuppressWarnings({"unchecked", "rawtypes"})
    Spares(int groups) {
        this.byGroup = new Deque[groups];
    }

    /** Keeps a table that nobody uses any more, unless all would then take more than so many bytes. */
    synchronized void add(int group, CellTable table, long maxBytes) {
        if (table.isPacked() || bytes + table.bytes() > maxBytes) {
            return;
        }
        Deque<CellTable> tables = byGroup[group];
        if (tables == null) {
            tables = new ArrayDeque<>(2);
            byGroup[group] = tables;
        }
        tables.push(table);
        bytes += table.bytes();
    }

    /** Takes out the table of a group that was added last, with its old rows, or returns null. */
    synchronized @Nullable CellTable take(int group) {
        Deque<CellTable> tables = byGroup[group];
        CellTable table = tables == null ? null : tables.poll();
        bytes -= table == null ? 0 : table.bytes();
        return table;
    }

    synchronized long bytes() {
        return bytes;
    }
}
