package dev.espalier.parse.internal.views;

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
    final List<Level> rowPaths = new ArrayList<>();

    final List<Table> tables = new ArrayList<>();
    final ChildNames childNames = new ChildNames();
    int levels;
    int edges;

    private final IdentityHashMap<TableSpec, Table> compiled = new IdentityHashMap<>();
    private final List<NodePath> rowRoutes = new ArrayList<>();
    private int states;

    Automaton(@Nullable HierarchicalSchema schema, List<ViewSpec> views) {
        for (ViewSpec view : views) {
            PathResolver resolver = Internals.resolver(schema, view.namespaces());
            PathResolver.Resolved rows = resolver.resolve(view.rows(), resolver.document());
            Level path = level(Level.Use.ROW, NodePath.FROM_DOCUMENT);
            List<State> trail = extend(path, rows.route().steps());
            Table table =
                    table(view.table(), resolver, rows.place(), view.rows().text(), Level.Use.ROW);
            last(trail).rows = table;
            for (Level level : table.levels) {
                watchForAncestors(level, rows.route().steps(), trail);
            }
            rowPaths.add(path);
            rowRoutes.add(rows.route());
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
    private static void watchForAncestors(Level level, List<Step> steps, List<State> trail) {
        if (level.up == NodePath.FROM_DOCUMENT) {
            trail.get(0).ancestors = State.plus(trail.get(0).ancestors, level);
            return;
        }
        int distance = 0;
        boolean orMore = false;
        for (int i = steps.size(); i >= 0 && level.up > 0; i--) {
            State state = trail.get(i);
            orMore |= state.loops;
            if (level.up == distance || (orMore && level.up > distance)) {
                state.ancestors = State.plus(state.ancestors, level);
            }
            distance += i > 0 && steps.get(i - 1).axis() == Step.Axis.CHILD ? 1 : 0;
        }
        if (!orMore && level.up > distance) {
            throw new SchemaException("The path "
                    + level.targets.get(0).column().path() + " climbs above the document. Leave out a \"..\".");
        }
    }

    private Table table(TableSpec spec, PathResolver resolver, ElementSet place, String path, Level.Use use) {
        Table table = compiled.get(spec);
        if (table != null) {
            return table;
        }
        table = new Table(spec);
        compiled.put(spec, table);
        table.levels = new Level[] {level(use, 0)};
        List<Column> columns = new ArrayList<>();
        for (ColumnSpec column : spec.columns()) {
            if (column.pick() == Pick.SOURCE) {
                table.sourceColumns.add(columns.size());
                columns.add(Column.of(column.name(), ValueType.STRING));
            } else {
                columns.add(column(table, columns.size(), resolver, place, path));
            }
        }
        if (use == Level.Use.ROW) {
            groups.add(Group.of(spec.name(), columns));
        }
        return table;
    }

    private Column column(Table table, int position, PathResolver resolver, ElementSet place, String rowPath) {
        ColumnSpec spec = table.spec.columns().get(position);
        PathResolver.Resolved resolved = resolver.resolve(spec.route(), place);
        String text = spec.route().text();
        String path =
                spec.route().up() == NodePath.FROM_DOCUMENT ? text : text.equals(".") ? rowPath : rowPath + "/" + text;
        DataType type = spec.type() != null ? spec.type() : resolved.type();
        Table nested = spec.nested() == null
                ? null
                : table(spec.nested(), resolver, resolved.place(), path, Level.Use.NESTED_ROW);
        Level level = levelOf(table, spec.route().up());
        Column each = new Column(spec.name(), type, Column.Role.DATA, path, "");

        Target target = new Target(
                level.targets.size(),
                position,
                each,
                spec.pick(),
                spec.separator(),
                nested == null && spec.pick() != Pick.PLACE,
                spec.route().ownText(),
                null,
                nested,
                spec.mapping());
        aim(level, resolved.route().steps(), target);
        table.nests |= nested != null;
        DataType cell = spec.pick() == Pick.JOINED || spec.pick() == Pick.LIST ? DataType.STRING : type;
        return new Column(spec.name(), cell, Column.Role.DATA, text, "");
    }

    private Level levelOf(Table table, int up) {
        for (Level level : table.levels) {
            if (level.up == up) {
                return level;
            }
        }
        Level ancestor = level(Level.Use.ANCESTOR, up);
        table.levels = State.plus(table.levels, ancestor);
        return ancestor;
    }

    private Level level(Level.Use use, int up) {
        return new Level(levels++, tables.size(), use, up, state(false, true));
    }

    private State state(boolean loops, boolean sole) {
        return new State(states++, loops, sole);
    }

    private void aim(Level level, List<Step> steps, Target target) {
        level.targets.add(target);
        List<State> trail = extend(level, steps);
        State end = last(trail);
        end.targets = State.plus(end.targets, target);
        int sole = (int) trail.stream().filter(state -> state.sole).count() - 1;
        if (level.isAwaited()) {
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
    private List<State> extend(Level level, List<Step> steps) {
        List<State> trail = new ArrayList<>(List.of(level.start));
        for (Step step : steps) {
            State from = last(trail);
            if (step.axis() == Step.Axis.ANY_DEPTH) {
                if (from.descendants == null) {
                    from.descendants = state(true, false);
                }
                trail.add(from.descendants);
            } else {
                Edge edge = from.find(step);
                trail.add((edge != null ? edge : edge(level, from, step)).target);
            }
        }
        return trail;
    }

    @SuppressWarnings("ReferenceEquality")
    private Edge edge(Level level, State from, Step step) {
        List<Edge.Check> checks = new ArrayList<>();
        for (Step.Filter filter : step.filters()) {
            int counter = filter instanceof Step.Position ? from.counters++ : -1;
            checks.add(new Edge.Check(filter, counter, filter instanceof Step.Has has ? predicate(has) : null));
        }
        boolean isRoot = from == level.start && level.up == NodePath.FROM_DOCUMENT && step.axis() == Step.Axis.CHILD;
        Edge edge = new Edge(edges++, level, step, checks, state(false, from.sole && (isRoot || step.isSingle())));
        from.add(edge);
        return edge;
    }

    private Level predicate(Step.Has has) {
        Level level = level(Level.Use.PREDICATE, 0);
        String path = has.path().steps().stream().map(Step::label).collect(Collectors.joining("/", "[", "]"));
        Column column = new Column(path, DataType.STRING, Column.Role.DATA, path, "");
        aim(level, has.path().steps(), Target.ofPredicate(column, has));
        return level;
    }

    private static <T> T last(List<T> items) {
        return items.get(items.size() - 1);
    }
}
