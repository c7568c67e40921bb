package dev.espalier.build.internal.keyed;

import dev.espalier.Column;
import dev.espalier.build.internal.walk.Element;
import dev.espalier.internal.layout.Shape;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds out from the keys alone whether rows come in the very order in which they are written. What has gone to a
 * stream cannot be taken back, so this is known first.
 */
final class Survey {
    /** The count that says no. */
    static final long UNORDERED = -1;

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
    private long roots;

    private Survey(boolean bandsAlternate, int maxNesting) {
        this.bandsAlternate = bandsAlternate;
        this.maxNesting = maxNesting;
    }

    /** Returns the number of root rows, or {@link #UNORDERED}. */
    static long countRoots(Merge rows, boolean bandsAlternate, int maxNesting) {
        Survey survey = new Survey(bandsAlternate, maxNesting);
        long last = Long.MIN_VALUE;
        for (GroupReader row; (row = rows.head) != null; rows.advance()) {
            if (row.id <= last || !row.hasId() || !survey.follows(row)) {
                return UNORDERED;
            }
            last = row.id;
        }
        return survey.roots;
    }

    private boolean follows(GroupReader row) {
        Element place = row.place();
        if (place.template().index() < 0) {
            roots++;
            depth = 0;
        } else if (!fitsOpenParent(row.parentId(), place) || depth > maxNesting) {
            return false;
        }
        if (depth == parents.size()) {
            parents.add(new Parent());
        }
        Parent parent = parents.get(depth++);
        int shape = row.links.group.indexOf(Column.Role.SHAPE);
        parent.id = row.id;
        parent.template = row.links.template.index();
        parent.turn = 0;
        parent.ordered = !row.cells.isNull(row.row, shape) && Shape.mayGiveOrder(row.cells.getString(row.row, shape));
        return true;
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
