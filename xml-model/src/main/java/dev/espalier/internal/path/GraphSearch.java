package dev.espalier.internal.path;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds the types in which some paths still have a match ahead, without expanding shared or recursive types. */
public final class GraphSearch {
    /** A type, with one point of a path. */
    private record Visit(int node, int point) {}

    private final Map<Integer, BitSet> promising = new HashMap<>();

    /**
     * Searches down from a type, at whose elements the paths have got as far as a matcher says.
     *
     * @param undeclaredToo whether content that the schema does not describe counts as a match
     */
    public GraphSearch(List<Node> nodes, int start, PathMatcher matcher, boolean undeclaredToo) {
        Map<Visit, List<Visit>> comesFrom = new HashMap<>();
        matcher.reached().stream().forEach(point -> comesFrom.put(new Visit(start, point), new ArrayList<>()));
        Deque<Visit> unseen = new ArrayDeque<>(comesFrom.keySet());
        Deque<Visit> found = new ArrayDeque<>();
        while (!unseen.isEmpty()) {
            Visit visit = unseen.remove();
            BitSet point = new BitSet();
            point.set(visit.point());
            PathMatcher here = matcher.at(point);
            Node node = nodes.get(visit.node());
            boolean matches = here.matchesText()
                    || !attributes(node, here).isEmpty()
                    || (undeclaredToo && here.goesOn() && isOpen(node));
            for (int i = 0; i < node.children().size(); i++) {
                Child child = node.children().get(i);
                PathMatcher below = here.child(child.name(), i);
                matches |= below.matchesElement();
                below.reached().stream()
                        .forEach(next -> comesFrom
                                .computeIfAbsent(new Visit(child.node(), next), first -> {
                                    unseen.add(first);
                                    return new ArrayList<>();
                                })
                                .add(visit));
            }
            if (matches) {
                found.add(visit);
            }
        }
        while (!found.isEmpty()) {
            Visit visit = found.remove();
            List<Visit> earlier = comesFrom.remove(visit);
            if (earlier != null) {
                promising.computeIfAbsent(visit.node(), node -> new BitSet()).set(visit.point());
                found.addAll(earlier);
            }
        }
    }

    /** Returns the types of a graph, and last one for the document, whose only child is the root. */
    public static List<Node> withDocument(ElementGraph graph) {
        List<Node> nodes = new ArrayList<>(graph.nodes());
        nodes.add(new Node("/", "", List.of(), List.of(), List.of(), List.of(graph.root())));
        return nodes;
    }

    private static boolean isOpen(Node node) {
        return hasUndeclaredValues(node)
                || node.children().stream().anyMatch(child -> child.kind() != Child.Kind.ELEMENT);
    }

    /** Returns whether elements of a type keep attributes or content as XML text. */
    public static boolean hasUndeclaredValues(Node node) {
        return node.holdsMarkup() || node.attributes().stream().anyMatch(field -> field.wildcard() != null);
    }

    /** Returns the indexes of the attributes at which the paths end. */
    static List<Integer> attributes(Node node, PathMatcher matcher) {
        return IntStream.range(0, node.attributes().size())
                .filter(i -> matcher.matchesAttribute(node.attributes().get(i).name(), i))
                .boxed()
                .toList();
    }

    /** Returns a matcher without the paths that match nothing inside an element of some type. */
    public PathMatcher inside(int node, PathMatcher matcher) {
        BitSet points = (BitSet) matcher.reached().clone();
        points.and(promising.getOrDefault(node, new BitSet()));
        return matcher.at(points);
    }
}
