package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.xml.NameIndex;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to do at the elements at one path of a document, and the state of the one that is open. The {@link FramePlanner} makes
 * it for the first such element, and all later ones just run its tasks.
 */
final class ElementFrame {
    private final @Nullable ElementFrame parent;

    /** The document's is 0. */
    final int depth;

    String localName = "";
    String namespace = "";

    /** Whether its tasks test the namespace, rather than rest on that of the first element. */
    boolean fitsAnyNamespace;

    /** Whether it is only a copy of another matcher's open element. */
    boolean isBorrowed;

    /** How many of its elements have started. */
    long visits;

    Runnable[] tasks = {};

    @Nullable
    ElementCapture captures;

    /** The captures that want the text in its elements, which include those of its ancestors. */
    @Nullable
    ElementCapture textTakers;

    /** Null for most frames, which only match text and attributes. */
    private @Nullable FrameScopes openings;

    /** The states that look at the children. */
    List<ActiveState> activeStates = List.of();

    /** The names that the activeStates ask for, and by their slots the frames that have been planned for them. */
    NameIndex childNames = NameIndex.EMPTY;

    @Nullable
    ElementFrame[] children = {};

    /** The gates of the activeStates. */
    private Gate[] waysDown = {};

    /** The counters of the positions that each active's edges ask for. */
    private @Nullable IdentityHashMap<ActiveState, StepTest.Counter[]> counters;

    /** See {@link #once}. */
    private @Nullable Map<Object, Condition> taken;

    private long takenAt;

    ElementFrame(@Nullable ElementFrame parent) {
        this.parent = parent;
        this.depth = parent == null ? 0 : parent.depth + 1;
        this.textTakers = parent == null ? null : parent.textTakers;
    }

    ElementFrame parent() {
        return requireNonNull(parent);
    }

    /** Returns the namespace of the element's parent, or the root's own. */
    String parentNamespace() {
        return depth <= 1 ? namespace : parent().namespace;
    }

    /** Returns the frames from the document's down to this one. */
    List<ElementFrame> path() {
        ElementFrame[] path = new ElementFrame[depth + 1];
        for (ElementFrame frame = this; frame != null; frame = frame.parent) {
            path[frame.depth] = frame;
        }
        return List.of(path);
    }

    ElementFrame ancestorAt(int wantedDepth) {
        ElementFrame frame = this;
        while (frame.depth > wantedDepth) {
            frame = frame.parent();
        }
        return frame;
    }

    void seek(List<ActiveState> states, ChildNames names) {
        activeStates = states;
        waysDown = new Gate[states.size()];
        for (int i = 0; i < waysDown.length; i++) {
            waysDown[i] = states.get(i).gate();
        }
        childNames = names.of(states);
        children = new ElementFrame[childNames.slotCount()];
    }

    /** Returns the counter of a position among the children, which may be of several frames. */
    StepTest.Counter counter(ActiveState active, PathEdge.Check position) {
        if (counters == null) {
            counters = new IdentityHashMap<>();
        }
        return counters.computeIfAbsent(
                        active,
                        unused -> Stream.generate(StepTest.Counter::new)
                                .limit(active.state().counters)
                                .toArray(StepTest.Counter[]::new))[position.counter()];
    }

    /** Returns on what condition the open element is new to a cell or table, which several alternatives may lead to. */
    Condition once(Object taker, Condition condition) {
        if (taken == null || takenAt != visits) {
            taken = new HashMap<>();
            takenAt = visits;
        }
        Condition before = taken.getOrDefault(taker, Condition.FALSE);
        taken.put(taker, before.or(condition));
        return condition.and(before.not());
    }

    FrameScopes openings() {
        if (openings == null) {
            openings = new FrameScopes();
        }
        return openings;
    }

    void start() {
        visits++;
        for (Runnable task : tasks) {
            task.run();
        }
    }

    /** Returns whether any path may still go on below the open element. */
    boolean looksAtChildren() {
        for (Gate gate : waysDown) {
            if (!gate.condition.fails()) {
                return true;
            }
        }
        return false;
    }

    /** Ends the open element, and returns whether that may have settled a row. */
    boolean end(ViewContext context) {
        boolean news = false;
        for (ElementCapture capture = captures; capture != null; capture = capture.sibling) {
            news |= capture.finish();
        }
        return (openings != null && openings.shut(context)) || news;
    }

    /** Returns whether the value of this open element, or of one above, is being gathered. */
    boolean hasOpenMatches() {
        for (ElementFrame frame = this; frame != null; frame = frame.parent) {
            for (ElementCapture capture = frame.captures; capture != null; capture = capture.sibling) {
                if (capture.isOpen()) {
                    return true;
                }
            }
        }
        return false;
    }
}
