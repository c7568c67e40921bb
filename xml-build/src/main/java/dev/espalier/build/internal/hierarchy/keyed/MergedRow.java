package dev.espalier.build.internal.hierarchy.keyed;

import static java.util.Objects.requireNonNull;

import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.build.internal.hierarchy.walk.PendingRow;
import dev.espalier.build.internal.hierarchy.walk.Subtrees;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.text.Chars;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A row of a {@link RowSequence}, whose cells stay in their batch. */
final class MergedRow extends PendingRow {
    private final BuildPlan blueprint;
    private final RowSequence sequence;
    private final int childDepth;
    private @Nullable SourceBatch batch;
    private CellTable cells = SourceBatch.NO_CELLS;
    private int row;
    private @Nullable MergedRow below;

    MergedRow(BuildPlan blueprint, RowSequence sequence, int childDepth) {
        super(blueprint);
        this.blueprint = blueprint;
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
            below = new MergedRow(blueprint, sequence, childDepth + 1);
        }
        below.becomeNext(place);
        return below;
    }

    private void becomeNext(ElementPlan place) {
        SourceBatch next = sequence.batch();
        batch = next;
        cells = next.cells();
        row = sequence.row();
        become(place, sequence.presenceIn(next.links().template), cells, row);
        sequence.advance();
    }

    @Override
    protected @Nullable Subtrees takeSubtrees(ElementPlan parent, int from, int to, Predicate<ElementPlan> counted) {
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
