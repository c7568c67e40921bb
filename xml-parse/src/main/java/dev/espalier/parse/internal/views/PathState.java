package dev.espalier.parse.internal.views;

import dev.espalier.internal.path.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A node of the automaton: all the paths of a level that begin with the same steps. Not changed once compiled. */
final class PathState {
    private static final PathEdge[] NONE = {};

    /** Higher than that of every state that leads here. */
    final int id;

    /** Whether it stands for {@code //}, and so holds in all descendants too. */
    final boolean loops;

    /** Whether at most one element below the level's own can get here. */
    final boolean sole;

    PathEdge[] selves = NONE;
    PathEdge[] attributes = NONE;
    PathTarget[] targets = {};

    @Nullable
    PathState descendants;

    /** The table that has a row for each element that gets here. */
    @Nullable
    ViewTable rows;

    /** The levels of ancestors that an element here may turn out to be. */
    PathLevel[] ancestors = {};

    /** The targets that can get no more matches after the start tag, and the end tag, of an element here. */
    final List<PathTarget> doneAtStart = new ArrayList<>();

    final List<PathTarget> doneAtEnd = new ArrayList<>();

    boolean hasChildren;

    int counters;

    private final Map<String, PathEdge[]> childrenByName = new HashMap<>();

    private final Map<Step, PathEdge> edges = new HashMap<>();
    private PathEdge[] anyChildren = NONE;

    PathState(int id, boolean loops, boolean sole) {
        this.id = id;
        this.loops = loops;
        this.sole = sole;
    }

    /** Returns the edges that a child of this name may take. */
    PathEdge[] childEdges(String localName) {
        PathEdge[] named = childrenByName.get(localName);
        return named != null ? named : anyChildren;
    }

    Set<String> childNames() {
        return childrenByName.keySet();
    }

    /** Returns whether paths go on in children of any name. */
    boolean takesAnyChild() {
        return loops || anyChildren.length > 0;
    }

    @Nullable
    PathEdge find(Step step) {
        return edges.get(step);
    }

    void add(PathEdge edge) {
        edges.put(edge.step, edge);
        if (edge.step.axis() == Step.Axis.SELF) {
            selves = plus(selves, edge);
        } else if (edge.step.axis() == Step.Axis.ATTRIBUTE) {
            attributes = plus(attributes, edge);
        } else if (edge.localName != null) {
            hasChildren = true;
            childrenByName.put(edge.localName, plus(childEdges(edge.localName), edge));
        } else {
            hasChildren = true;
            anyChildren = plus(anyChildren, edge);
            childrenByName.replaceAll((name, named) -> plus(named, edge));
        }
    }

    static <T> T[] plus(T[] items, T item) {
        T[] more = Arrays.copyOf(items, items.length + 1);
        more[items.length] = item;
        return more;
    }
}
