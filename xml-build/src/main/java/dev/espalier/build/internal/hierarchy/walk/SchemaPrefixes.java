package dev.espalier.build.internal.hierarchy.walk;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.namespace.QName;

/** Chooses the prefixes of a schema's names. */
final class SchemaPrefixes {
    private static final QName ENTRY = new QName("entry");

    private final ElementGraph graph;
    private final boolean hasDtd;
    private final String defaultNamespace;
    private final Map<String, String> prefixes;
    private final Map<String, String> declaredAtRoot = new TreeMap<>();

    SchemaPrefixes(ElementGraph graph, boolean hasDtd) {
        this.graph = graph;
        this.hasDtd = hasDtd;
        this.prefixes = new HashMap<>(graph.prefixes());
        String root = graph.root().name().getNamespaceURI();
        boolean prefixed = hasDtd ? prefixes.containsKey(root) : hasUnqualifiedElements(graph);
        this.defaultNamespace = prefixed ? "" : root;
    }

    private static boolean hasUnqualifiedElements(ElementGraph graph) {
        return graph.nodes().stream()
                .flatMap(node -> node.children().stream())
                .anyMatch(child -> child.kind() == Child.Kind.ELEMENT
                        && child.name().getNamespaceURI().isEmpty());
    }

    ElementGraph graph() {
        return graph;
    }

    ElementName ofElement(Child child) {
        QName name = child.kind() == Child.Kind.ENTRY ? ENTRY : child.name();
        String namespace = name.getNamespaceURI();
        // A DTD knows names with their prefixes, and takes a declaration only where it lists one.
        if (namespace.isEmpty() || namespace.equals(defaultNamespace) || (hasDtd && !prefixes.containsKey(namespace))) {
            return new ElementName(name, "");
        }
        String prefix = prefixFor(namespace);
        if (!hasDtd) {
            declaredAtRoot.put(prefix, namespace);
        }
        return new ElementName(name, prefix);
    }

    ElementName ofAttribute(QName name) {
        return new ElementName(name, name.getNamespaceURI().isEmpty() ? "" : prefixFor(name.getNamespaceURI()));
    }

    private String prefixFor(String namespace) {
        for (int n = 1; !prefixes.containsKey(namespace); n++) {
            if (!prefixes.containsValue("ns" + n)) {
                prefixes.put(namespace, "ns" + n);
            }
        }
        return requireNonNull(prefixes.get(namespace));
    }

    /** Returns the namespaces to declare once on the root, by prefix. */
    Map<String, String> declaredAtRoot() {
        return declaredAtRoot;
    }
}
