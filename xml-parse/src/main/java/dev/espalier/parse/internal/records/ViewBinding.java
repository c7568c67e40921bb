package dev.espalier.parse.internal.records;

import dev.espalier.At;
import dev.espalier.SchemaException;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.binding.ClassBinder;
import dev.espalier.internal.binding.ClassBinding;
import dev.espalier.internal.binding.ClassModel;
import dev.espalier.internal.binding.ModuleAccess;
import dev.espalier.internal.binding.NameChoices;
import dev.espalier.internal.binding.ObjectMaker;
import dev.espalier.internal.binding.Property;
import dev.espalier.internal.binding.ValueMapping;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.path.ElementSet;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.PathResolver;
import dev.espalier.internal.path.Step;
import dev.espalier.parse.internal.objects.ClassRule;
import dev.espalier.parse.internal.objects.ObjectSpec;
import dev.espalier.parse.internal.objects.RuleCompiler;
import dev.espalier.parse.internal.views.ColumnSpec;
import dev.espalier.parse.internal.views.Pick;
import dev.espalier.parse.internal.views.TableSpec;
import dev.espalier.parse.internal.views.ViewSpec;
import dev.espalier.schema.HierarchicalSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Makes of a class a view. If all members say exactly where they are, one {@link ClassRule} reads each row's element.
 * Otherwise the members are the view's columns, in tables that nest as the classes do, and rules read only what a column
 * cannot hold.
 */
public final class ViewBinding {
    static final ModuleAccess ACCESS = new ModuleAccess("dev.espalier.parse", member -> member.trySetAccessible());

    private final @Nullable Plan plan;
    private final Map<String, String> namespaces;
    private final PathResolver resolver;
    private final ClassBinder binder;
    private final Map<List<Object>, TableSpec> known = new HashMap<>();

    private ViewBinding(@Nullable HierarchicalSchema schema, Map<String, String> namespaces) {
        this.plan = schema == null ? null : Internals.plan(schema);
        this.namespaces = namespaces;
        this.resolver = Internals.resolver(schema, namespaces);
        this.binder = new ClassBinder(plan, namespaces, ACCESS);
    }

    /** Binds a class to the rows of a view. If the view has columns, members without a path are matched with them. */
    public static ViewSpec of(Class<?> type, @Nullable HierarchicalSchema schema, ViewSpec given) {
        Map<String, String> namespaces = ClassModel.of(type).namespaces();
        namespaces.putAll(given.namespaces());
        ViewBinding binding = new ViewBinding(schema, namespaces);
        PathResolver.Resolved rows = binding.resolver.resolve(given.rows(), binding.resolver.document());
        TableSpec table = (given.table().columns().isEmpty()
                        ? binding.byOneRule(type, rows)
                        : Optional.<TableSpec>empty())
                .orElseGet(() -> binding.bind(type, rows.place(), given.table()));
        return new ViewSpec(given.rows(), table, namespaces);
    }

    /** Returns a table whose rule reads all members, provided that a start tag tells for certain what is a row. */
    private Optional<TableSpec> byOneRule(Class<?> type, PathResolver.Resolved rows) {
        boolean certain = rows.route().alternative() == null
                && rows.place().nodes().size() <= 1
                && rows.route().steps().stream()
                        .allMatch(step -> step.axis() == Step.Axis.CHILD
                                && step.filters().isEmpty()
                                && (step.namespace() != null || step.localName() == null));
        if (!certain) {
            return Optional.empty();
        }
        ClassModel model = ClassModel.of(type);
        RuleCompiler compiler = new RuleCompiler(ACCESS, plan);
        try {
            ClassRule rule = compiler.compile(
                    new ClassBinder(plan, namespaces, ACCESS).bind(model, model.properties(), elementAt(rows.place())));
            TableSpec table = table(model, List.of(), rule);
            table.columns().add(ownElement(Pick.OBJECT));
            return Optional.of(table).filter(unused -> compiler.knowsNamespaces());
        } catch (SchemaException needsColumnsOrIsWrong) {
            if (model.strict().isPresent()) {
                throw needsColumnsOrIsWrong;
            }
            return Optional.empty();
        }
    }

    private boolean isJson() {
        return plan != null && plan.graph().json();
    }

    private List<ClassBinding.Element> elementAt(ElementSet place) {
        return List.of(binder.element(place.elements().stream().findFirst().orElse(null)));
    }

    private static TableSpec table(ClassModel model, List<Property> inColumns, @Nullable ClassRule rule) {
        List<Property> all = model.properties();
        List<Integer> slots = inColumns.stream().map(all::indexOf).toList();
        return new TableSpec(
                model.type().getSimpleName(),
                new ArrayList<>(),
                new ObjectSpec(new ObjectMaker(model, ACCESS), all.size(), slots, rule));
    }

    private static ColumnSpec ownElement(Pick pick) {
        return ColumnSpec.of("#element", NodePath.parse(".")).picking(pick, "");
    }

    private TableSpec bind(Class<?> type, ElementSet place, @Nullable TableSpec outermostTable) {
        List<Object> key = List.of(type, place.identity());
        TableSpec table = known.get(key);
        if (table != null) {
            return table;
        }
        ClassModel model = ClassModel.of(type);
        boolean strict = model.strict().isPresent();
        if (strict && isJson()) {
            throw new SchemaException(type.getSimpleName() + " is strict, so in JSON it needs a path of just names, and"
                    + " so does any class around it. Leave out predicates and //, and filter the objects.");
        }
        List<Property> byRule = model.properties().stream()
                .filter(property -> strict || needsRule(property))
                .toList();
        List<Property> inColumns = model.properties().stream()
                .filter(property -> !byRule.contains(property))
                .toList();
        ClassRule rule = byRule.isEmpty() && !strict
                ? null
                : new RuleCompiler(ACCESS, plan).compile(binder.bind(model, byRule, elementAt(place)));
        table = table(model, inColumns, rule);
        if (outermostTable == null) {
            known.put(key, table);
        }
        for (Property property : inColumns) {
            ColumnSpec column = columnOf(property, place, outermostTable);
            if (outermostTable == null) {
                requireInside(property, column);
            }
            table.columns().add(bind(property, column, place));
        }
        table.columns().add(ownElement(rule == null ? Pick.PLACE : Pick.ELEMENT));
        return table;
    }

    private static boolean needsRule(Property property) {
        return property.isChoice() || property.isXml() || property.type() == QName.class;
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
            ColumnSpec column =
                    ColumnSpec.of(property.name(), property.naming(() -> NodePath.parseForReading(at.value())));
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
        return ColumnSpec.of(
                property.name(),
                binder.pathByName(property, place.nodes().stream().findFirst().orElse(null)));
    }

    private ColumnSpec bind(Property property, ColumnSpec given, ElementSet place) {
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
                    && property.leadsBackAtSameElement()) {
                throw property.fault("contains itself at the same element, which would never end.");
            }
            return column.into(bind(property.type(), resolved.place(), null), null);
        }
        return column.into(
                null,
                isText
                        ? null
                        : new ValueMapping(property, given.type() != null ? given.type() : resolved.type(), ACCESS));
    }
}
