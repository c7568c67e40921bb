package dev.espalier.build.internal.hierarchy.records;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.rows.InputTable;
import dev.espalier.build.internal.rows.ItemTable;
import dev.espalier.internal.binding.ClassModel;
import dev.espalier.internal.binding.Property;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.Step;
import dev.espalier.rows.RowBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Binds classes to the elements of a schema, and puts what their objects hold into drafts. Not thread-safe. */
public final class RecordDrafter {
    /** A property, the level above its object's element at which its path starts, and the way down from there. */
    private record Part(Property property, int up, SlotPath trail) {}

    private final Plan plan;
    private final int maxNesting;
    private final Map<String, String> namespaces = new HashMap<>();
    private final Map<List<Object>, List<Part>> known = new HashMap<>();

    private RecordDrafter(Plan plan, int maxNesting) {
        this.plan = plan;
        this.maxNesting = maxNesting;
        plan.graph().prefixes().forEach((namespace, prefix) -> namespaces.put(prefix, namespace));
    }

    /** Returns the rows of objects of one class, which stand for the elements at a path or else at the class's own. */
    public static List<RowBatch> rowsOf(Plan plan, @Nullable String path, Iterable<?> objects, ReadLimits limits) {
        List<?> all = StreamSupport.stream(objects.spliterator(), false).toList();
        if (all.stream()
                .anyMatch(object -> object == null || !all.get(0).getClass().isInstance(object))) {
            throw new SchemaException("Documents are built from objects of one class, none of them null.");
        }
        return all.isEmpty()
                ? List.of()
                : DraftRows.of(plan, new RecordDrafter(plan, limits.maxNesting()).draft(path, all));
    }

    private List<ElementDraft> draft(@Nullable String path, List<?> objects) {
        Class<?> type = objects.get(0).getClass();
        At at = type.getAnnotation(At.class);
        namespaces.putAll(ClassModel.of(type).namespaces());
        NodePath rows = NodePath.parseRows(path != null ? path : at != null ? at.value() : "/*");
        List<ElementDraft> chain = new ArrayList<>(List.of(ElementDraft.root(plan)));
        SlotPath down = trail(rows, belowRoot(rows), chain.get(0), false);
        down.legs.forEach(leg -> chain.add(chain.get(chain.size() - 1).newChild(leg.slot())));
        List<Part> parts = bind(type, chain);
        List<ColumnValues> cells = cellsOf(objects, parts);
        List<ElementDraft> roots = new ArrayList<>();
        for (int row = 0; row < objects.size(); row++) {
            int fresh = row == 0 ? 0 : firstFreshLevel(parts, cells, row, down);
            try {
                for (int level = fresh; level < chain.size(); level++) {
                    chain.set(
                            level,
                            level == 0
                                    ? ElementDraft.root(plan)
                                    : down.legs.get(level - 1).add(chain.get(level - 1)));
                }
                for (int i = 0; i < parts.size(); i++) {
                    int level = chain.size() - 1 - parts.get(i).up;
                    if (level >= fresh) {
                        put(parts.get(i), cells.get(i).get(row), chain.get(level), level);
                    }
                }
            } catch (DataException e) {
                throw new DataException("Record " + (row + 1) + ": " + e.reason());
            }
            if (fresh == 0) {
                roots.add(chain.get(0));
            }
        }
        return roots;
    }

    /** Neighbours share their ancestors as far down as they agree on them, and as the schema lets elements repeat. */
    private static int firstFreshLevel(List<Part> parts, List<ColumnValues> cells, int row, SlotPath down) {
        int level = down.legs.size();
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i).up > 0
                    && !Objects.deepEquals(cells.get(i).get(row), cells.get(i).get(row - 1))) {
                level = Math.min(level, down.legs.size() - parts.get(i).up);
            }
        }
        while (level > 0 && !down.legs.get(level - 1).repeats()) {
            level--;
        }
        return level;
    }

    private List<Step> belowRoot(NodePath route) {
        Step first = route.steps().isEmpty() ? null : route.steps().get(0);
        String root = plan.graph().root().name().getLocalPart();
        if (first == null
                || first.axis() != Step.Axis.CHILD
                || !first.filters().isEmpty()
                || (first.localName() != null && !first.localName().equals(root))) {
            throw route.refusal("building needs a path that starts with /" + root + ".");
        }
        return route.steps().subList(1, route.steps().size());
    }

    private SlotPath trail(NodePath route, List<Step> steps, ElementDraft from, boolean toValue) {
        List<Step> bound = new ArrayList<>();
        for (Step step : steps) {
            String namespace = step.prefix().isEmpty() && step.axis() == Step.Axis.ATTRIBUTE
                    ? null
                    : namespaces.get(step.prefix());
            bound.add(new Step(step.axis(), step.prefix(), step.localName(), namespace, step.filters(), false, false));
        }
        return new SlotPath(route, bound, from, toValue);
    }

    /** Binds a class and those in it to the last of some elements; its paths can climb to the others. */
    private List<Part> bind(Class<?> type, List<ElementDraft> chain) {
        ElementDraft own = chain.get(chain.size() - 1);
        List<Object> key = List.of(type, own.group, own.body.path(), chain.size());
        List<Part> parts = known.get(key);
        if (parts == null) {
            parts = new ArrayList<>();
            known.put(key, parts);
            for (Property property : ClassModel.of(type).properties()) {
                parts.add(bind(property, chain));
            }
        }
        return parts;
    }

    private Part bind(Property property, List<ElementDraft> chain) {
        int depth = chain.size() - 1;
        NodePath route = WritablePaths.of(property)
                .orElseGet(() -> NodePath.ofLabels(
                        chain.get(depth).members().pathOf(property),
                        plan.graph().json()));
        boolean absolute = route.up() == NodePath.FROM_DOCUMENT;
        if (route.up() > depth || (absolute && chain.get(0).group != 0)) {
            throw property.fault("has a path that leaves the document, or the element of a nested class.");
        }
        int up = absolute ? depth : route.up();
        SlotPath trail;
        try {
            trail = trail(
                    route, absolute ? belowRoot(route) : route.steps(), chain.get(depth - up), !property.isNested());
        } catch (SchemaException e) {
            throw new SchemaException(null, property + ": " + e.reason(), e);
        }
        if (property.isNested()) {
            bind(property.type(), List.of(trail.end));
        }
        return new Part(property, up, trail);
    }

    private static List<ColumnValues> cellsOf(List<?> objects, List<Part> parts) {
        InputTable table =
                InputTable.of(objects, row -> objects.get(row).getClass().getSimpleName());
        return parts.stream().map(part -> table.column(part.property.name())).toList();
    }

    private void put(Part part, @Nullable Object value, ElementDraft from, int nesting) {
        if (nesting > maxNesting) {
            throw new DataException(
                    part.property + " nests more than " + maxNesting + " deep. Does an object contain itself?");
        }
        List<?> items = ItemTable.itemsOf(value);
        if (items.isEmpty()) {
            return;
        }
        if (!part.property.isNested()) {
            for (int i = 0; i < items.size(); i++) {
                ElementDraft element = part.trail.reach(from, i);
                if (items.get(i) != null) {
                    element.set(part.trail.column(), items.get(i));
                }
            }
            return;
        }
        List<Part> parts = bind(part.property.type(), List.of(part.trail.end));
        List<ColumnValues> cells = cellsOf(items, parts);
        for (int i = 0; i < items.size(); i++) {
            ElementDraft element = part.trail.reach(from, i);
            for (int member = 0; member < parts.size(); member++) {
                put(parts.get(member), cells.get(member).get(i), element, nesting + 1);
            }
        }
    }
}
