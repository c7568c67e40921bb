package dev.espalier.build.internal.hierarchy.keyed;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.LinkedRows;
import dev.espalier.build.internal.hierarchy.walk.PendingRow;
import dev.espalier.internal.threads.Workers;
import dev.espalier.rows.RowSource;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Rows that come in the order in which they are written, so that they need no index. */
final class MergedRows implements LinkedRows {
    private final BuildPlan blueprint;
    private final RowSource source;
    private final RowLinker first;
    private final Deque<ReadAheadBlock> linked;
    private final @Nullable RowLinker rest;
    private final RowSequence sequence;

    /**
     * Gives the blocks of a linker, which it closes, or without one those that are linked already.
     *
     * @param first the linker of the first pass, which counts the roots
     */
    MergedRows(
            BuildPlan blueprint,
            RowSource source,
            RowLinker first,
            Deque<ReadAheadBlock> linked,
            @Nullable RowLinker rest) {
        this.blueprint = blueprint;
        this.source = source;
        this.first = first;
        this.linked = linked;
        this.rest = rest;
        this.sequence = new RowSequence(blueprint, source, this::read);
    }

    private ReadAheadBlock read() {
        Workers.stopIfInterrupted();
        if (rest == null) {
            return linked.isEmpty() ? ReadAheadBlock.EMPTY : linked.remove();
        }
        ReadAheadBlock block = rest.next();
        GroupCursor misfit = rest.misfit();
        if (misfit != null) {
            throw changed(misfit.batch.describe(misfit.row, source));
        }
        return block;
    }

    private static DataException changed(String row) {
        return new DataException(
                Location.of(row),
                "The rows changed while they were being read. Build again from rows that stay as they are.");
    }

    @Override
    public long rootCount() {
        return first.rootCount();
    }

    @Override
    public PendingRow document() {
        sequence.start();
        return new RowSequence.MergedRow(blueprint, sequence, 0);
    }

    @Override
    public void finish() {
        if (sequence.nextDepth >= 0) {
            throw changed(sequence.describe(sequence.batch(), sequence.row()));
        }
    }

    @Override
    public void close() {
        if (rest != null) {
            rest.close();
        }
    }
}
