package dev.espalier.parse.internal.views;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Opens a gate for an element whose namespace and predicates let it take an edge. */
final class StepTest implements Runnable {
    /** Counts the siblings that reach a position's predicate. */
    static final class Counter {
        private long parentVisit;
        private int before;
        private Condition last = Condition.FALSE;
        private @Nullable String namespace;

        /** Returns the position that the next sibling has if it passes. Its elder siblings have all been decided. */
        int next(Condition passes, ElementFrame frame, PathEdge edge) {
            if (frame.parent().isBorrowed) {
                throw Ancestry.needed();
            }
            long visit = frame.parent().visits;
            String inNamespace = edge.localName == null ? null : frame.namespace;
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

    private final ElementFrame frame;
    private final PathEdge edge;
    private final Gate before;
    private final NameBindings names;
    private final List<UnaryOperator<Condition>> predicates;

    StepTest(
            ElementFrame frame,
            PathEdge edge,
            Gate before,
            NameBindings names,
            List<UnaryOperator<Condition>> predicates) {
        this.frame = frame;
        this.edge = edge;
        this.before = before;
        this.names = names;
        this.predicates = predicates;
    }

    @Override
    public void run() {
        if (!before.condition.fails() && edge.takes(frame.localName)) {
            Condition named = names.test(edge, frame.namespace, frame.parentNamespace());
            passed.condition =
                    named.fails() ? named : before.condition.and(named).and(all(predicates));
        }
    }

    static Condition all(List<UnaryOperator<Condition>> predicates) {
        Condition passes = Condition.TRUE;
        for (int i = 0; i < predicates.size() && !passes.fails(); i++) {
            passes = passes.and(predicates.get(i).apply(passes));
        }
        return passes;
    }

    static Condition any(List<UnaryOperator<Condition>> predicates) {
        Condition passes = Condition.FALSE;
        for (int i = 0; i < predicates.size() && !passes.holds(); i++) {
            passes = passes.or(predicates.get(i).apply(Condition.TRUE));
        }
        return passes;
    }
}
