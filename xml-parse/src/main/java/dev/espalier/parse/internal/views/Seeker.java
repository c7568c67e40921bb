package dev.espalier.parse.internal.views;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A state of the automaton that holds in one element, on behalf of one scope. Reused from element to element. */
@SuppressWarnings("NullAway.Init") // Frames set every seeker that they hand out.
final class Seeker {
    /** Counts the siblings that reach a position's predicate. */
    static final class Counter {
        private int before;
        private Condition last = Condition.FALSE;
        private @Nullable String namespace;

        /** Returns the position that the next sibling has if it passes. Its elder siblings have all been decided. */
        int next(Condition passes, @Nullable String inNamespace) {
            // A name that turns out to mean another namespace than was supposed starts again.
            before = Objects.equals(namespace, inNamespace) ? before + (last.holds() ? 1 : 0) : 0;
            namespace = inNamespace;
            last = passes;
            return before + 1;
        }
    }

    State state;
    Scope scope;
    Condition condition;
    private Counter @Nullable [] counters;

    @SuppressWarnings("ReferenceEquality") // Storing a reference costs more than comparing it.
    Seeker set(State state, Scope scope, Condition condition) {
        if (this.state != state) {
            this.state = state;
        }
        if (this.scope != scope || this.condition != condition || counters != null) {
            this.scope = scope;
            this.condition = condition;
            this.counters = null;
        }
        return this;
    }

    Counter counter(int index) {
        if (counters == null) {
            counters = new Counter[state.counters];
            Arrays.setAll(counters, unused -> new Counter());
        }
        return counters[index];
    }
}
