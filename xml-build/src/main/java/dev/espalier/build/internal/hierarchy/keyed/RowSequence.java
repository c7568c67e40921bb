package dev.espalier.build.internal.hierarchy.keyed;

import static java.util.Objects.requireNonNull;

import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.build.internal.hierarchy.walk.PendingRow;
import dev.espalier.build.internal.hierarchy.walk.Subtrees;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.text.Chars;
import dev.espalier.rows.RowSource;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's way through rows that are in the order of the document. */
final class RowSequence {
    /** Handing over less than this part of a block costs more than it saves. */
    private static final int LEAST_SHARE = 16;

    final Printer printer = new Printer();

    /** The depth of the next row, or -1 after the last, and the index of its place. */
    int nextDepth = -1;

    int nextPlace;

    private final BuildPlan buildPlan;
    private final @Nullable RowSource source;
    private final Supplier<ReadAheadBlock> blocks;

    private ReadAheadBlock block = ReadAheadBlock.EMPTY;
    private int position;
    private int end;

    /** The rows before this position are known to be too few to hand over. */
    private int tooFewUntil;

    /**
     * @param source names the rows, unless it is null
     * @param blocks gives empty ones after the last
     */
    RowSequence(BuildPlan buildPlan, @Nullable RowSource source, Supplier<ReadAheadBlock> blocks) {
        this.buildPlan = buildPlan;
        this.source = source;
        this.blocks = blocks;
    }

    void start() {
        moveTo(position);
    }

    private void moveTo(int next) {
        position = next;
        if (position == end) {
            block = blocks.get();
            position = 0;
            end = block.size();
            tooFewUntil = 0;
        }
        nextDepth = position < end ? block.depths[position] : -1;
        nextPlace = position < end ? place().index() : 0;
    }

    // These three are about the next row, which there must be.

    SourceBatch batch() {
        return block.batches[position];
    }

    int row() {
        return block.rows[position];
    }

    ElementPlan place() {
        return block.places[position];
    }

    void advance() {
        moveTo(position + 1);
    }

    /** Does {@link PendingRow#takeSubtrees} for the parent of the next row. The last block is left to this thread. */
    @Nullable
    Subtrees takeSubtrees(Predicate<ElementPlan> wanted, Predicate<ElementPlan> counted) {
        if (position < tooFewUntil || !block.isFull()) {
            return null;
        }
        int from = position;
        int possible = passSiblings(wanted);
        if ((possible - from) * LEAST_SHARE < end) {
            tooFewUntil = possible;
            return null;
        }
        int to = passSiblings(wanted.and(counted));
        if (to == from) {
            return null;
        }
        ReadAheadBlock shared = block;
        int depth = nextDepth;
        moveTo(to);
        return named -> {
            RowSequence part = new RowSequence(buildPlan, named ? source : null, () -> ReadAheadBlock.EMPTY);
            part.block = shared;
            part.end = to;
            part.moveTo(from);
            return new MergedRow(buildPlan, part, depth);
        };
    }

    /** Returns the position after the siblings, from the next row on, that end within the block and pass a test. */
    private int passSiblings(Predicate<ElementPlan> test) {
        int at = position;
        while (block.depths[at] == nextDepth && block.endOf(at) < end && test.test(block.places[at])) {
            at = block.endOf(at);
        }
        return at;
    }

    String describe(SourceBatch batch, int row) {
        return source == null ? "A row" : batch.describe(row, source);
    }

    /** A row of a {@link RowSequence}, whose cells stay in their batch. */
    static final class MergedRow extends PendingRow {
        private final BuildPlan buildPlan;
        private final RowSequence sequence;
        private final int childDepth;
        private @Nullable SourceBatch batch;
        private CellTable cells = SourceBatch.NO_CELLS;
        private int row;
        private @Nullable MergedRow below;

        MergedRow(BuildPlan buildPlan, RowSequence sequence, int childDepth) {
            super(buildPlan);
            this.buildPlan = buildPlan;
            this.sequence = sequence;
            this.childDepth = childDepth;
        }

        @Override
        protected int firstPlace(int from) {
            return sequence.nextDepth == childDepth && sequence.nextPlace >= from ? sequence.nextPlace : NOWHERE;
        }

        @Override
        protected @Nullable ElementPlan nextPlace(ElementPlan parent, int from, int to, long highestKey) {
            boolean waits = sequence.nextDepth == childDepth
                    && sequence.place().isChildWithin(parent, from, to)
                    && (highestKey == Long.MAX_VALUE || sequence.batch().id(sequence.row()) <= highestKey);
            return waits ? sequence.place() : null;
        }

        @Override
        protected PendingRow take(ElementPlan place) {
            if (below == null) {
                below = new MergedRow(buildPlan, sequence, childDepth + 1);
            }
            below.becomeNext(place);
            return below;
        }

        private void becomeNext(ElementPlan place) {
            SourceBatch next = sequence.batch();
            batch = next;
            cells = next.cells();
            row = sequence.row();
            become(place, next.presence(), row);
            sequence.advance();
        }

        @Override
        protected @Nullable Subtrees takeSubtrees(
                ElementPlan parent, int from, int to, Predicate<ElementPlan> counted) {
            return sequence.nextDepth == childDepth
                    ? sequence.takeSubtrees(place -> place.isChildWithin(parent, from, to), counted)
                    : null;
        }

        @Override
        public long id() {
            return requireNonNull(batch).id(row);
        }

        @Override
        public String describe() {
            return sequence.describe(requireNonNull(batch), row);
        }

        @Override
        public Chars text(int column) {
            return cells.getChars(row, column, sequence.printer);
        }
    }
}
