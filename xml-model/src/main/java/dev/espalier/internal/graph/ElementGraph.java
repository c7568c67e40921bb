package dev.espalier.internal.graph;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What documents can contain, before it is laid out as groups.
 *
 * @param root the document element
 * @param nodes the types; a {@link Child} names its type by an index into this list, so there may be cycles
 * @param prefixes the prefix that the sources prefer for each namespace, none of them twice or empty
 * @param json whether documents are JSON
 */
public record ElementGraph(Child root, List<Node> nodes, Map<String, String> prefixes, boolean json) {
    public ElementGraph {
        nodes = List.copyOf(nodes);
        prefixes = Collections.unmodifiableMap(new TreeMap<>(prefixes));
    }

    public Node nodeOf(Child child) {
        return nodes.get(child.node());
    }

    public ElementGraph with(Child root, List<Node> nodes) {
        return new ElementGraph(root, nodes, prefixes, json);
    }
}
