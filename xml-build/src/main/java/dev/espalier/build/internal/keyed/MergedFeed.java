package dev.espalier.build.internal.keyed;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.build.internal.walk.Blueprint;
import dev.espalier.build.internal.walk.Feed;
import dev.espalier.build.internal.walk.OpenRow;
import dev.espalier.rows.RowSource;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Rows that come in the order in which they are written, so that they need no index. */
final class MergedFeed implements Feed {
    private final Blueprint blueprint;
    private final RowSource source;
    private final Linker first;
    private final Deque<Block> linked;
    private final @Nullable Linker rest;
    private final Sequence sequence;

    /**
     * Gives the blocks of a linker, which it closes, or without one those that are linked already.
     *
     * @param first the linker of the first pass, which counts the roots
     */
    MergedFeed(Blueprint blueprint, RowSource source, Linker first, Deque<Block> linked, @Nullable Linker rest) {
        this.blueprint = blueprint;
        this.source = source;
        this.first = first;
        this.linked = linked;
        this.rest = rest;
        this.sequence = new Sequence(blueprint, source, this::read);
    }

    private Block read() {
        Feed.stopIfInterrupted();
        if (rest == null) {
            return linked.isEmpty() ? Block.EMPTY : linked.remove();
        }
        Block block = rest.next();
        GroupReader misfit = rest.misfit();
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
    public OpenRow document() {
        sequence.start();
        return new MergedRow(blueprint, sequence, 0);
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
