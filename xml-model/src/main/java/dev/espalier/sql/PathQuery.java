package dev.espalier.sql;

import static dev.espalier.sql.SqlTable.quote;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.path.MemberPath;
import dev.espalier.internal.path.PathResolver;
import dev.espalier.schema.HierarchicalSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes the SQL that selects paths from a schema's tables, with the joins and filters that tell one use of a shared
 * table from another.
 *
 * <pre>{@code
 * String sql = PathQuery.sql(schema, List.of("/orders/order/@id", "/orders/order/line/item"));
 * }</pre>
 *
 * <p>The result has a row for each element of the deepest table, in document order. A table that only some of the
 * paths need is joined so that its parent's row stays without it.
 */
public final class PathQuery {
    /** A table in the query: where it hangs from the one before it, and the position that is asked for, or 0. */
    private record Leg(TableLink link, int position) {}

    /** A selected column, and the way to its table from the root's. */
    private record Output(List<Leg> way, Group group, Column column) {}

    private final Plan plan;
    private final List<Output> outputs = new ArrayList<>();

    /** The ways to the tables, each after the one that it continues. The first is the root's, and is empty. */
    private final List<List<Leg>> tables = new ArrayList<>(List.of(List.of()));

    private PathQuery(Plan plan) {
        this.plan = plan;
    }

    /**
     * Returns the query, without a closing semicolon. It has a column for each path; an element that has no text of its
     * own stands for those of its values that are in the same table.
     *
     * @param paths absolute paths, whose only predicates are positions such as {@code [1]}
     * @throws SchemaException if the tables hold nothing at a path
     */
    public static String sql(HierarchicalSchema schema, List<String> paths) {
        if (paths.isEmpty()) {
            throw new SchemaException("A query needs at least one path.");
        }
        PathQuery query = new PathQuery(Internals.plan(schema));
        PathResolver resolver = PathResolver.of(query.plan.graph(), Map.of());
        for (String path : paths) {
            query.add(resolver.member(path, null).withoutTests("Leave it out, and add a WHERE to the query."));
        }
        return query.write();
    }

    private void add(MemberPath path) {
        List<Leg> way = List.of();
        Group group = plan.groups().get(0);
        Slot element = plan.slots().get(0);
        for (MemberPath.Hop hop : path.hops().subList(1, path.hops().size())) {
            element = element.children().get(hop.index());
            if (element.group() == Slot.EXCLUDED) {
                throw path.refusal("the schema leaves it out.");
            }
            if (element.startsGroup()) {
                Leg leg = new Leg(
                        TableLink.at(plan, group, element), hop.askedPosition().orElse(0));
                way = Stream.concat(way.stream(), Stream.of(leg)).toList();
                if (!tables.contains(way)) {
                    tables.add(way);
                }
                group = leg.link().child();
                element = plan.slots().get(element.group());
            }
        }
        List<Integer> columns = columnsAt(path, element)
                .filter(column -> column != Slot.NO_COLUMN)
                .toList();
        if (columns.isEmpty()) {
            throw path.refusal("no column holds it. Name a value that the schema keeps.");
        }
        for (int column : columns) {
            outputs.add(new Output(way, group, group.columns().get(column)));
        }
    }

    private static Stream<Integer> columnsAt(MemberPath path, Slot element) {
        return switch (path.attribute()) {
            case MemberPath.TYPE -> Stream.of(element.typeColumn());
            case MemberPath.TEXT ->
                element.textColumns().isEmpty()
                        ? columnsWithin(element)
                        : Stream.of(element.textColumns().get(path.text()));
            default -> Stream.of(element.attributeColumns().get(path.attribute()));
        };
    }

    private static Stream<Integer> columnsWithin(Slot element) {
        return Stream.concat(
                Stream.concat(element.textColumns().stream(), element.attributeColumns().stream()),
                element.children().stream().flatMap(PathQuery::columnsWithin));
    }

    private String write() {
        Group root = plan.groups().get(0);
        List<String> lines = new ArrayList<>();
        List<List<Leg>> lists = tables.stream().filter(PathQuery::repeats).toList();
        List<String> unrelated = lists.stream()
                .filter(way -> lists.stream().noneMatch(other -> other.size() > way.size() && continues(other, way)))
                .map(this::alias)
                .toList();
        if (unrelated.size() > 1) {
            lines.add(
                    "-- " + String.join(" and ", unrelated)
                            + " repeat independently, so there is a row for each combination. Put [1] in a path to take the first.");
        }
        Set<String> names = new HashSet<>();
        lines.add(outputs.stream()
                .map(output -> select(output, names))
                .collect(Collectors.joining(",\n       ", "SELECT ", "")));
        lines.add("FROM " + quote(root.name()) + " t1");
        tables.stream().skip(1).map(this::join).forEach(lines::add);
        // The root's table also holds the elements of its type further down.
        if (root.places().size() > 1) {
            lines.add("WHERE " + key(List.of(), root, Column.Role.PARENT_ID) + " IS NULL");
        }
        lines.add("ORDER BY " + key(List.of(), root, Column.Role.ID)
                + lists.stream()
                        .map(way -> ", " + key(way, last(way).link().child(), Column.Role.ID))
                        .collect(Collectors.joining()));
        return String.join("\n", lines);
    }

    private String select(Output output, Set<String> taken) {
        String own = SqlTable.of(output.group()).nameOf(output.column());
        boolean clashes = outputs.stream()
                .anyMatch(other -> !other.equals(output)
                        && other.column().name().equals(output.column().name()));
        String name = clashes ? qualifierOf(output) + "_" + own : own;
        // PostgreSQL cuts a name after 63 bytes, so what makes it unique goes in front.
        while (!taken.add(name.toLowerCase(Locale.ROOT))) {
            name = alias(output.way()) + "_" + name;
        }
        return alias(output.way()) + "." + quote(own) + (name.equals(own) ? "" : " AS " + quote(name));
    }

    /** Returns the name of a column's table, or the first element on the way to it if that table is used twice. */
    private String qualifierOf(Output output) {
        return outputs.stream()
                .filter(other -> other.group().equals(output.group()) && !continues(other.way(), output.way()))
                .findFirst()
                .flatMap(other -> output.way().stream()
                        .filter(leg -> !other.way().contains(leg))
                        .findFirst())
                .map(leg -> leg.link()
                        .path()
                        .replaceAll("/.*", "")
                        .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\d]+", "_")
                        .toLowerCase(Locale.ROOT))
                .orElse(output.group().name());
    }

    private String join(List<Leg> way) {
        TableLink link = last(way).link();
        Group group = link.child();
        String join = (outputs.stream().allMatch(output -> continues(output.way(), way)) ? "JOIN " : "LEFT JOIN ")
                + quote(group.name()) + " " + alias(way) + " ON " + key(way, group, Column.Role.PARENT_ID) + " = "
                + key(way.subList(0, way.size() - 1), link.parent(), Column.Role.ID);
        if (group.findColumn(Column.Role.PATH).isPresent()) {
            join += " AND " + key(way, group, Column.Role.PATH) + " = " + SqlTable.literal(link.path());
        }
        int position = last(way).position();
        return position == 0 ? join : join + " AND " + key(way, group, Column.Role.ORDER) + " = " + position;
    }

    private String key(List<Leg> way, Group group, Column.Role role) {
        return alias(way) + "." + quote(group.findColumn(role).orElseThrow().name());
    }

    private String alias(List<Leg> way) {
        return "t" + (tables.indexOf(way) + 1);
    }

    private static boolean repeats(List<Leg> way) {
        return !way.isEmpty() && last(way).link().repeats() && last(way).position() == 0;
    }

    private static boolean continues(List<Leg> way, List<Leg> start) {
        return way.size() >= start.size() && way.subList(0, start.size()).equals(start);
    }

    private static Leg last(List<Leg> way) {
        return way.get(way.size() - 1);
    }
}
