package dev.espalier.build;

import dev.espalier.At;
import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.build.internal.hierarchy.records.WritablePaths;
import dev.espalier.build.internal.rows.ObjectTable;
import dev.espalier.internal.binding.ClassBinder;
import dev.espalier.internal.binding.ClassModel;
import dev.espalier.internal.binding.Property;
import dev.espalier.internal.binding.ValueMapping;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An element in the fragment of a record or bean. The paths of the members grow a tree of these, step by step. */
final class RecordElement {
    /** What tells an element from its siblings. */
    private record Identity(String name, List<Map.Entry<List<Step>, String>> marks, int position) {
        static Identity of(NodePath route, Step step, int position) {
            return new Identity(nameOf(route, step), WritablePaths.marks(step), position);
        }
    }

    private final Map<Identity, RecordElement> children = new LinkedHashMap<>();

    /** The members at a later position. Where one has a value this is written, even empty, to keep that position. */
    private final List<String> later = new ArrayList<>();

    private Fragment fragment;
    private @Nullable Value text;

    private RecordElement(Fragment fragment) {
        this.fragment = fragment;
    }

    /** Returns the fragment of a class, whose element has the given name or else that at the end of the class's path. */
    static Fragment fragmentOf(@Nullable String name, Class<?> type) {
        At at = type.getAnnotation(At.class);
        RecordElement element;
        if (name != null) {
            element = new RecordElement(Fragment.element(name));
        } else if (at != null) {
            NodePath route = NodePath.parseRows(at.value());
            element = of(route, route.steps().get(route.steps().size() - 1));
        } else {
            throw new SchemaException(
                    type.getSimpleName() + " has no @At that names its element. Add one, or pass the name.");
        }
        new TreeMap<>(ClassModel.of(type).namespaces())
                .forEach((prefix, uri) -> element.fragment = element.fragment.namespace(prefix, uri));
        return element.withMembers(type, true);
    }

    private static RecordElement of(NodePath route, Step step) {
        RecordElement element = new RecordElement(Fragment.element(nameOf(route, step)));
        WritablePaths.marks(step)
                .forEach(mark -> element.put(route, mark.getKey(), Value.constant(mark.getValue()), List.of()));
        return element;
    }

    private static String nameOf(NodePath route, Step step) {
        return (step.prefix().isEmpty() ? "" : step.prefix() + ":") + WritablePaths.localName(route, step);
    }

    private Fragment withMembers(Class<?> type, boolean outermost) {
        for (Property property : ClassModel.of(type).properties()) {
            if (property.isShape()) {
                continue;
            }
            NodePath route =
                    ClassBinder.writtenPath(property).orElseGet(() -> NodePath.ofLabels(property.name(), false));
            try {
                if (property.isChoice() || property.isXml()) {
                    throw route.refusal("a sealed type or XML text needs a schema. Use HierarchyBuilder.fromRecords.");
                } else if (route.up() != 0 && !outermost) {
                    throw route.refusal("it leaves the element of a nested class.");
                } else if (route.up() == 0 && (property.isList() || property.isNested())) {
                    putItems(route, property);
                } else if (route.up() == 0) {
                    put(
                            route,
                            route.steps(),
                            formatted(Value.column(property.name()), property),
                            List.of(property.name()));
                }
            } catch (SchemaException e) {
                throw new SchemaException(null, property + ": " + e.reason(), e);
            }
        }
        return finished();
    }

    /** Other values stay as they are, for the composer to spell as its schema says. */
    private static Value formatted(Value value, Property property) {
        ValueMapping mapping = new ValueMapping(property, DataType.STRING, ObjectTable.ACCESS);
        return mapping.hasOwnSpelling() ? value.format(each -> Spelling.of(mapping.formatted(each))) : value;
    }

    private void put(NodePath route, List<Step> steps, Value value, List<String> members) {
        int last = steps.size() - 1;
        if (last >= 0 && steps.get(last).axis() == Step.Axis.ATTRIBUTE) {
            RecordElement element = reach(route, steps.subList(0, last), members);
            element.fragment = element.fragment.attribute(nameOf(route, steps.get(last)), value);
            return;
        }
        RecordElement element = reach(route, steps, members);
        if (element.text != null) {
            throw route.refusal("another member or a predicate already gives that text.");
        }
        element.text = value;
    }

    /** Gives each item of a member the last element of its path. */
    private void putItems(NodePath route, Property property) {
        List<Step> steps = route.steps();
        int own = steps.size() - (route.endsInAttribute() ? 2 : 1);
        if (own < 0
                || (property.isNested() && route.endsInAttribute())
                || WritablePaths.position(steps.get(own)).orElse(1) > 1) {
            throw shared(route);
        }
        Identity identity = Identity.of(route, steps.get(own), 1);
        // Made on demand, since a class may contain itself.
        Supplier<Fragment> each = () -> {
            RecordElement item = of(route, steps.get(own));
            if (property.isNested()) {
                return item.withMembers(property.type(), false);
            }
            item.put(route, steps.subList(own + 1, steps.size()), formatted(Value.row(), property), List.of());
            return item.finished().nulls(NullValues.NIL);
        };
        Fragment items =
                Fragment.of(new Fragment.ItemsShape(identity.name, property.name(), property.isNested(), each));
        RecordElement parent = reach(route, steps.subList(0, own), List.of(property.name()));
        if (parent.children.putIfAbsent(identity, new RecordElement(items)) != null) {
            throw shared(route);
        }
    }

    private RecordElement reach(NodePath route, List<Step> steps, List<String> members) {
        RecordElement at = this;
        for (Step step : steps) {
            RecordElement parent = at;
            int position = WritablePaths.position(step).orElse(1);
            for (int place = 1; place <= position; place++) {
                at = parent.children.computeIfAbsent(Identity.of(route, step, place), unknown -> of(route, step));
                if (at.fragment.shape instanceof Fragment.ItemsShape) {
                    throw shared(route);
                }
                at.later.addAll(place < position ? members : List.of());
            }
        }
        return at;
    }

    private static SchemaException shared(NodePath route) {
        return route.refusal("without a schema, a list or an object needs an element that has no position and that no"
                + " other member's path leads to. Use HierarchyBuilder.fromRecords.");
    }

    private Fragment finished() {
        Fragment whole = text == null ? fragment : fragment.text(text);
        for (RecordElement child : children.values()) {
            whole = whole.child(child.finished());
        }
        for (String member : later) {
            whole = whole.text(Value.column(member).format(value -> ""));
        }
        return whole;
    }
}
