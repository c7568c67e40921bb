package dev.espalier.build.internal.keyed;

import dev.espalier.build.internal.walk.Element;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds out from the keys alone whether rows come in the very order in which they are written. What has gone to a
 * stream cannot be taken back, so this is known first.
 */
final class Survey {
    /** The count or depth that says no. */
    static final int UNORDERED = -1;

    private static final class Parent {
        long id;
        int template;
        int turn;

        /** Whether a note may put its children in another order than the usual. */
        boolean ordered;
    }

    private final boolean bandsAlternate;
    private final int maxNesting;
    private final List<Parent> parents = new ArrayList<>();
    private int depth;
    private long last = Long.MIN_VALUE;

    Survey(boolean bandsAlternate, int maxNesting) {
        this.bandsAlternate = bandsAlternate;
        this.maxNesting = maxNesting;
    }

    /** Returns the number of root rows, or {@link #UNORDERED}. */
    long countRoots(Merge rows) {
        long roots = 0;
        for (GroupReader row; (row = rows.head) != null; rows.advance()) {
            int rowDepth = depthOf(row, row.place());
            if (rowDepth == UNORDERED) {
                return UNORDERED;
            }
            roots += rowDepth == 0 ? 1 : 0;
        }
        return roots;
    }

    /** Takes the next row, and returns how many rows are above it, or {@link #UNORDERED}. */
    int depthOf(GroupReader row, Element place) {
        if (row.id <= last || row.id == GroupReader.NO_ID) {
            return UNORDERED;
        }
        last = row.id;
        if (place.template().index() < 0) {
            depth = 0;
        } else if (!fitsOpenParent(row.parentId(), place) || depth > maxNesting) {
            return UNORDERED;
        }
        if (depth == parents.size()) {
            parents.add(new Parent());
        }
        Parent parent = parents.get(depth);
        parent.id = row.id;
        parent.template = row.links.template.index();
        parent.turn = 0;
        parent.ordered = row.mayGiveOrder();
        return depth++;
    }

    private boolean fitsOpenParent(long parentId, Element place) {
        while (depth > 0 && parents.get(depth - 1).id != parentId) {
            depth--;
        }
        if (depth == 0) {
            return false;
        }
        Parent parent = parents.get(depth - 1);
        int before = parent.turn;
        parent.turn = place.turn(bandsAlternate);
        return parent.template == place.template().index()
                && (parent.turn == before || (parent.turn > before && (before == 0 || !parent.ordered)));
    }
}
