package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.path.ElementSet;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.PathResolver;
import dev.espalier.internal.path.Step;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.schema.HierarchicalSchema;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The compiled paths of some views. Not changed after its constructor. */
final class Automaton {

    final List<Group> groups = new ArrayList<>();

    /** For each view, the level of its row path, and its table. */
    final List<PathLevel> rowPaths = new ArrayList<>();

    final List<ViewTable> tables = new ArrayList<>();
    final ChildNames childNames = new ChildNames();
    int levels;
    int edges;

    private final IdentityHashMap<TableSpec, ViewTable> compiled = new IdentityHashMap<>();
    private final List<NodePath> rowRoutes = new ArrayList<>();
    private int states;

    Automaton(@Nullable HierarchicalSchema schema, List<ViewSpec> views) {
        for (ViewSpec view : views) {
            PathResolver resolver = Internals.resolver(schema, view.namespaces());
            PathResolver.Resolved rows = resolver.resolve(view.rows(), resolver.document());
            PathLevel path = level(PathLevel.Use.ROW, NodePath.FROM_DOCUMENT);

            // The states of the rows come first, since they start the levels and loops are entered in that order.
            rows.route().branches().forEach(branch -> extend(path, branch.steps()));
            ViewTable table =
                    table(view.table(), resolver, rows.place(), view.rows().text(), PathLevel.Use.ROW);
            for (NodePath branch : rows.route().branches()) {
                List<PathState> trail = extend(path, branch.steps());
                last(trail).rows = table;
                for (PathLevel level : table.levels) {
                    watchForAncestors(level, branch.steps(), trail);
                }
                rowRoutes.add(branch);
            }
            table.hasAlternatives = rows.route().alternative() != null;
            rowPaths.add(path);
            tables.add(table);
        }
    }

    /** Fails at a root element in which no view can have a row, since that is another kind of document. */
    void checkRoot(DocumentReader reader) {
        QName root = new QName(reader.namespace(), reader.localName());
        for (NodePath rows : rowRoutes) {
            Step first = rows.steps().get(0);
            // A prefix that means nothing is reported as such later.
            String declared =
                    first.namespace() != null || first.prefix().isEmpty() ? null : reader.resolve(first.prefix());
            if (first.axis() != Step.Axis.CHILD
                    || (first.takes(root, 0) && (declared == null || declared.equals(reader.namespace())))) {
                return;
            }
        }
        throw new DataException(
                reader.location().withPath("/" + reader.localName()),
                "The root element is \"" + root + "\", but the rows are at "
                        + rowRoutes.get(0).text()
                        + ". Check that this is the right document, or start the path with // to look under any root.");
    }

    /** An ancestor's values may come before the row, so they are collected wherever a row could be that far below. */
    private static void watchForAncestors(PathLevel level, List<Step> steps, List<PathState> trail) {
        if (level.up == NodePath.FROM_DOCUMENT) {
            trail.get(0).ancestors = PathState.plus(trail.get(0).ancestors, level);
            return;
        }
        int distance = 0;
        boolean orMore = false;
        for (int i = steps.size(); i >= 0 && level.up > 0; i--) {
            PathState state = trail.get(i);
            orMore |= state.loops;
            if (level.up == distance || (orMore && level.up > distance)) {
                state.ancestors = PathState.plus(state.ancestors, level);
            }
            distance += i > 0 && steps.get(i - 1).axis() == Step.Axis.CHILD ? 1 : 0;
        }
        if (!orMore && level.up > distance) {
            throw new SchemaException("The path "
                    + level.targets.get(0).column().path() + " climbs above the document. Leave out a \"..\".");
        }
    }

    private ViewTable table(TableSpec spec, PathResolver resolver, ElementSet place, String path, PathLevel.Use use) {
        ViewTable table = compiled.get(spec);
        if (table != null) {
            return table;
        }
        table = new ViewTable(spec);
        compiled.put(spec, table);
        table.levels = new PathLevel[] {level(use, 0)};
        List<Column> columns = new ArrayList<>();
        for (ColumnSpec column : spec.columns()) {
            if (column.pick() == Pick.SOURCE) {
                table.sourceColumns.add(columns.size());
                columns.add(Column.of(column.name(), ValueType.STRING));
            } else {
                columns.add(column(table, columns.size(), resolver, place, path));
            }
        }
        if (use == PathLevel.Use.ROW) {
            groups.add(Group.of(spec.name(), columns));
        }
        return table;
    }

    private Column column(ViewTable table, int position, PathResolver resolver, ElementSet place, String rowPath) {
        ColumnSpec spec = table.spec.columns().get(position);
        PathResolver.Resolved resolved = resolver.resolve(spec.route(), place);
        String text = spec.route().text();
        String path =
                spec.route().up() == NodePath.FROM_DOCUMENT ? text : text.equals(".") ? rowPath : rowPath + "/" + text;
        DataType type = spec.type() != null ? spec.type() : resolved.type();
        ViewTable nested = spec.nested() == null
                ? null
                : table(spec.nested(), resolver, resolved.place(), path, PathLevel.Use.NESTED_ROW);
        PathLevel level = levelOf(table, spec.route().up());
        Column each = new Column(spec.name(), type, Column.Role.DATA, path, "");

        PathTarget target = new PathTarget(
                level.targets.size(),
                position,
                each,
                spec.pick(),
                spec.separator(),
                nested == null && spec.pick() != Pick.PLACE && spec.pick() != Pick.OBJECT,
                resolved.route(),
                null,
                nested,
                spec.mapping(),
                spec.pick() == Pick.OBJECT
                        ? requireNonNull(table.spec.objects()).rule()
                        : null);
        aim(level, target);
        table.nests |= nested != null;
        DataType cell = spec.pick() == Pick.JOINED || spec.pick() == Pick.LIST ? DataType.STRING : type;
        return new Column(spec.name(), cell, Column.Role.DATA, text, "");
    }

    private PathLevel levelOf(ViewTable table, int up) {
        for (PathLevel level : table.levels) {
            if (level.up == up) {
                return level;
            }
        }
        PathLevel ancestor = level(PathLevel.Use.ANCESTOR, up);
        table.levels = PathState.plus(table.levels, ancestor);
        return ancestor;
    }

    private PathLevel level(PathLevel.Use use, int up) {
        return new PathLevel(levels++, tables.size(), use, up, state(false, true));
    }

    private PathState state(boolean loops, boolean sole) {
        return new PathState(states++, loops, sole);
    }

    private void aim(PathLevel level, PathTarget target) {
        level.targets.add(target);
        target.path().branches().forEach(branch -> aim(level, branch.steps(), target));
    }

    private void aim(PathLevel level, List<Step> steps, PathTarget target) {
        List<PathState> trail = extend(level, steps);
        PathState end = last(trail);
        end.targets = PathState.plus(end.targets, target);
        int sole = (int) trail.stream().filter(state -> state.sole).count() - 1;
        if (level.isAwaited() && target.path().alternative() == null) {
            boolean attributeIsNext = sole < steps.size() && steps.get(sole).axis() == Step.Axis.ATTRIBUTE;
            for (int i = 1; i <= sole; i++) {
                trail.get(i).doneAtEnd.add(target);
            }
            if (attributeIsNext) {
                trail.get(sole).doneAtStart.add(target);
            }
        }
    }

    /** Returns the states along some steps, from the level's start, making those that are missing. */
    private List<PathState> extend(PathLevel level, List<Step> steps) {
        List<PathState> trail = new ArrayList<>(List.of(level.start));
        for (Step step : steps) {
            PathState from = last(trail);
            if (step.axis() == Step.Axis.ANY_DEPTH) {
                if (from.descendants == null) {
                    from.descendants = state(true, false);
                }
                trail.add(from.descendants);
            } else {
                PathEdge edge = from.find(step);
                trail.add((edge != null ? edge : edge(level, from, step)).target);
            }
        }
        return trail;
    }

    @SuppressWarnings("ReferenceEquality")
    private PathEdge edge(PathLevel level, PathState from, Step step) {
        List<PathEdge.Check> checks = checks(step.filters(), from);
        boolean isRoot = from == level.start && level.up == NodePath.FROM_DOCUMENT && step.axis() == Step.Axis.CHILD;
        PathEdge edge =
                new PathEdge(edges++, level, step, checks, state(false, from.sole && (isRoot || step.isSingle())));
        from.add(edge);
        return edge;
    }

    private List<PathEdge.Check> checks(List<Step.Filter> filters, PathState from) {
        List<PathEdge.Check> checks = new ArrayList<>();
        for (Step.Filter filter : filters) {
            checks.add(new PathEdge.Check(
                    filter,
                    filter instanceof Step.Position ? from.counters++ : -1,
                    filter instanceof Step.Has has ? predicate(has) : null,
                    filter instanceof Step.Logic logic ? checks(logic.operands(), from) : List.of()));
        }
        return checks;
    }

    private PathLevel predicate(Step.Has has) {
        PathLevel level = level(PathLevel.Use.PREDICATE, 0);
        String path = has.path().steps().stream().map(Step::label).collect(Collectors.joining("/", "[", "]"));
        Column column = new Column(path, DataType.STRING, Column.Role.DATA, path, "");
        aim(level, PathTarget.ofPredicate(column, has));
        return level;
    }

    private static <T> T last(List<T> items) {
        return items.get(items.size() - 1);
    }
}
