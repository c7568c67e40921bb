package dev.espalier.internal.layout;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/** Walks a graph without recursion, since a cycle can be thousands of types long. */
final class DepthFirst {
    /** What to do on the way. */
    interface Visitor {
        /** Returns whether to follow a child of a node. */
        boolean follows(int node, int child);

        default void enter(int node) {}

        /** Meets a child that was followed, once its own type has been left, unless that type is still open. */
        default void passed(int node, int child, boolean stillOpen) {}

        default void leave(int node) {}
    }

    private final ElementGraph graph;
    private final BitSet seen = new BitSet();
    private final BitSet open = new BitSet();
    private final int[] nextChild;

    DepthFirst(ElementGraph graph) {
        this.graph = graph;
        this.nextChild = new int[graph.nodes().size()];
    }

    /** Visits the nodes below a start that no earlier call has visited. */
    void walk(int start, Visitor visitor) {
        Deque<Integer> stack = new ArrayDeque<>();
        if (!seen.get(start)) {
            enter(start, stack, visitor);
        }
        while (!stack.isEmpty()) {
            int node = stack.element();
            List<Child> children = graph.nodes().get(node).children();
            int child = nextChild[node];
            if (child == children.size()) {
                open.clear(stack.pop());
                visitor.leave(node);
            } else if (children.get(child).shaping().excluded() || !visitor.follows(node, child)) {
                nextChild[node]++;
            } else if (seen.get(children.get(child).node())) {
                visitor.passed(node, child, open.get(children.get(child).node()));
                nextChild[node]++;
            } else {
                enter(children.get(child).node(), stack, visitor);
            }
        }
    }

    private void enter(int node, Deque<Integer> stack, Visitor visitor) {
        seen.set(node);
        open.set(node);
        stack.push(node);
        visitor.enter(node);
    }
}
