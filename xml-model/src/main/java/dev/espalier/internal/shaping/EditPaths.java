package dev.espalier.internal.shaping;

import dev.espalier.SchemaException;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.path.MemberPath;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.PathResolver;
import dev.espalier.internal.path.Step;
import java.util.List;
import java.util.Map;

/**
 * The paths of one edit, resolved.
 *
 * @param isDeclared whether they name one member as the schema spells it, and so nothing in undeclared content
 */
record EditPaths(List<NodePath> paths, boolean isDeclared) {
    /**
     * Resolves an edit's path.
     *
     * @param whole the graph before anything was removed, whose paths stay valid though they match nothing now
     * @throws SchemaException if neither graph has it
     */
    static EditPaths of(Edit edit, ElementGraph graph, ElementGraph whole) {
        try {
            return of(edit, graph);
        } catch (SchemaException missing) {
            try {
                // A position among a type's members would mean another member now.
                return new EditPaths(
                        of(edit, whole).paths.stream()
                                .filter(path -> !path.namesByIndex())
                                .toList(),
                        false);
            } catch (SchemaException missingThereToo) {
                throw missingThereToo;
            }
        }
    }

    private static EditPaths of(Edit edit, ElementGraph graph) {
        PathResolver resolver = PathResolver.of(graph, Map.of());
        boolean renames = edit.action() == Edit.Action.RENAME;
        boolean ofAnyName =
                edit.action() == Edit.Action.NAMES_AS_DATA && edit.path().endsWith("*");
        MemberPath member = renames
                ? resolver.member(edit.path(), null)
                : ofAnyName ? null : MemberPath.ofLabels(edit.path(), graph, List.of());
        List<NodePath> paths =
                member != null ? List.of(member.steps(graph, renames)) : resolver.everyMatch(parse(edit.path()));
        for (NodePath path : paths) {
            if (path.steps().stream()
                    .flatMap(step -> step.filters().stream())
                    .anyMatch(filter -> filter.testsContent() || filter instanceof Step.Position)) {
                throw path.refusal(
                        "a schema treats all elements at a path alike, so it takes no position or test. A view does.");
            }
        }
        return new EditPaths(
                paths.stream().map(path -> aimed(path, edit.action())).toList(), member != null);
    }

    private static NodePath parse(String text) {
        NodePath path = NodePath.parseForReading(text);
        if (path.up() > 0
                || path.endsInName()
                || path.branches().stream().anyMatch(branch -> branch.steps().isEmpty())) {
            throw path.refusal("it must lead from the root to elements, attributes or text().");
        }
        return path;
    }

    /** An edit of what is inside an element matches its text, and one of the names in it matches its children. */
    private static NodePath aimed(NodePath path, Edit.Action action) {
        if (action == Edit.Action.NAMES_AS_DATA
                && path.asRows().steps().get(path.steps().size() - 1).localName() != null) {
            return path.then(NodePath.parse("*"));
        }
        boolean ofContent = action == Edit.Action.AS_XML
                || action == Edit.Action.NAMES_AS_COLUMNS
                || (action == Edit.Action.RETYPE && !path.endsInAttribute());
        return ofContent ? new NodePath(path.text(), path.up(), path.steps(), true) : path;
    }
}
