package dev.espalier.parse.internal.records;

import static java.util.Objects.requireNonNull;

import dev.espalier.At;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.binding.ClassModel;
import dev.espalier.internal.binding.ModuleAccess;
import dev.espalier.internal.binding.NameChoices;
import dev.espalier.internal.binding.ObjectMaker;
import dev.espalier.internal.binding.Property;
import dev.espalier.internal.binding.SchemaMembers;
import dev.espalier.internal.binding.ValueMapping;
import dev.espalier.internal.path.ElementSet;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.PathResolver;
import dev.espalier.internal.path.Step;
import dev.espalier.parse.internal.views.ColumnSpec;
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
import org.jspecify.annotations.Nullable;

/** Makes of a class a view whose tables nest as its members do. */
public final class ViewBinding {
    static final ModuleAccess ACCESS = new ModuleAccess("dev.espalier.parse", member -> member.trySetAccessible());

    private final @Nullable HierarchicalSchema schema;
    private final PathResolver resolver;
    private final Map<List<Object>, TableSpec> known = new HashMap<>();

    private ViewBinding(@Nullable HierarchicalSchema schema, Map<String, String> namespaces) {
        this.schema = schema;
        this.resolver = Internals.resolver(schema, namespaces);
    }

    /** Binds a class to the rows of a view. If the view has columns, members without a path are matched with them. */
    public static ViewSpec of(Class<?> type, @Nullable HierarchicalSchema schema, ViewSpec given) {
        Map<String, String> namespaces = ClassModel.of(type).namespaces();
        namespaces.putAll(given.namespaces());
        ViewBinding binding = new ViewBinding(schema, namespaces);
        ElementSet place = binding.resolver
                .resolve(given.rows(), binding.resolver.document())
                .place();
        return new ViewSpec(given.rows(), binding.bind(type, place, given.table()), namespaces);
    }

    private TableSpec bind(Class<?> type, ElementSet place, @Nullable TableSpec outermostTable) {
        List<Object> key = List.of(type, place.identity());
        TableSpec table = known.get(key);
        if (table != null) {
            return table;
        }
        table = new TableSpec(type.getSimpleName(), new ArrayList<>(), new ObjectMaker(ClassModel.of(type), ACCESS));
        if (outermostTable == null) {
            known.put(key, table);
        }
        for (Property property : ClassModel.of(type).properties()) {
            ColumnSpec column = columnOf(property, place, outermostTable);
            if (outermostTable == null) {
                requireInside(property, column);
            }
            table.columns().add(bind(property, column, place, type));
        }
        table.columns().add(ColumnSpec.of("#place", NodePath.parse(".")).picking(Pick.PLACE, ""));
        return table;
    }

    private static void requireInside(Property property, ColumnSpec column) {
        if (column.route().up() != 0) {
            throw property.fault(
                    "has a path that leaves its element, which only a member of the outermost class can. Move it there.");
        }
    }

    private ColumnSpec columnOf(Property property, ElementSet place, @Nullable TableSpec given) {
        At at = property.at();
        if (at != null) {
            ColumnSpec column = ColumnSpec.of(property.name(), property.naming(() -> NodePath.parse(at.value())));
            return !at.joined().isEmpty()
                    ? column.picking(Pick.JOINED, at.joined())
                    : at.first() ? column.picking(Pick.FIRST, "") : column;
        }
        if (given != null && !given.columns().isEmpty()) {
            NameChoices<String> names = new NameChoices<>();
            given.columns().forEach(column -> names.add(column.name(), 0, column.name()));
            String name = names.choose(property, "view \"" + given.name() + "\"");
            return given.columns().stream()
                    .filter(column -> column.name().equals(name))
                    .findFirst()
                    .orElseThrow()
                    .named(property.name());
        }
        Optional<SchemaMembers> members = schema == null || place.nodes().isEmpty()
                ? Optional.empty()
                : SchemaMembers.ofType(Internals.plan(schema), place.nodes().get(0));
        String path = members.orElseThrow(() -> property.fault(
                        "has no path, and no schema or view says what its name means. Give it one with @At."))
                .pathOf(property);
        return ColumnSpec.of(
                property.name(),
                NodePath.ofLabels(
                        path, Internals.plan(requireNonNull(schema)).graph().json()));
    }

    private ColumnSpec bind(Property property, ColumnSpec given, ElementSet place, Class<?> owner) {
        PathResolver.Resolved resolved = property.naming(() -> resolver.resolve(given.route(), place));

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
                    && leadsBack(property.type(), owner)) {
                throw property.fault("contains itself at the same element, which would never end.");
            }
            return column.into(bind(property.type(), resolved.place(), null), null);
        }
        return column.into(
                null,
                isText ? null : new ValueMapping(property, given.type() != null ? given.type() : resolved.type()));
    }

    private static boolean leadsBack(Class<?> from, Class<?> to) {
        Set<Class<?>> reached = new HashSet<>(Set.of(from));
        Deque<Class<?>> left = new ArrayDeque<>(reached);
        while (!left.isEmpty()) {
            ClassModel.of(left.remove()).properties().stream()
                    .filter(Property::isNested)
                    .map(Property::type)
                    .filter(reached::add)
                    .forEach(left::add);
        }
        return reached.contains(to);
    }
}
