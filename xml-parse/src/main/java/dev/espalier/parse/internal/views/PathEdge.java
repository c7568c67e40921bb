package dev.espalier.parse.internal.views;

import dev.espalier.internal.path.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step of the automaton. */
final class PathEdge {
    /**
     * A predicate of the step.
     *
     * @param counter for a position, its index among the counters of the state that the edge leaves
     * @param level for a path, that path
     */
    record Check(Step.Filter filter, int counter, @Nullable PathLevel level, List<Check> operands) {}

    final int id;
    final PathLevel level;
    final Step step;

    /** Interned, as the reader's names are. */
    final @Nullable String localName;

    final @Nullable String namespace;
    final List<Check> checks;
    final PathState target;

    PathEdge(int id, PathLevel level, Step step, List<Check> checks, PathState target) {
        this.id = id;
        this.level = level;
        this.step = step;
        this.localName = step.localName() == null ? null : step.localName().intern();
        this.namespace = step.namespace() == null ? null : step.namespace().intern();
        this.checks = checks;
        this.target = target;
    }

    boolean takes(String name) {
        return localName == null || localName.equals(name);
    }
}
