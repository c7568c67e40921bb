package dev.espalier.schema;

import dev.espalier.LimitException;
import dev.espalier.SchemaException;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.layout.Decisions;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.layout.Planner;
import dev.espalier.internal.shaping.GraphEditor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lays out what a source gave as the user chose, with the edits and names of an earlier version if there is one.
 *
 * @param skipsAbsentPaths whether a new edit whose path the source lacks is passed over, as an earlier one always is
 */
record SchemaAssembly(Origin origin, @Nullable HierarchicalSchema before, boolean skipsAbsentPaths) {
    /** @param mayFitWhole false if the source is known to be over a limit unless it is pruned */
    HierarchicalSchema layOut(SchemaChoices chosen, boolean mayFitWhole) {
        ElementGraph graph = chosen.unused().removeFrom(origin.graph());
        List<Edit> edits = new ArrayList<>();
        Decisions kept = null;
        String keptPrefix = "";
        if (before != null) {
            Relabeling relabeling = new Relabeling(before.unshaped(), graph);
            before.options().edits().stream()
                    .map(relabeling::of)
                    .filter(edit -> !chosen.edits().contains(edit) && fits(edits, edit, graph))
                    .forEach(edits::add);
            if (chosen.style().equals(before.options().style())) {
                kept = relabeling.of(before.plan().decisions());
                keptPrefix = before.options().tablePrefix();
            }
        }
        chosen.edits().stream()
                .filter(edit -> !skipsAbsentPaths || fits(edits, edit, graph))
                .forEach(edits::add);
        SchemaChoices all =
                new SchemaChoices(chosen.layout(), chosen.naming(), chosen.limits(), edits, chosen.unused());
        if (kept == null && mayFitWhole && (!edits.isEmpty() || all.keepsUsed())) {
            kept = decisionsOfWhole(all, graph);
        }
        kept = kept == null ? null : kept.prefixed(keptPrefix, all.tablePrefix());
        return new HierarchicalSchema(Planner.plan(origin, graph, edits, all.style(), all.limits(), kept), all);
    }

    /** Returns whether an edit can follow those that are kept so far. */
    private boolean fits(List<Edit> kept, Edit edit, ElementGraph graph) {
        try {
            GraphEditor.apply(
                    graph,
                    origin.graph(),
                    Stream.concat(kept.stream().filter(Edit::reshapes), Stream.of(edit))
                            .toList());
            return true;
        } catch (SchemaException gone) {
            return false;
        }
    }

    /** Shaping a source gives the same names as shaping its schema afterwards would. */
    private @Nullable Decisions decisionsOfWhole(SchemaChoices chosen, ElementGraph pruned) {
        try {
            Plan whole = Planner.plan(origin, origin.graph(), List.of(), chosen.style(), chosen.limits(), null);
            return new Relabeling(origin.graph(), pruned).of(whole.decisions());
        } catch (LimitException tooLargeUnlessPruned) {
            return null;
        }
    }
}
