package dev.espalier.internal.layout;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.layout.Decisions.GroupNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A laid-out schema: what the flattener compiles and the builder walks.
 *
 * @param origin what the importer made
 * @param graph the graph after the user's edits
 * @param groups the root's first
 * @param slots the element of each group's rows
 * @param threshold see {@link Decisions}
 * @param folded see {@link Decisions}
 */
public record Plan(
        Origin origin,
        ElementGraph graph,
        List<Group> groups,
        List<Slot> slots,
        int threshold,
        Map<String, Boolean> folded,
        int elements,
        int fields,
        int depth) {
    /** Returns what a later layout must keep. */
    public Decisions decisions() {
        List<GroupNames> names = new ArrayList<>();
        for (Group group : groups) {
            Map<String, String> columns = new LinkedHashMap<>();
            for (Column column : group.columns()) {
                if (!column.isGenerated()) {
                    columns.put(column.path(), column.name());
                }
            }
            Slot element = slots.get(names.size());
            names.add(new GroupNames(
                    GroupNames.typeKey(element.node(), element.label()), group.path(), group.name(), columns));
        }
        return new Decisions(threshold, folded, names);
    }
}
