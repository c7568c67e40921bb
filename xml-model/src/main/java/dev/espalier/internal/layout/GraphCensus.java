package dev.espalier.internal.layout;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Labels;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What can be counted on the graph itself: declarations, uses, and depth, where a cycle is one level. */
final class GraphCensus implements DepthFirst.Visitor {
    private final ElementGraph graph;
    private final List<Integer> reachable = new ArrayList<>();
    private final Set<Integer> declarations = new HashSet<>();
    private final int[] uses;
    private final Map<Integer, List<String>> childLabels = new HashMap<>();
    private final Map<Integer, List<String>> attributeLabels = new HashMap<>();

    // Tarjan's search for cycles. A node's depth stays 0 until its whole cycle is known.
    private final int[] order;
    private final int[] lowest;
    private final int[] depths;
    private final Deque<Integer> unsettled = new ArrayDeque<>();
    private final Map<Integer, Child> deepestChild = new HashMap<>();

    GraphCensus(ElementGraph graph) {
        this.graph = graph;
        int size = graph.nodes().size();
        uses = new int[size];
        order = new int[size];
        lowest = new int[size];
        depths = new int[size];
        uses[graph.root().node()]++;
        declarations.add(graph.root().declaration());
        new DepthFirst(graph).walk(graph.root().node(), this);
    }

    @Override
    public boolean follows(int node, int child) {
        return true;
    }

    @Override
    public void enter(int node) {
        reachable.add(node);
        order[node] = reachable.size();
        lowest[node] = order[node];
        unsettled.push(node);
    }

    @Override
    public void passed(int node, int index, boolean stillOpen) {
        Child child = graph.nodes().get(node).children().get(index);
        uses[child.node()]++;
        if (child.kind() != Child.Kind.WILDCARD) {
            declarations.add(child.declaration());
        }
        if (depths[child.node()] == 0) {
            lowest[node] = Math.min(lowest[node], lowest[child.node()]);
        }
    }

    @Override
    public void leave(int node) {
        if (lowest[node] < order[node]) {
            return;
        }
        List<Integer> cycle = new ArrayList<>();
        Child deepest = null;
        do {
            cycle.add(unsettled.element());
            for (Child child : graph.nodes().get(unsettled.pop()).children()) {
                if (!child.shaping().excluded()
                        && depths[child.node()] > (deepest == null ? 0 : depths[deepest.node()])) {
                    deepest = child;
                }
            }
        } while (cycle.get(cycle.size() - 1) != node);
        for (int member : cycle) {
            depths[member] = deepest == null ? 1 : depths[deepest.node()] + 1;
            if (deepest != null) {
                deepestChild.put(member, deepest);
            }
        }
    }

    ElementGraph graph() {
        return graph;
    }

    List<Integer> reachable() {
        return reachable;
    }

    List<String> childLabels(int node) {
        return childLabels.computeIfAbsent(
                node, index -> Labels.ofChildren(graph, graph.nodes().get(index)));
    }

    List<String> attributeLabels(int node) {
        return attributeLabels.computeIfAbsent(
                node, index -> Labels.ofAttributes(graph, graph.nodes().get(index)));
    }

    int uses(int node) {
        return uses[node];
    }

    int elements() {
        return declarations.size();
    }

    int depth() {
        return depths[graph.root().node()];
    }

    /** Returns the names along the longest chain, with one name for each cycle. */
    List<String> deepestChain() {
        List<String> chain = new ArrayList<>();
        for (Child child = graph.root(); child != null; child = deepestChild.get(child.node())) {
            chain.add(child.name().getLocalPart());
        }
        return chain;
    }
}
