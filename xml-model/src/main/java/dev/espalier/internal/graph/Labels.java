package dev.espalier.internal.graph;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;

/**
 * The steps by which paths name the members of a type. A label is the local name, with a prefix only where namespaces
 * clash ({@code atom:link}) and a subtype only where variants do ({@code size[Wagon]}).
 */
public final class Labels {
    private Labels() {}

    /** Returns the labels of a path that a schema has spelt. */
    public static List<String> split(String path) {
        return List.of((path.startsWith("/") ? path.substring(1) : path).split("/", -1));
    }

    /** Returns the rest of such a path after another, or {@code .}, if it is at or below that one. */
    public static Optional<String> below(String path, String start) {
        if (start.equals(".") || path.equals(start)) {
            return Optional.of(path.equals(start) ? "." : path);
        }
        return path.startsWith(start + "/") ? Optional.of(path.substring(start.length() + 1)) : Optional.empty();
    }

    public static String ofRoot(ElementGraph graph) {
        return escape(graph.root().name());
    }

    public static List<String> ofChildren(ElementGraph graph, Node node) {
        return of(graph, node, node.children(), Child::name, Child::variants, "");
    }

    public static List<String> ofAttributes(ElementGraph graph, Node node) {
        return of(graph, node, node.attributes(), Field::name, Field::variants, "@");
    }

    /** Returns what tells each of a type's texts from the first: nothing, or a subtype in brackets. */
    public static String ofText(Node node, int index) {
        return index == 0 ? "" : variant(node, node.texts().get(index).variants());
    }

    /** Returns how a {@code _type} cell spells a type: its local name if that is unambiguous, else {namespace}name. */
    public static String ofType(Node node, QName type) {
        boolean plain = node.subtypes().contains(type)
                && node.subtypes().stream()
                                .filter(other -> other.getLocalPart().equals(type.getLocalPart()))
                                .count()
                        == 1;
        return plain ? type.getLocalPart() : "{" + type.getNamespaceURI() + "}" + type.getLocalPart();
    }

    private static <T> List<String> of(
            ElementGraph graph,
            Node node,
            List<T> members,
            Function<T, QName> name,
            Function<T, Set<Integer>> variants,
            String lead) {
        if (members.isEmpty()) {
            return List.of();
        }
        Map<String, String> plainNamespace = plainNamespaces(
                members, name, lead.isEmpty() ? graph.root().name().getNamespaceURI() : "");
        Set<String> taken = new HashSet<>(2 * members.size());
        String[] labels = new String[members.size()];
        for (T member : members) {
            QName qualified = name.apply(member);
            String namespace = qualified.getNamespaceURI();
            boolean plain = namespace.equals(plainNamespace.getOrDefault(qualified.getLocalPart(), namespace));
            String label = (plain ? lead : lead + prefix(graph, namespace) + ":").concat(escape(qualified));
            String unique = taken.contains(label) ? label + variant(node, variants.apply(member)) : label;
            for (int n = 2; !taken.add(unique); n++) {
                unique = label + "[" + n + "]";
            }
            labels[taken.size() - 1] = unique;
        }
        return List.of(labels);
    }

    /** Returns the namespace in which each local name needs no prefix, or nothing if there is only one namespace. */
    private static <T> Map<String, String> plainNamespaces(List<T> members, Function<T, QName> name, String preferred) {
        Map<String, String> plain = new HashMap<>();
        String first = name.apply(members.get(0)).getNamespaceURI();
        boolean mixed = false;
        for (T member : members) {
            mixed |= !name.apply(member).getNamespaceURI().equals(first);
        }
        for (int i = 0; mixed && i < members.size(); i++) {
            QName member = name.apply(members.get(i));
            plain.merge(
                    member.getLocalPart(),
                    member.getNamespaceURI(),
                    (known, next) -> next.isEmpty() || (next.equals(preferred) && !known.isEmpty()) ? next : known);
        }
        return plain;
    }

    private static String prefix(ElementGraph graph, String namespace) {
        return namespace.equals(XMLConstants.XML_NS_URI)
                ? "xml"
                : graph.prefixes().getOrDefault(namespace, "ns");
    }

    private static String variant(Node node, Set<Integer> variants) {
        int first = variants.stream().findFirst().orElse(0);
        return "["
                + (first == 0 ? node.typeName() : node.subtypes().get(first - 1).getLocalPart()) + "]";
    }

    /** A JSON key can be any text, also text that means something else in a path. */
    private static String escape(QName name) {
        return switch (name.getLocalPart()) {
            case "" -> "%00";
            case "." -> "%2E";
            case "text()" -> "text%28%29";
            default -> name.getLocalPart().replace("%", "%25").replace("/", "%2F");
        };
    }
}
