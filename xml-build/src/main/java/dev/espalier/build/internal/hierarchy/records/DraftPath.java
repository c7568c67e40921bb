package dev.espalier.build.internal.hierarchy.records;

import dev.espalier.DataException;
import dev.espalier.build.internal.hierarchy.walk.DraftWalk;
import dev.espalier.build.internal.hierarchy.walk.ElementDraft;
import dev.espalier.internal.binding.ClassBinding.Leg;
import dev.espalier.internal.binding.ClassBinding.Way;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A way down that makes the elements along it. Its predicates say which element is meant, and so are made true:
 * {@code id[@root='x']} is an {@code id} with that attribute. Immutable.
 */
final class DraftPath {
    static final int NONE = -1;

    /** A step to a child, which has a position or else some values. */
    record Hop(int index, boolean repeats, int position, List<Map.Entry<DraftPath, String>> marks) {
        static Hop of(Way way, Leg leg) {
            if (leg.index() < 0) {
                throw way.path()
                        .refusal("the schema has no place for " + leg.step().label() + " there.");
            }
            List<Map.Entry<DraftPath, String>> marks = new ArrayList<>();
            leg.tests().forEach(test -> {
                String value = test.predicate().value();
                if (value != null) {
                    marks.add(Map.entry(DraftPath.toValue(test.way()), value));
                }
            });
            return new Hop(leg.index(), leg.repeats(), Math.max(1, leg.position()), marks);
        }

        ElementDraft mark(ElementDraft child, DraftWalk walk) {
            for (int i = 0; i < marks.size(); i++) {
                DraftPath path = marks.get(i).getKey();
                path.reach(child, walk).set(path.slot, marks.get(i).getValue());
            }
            return child;
        }

        ElementDraft add(ElementDraft parent, int rank, DraftWalk walk) {
            return mark(parent.add(index, rank == NONE ? index : rank), walk);
        }

        /** Returns the children so far that have the marks. */
        List<ElementDraft> found(ElementDraft parent, DraftWalk walk) {
            List<ElementDraft> all = parent.children(index);
            return marks.isEmpty() || all.isEmpty()
                    ? all
                    : all.stream()
                            .filter(child -> marks.stream()
                                    .allMatch(mark -> mark.getKey().holds(child, mark.getValue(), walk)))
                            .toList();
        }

        /** Returns the child at this hop's position, making it and any before it. */
        ElementDraft reach(ElementDraft parent, DraftWalk walk) {
            List<ElementDraft> found = found(parent, walk);
            if (position <= found.size()) {
                return found.get(position - 1).fill(walk);
            }
            for (int count = found.size() + 1; count < position; count++) {
                add(parent, NONE, walk);
            }
            return add(parent, NONE, walk);
        }
    }

    final Hop[] hops;

    /** The attribute that it ends at, or {@link ElementDraft#TEXT}. */
    final int slot;

    /** The last hop that can be taken any number of times, or {@link #NONE}. */
    private final int repeating;

    DraftPath(Way way) {
        this.hops = way.legs().stream().map(leg -> Hop.of(way, leg)).toArray(Hop[]::new);
        this.slot = way.attribute() == null ? ElementDraft.TEXT : way.index();
        this.repeating = IntStream.range(0, hops.length)
                .filter(i -> hops[i].repeats)
                .max()
                .orElse(NONE);
    }

    static DraftPath toValue(Way way) {
        if (way.index() < 0) {
            throw way.path().refusal("the schema has no place for a value there.");
        }
        return new DraftPath(way);
    }

    /** Returns whether it leads down to an element by names alone, and any items of a list part at its first step. */
    boolean isPlain(boolean forList) {
        return hops.length > 0
                && slot == ElementDraft.TEXT
                && (!forList || repeating == 0)
                && Stream.of(hops).allMatch(hop -> hop.marks.isEmpty() && hop.position == 1);
    }

    /** Returns the element for a single value. */
    ElementDraft reach(ElementDraft from, DraftWalk walk) {
        return reach(from, 0, hops.length, walk);
    }

    private ElementDraft reach(ElementDraft from, int first, int end, DraftWalk walk) {
        ElementDraft at = from;
        for (int i = first; i < end; i++) {
            at = hops[i].reach(at, walk);
        }
        return at;
    }

    /** Returns the elements for the items of a list. Lists with the same elements share them, item by item. */
    ElementDraft[] reachAll(ElementDraft from, int count, DraftWalk walk) {
        if (repeating == NONE && count > 1) {
            throw noRoom();
        }
        if (repeating == NONE) {
            return new ElementDraft[] {reach(from, walk)};
        }
        ElementDraft parent = reach(from, 0, repeating, walk);
        List<ElementDraft> found = hops[repeating].found(parent, walk);
        ElementDraft[] items = new ElementDraft[count];
        for (int i = 0; i < count; i++) {
            ElementDraft item = i < found.size() ? found.get(i).fill(walk) : hops[repeating].add(parent, NONE, walk);
            items[i] = reach(item, repeating + 1, hops.length, walk);
        }
        return items;
    }

    /**
     * Returns a new element for an item of a list of alternatives.
     *
     * @param shared how many hops all alternatives have in common
     * @param rank the one rank that they have where they part, so that they keep the order of their list
     */
    ElementDraft append(ElementDraft from, int shared, int rank, DraftWalk walk) {
        int fresh = repeating == NONE ? hops.length - 1 : repeating;
        ElementDraft parent = reach(from, 0, fresh, walk);
        if (fresh < 0 || (repeating == NONE && !hops[fresh].found(parent, walk).isEmpty())) {
            throw noRoom();
        }
        return reach(hops[fresh].add(parent, fresh == shared ? rank : NONE, walk), fresh + 1, hops.length, walk);
    }

    private static DataException noRoom() {
        return new DataException("The schema has room for one item, but there are more.");
    }

    private boolean holds(ElementDraft from, String value, DraftWalk walk) {
        Stream<ElementDraft> found = Stream.of(from);
        for (Hop hop : hops) {
            found = found.flatMap(parent -> parent.fill(walk).children(hop.index).stream());
        }
        return found.anyMatch(draft -> value.equals(draft.fill(walk).get(slot)));
    }
}
