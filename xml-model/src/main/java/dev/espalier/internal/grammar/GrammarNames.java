package dev.espalier.internal.grammar;

import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.WrongRoot;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The names of a grammar as users meet them: the prefixes that its sources use, and the choice of a root. */
public final class GrammarNames {
    /** Prefixes with their namespaces. */
    private final Set<Map.Entry<String, String>> bindings = new LinkedHashSet<>();

    public GrammarNames() {
        bind(XMLConstants.XML_NS_PREFIX, XMLConstants.XML_NS_URI);
    }

    /** Notes a namespace declaration. Earlier ones are preferred. */
    public void bind(String prefix, String namespace) {
        if (!prefix.isEmpty() && !namespace.isEmpty()) {
            bindings.add(Map.entry(prefix, namespace));
        }
    }

    /** Returns the graph of these nodes, with a prefix for each of its namespaces that the sources have one for. */
    public ElementGraph graph(Child root, List<Node> nodes) {
        Set<String> used = new HashSet<>(Set.of(root.name().getNamespaceURI()));
        for (Node node : nodes) {
            for (QName subtype : node.subtypes()) {
                used.add(subtype.getNamespaceURI());
            }
            for (Field field : node.attributes()) {
                used.add(field.name().getNamespaceURI());
            }
            for (Child child : node.children()) {
                used.add(child.name().getNamespaceURI());
            }
        }
        Map<String, String> prefixes = new HashMap<>();
        Set<String> taken = new HashSet<>();
        for (var binding : bindings) {
            if (used.contains(binding.getValue()) && taken.add(binding.getKey())) {
                used.remove(binding.getValue());
                prefixes.put(binding.getValue(), binding.getKey());
            }
        }
        return new ElementGraph(root, nodes, prefixes, false);
    }

    /** Returns the element that a user's name for the root means, preferring the candidates to the other elements. */
    public QName root(@Nullable String wanted, List<QName> candidates, Collection<QName> elements, String file) {
        if (elements.isEmpty()) {
            throw new SchemaException(
                    Location.of(file), "No element is declared that a document could start with.", null);
        }
        List<QName> matches = wanted == null ? candidates : matching(wanted, candidates);
        if (wanted != null && matches.isEmpty()) {
            matches = matching(wanted, elements);
        }
        if (matches.size() == 1) {
            return matches.get(0);
        }
        String reason = wanted != null && matches.isEmpty()
                ? "There is no element \"" + wanted + "\" that a document could start with."
                        + advice(wanted, candidates, elements)
                : "Several elements could be the root: " + Messages.list(spell(matches)) + ". Name one"
                        + Setting.ROOT.hint() + ".";
        throw new SchemaException(Location.of(file), reason, null);
    }

    private String advice(String wanted, List<QName> candidates, Collection<QName> elements) {
        String localName = wanted.substring(localStart(wanted));
        List<QName> namesakes = matching(localName, elements);
        if (!namesakes.isEmpty()) {
            return " The schema has "
                    + Messages.list(namesakes.stream().map(GrammarNames::inFull).toList())
                    + ", in another namespace: is it for another version of the documents? To read them all the same, alias their namespace"
                    + Setting.ALIAS_NAMESPACE.hint() + ".";
        }
        return Messages.nearest(localName, spell(elements))
                        .map(name -> " Did you mean \"" + name + "\"?")
                        .orElse(" Candidates: " + Messages.list(spell(candidates)) + ".")
                + WrongRoot.ENVELOPE_ADVICE;
    }

    private static int localStart(String name) {
        return Math.max(name.lastIndexOf('}'), name.lastIndexOf(':')) + 1;
    }

    /** Returns <code>{namespace}name</code>, with the braces even if there is no namespace. */
    public static String inFull(QName name) {
        return "{" + name.getNamespaceURI() + "}" + name.getLocalPart();
    }

    private List<QName> matching(String wanted, Collection<QName> elements) {
        String name = wanted.strip().replaceFirst("^/", "");
        int localStart = localStart(name);
        String qualifier = name.substring(0, localStart);
        return elements.stream()
                .filter(element -> element.getLocalPart().equals(name.substring(localStart)))
                .filter(element -> qualifier.isEmpty()
                        || qualifier.equals("{" + element.getNamespaceURI() + "}")
                        || bindings.contains(
                                Map.entry(qualifier.substring(0, localStart - 1), element.getNamespaceURI())))
                .toList();
    }

    /** Returns the shortest spellings that tell the elements apart. */
    public static List<String> spell(Collection<QName> elements) {
        Map<String, Long> uses =
                elements.stream().collect(Collectors.groupingBy(QName::getLocalPart, Collectors.counting()));
        return elements.stream()
                .map(name -> uses.getOrDefault(name.getLocalPart(), 0L) > 1 ? inFull(name) : name.getLocalPart())
                .toList();
    }
}
