package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.xml.NameIndex;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to do at the elements at one path of a document, and the state of the one that is open. The {@link Planner} makes
 * it for the first such element, and all later ones just run its tasks.
 */
final class Frame {
    private final @Nullable Frame parent;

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

    @Nullable
    Task tasks;

    @Nullable
    Capture captures;

    /** The captures that want the text in its elements, which include those of its ancestors. */
    @Nullable
    Capture textTakers;

    /** Null for most frames, which only match text and attributes. */
    private @Nullable Openings openings;

    /** The states that look at the children. */
    List<Seeker> seekers = List.of();

    /** The names that the seekers ask for, and by their slots the frames that have been planned for them. */
    NameIndex childNames = NameIndex.EMPTY;

    @Nullable
    Frame[] children = {};

    /** The gates of the seekers. */
    private Gate[] waysDown = {};

    /** The counters of the positions that each seeker's edges ask for. */
    private @Nullable IdentityHashMap<Seeker, Trial.Counter[]> counters;

    Frame(@Nullable Frame parent) {
        this.parent = parent;
        this.depth = parent == null ? 0 : parent.depth + 1;
        this.textTakers = parent == null ? null : parent.textTakers;
    }

    Frame parent() {
        return requireNonNull(parent);
    }

    /** Returns the namespace of the element's parent, or the root's own. */
    String parentNamespace() {
        return depth <= 1 ? namespace : parent().namespace;
    }

    /** Returns the frames from the document's down to this one. */
    List<Frame> path() {
        Frame[] path = new Frame[depth + 1];
        for (Frame frame = this; frame != null; frame = frame.parent) {
            path[frame.depth] = frame;
        }
        return List.of(path);
    }

    Frame ancestorAt(int wantedDepth) {
        Frame frame = this;
        while (frame.depth > wantedDepth) {
            frame = frame.parent();
        }
        return frame;
    }

    void seek(List<Seeker> seeking, ChildNames names) {
        seekers = seeking;
        waysDown = new Gate[seeking.size()];
        for (int i = 0; i < waysDown.length; i++) {
            waysDown[i] = seeking.get(i).gate();
        }
        childNames = names.of(seeking);
        children = new Frame[childNames.slotCount()];
    }

    /** Returns the counter of a position among the children, which may be of several frames. */
    Trial.Counter counter(Seeker seeker, Edge.Check position) {
        if (counters == null) {
            counters = new IdentityHashMap<>();
        }
        return counters.computeIfAbsent(
                        seeker,
                        unused -> Stream.generate(Trial.Counter::new)
                                .limit(seeker.state().counters)
                                .toArray(Trial.Counter[]::new))[position.counter()];
    }

    Openings openings() {
        if (openings == null) {
            openings = new Openings();
        }
        return openings;
    }

    void start() {
        visits++;
        Task.runFrom(tasks);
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
    boolean end(Tools tools) {
        boolean news = false;
        for (Capture capture = captures; capture != null; capture = capture.sibling) {
            news |= capture.finish();
        }
        return (openings != null && openings.shut(tools)) || news;
    }

    /** Returns whether the value of this open element, or of one above, is being gathered. */
    boolean hasOpenMatches() {
        for (Frame frame = this; frame != null; frame = frame.parent) {
            for (Capture capture = frame.captures; capture != null; capture = capture.sibling) {
                if (capture.isOpen()) {
                    return true;
                }
            }
        }
        return false;
    }
}
