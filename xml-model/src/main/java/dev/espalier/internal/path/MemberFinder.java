package dev.espalier.internal.path;

import dev.espalier.SchemaException;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.path.MemberPath.Hop;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.Xsi;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.namespace.QName;

/** Follows a resolved path down a graph for a caller that needs one member, and refuses it where the way forks. */
final class MemberFinder {

    private final ElementGraph graph;
    private final NodePath path;
    private final List<Hop> hops;

    /** Starts after some hops, or without any at the document. */
    MemberFinder(ElementGraph graph, NodePath path, List<Hop> hops) {
        this.graph = graph;
        this.path = path;
        this.hops = hops;
    }

    MemberPath find() {
        if (path.steps().stream().anyMatch(step -> step.axis() == Step.Axis.SELF)) {
            throw path.refusal("here a path only leads down. Put every .. at its start, and each predicate on a name.");
        }
        // The search knows only declared attributes, so it is sent to the element that has the xsi:type.
        int last = path.steps().size() - 1;
        boolean toType = path.endsInAttribute()
                && Xsi.NAMESPACE.equals(path.steps().get(last).namespace())
                && path.steps().get(last).takes(Xsi.TYPE, 0);
        List<Step> steps = toType ? path.steps().subList(0, last) : path.steps();
        PathMatcher matcher = PathMatcher.of(List.of(new NodePath(path.text(), 0, steps, false)));
        List<Node> nodes = GraphSearch.withDocument(graph);
        int node = hops.isEmpty()
                ? nodes.size() - 1
                : hops.get(hops.size() - 1).child().node();
        GraphSearch search = new GraphSearch(nodes, node, matcher, false);
        while (true) {
            Node type = nodes.get(node);
            List<Integer> attributes = GraphSearch.attributes(type, matcher);
            List<Hop> ways = waysDown(type, matcher, search);
            List<String> choices =
                    new ArrayList<>(matcher.matchesElement() && !hops.isEmpty() ? List.of(".") : List.of());
            attributes.stream()
                    .map(i -> "@" + type.attributes().get(i).name())
                    .distinct()
                    .forEach(choices::add);
            ways.forEach(way -> choices.add(way.label()));
            if (choices.size() != 1
                    || (toType && ways.isEmpty() && type.subtypes().isEmpty())) {
                throw notOne(choices);
            }
            if (ways.isEmpty()) {
                int attribute = toType ? MemberPath.TYPE : attributes.isEmpty() ? MemberPath.TEXT : attributes.get(0);
                return new MemberPath(path.text(), hops, attribute, 0);
            }
            hops.add(ways.get(0));
            node = ways.get(0).child().node();
            matcher = matcher.child(ways.get(0).child().name(), ways.get(0).index());
        }
    }

    /** Returns the children that lead to a match. Of those that subtypes declare with one name, the first is meant. */
    private List<Hop> waysDown(Node type, PathMatcher matcher, GraphSearch search) {
        List<String> labels = Labels.ofChildren(graph, type);
        List<Hop> ways = new ArrayList<>();
        Set<QName> names = new HashSet<>();
        for (int i = 0; i < labels.size(); i++) {
            Child child = type.children().get(i);
            PathMatcher below = matcher.child(child.name(), i);
            if ((below.matchesElement() || !search.inside(child.node(), below).isEmpty()) && names.add(child.name())) {
                int index = i;
                List<Step.Filter> filters = matcher.reached().stream()
                        .filter(point -> point < path.steps().size())
                        .mapToObj(path.steps()::get)
                        .filter(step -> step.axis() == Step.Axis.CHILD && step.takes(child.name(), index))
                        .flatMap(step -> step.filters().stream())
                        .toList();
                ways.add(new Hop(child, labels.get(i), i, filters));
            }
        }
        return ways;
    }

    private SchemaException notOne(List<String> choices) {
        String where =
                hops.isEmpty() ? "the document" : hops.get(hops.size() - 1).label();
        return path.refusal(
                choices.size() > 1
                        ? "it must name one thing here, but in " + where + " it matches by way of "
                                + Messages.list(choices) + ". Write out the one that you mean."
                        : "the schema declares nothing there. Content without a declaration is reached as *.");
    }
}
