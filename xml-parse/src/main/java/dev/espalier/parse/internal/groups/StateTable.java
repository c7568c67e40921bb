package dev.espalier.parse.internal.groups;

import static java.util.Objects.requireNonNull;

import dev.espalier.Group;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.layout.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;

/** Compiles a plan into {@link ElementState}s. */
final class StateTable {
    private final Plan plan;
    private final List<KeyColumns> keys = new ArrayList<>();
    private final List<KnownChild> toGroups = new ArrayList<>();
    private final ElementState document;
    private final boolean isInferred;
    private final boolean hasPrefixes;

    StateTable(Plan plan) {
        this.plan = plan;
        this.isInferred = plan.origin().isInferred() && !plan.graph().json();
        this.hasPrefixes = hasPrefixes(plan.graph());
        plan.groups().forEach(group -> keys.add(KeyColumns.of(keys.size(), group)));
        KnownChild root = new KnownChild(plan.slots().get(0), 0, keys.get(0), 0, "", null);
        toGroups.add(root);
        List<ElementState> ofGroups = IntStream.range(0, keys.size())
                .mapToObj(i -> compile(plan.groups().get(i), plan.slots().get(i)))
                .toList();
        toGroups.forEach(
                edge -> edge.target = ofGroups.get(requireNonNull(edge.rows).group()));
        document = ElementState.around(plan.groups().get(0), false, List.of(root));
    }

    /** Returns the state outside the root element. */
    ElementState document() {
        return document;
    }

    /** Returns whether the schema has a prefix for the root's namespace, other namespaces, or subtypes. */
    boolean hasPrefixes() {
        return hasPrefixes;
    }

    private static boolean hasPrefixes(ElementGraph graph) {
        String root = graph.root().name().getNamespaceURI();
        Set<String> undeclared = Set.of("", XMLConstants.XML_NS_URI);
        Predicate<Node> needsMore = node -> !node.subtypes().isEmpty()
                || node.attributes().stream()
                        .anyMatch(field -> !Field.namesEntry(field.name())
                                && !undeclared.contains(field.name().getNamespaceURI()))
                || node.children().stream()
                        .anyMatch(child -> child.kind() == Child.Kind.ELEMENT
                                && !child.name().getNamespaceURI().equals(root));
        return !graph.json()
                && (graph.prefixes().containsKey(root) || graph.nodes().stream().anyMatch(needsMore));
    }

    private ElementState compile(Group group, Slot slot) {
        List<KnownChild> edges = new ArrayList<>();
        int counters = 0;
        for (Slot child : slot.children()) {
            KeyColumns rows = child.startsGroup() ? keys.get(child.group()) : null;
            String excluded = child.group() == Slot.EXCLUDED ? absolutePath(group, child.path()) : null;
            KnownChild edge = new KnownChild(child, edges.size(), rows, counters, group.name(), excluded);
            edges.add(edge);
            if (rows != null) {
                counters++;
                toGroups.add(edge);
            } else if (excluded == null) {
                edge.target = compile(group, child);
            }
        }
        Map<QName, ElementState> subtypes = new HashMap<>();
        for (QName subtype : slot.node().subtypes()) {
            subtypes.put(subtype, variant(group, slot, subtypes.size() + 1, edges, Map.of()));
        }
        return variant(group, slot, 0, edges, subtypes);
    }

    private ElementState variant(
            Group group, Slot slot, int variant, List<KnownChild> all, Map<QName, ElementState> subtypes) {
        List<String> labels = Labels.ofAttributes(plan.graph(), slot.node());
        List<KnownAttribute> attributes = new ArrayList<>();
        for (int i = 0; i < labels.size(); i++) {
            Field field = slot.node().attributes().get(i);
            int column = slot.attributeColumns().get(i);
            String excluded =
                    column == Slot.NO_COLUMN ? absolutePath(group, Slot.pathBelow(slot.path(), labels.get(i))) : null;
            if (Node.includes(field.variants(), variant)) {
                attributes.add(new KnownAttribute(field, labels.get(i), column, variant, excluded));
            }
        }
        List<KnownChild> children = all.stream()
                .filter(edge -> Node.includes(edge.slot.child().variants(), variant))
                .toList();
        return new ElementState(
                group, slot, variant, isInferred || slot.node().isOpened(), children, attributes, subtypes);
    }

    static String absolutePath(Group group, String path) {
        return path.equals(".") ? group.path() : group.path() + "/" + path;
    }
}
