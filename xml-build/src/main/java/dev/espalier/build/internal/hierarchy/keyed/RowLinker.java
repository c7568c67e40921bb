package dev.espalier.build.internal.hierarchy.keyed;

import dev.espalier.DataException;
import dev.espalier.build.internal.hierarchy.walk.ChildOrder;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.build.internal.hierarchy.walk.ShapeNotes;
import dev.espalier.internal.layout.Shape;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts each row under its parent, for as long as the keys show that the rows come in the very order in which they are
 * written.
 */
final class RowLinker implements AutoCloseable {
    private static final int MISFIT = -1;

    private final GroupMerge rows;
    private final boolean bandsAlternate;
    private final int maxNesting;
    private final long budget;

    /** The last row and those above it, by depth. */
    private Parent[] parents = {};

    private int open;
    private long lastId = Long.MIN_VALUE;
    private long rootCount;
    private int lastSize;
    private boolean stuck;

    RowLinker(GroupMerge rows, boolean bandsAlternate, int maxNesting, long budget) {
        this.rows = rows;
        this.bandsAlternate = bandsAlternate;
        this.maxNesting = maxNesting;
        this.budget = budget;
    }

    /** Returns the next rows, and none after the last or once there is a {@link #misfit}. */
    ReadAheadBlock next() {
        ReadAheadBlock block = new ReadAheadBlock(budget, lastSize);
        for (GroupCursor row; !stuck && !block.isFull() && (row = rows.head) != null; ) {
            ElementPlan place = row.place();
            int depth = depthOf(row, place);
            if (depth == MISFIT) {
                stuck = true;
            } else {
                open(row, depth);
                block.add(row.batch, row.row, place, depth);
                rows.advance();
            }
        }
        lastSize = block.size();
        return block;
    }

    /** Returns the row that was out of order, if there was one. */
    @Nullable
    GroupCursor misfit() {
        return stuck ? rows.head : null;
    }

    long rootCount() {
        return rootCount;
    }

    List<GroupPlaces> groupsWithRows() {
        return rows.groupsWithRows();
    }

    /** Returns how many rows are above a row, or {@link #MISFIT}. */
    private int depthOf(GroupCursor row, ElementPlan place) {
        if (row.id <= lastId || row.id == GroupCursor.NO_ID) {
            return MISFIT;
        }
        if (place.template().index() < 0) {
            rootCount++;
            return 0;
        }
        long parentId = row.parentId();
        int depth = open;
        while (depth > 0 && parents[depth - 1].id != parentId) {
            depth--;
        }
        return depth > 0 && depth <= maxNesting && parents[depth - 1].adopts(place, row.id) ? depth : MISFIT;
    }

    private void open(GroupCursor row, int depth) {
        if (depth == parents.length) {
            parents = Arrays.copyOf(parents, depth * 2 + 4);
            Arrays.setAll(parents, at -> at < depth ? parents[at] : new Parent());
        }
        parents[depth].become(row);
        open = depth + 1;
        lastId = row.id;
    }

    @Override
    public void close() {
        rows.close();
    }

    /** A row that may still get children. One object serves a depth. */
    private final class Parent {
        private static final int NO_PLACE = -1;

        long id;
        private int template;
        private int lastPlace;
        private long lastChild;
        private boolean keysTellOrder;

        /** The row's shape, if that may put its children in another order than the usual. */
        private @Nullable String shape;

        private @Nullable ShapeNotes notes;

        void become(GroupCursor row) {
            id = row.id;
            template = row.links.template.index();
            lastPlace = NO_PLACE;
            shape = row.shapeWithOrder();
            keysTellOrder = shape == null || !Shape.mayGivePosition(shape);
            notes = null;
        }

        /** Takes the next child, and returns whether that is where a walk would write it. */
        boolean adopts(ElementPlan place, long child) {
            boolean fits = keysTellOrder
                    && template == place.template().index()
                    && (lastPlace == place.index() || lastPlace == NO_PLACE || follows(place, child));
            lastPlace = place.index();
            lastChild = child;
            return fits;
        }

        private boolean follows(ElementPlan place, long child) {
            ElementPlan last = place.template().element(lastPlace);
            if (shape != null && notes == null) {
                try {
                    notes = place.template().notesOf(shape);
                } catch (DataException reportedByTheWalk) {
                    return false;
                }
            }
            return new ChildOrder(id, notes, bandsAlternate).keeps(last, lastChild, place, child);
        }
    }
}
