package dev.espalier.parse.internal.views;

import dev.espalier.internal.path.Step;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens a gate for an element whose namespace and predicates let it take an edge. */
final class Trial extends Task {
    /** Counts the siblings that reach a position's predicate. */
    static final class Counter {
        private long parentVisit;
        private int before;
        private Condition last = Condition.FALSE;
        private @Nullable String namespace;

        /** Returns the position that the next sibling has if it passes. Its elder siblings have all been decided. */
        int next(Condition passes, long visit, @Nullable String inNamespace) {
            // A name that turns out to mean another namespace than was supposed starts again.
            boolean goesOn = parentVisit == visit && Objects.equals(namespace, inNamespace);
            before = goesOn ? before + (last.holds() ? 1 : 0) : 0;
            parentVisit = visit;
            namespace = inNamespace;
            last = passes;
            return before + 1;
        }
    }

    final Gate passed = new Gate();

    /** By check: the origin of a predicate's path. */
    final @Nullable Origin[] paths;

    /** By check: the counter of a position, unless the step is to the element itself. */
    final @Nullable Counter[] counters;

    private final Frame frame;
    private final Edge edge;
    private final Gate before;
    private final NameBindings names;

    Trial(Frame frame, Edge edge, Gate before, NameBindings names) {
        this.frame = frame;
        this.edge = edge;
        this.before = before;
        this.names = names;
        this.paths = new Origin[edge.checks.length];
        this.counters = new Counter[edge.checks.length];
    }

    @Override
    void run() {
        if (before.condition.fails() || !edge.takes(frame.localName)) {
            return;
        }
        Condition named = names.test(edge, frame.namespace, frame.parentNamespace());
        Condition passes = Condition.TRUE;
        for (int i = 0; i < paths.length && !named.fails() && !passes.fails(); i++) {
            passes = check(i, passes);
        }
        passed.condition = before.condition.and(named).and(passes);
    }

    private Condition check(int index, Condition passes) {
        Origin path = paths[index];
        if (path != null) {
            return passes.and(new Condition.Found(path.open(null, false)));
        }
        Step.Filter filter = edge.checks[index].filter();
        boolean fails = filter instanceof Step.Position position
                ? position.number() != position(counters[index], passes)
                : filter instanceof Step.Named name && !name.localName().equals(frame.localName);
        return fails ? Condition.FALSE : passes;
    }

    private int position(@Nullable Counter counter, Condition passes) {
        if (counter == null) {
            return 1;
        }
        Frame parent = frame.parent();
        if (parent.isBorrowed) {
            throw Ancestry.needed();
        }
        return counter.next(passes, parent.visits, edge.localName == null ? null : frame.namespace);
    }
}
