package dev.espalier.build.internal.keyed;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.build.internal.walk.Blueprint;
import dev.espalier.build.internal.walk.Element;
import dev.espalier.build.internal.walk.Feed;
import dev.espalier.build.internal.walk.OpenRow;
import dev.espalier.rows.RowSource;

/** Rows that come in the order in which they are written, so that only a block of them and the open parents are held. */
final class MergedFeed implements Feed {
    private final Blueprint blueprint;
    private final RowSource source;
    private final Merge rows;
    private final Survey survey;
    private final long rootCount;
    private final long budget;
    private final Sequence sequence;

    /** @param survey one that has seen no row yet */
    MergedFeed(Blueprint blueprint, RowSource source, Merge rows, Survey survey, long rootCount, long budget) {
        this.budget = budget;
        this.blueprint = blueprint;
        this.source = source;
        this.rows = rows;
        this.survey = survey;
        this.rootCount = rootCount;
        this.sequence = new Sequence(blueprint, source, this::read);
    }

    private Block read() {
        Block block = new Block(budget);
        for (GroupReader head; !block.isFull() && (head = rows.head) != null; rows.advance()) {
            Element place = head.place();
            int depth = survey.depthOf(head, place);
            if (depth == Survey.UNORDERED) {
                throw changed(head.batch.describe(head.row, source));
            }
            block.add(new Block.Entry(head.batch, head.row, place, depth));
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
        return rootCount;
    }

    @Override
    public OpenRow document() {
        sequence.start();
        return new MergedRow(blueprint, sequence, 0);
    }

    @Override
    public void finish() {
        Block.Entry left = sequence.peek();
        if (left != null) {
            throw changed(sequence.describe(left));
        }
    }

    @Override
    public void close() {
        rows.close();
    }
}
