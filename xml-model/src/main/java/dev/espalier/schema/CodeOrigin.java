package dev.espalier.schema;

import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.xml.Limit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.namespace.QName;

/** The graph of a schema that was described in code. */
record CodeOrigin(ElementGraph graph) implements Origin {
    static CodeOrigin of(ElementSpec root) {
        Translation translation = new Translation();
        Child child = translation.child(root, "", "").withOccurs(Occurs.ONCE);
        return new CodeOrigin(new ElementGraph(child, translation.nodes, Map.of(), false));
    }

    private static final class Translation {
        private record Open(String name, int node) {}

        final List<Node> nodes = new ArrayList<>();
        private final Deque<Open> above = new ArrayDeque<>();
        private final IdentityHashMap<ElementSpec.Content, Map<String, Integer>> nodeByNamespace =
                new IdentityHashMap<>();
        private int declarations;

        Child child(ElementSpec element, String inherited, String parentPath) {
            String namespace = element.namespace == null ? inherited : element.namespace;
            String path = parentPath + "/" + element.name;
            int node = element.content == null
                    ? recur(element, path)
                    : node(element.name, element.content, namespace, path);
            return Child.element(new QName(namespace, element.name), node, declarations++, element.occurs);
        }

        private int recur(ElementSpec element, String path) {
            return above.stream()
                    .filter(open -> open.name().equals(element.name))
                    .findFirst()
                    .orElseThrow(() ->
                            new SchemaException("The recursion at " + path + " has no element of its name above it."))
                    .node();
        }

        private int node(String name, ElementSpec.Content content, String namespace, String path) {
            Map<String, Integer> known = nodeByNamespace.computeIfAbsent(content, unused -> new HashMap<>());
            Integer shared = known.get(namespace);
            if (shared != null) {
                return shared;
            }
            if (above.size() >= ReadLimits.DEFAULT.maxNesting()) {
                throw Limit.NESTING.passed(ReadLimits.DEFAULT, Location.of("the schema in code"));
            }
            int index = nodes.size();
            Node withoutChildren = new Node(path, "", List.of(), content.attributes(), content.texts(), List.of());
            nodes.add(withoutChildren);
            known.put(namespace, index);
            above.push(new Open(name, index));
            List<Child> children = new ArrayList<>();
            for (ElementSpec child : content.children()) {
                children.add(child(child, namespace, path));
            }
            above.pop();
            requireDistinct(children.stream().map(Child::name), path);
            requireDistinct(content.attributes().stream().map(Field::name), path);
            nodes.set(index, withoutChildren.with(content.attributes(), content.texts(), children));
            return index;
        }

        private static void requireDistinct(Stream<QName> names, String path) {
            Set<QName> seen = new HashSet<>();
            names.filter(name -> !seen.add(name)).findFirst().ifPresent(name -> {
                throw new SchemaException(
                        path + " declares \"" + name + "\" twice. Declare it once; an element can be repeating().");
            });
        }
    }
}
