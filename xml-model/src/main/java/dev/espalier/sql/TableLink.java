package dev.espalier.sql;

import dev.espalier.Group;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.layout.Slot;
import dev.espalier.schema.HierarchicalSchema;
import java.util.ArrayList;
import java.util.List;

/**
 * One place where the rows of a group lie under those of another. A shared group has several.
 *
 * @param path the path from the parent row's element, which is also what a shared group's {@code _path} holds
 * @param repeats whether a parent row can have more than one row here
 * @param description what the schema's source says of the element at this place, or empty
 */
public record TableLink(Group parent, Group child, String path, boolean repeats, String description) {
    /** Returns the links of a schema, by parent and then in the order of the elements. */
    public static List<TableLink> allOf(HierarchicalSchema schema) {
        Plan plan = Internals.plan(schema);
        List<TableLink> links = new ArrayList<>();
        for (int group = 0; group < plan.groups().size(); group++) {
            collect(plan, plan.groups().get(group), plan.slots().get(group), links);
        }
        return List.copyOf(links);
    }

    private static void collect(Plan plan, Group parent, Slot element, List<TableLink> links) {
        for (Slot child : element.children()) {
            if (child.startsGroup()) {
                links.add(at(plan, parent, child));
            } else {
                collect(plan, parent, child, links);
            }
        }
    }

    static TableLink at(Plan plan, Group parent, Slot place) {
        return new TableLink(
                parent,
                plan.groups().get(place.group()),
                place.path(),
                place.child().occurs().repeats(),
                place.child().description());
    }
}
