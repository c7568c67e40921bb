package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.xml.Xsi;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;

/** Chooses the prefixes of a schema's names. */
final class SchemaPrefixes {
    private static final QName ENTRY = new QName("entry");

    private final ElementGraph graph;
    private final boolean hasDtd;
    private final String defaultNamespace;
    private final Map<String, String> prefixes;
    private final Set<String> taken;
    private final Map<String, String> declaredAtRoot = new TreeMap<>();
    private int lastNumber;

    SchemaPrefixes(ElementGraph graph, boolean hasDtd) {
        this.graph = graph;
        this.hasDtd = hasDtd;
        this.prefixes = new HashMap<>(graph.prefixes());
        this.taken = new HashSet<>(prefixes.values());
        prefixes.put(XMLConstants.XML_NS_URI, XMLConstants.XML_NS_PREFIX);
        String root = graph.root().name().getNamespaceURI();
        boolean prefixed = prefixes.containsKey(root) || (!hasDtd && hasUnqualifiedElements(graph));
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
        return new ElementName(name, prefixAtRoot(namespace));
    }

    ElementName ofAttribute(QName name) {
        return new ElementName(name, name.getNamespaceURI().isEmpty() ? "" : prefixAtRoot(name.getNamespaceURI()));
    }

    /** Has the root declare what the values of {@code xsi:type} need. */
    void expectTypes(List<QName> types) {
        for (QName type : types) {
            declaredAtRoot.putIfAbsent("xsi", Xsi.NAMESPACE);
            if (!type.getNamespaceURI().isEmpty() && !type.getNamespaceURI().equals(defaultNamespace)) {
                prefixAtRoot(type.getNamespaceURI());
            }
        }
    }

    private String prefixAtRoot(String namespace) {
        String prefix = prefixFor(namespace);
        if (!hasDtd && !namespace.equals(XMLConstants.XML_NS_URI)) {
            declaredAtRoot.put(prefix, namespace);
        }
        return prefix;
    }

    private String prefixFor(String namespace) {
        return prefixes.computeIfAbsent(namespace, unnamed -> {
            String prefix;
            do {
                prefix = "ns" + ++lastNumber;
            } while (taken.contains(prefix));
            return prefix;
        });
    }

    /** Returns the namespaces to declare once on the root, by prefix. */
    Map<String, String> declaredAtRoot() {
        return declaredAtRoot;
    }
}
