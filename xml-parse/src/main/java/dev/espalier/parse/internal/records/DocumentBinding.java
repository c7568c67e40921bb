package dev.espalier.parse.internal.records;

import static java.util.Objects.requireNonNull;

import dev.espalier.At;
import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.paths.Route;
import dev.espalier.internal.paths.Step;
import dev.espalier.internal.records.Choices;
import dev.espalier.internal.records.Members;
import dev.espalier.internal.records.Property;
import dev.espalier.parse.internal.paths.Place;
import dev.espalier.parse.internal.paths.Resolver;
import dev.espalier.parse.internal.views.ColumnSpec;
import dev.espalier.parse.internal.views.Links;
import dev.espalier.parse.internal.views.Pick;
import dev.espalier.parse.internal.views.TableSpec;
import dev.espalier.parse.internal.views.ViewSpec;
import dev.espalier.schema.HierarchicalSchema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A class as a view whose tables nest as its lists do, and the way from that view's rows to objects. Immutable. */
public final class DocumentBinding {
    private static final int MOST_FOLDED = 16;

    /** The table of a class at one kind of element. */
    private record Bound(int index, TableSpec table, Assembler<Feed> assembler) {}

    private final @Nullable HierarchicalSchema schema;
    private final Resolver resolver;
    private final List<String> tableNames = new ArrayList<>();
    private final Map<List<Object>, Bound> known = new HashMap<>();
    private final ViewSpec view;
    private final Assembler<Feed> outermost;

    /** Binds a class to the rows of a view. If the view has columns, members without a path are matched with them. */
    public DocumentBinding(Class<?> type, @Nullable HierarchicalSchema schema, ViewSpec given) {
        Map<String, String> namespaces = Property.namespacesOf(type);
        namespaces.putAll(given.namespaces());
        this.schema = schema;
        this.resolver = new Resolver(schema, namespaces);
        Bound bound =
                bind(type, resolver.resolve(given.rows(), resolver.document()).place(), given.table());
        this.view = new ViewSpec(given.rows(), bound.table, namespaces);
        this.outermost = bound.assembler;
    }

    public ViewSpec view() {
        return view;
    }

    /** Returns the sink for one run of the view. */
    public Feed newFeed() {
        return new Feed(tableNames, outermost);
    }

    private Bound bind(Class<?> type, Place place, @Nullable TableSpec outermostTable) {
        List<Object> key = List.of(type, place.identity());
        Bound bound = known.get(key);
        if (bound != null) {
            return bound;
        }
        List<ColumnSpec> columns = new ArrayList<>();
        String name = type.getSimpleName() + "_" + tableNames.size();
        bound = new Bound(addTable(name), new TableSpec(name, columns), new Assembler<>(type));
        if (outermostTable == null) {
            known.put(key, bound);
        }
        for (Property property : bound.assembler.properties()) {
            ColumnSpec column = columnOf(property, place, outermostTable);
            if (outermostTable == null) {
                requireInside(property, column);
            }
            bound.assembler.bind(bind(property, column, place, bound.table));
        }
        return bound;
    }

    private static void requireInside(Property property, ColumnSpec column) {
        if (column.route().up() != 0) {
            throw property.fault(
                    "has a path that leaves its element, which only a member of the outermost class can. Move it there.");
        }
    }

    /** Binds a small class to columns of its owner's table, which spares a row for each of its elements. */
    private Getter<Feed> fold(Property owner, ColumnSpec element, Place inside, Place place, TableSpec table) {
        int presence = table.columns().size();
        table.columns().add(element.picking(Pick.PRESENCE, "").as(DataType.STRING));
        Assembler<Feed> assembler = new Assembler<>(owner.type());
        for (Property property : assembler.properties()) {
            ColumnSpec column = columnOf(property, inside, null);
            requireInside(property, column);
            assembler.bind(bind(property, column.inside(element), place, table));
        }
        return (feed, batch, row) ->
                Internals.cells(batch).isNull(row, presence) ? null : assembler.get(feed, batch, row);
    }

    /** Returns whether a class, with all that is nested in it, has only a few members, and a single value for each. */
    private static boolean isSmall(Class<?> type) {
        List<Property> members = new ArrayList<>(Property.of(type));
        for (int i = 0; i < members.size() && members.size() <= MOST_FOLDED; i++) {
            Property member = members.get(i);
            At at = member.at();
            if (member.isList() || (member.isNested() && at != null && at.first())) {
                return false;
            }
            members.addAll(member.isNested() ? Property.of(member.type()) : List.of());
        }
        return members.size() <= MOST_FOLDED;
    }

    private int addTable(String name) {
        tableNames.add(name);
        return tableNames.size() - 1;
    }

    private ColumnSpec columnOf(Property property, Place place, @Nullable TableSpec given) {
        At at = property.at();
        if (at != null) {
            ColumnSpec column = ColumnSpec.of(property.name(), about(property, () -> Route.parse(at.value())));
            return !at.joined().isEmpty()
                    ? column.picking(Pick.JOINED, at.joined())
                    : at.first() ? column.picking(Pick.FIRST, "") : column;
        }
        if (given != null && !given.columns().isEmpty()) {
            Choices<String> names = new Choices<>();
            given.columns().forEach(column -> names.add(column.name(), 0, column.name()));
            String name = names.choose(property, "view \"" + given.name() + "\"");
            return given.columns().stream()
                    .filter(column -> column.name().equals(name))
                    .findFirst()
                    .orElseThrow()
                    .named(property.name());
        }
        Optional<Members> members = schema == null || place.nodes().isEmpty()
                ? Optional.empty()
                : Members.ofType(Internals.plan(schema), place.nodes().get(0));
        String path = members.orElseThrow(() -> property.fault(
                        "has no path, and no schema or view says what its name means. Give it one with @At."))
                .pathOf(property);
        return ColumnSpec.of(
                property.name(),
                Route.ofLabels(
                        path, Internals.plan(requireNonNull(schema)).graph().json()));
    }

    private static <T> T about(Property property, Supplier<T> work) {
        try {
            return work.get();
        } catch (SchemaException e) {
            throw new SchemaException(null, property + ": " + e.reason(), e);
        }
    }

    private Getter<Feed> bind(Property property, ColumnSpec given, Place place, TableSpec table) {
        Resolver.Resolved resolved = about(property, () -> resolver.resolve(given.route(), place));
        int index = table.columns().size();
        boolean isText = given.pick() == Pick.JOINED
                || given.pick() == Pick.SOURCE
                || (given.pick() == Pick.LIST && !property.isList());
        if (isText && (property.isList() || !property.type().equals(String.class))) {
            throw property.fault("gets one text, so it must be a String.");
        }
        if (property.isList() && given.pick() == Pick.FIRST) {
            throw property.fault("is a list, but its column takes only the first match.");
        }
        ColumnSpec column = property.isList() ? given.picking(Pick.EACH, "") : given;
        if (property.isNested()) {
            if (given.route().endsInAttribute()) {
                throw property.fault("is a " + property.type().getSimpleName() + ", which an attribute cannot fill.");
            }
            if (given.route().steps().stream().noneMatch(step -> step.axis() == Step.Axis.CHILD)
                    && given.route().up() == 0
                    && leadsBack(property.type(), property.owner())) {
                throw property.fault("contains itself at the same element, which would never end.");
            }
            // The values of an ancestor's element are certain sooner as one row than one by one.
            if (column.pick() == Pick.ONLY && column.route().up() == 0 && isSmall(property.type())) {
                return fold(property, column, resolved.place(), place, table);
            }
            Bound nested = bind(property.type(), resolved.place(), null);
            table.columns().add(column.into(nested.table));
            return property.isList()
                    ? items(index, addTable(table.itemsName(column)), linked(0, nested))
                    : linked(index, nested);
        }
        JavaType java = JavaType.of(property);
        table.columns().add(column.as(java.cellType(property, given.type() != null ? given.type() : resolved.type())));
        return property.isList()
                ? items(index, addTable(table.itemsName(column)), java.getter(property, 0))
                : java.getter(property, index);
    }

    private static boolean leadsBack(Class<?> from, Class<?> to) {
        Set<Class<?>> reached = new HashSet<>(Set.of(from));
        Deque<Class<?>> left = new ArrayDeque<>(reached);
        while (!left.isEmpty()) {
            Property.of(left.remove()).stream()
                    .filter(Property::isNested)
                    .map(Property::type)
                    .filter(reached::add)
                    .forEach(left::add);
        }
        return reached.contains(to);
    }

    /** Returns what makes an object of the row that a column links to. */
    private static Getter<Feed> linked(int column, Bound nested) {
        return (feed, batch, row) -> Internals.cells(batch).isNull(row, column)
                ? null
                : feed.take(nested.index, Links.first(Internals.cells(batch).getLong(row, column)), nested.assembler);
    }

    /** Returns what makes a list of the rows that a column links to. */
    private static Getter<Feed> items(int column, int table, Getter<Feed> item) {
        return (feed, batch, row) -> {
            long link = Internals.cells(batch).isNull(row, column)
                    ? 0
                    : Internals.cells(batch).getLong(row, column);
            List<@Nullable Object> items = new ArrayList<>(Links.count(link));
            for (int i = 0; i < Links.count(link); i++) {
                items.add(feed.take(table, Links.first(link) + i, item));
            }
            return items;
        };
    }
}
