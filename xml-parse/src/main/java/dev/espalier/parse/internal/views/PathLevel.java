package dev.espalier.parse.internal.views;

import java.util.ArrayList;
import java.util.List;

/** The paths that start at one kind of element: a row's own, one of its ancestors, or the subject of a predicate. */
final class PathLevel {
    /** What the paths of a level are for. */
    enum Use {
        ROW,
        NESTED_ROW,
        ANCESTOR,
        PREDICATE
    }

    final int id;
    final int view;
    final Use use;

    /** As in {@link NodePath#up()}. */
    final int up;

    final PathState start;
    final List<PathTarget> targets = new ArrayList<>();

    PathLevel(int id, int view, Use use, int up, PathState start) {
        this.id = id;
        this.view = view;
        this.use = use;
        this.up = up;
        this.start = start;
    }

    /** Returns whether someone may be waiting for its values before its element ends. */
    boolean isAwaited() {
        return use == Use.ANCESTOR || use == Use.PREDICATE;
    }
}
