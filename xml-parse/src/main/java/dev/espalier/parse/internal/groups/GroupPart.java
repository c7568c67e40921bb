package dev.espalier.parse.internal.groups;

import dev.espalier.DataException;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.split.Divisible;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Exclusions;
import dev.espalier.internal.xml.NamespaceScope;
import dev.espalier.parse.internal.run.Batches;
import dev.espalier.parse.internal.run.Pass;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads a run of sibling records into groups. Its keys and positions are local until {@link #handOver} rebases them. */
final class GroupPart implements Divisible.Part {
    /** The element that a machine has paused in, with the children that start rows. */
    private record Parent(
            GroupMachine main,
            ElementState state,
            ElementState recordsOnly,
            Exclusions excluded,
            NamespaceScope scope,
            boolean areRoots)
            implements Divisible.Parent {
        @Override
        public List<String> recordNames() {
            return recordsOnly.children.members().stream()
                    .map(record -> record.localName)
                    .toList();
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // There is one state for each slot and variant.
        public boolean isCurrent() {
            ParentElement top = main.stack().top();
            return top.state == state
                    && !top.preservesSpace
                    && main.scope().isLike(scope)
                    && main.stack().excluded().equals(excluded);
        }

        @Override
        public Divisible.Part start(DocumentReader reader) {
            Pass pass = main.pass.forPart();
            return new GroupPart(
                    main,
                    areRoots
                            ? new GroupMachine(pass, reader, state, excluded, null, main.schemaHasPrefixes)
                            : new GroupMachine(pass, reader, recordsOnly, excluded, scope.copy(), false));
        }
    }

    private final GroupMachine main;
    private final GroupMachine machine;
    private long rows;
    private int firstRank;

    /** The child that each record is, by its local key. */
    private KnownChild[] records = new KnownChild[64];

    private GroupPart(GroupMachine main, GroupMachine machine) {
        this.main = main;
        this.machine = machine;
        machine.pauseAfterRecords(0);
    }

    /** Returns the element that a machine has paused in, unless text between its records would matter. */
    static Optional<Divisible.Parent> parentIn(GroupMachine main) {
        ElementState state = main.stack().top().state;
        List<KnownChild> records = state.children.members().stream()
                .filter(child -> child.rows != null)
                .toList();
        return records.isEmpty()
                        || state.textColumn != Slot.NO_COLUMN
                        || main.stack().top().preservesSpace
                ? Optional.empty()
                : Optional.of(new Parent(
                        main,
                        state,
                        ElementState.around(state.group, state.isInferred, records),
                        main.stack().excluded(),
                        main.scope().copy(),
                        main.stack().depth() == 0));
    }

    @Override
    public boolean advance() {
        machine.pass.batches().holdReady();
        if (!machine.advance()) {
            throw new DataException("The records end here.");
        }
        if (!machine.isPaused()) {
            return false;
        }
        if (rows == 0) {
            firstRank = machine.lastRow().rank;
        }
        if (rows + 1 >= records.length) {
            records = Arrays.copyOf(records, Math.toIntExact((rows + 1) * 2));
        }
        records[(int) rows + 1] = machine.lastRow();
        rows = machine.lastId();
        return true;
    }

    @Override
    public boolean fits() {
        return machine.lastId() == rows && machine.stack().top().textLength() == 0;
    }

    @Override
    public void handOver() {
        ParentElement parent = main.stack().top();
        long base = main.takeIds(rows) - rows;
        for (Batches.Ready ready : main.pass.adopt(machine.pass)) {
            rebase(
                    Internals.cells(ready.batch()),
                    KeyColumns.of(ready.group(), ready.batch().group()),
                    base,
                    parent);
        }
        parent.absorb(machine.stack().top(), firstRank);
    }

    private void rebase(CellTable table, KeyColumns keys, long base, ParentElement parent) {
        for (int row = 0; row < table.rowCount(); row++) {
            long id = table.getLong(row, keys.id());
            table.replaceLong(row, keys.id(), base + id);
            if (keys.parentId() < 0 || table.isNull(row, keys.parentId())) {
                continue;
            }
            long parentId = table.getLong(row, keys.parentId());
            table.replaceLong(row, keys.parentId(), parentId == 0 ? parent.row.id() : base + parentId);
            if (parentId == 0) {
                table.replaceLong(
                        row, keys.order(), parent.count(records[(int) id]) + table.getLong(row, keys.order()));
            }
        }
    }
}
