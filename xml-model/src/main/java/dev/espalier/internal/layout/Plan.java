package dev.espalier.internal.layout;

import dev.espalier.Group;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Origin;
import java.util.List;

/**
 * A laid-out schema: what the flattener compiles and the builder walks.
 *
 * @param origin what the importer made
 * @param graph the graph after the user's edits
 * @param groups the root's first
 * @param slots the element of each group's rows
 * @param decisions what a later layout must keep
 */
public record Plan(
        Origin origin,
        ElementGraph graph,
        List<Group> groups,
        List<Slot> slots,
        Decisions decisions,
        int elements,
        int depth) {}
