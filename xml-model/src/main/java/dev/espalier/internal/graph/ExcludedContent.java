package dev.espalier.internal.graph;

import dev.espalier.internal.xml.Exclusions;
import dev.espalier.internal.xml.Xsi;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * All that a schema excludes from one element down. The graph decides for what it declares, and the excluded paths for
 * the rest.
 *
 * @param node the element's type, unless it is not declared
 * @param paths how far the paths that reach undeclared content have got, if there are any
 */
public record ExcludedContent(
        Types types, int node, @Nullable Exclusions paths, boolean matchesElement) implements Exclusions {
    private static final int DOCUMENT = -1;
    private static final int UNDECLARED = -2;

    /** A graph, with the children of each type by name. */
    public static final class Types {
        private final ElementGraph graph;
        private final Map<Integer, Map<QName, Child>> children = new ConcurrentHashMap<>();

        private Types(ElementGraph graph) {
            this.graph = graph;
        }

        private @Nullable Child find(int node, QName name) {
            Map<QName, Child> byName = children.computeIfAbsent(node, this::index);
            Child child = byName.getOrDefault(name, byName.get(Wildcard.NAME));
            return child == null || child.wildcard() == null || child.wildcard().takes(name.getNamespaceURI())
                    ? child
                    : null;
        }

        private Map<QName, Child> index(int node) {
            Map<QName, Child> byName = new HashMap<>();
            for (Child child : node == DOCUMENT
                    ? List.of(graph.root())
                    : graph.nodes().get(node).children()) {
                // Where subtypes disagree on a name, the safe answer is that it is excluded.
                byName.merge(
                        child.name(), child, (first, next) -> next.shaping().excluded() ? next : first);
            }
            return byName;
        }
    }

    /** Starts above the root of a graph that has been shaped. Returns {@link #NONE} if that excludes nothing. */
    public static Exclusions of(ElementGraph graph) {
        Exclusions paths = graph.root().shaping().within();
        return paths == null && graph.nodes().stream().noneMatch(ExcludedContent::excludesMember)
                ? NONE
                : new ExcludedContent(new Types(graph), DOCUMENT, paths, false);
    }

    private static boolean excludesMember(Node node) {
        return node.children().stream().anyMatch(child -> child.shaping().excluded())
                || Stream.concat(node.attributes().stream(), node.texts().stream())
                        .anyMatch(field -> field.shaping().excluded());
    }

    @Override
    public Exclusions child(QName name) {
        Child child = node == UNDECLARED ? null : types.find(node, name);
        Exclusions below = paths == null ? null : paths.child(name);
        boolean byPath =
                (child == null || child.kind() != Child.Kind.ELEMENT) && below != null && below.matchesElement();
        return new ExcludedContent(
                types,
                child == null || child.kind() == Child.Kind.WILDCARD ? UNDECLARED : child.node(),
                below,
                matchesElement || byPath || (child != null && child.shaping().excluded()));
    }

    @Override
    public boolean matchesText() {
        List<Field> texts = node < 0 ? List.of() : types.graph.nodes().get(node).texts();
        return matchesElement
                || texts.stream().anyMatch(text -> text.shaping().excluded())
                || (paths != null && paths.matchesText());
    }

    @Override
    public boolean matchesAttribute(QName name) {
        if (matchesElement || name.getNamespaceURI().equals(Xsi.NAMESPACE)) {
            return matchesElement;
        }
        for (Field field :
                node < 0 ? List.<Field>of() : types.graph.nodes().get(node).attributes()) {
            if (field.name().equals(name)) {
                return field.shaping().excluded();
            }
            if (field.wildcard() != null
                    && field.wildcard().takes(name.getNamespaceURI())
                    && field.shaping().excluded()) {
                return true;
            }
        }
        return paths != null && paths.matchesAttribute(name);
    }
}
