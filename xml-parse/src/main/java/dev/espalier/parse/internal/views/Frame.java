package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.xml.NameIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    @Nullable
    Origin origins;

    /** The gates that its tasks open, other than origins. */
    Gate[] gates = {};

    /** What to do at the end tag. */
    @Nullable
    Task seals;

    /** The states that look at the children. */
    List<Seeker> seekers = List.of();

    /** The names that the seekers ask for, and by their slots the frames that have been planned for them. */
    NameIndex childNames = NameIndex.EMPTY;

    @Nullable
    Frame[] children = {};

    /** The gates of the seekers. */
    private Gate[] waysDown = {};

    private @Nullable Map<List<Object>, Trial.Counter> counters;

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

    void seek(List<Seeker> seeking) {
        seekers = seeking;
        waysDown = new Gate[seeking.size()];
        for (int i = 0; i < waysDown.length; i++) {
            waysDown[i] = seeking.get(i).gate();
        }
        List<String> names = new ArrayList<>();
        boolean takesOthers = false;
        for (Seeker seeker : seeking) {
            names.addAll(seeker.state().childNames());
            takesOthers |= seeker.state().takesAnyChild();
        }
        if (!seeking.isEmpty()) {
            childNames = new NameIndex(names, takesOthers);
            children = new Frame[childNames.slots()];
        }
    }

    /** Returns the counter of a position among the children, which may be of several frames. */
    Trial.Counter counter(Seeker seeker, Edge.Check position) {
        if (counters == null) {
            counters = new HashMap<>();
        }
        return counters.computeIfAbsent(List.of(seeker, position.counter()), unused -> new Trial.Counter());
    }

    void add(Origin origin) {
        origin.sibling = origins;
        origins = origin;
    }

    @SuppressWarnings("ReferenceEquality")
    @Nullable
    Origin originOf(Level level) {
        Origin origin = origins;
        while (origin != null && origin.level != level) {
            origin = origin.sibling;
        }
        return origin;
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
    boolean end(NameBindings names, SpareScopes spares) {
        boolean news = false;
        for (Capture capture = captures; capture != null; capture = capture.sibling) {
            news |= capture.finish();
        }
        return ((origins != null || seals != null || gates.length > 0) && close(names, spares)) || news;
    }

    private boolean close(NameBindings names, SpareScopes spares) {
        boolean news = seals != null;
        for (Origin origin = origins; origin != null; origin = origin.sibling) {
            Scope scope = origin.scope();
            if (scope != null) {
                scope.open = false;
                news |= scope.level.use != Level.Use.NESTED_ROW;
                if (scope.wanted || scope.level.use == Level.Use.PREDICATE) {
                    names.confirm(scope.level);
                }
            }
        }
        Task.runFrom(seals);
        for (Origin origin = origins; origin != null; origin = origin.sibling) {
            Scope scope = origin.scope();
            if (scope != null && scope.level.isAwaited()) {
                scope.recheck();
                if (scope.level.use == Level.Use.ANCESTOR && !scope.wanted) {
                    spares.add(scope);
                }
            }
            origin.shut();
        }
        for (Gate gate : gates) {
            gate.shut();
        }
        return news;
    }
}
