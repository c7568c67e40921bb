package dev.espalier.parse.internal.wide;

import dev.espalier.internal.access.Internals;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.layout.WideLayout;
import dev.espalier.parse.internal.run.Batches;
import dev.espalier.parse.internal.run.Machine;
import dev.espalier.parse.internal.run.OpenRow;
import dev.espalier.parse.internal.run.Pass;
import dev.espalier.parse.internal.run.Tables;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Flattens a source, and then walks its rows from the top down. Every row needs the root's, which is complete only at
 * the end, so all wait until then.
 */
final class WideMachine implements Machine {
    private static final int WIDE = 0;
    private static final int REJECTS = 1;

    private final Pass pass;
    private final Pass inner;
    private final Machine flattening;
    private final List<GroupShare> parts;
    private final KeyOrder order;

    /** The last row that was taken, and its ancestors before it. */
    private final List<KeyOrder.Entry> chain = new ArrayList<>();

    private final BitSet groupsShown = new BitSet();
    private boolean flattened;

    WideMachine(Pass pass, Pass inner, Machine flattening, Tables tables, List<GroupShare> parts) {
        this.pass = pass;
        this.inner = inner;
        this.flattening = flattening;
        this.parts = parts;
        this.order = new KeyOrder(tables, pass.settings());
    }

    @Override
    public boolean advance() {
        if (!flattened) {
            flatten();
            return true;
        }
        while (!pass.batches().hasReady()) {
            KeyOrder.Entry next = order.poll();
            long parent = next == null ? GroupShare.NO_PARENT : next.parentId();
            // A recursive element always has a row of its own, since in its descendants' rows theirs take its columns.
            if (!chain.isEmpty() && (last().id() != parent || last().part().recursive)) {
                write();
            }
            if (next == null) {
                return false;
            }
            while (!chain.isEmpty() && last().id() != parent) {
                chain.remove(chain.size() - 1);
            }
            chain.add(next);
        }
        return true;
    }

    private void flatten() {
        flattened = !flattening.advance();
        if (flattened) {
            inner.batches().finish();
        }
        for (Batches.Ready ready = inner.batches().poll();
                ready != null;
                ready = inner.batches().poll()) {
            if (ready.group() == parts.size()) {
                pass.batches().add(new Batches.Ready(REJECTS, ready.batch()));
            } else {
                order.add(parts.get(ready.group()), Internals.cells(ready.batch()));
            }
        }
        if (flattened) {
            inner.problems().ignored().forEach(pass.problems()::ignore);
            order.finish();
        }
    }

    private KeyOrder.Entry last() {
        return chain.get(chain.size() - 1);
    }

    private void write() {
        OpenRow row = pass.batches().open(WIDE);
        CellTable wide = row.table();
        wide.setLong(row.index(), WideLayout.ID, last().id());
        if (chain.size() > 1) {
            wide.setLong(row.index(), WideLayout.PARENT_ID, last().parentId());
        }
        wide.setString(row.index(), WideLayout.GROUP, last().part().name);
        groupsShown.clear();
        for (int i = chain.size() - 1; i >= 0; i--) {
            KeyOrder.Entry entry = chain.get(i);
            if (!groupsShown.get(entry.part().index)) {
                groupsShown.set(entry.part().index);
                entry.rows().copyValues(entry.row(), wide, row.index());
            } else if (i == 0) {
                // The source is named only by the outermost row, even if its group recurs.
                entry.rows().copySource(entry.row(), wide, row.index());
            }
        }
        pass.batches().close();
    }

    @Override
    public boolean foundNothing() {
        return flattening.foundNothing();
    }

    @Override
    @SuppressWarnings("try") // Both are there only to be closed, the second even if the first fails.
    public void close() {
        try (flattening;
                order) {
            chain.clear();
        }
    }
}
