package dev.espalier.parse.internal.groups;

import static java.util.Objects.requireNonNull;

import dev.espalier.Group;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.layout.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.namespace.QName;

/** Compiles a plan into {@link ElementState}s. */
final class StateTable {
    private final Plan plan;
    private final List<KeyColumns> keys = new ArrayList<>();
    private final List<KnownChild> toGroups = new ArrayList<>();
    private final ElementState document;

    StateTable(Plan plan) {
        this.plan = plan;
        plan.groups().forEach(group -> keys.add(KeyColumns.of(keys.size(), group)));
        KnownChild root = new KnownChild(plan.slots().get(0), 0, keys.get(0), 0, "", null);
        toGroups.add(root);
        List<ElementState> ofGroups = IntStream.range(0, keys.size())
                .mapToObj(i -> compile(plan.groups().get(i), plan.slots().get(i)))
                .toList();
        toGroups.forEach(
                edge -> edge.target = ofGroups.get(requireNonNull(edge.rows).group()));
        document = ElementState.around(plan.groups().get(0), List.of(root), 1);
    }

    /** Returns the state outside the root element. */
    ElementState document() {
        return document;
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
            int variant = subtypes.size() + 1;
            subtypes.put(
                    subtype, new ElementState(group, slot, variant, edges, attributes(group, slot, variant), Map.of()));
        }
        return new ElementState(group, slot, 0, edges, attributes(group, slot, 0), subtypes);
    }

    private List<KnownAttribute> attributes(Group group, Slot slot, int variant) {
        List<KnownAttribute> attributes = new ArrayList<>();
        for (String label : Labels.ofAttributes(plan.graph(), slot.node())) {
            int column = slot.attributeColumns().get(attributes.size());
            String excluded = column == Slot.NO_COLUMN ? absolutePath(group, Slot.pathBelow(slot.path(), label)) : null;
            attributes.add(new KnownAttribute(
                    slot.node().attributes().get(attributes.size()), label, column, variant, excluded));
        }
        return attributes;
    }

    static String absolutePath(Group group, String path) {
        return path.equals(".") ? group.path() : group.path() + "/" + path;
    }
}
