package dev.espalier.parse.internal.wide;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.layout.Slot;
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
    private final List<Group> groups;
    private final WideLayout layout;
    private final KeyOrder order;

    /** The last row that was taken, and its ancestors before it. */
    private final List<KeyOrder.Entry> chain = new ArrayList<>();

    private final BitSet groupsShown = new BitSet();
    private boolean flattened;

    WideMachine(Pass pass, Pass inner, Machine flattening, Tables tables, WideLayout layout) {
        this.pass = pass;
        this.inner = inner;
        this.flattening = flattening;
        this.groups = tables.groups();
        this.layout = layout;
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
            long parent = next == null ? -1 : parentOf(next);
            if (!chain.isEmpty() && (last().id() != parent || isRecursive(last()))) {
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
            if (ready.group() == groups.size() - 1) {
                pass.batches().add(new Batches.Ready(REJECTS, ready.batch()));
            } else {
                order.add(ready.group(), ready.batch().cells());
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

    private long parentOf(KeyOrder.Entry entry) {
        int column = groups.get(entry.group()).indexOf(Column.Role.PARENT_ID);
        return column < 0 || entry.table().isNull(entry.row(), column)
                ? -1
                : entry.table().getLong(entry.row(), column);
    }

    /** Such an element always has a row of its own, since in its descendants' rows theirs take its columns. */
    private boolean isRecursive(KeyOrder.Entry entry) {
        return groups.get(entry.group()).places().size() > 1;
    }

    private void write() {
        OpenRow row = pass.batches().open(WIDE);
        CellTable wide = row.table();
        wide.setLong(row.index(), WideLayout.ID, last().id());
        if (chain.size() > 1) {
            wide.setLong(row.index(), WideLayout.PARENT_ID, parentOf(last()));
        }
        wide.setString(row.index(), WideLayout.GROUP, groups.get(last().group()).name());
        groupsShown.clear();
        for (int i = chain.size() - 1; i >= 0; i--) {
            KeyOrder.Entry entry = chain.get(i);
            // The source is named only by the outermost row, even if its group recurs.
            int source = groups.get(entry.group()).indexOf(Column.Role.SOURCE);
            List<Integer> columns = layout.columns().get(entry.group());
            boolean shown = groupsShown.get(entry.group());
            for (int column = 0; column < columns.size() && (!shown || i == 0); column++) {
                if (columns.get(column) != Slot.NO_COLUMN && (!shown || column == source)) {
                    wide.copyCell(row.index(), columns.get(column), entry.table(), entry.row(), column);
                }
            }
            groupsShown.set(entry.group());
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
