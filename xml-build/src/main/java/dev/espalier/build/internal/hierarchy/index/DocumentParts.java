package dev.espalier.build.internal.hierarchy.index;

import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Divides the document of each root row into parts that hold at most so many rows of one place. The rows above those
 * are in each part that has some of their descendants.
 *
 * <p>A row is known by its path: its number and those of the rows above it, without the root's. A part ends at a cut,
 * which is the start of the path of its last row, as far as the first step in which that differs from the next row's.
 */
public final class DocumentParts {
    /** The numbers of the first and the last row that a part has at a place. */
    record Range(long first, long last) {
        static final Range ALL = new Range(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private final List<ElementPlan> places;
    private final int limit;
    private final Map<Long, List<long[]>> cutsByRoot = new HashMap<>();

    /** The path of the row that was counted last, and how many its part has. */
    private long[] previous = {};

    private int count;

    /** @param places where the limited rows and those above them occur, from below the root down; none for no limit */
    public DocumentParts(List<ElementPlan> places, int limit) {
        this.places = places;
        this.limit = limit;
    }

    /** Finds the cuts, and returns how many there are. */
    long plan(IndexedRow document, ElementPlan rootPlace) {
        if (!places.isEmpty()) {
            document.forEachChild(rootPlace, root -> {
                List<long[]> cuts = new ArrayList<>();
                count = 0;
                scan(root, new long[places.size()], 0, cuts);
                cutsByRoot.put(root.number(), cuts);
            });
        }
        return cutsByRoot.values().stream().mapToLong(List::size).sum();
    }

    private void scan(IndexedRow row, long[] path, int level, List<long[]> cuts) {
        if (level < path.length) {
            row.forEachChild(places.get(level), child -> {
                path[level] = child.number();
                scan(child, path, level + 1, cuts);
            });
            return;
        }
        if (count++ == limit) {
            cuts.add(Arrays.copyOf(previous, Arrays.mismatch(previous, path) + 1));
            count = 1;
        }
        previous = path.clone();
    }

    /** Returns how many parts the document of a root row has. */
    int countOf(IndexedRow root) {
        return cutsByRoot.getOrDefault(root.number(), List.of()).size() + 1;
    }

    /** Returns which of a row's children at a place are in the part that is being written. */
    Range rangeOf(IndexedRow parent, ElementPlan place) {
        int level = places.indexOf(place);
        if (level < 0) {
            return Range.ALL;
        }
        long[] path = new long[level];
        IndexedRow root = parent;
        for (int step = level - 1; step >= 0; step--, root = root.above()) {
            path[step] = root.number();
        }
        List<long[]> cuts = cutsByRoot.getOrDefault(root.number(), List.of());
        long[] start = root.part() > 0 ? cuts.get(root.part() - 1) : new long[0];
        long[] end = root.part() < cuts.size() ? cuts.get(root.part()) : new long[0];
        return new Range(
                leadsTo(path, start) ? start[level] + (level == start.length - 1 ? 1 : 0) : Long.MIN_VALUE,
                leadsTo(path, end) ? end[level] : Long.MAX_VALUE);
    }

    private static boolean leadsTo(long[] path, long[] cut) {
        return path.length < cut.length && Arrays.mismatch(path, cut) == path.length;
    }
}
