package dev.espalier.build.internal.keyed;

import static java.util.Objects.requireNonNull;

import dev.espalier.build.internal.walk.Blueprint;
import dev.espalier.build.internal.walk.Element;
import dev.espalier.build.internal.walk.OpenRow;
import dev.espalier.build.internal.walk.Presence;
import dev.espalier.build.internal.walk.Subtrees;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.text.Chars;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A row of a {@link Sequence}, whose cells stay in their batch. */
final class MergedRow extends OpenRow {
    private final Blueprint blueprint;
    private final Sequence sequence;
    private final int childDepth;
    private Block.@Nullable Entry entry;

    // Those of the entry, which would be three steps away for each cell.
    private CellTable cells = Batch.NO_CELLS;
    private int row;
    private @Nullable MergedRow below;

    MergedRow(Blueprint blueprint, Sequence sequence, int childDepth) {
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
    public @Nullable OpenRow takeChild(Element parent, int from, int to, long highestKey) {
        Block.Entry child = sequence.nextDepth == childDepth ? sequence.peek() : null;
        if (child == null
                || !child.place.isChildWithin(parent, from, to)
                || (highestKey != Long.MAX_VALUE && idOf(child) > highestKey)) {
            return null;
        }
        if (below == null) {
            below = new MergedRow(blueprint, sequence, childDepth + 1);
        }
        below.entry = child;
        below.cells = child.batch.cells();
        below.row = child.row;
        Presence presence = sequence.presenceIn(child.batch.links().template);
        below.become(child.place, presence, below.cells, below.row);
        sequence.advance();
        return below;
    }

    @Override
    protected @Nullable Subtrees takeSubtrees(Element parent, int from, int to, Predicate<Element> counted) {
        return sequence.nextDepth == childDepth
                ? sequence.takeSubtrees(place -> place.isChildWithin(parent, from, to), counted)
                : null;
    }

    private static long idOf(Block.Entry entry) {
        return entry.batch.cells().getLong(entry.row, entry.batch.links().id);
    }

    @Override
    public long id() {
        return idOf(requireNonNull(entry));
    }

    @Override
    public String describe() {
        return sequence.describe(requireNonNull(entry));
    }

    @Override
    public Chars text(int column) {
        return cells.getChars(row, column, sequence.printer);
    }
}
