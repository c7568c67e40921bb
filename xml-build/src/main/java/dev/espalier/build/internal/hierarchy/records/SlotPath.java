package dev.espalier.build.internal.hierarchy.records;

import dev.espalier.DataException;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.Step;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.namespace.QName;

/**
 * A path down from one kind of element, as the slots along it. Its predicates say which element is meant, and so are
 * made true: {@code id[@root='x']} is an {@code id} with that attribute.
 */
final class SlotPath {
    private static final int NONE = -1;

    /** A step to a child, which has a position or else some values. */
    record Leg(int slot, boolean repeats, int position, List<Map.Entry<SlotPath, String>> marks) {
        ElementDraft add(ElementDraft parent) {
            ElementDraft child = parent.addChild(slot);
            marks.forEach(mark -> mark.getKey().put(child, mark.getValue()));
            return child;
        }

        /** Returns the child that has the marks and an index among those that do, making it and any before it. */
        ElementDraft reach(ElementDraft parent, int index) {
            List<ElementDraft> all = parent.childrenAt(slot);
            List<ElementDraft> fitting = marks.isEmpty()
                    ? all
                    : all.stream()
                            .filter(child -> marks.stream()
                                    .allMatch(mark -> mark.getKey().holds(child, mark.getValue())))
                            .toList();
            ElementDraft child = index < fitting.size() ? fitting.get(index) : null;
            for (int count = fitting.size(); child == null || count <= index; count++) {
                child = add(parent);
            }
            return child;
        }
    }

    final List<Leg> legs = new ArrayList<>();

    /** An element of the kind at which the trail ends. */
    final ElementDraft end;

    private final int column;

    /** Follows some steps from an element like the given one, to a value or to an element. */
    SlotPath(NodePath route, List<Step> steps, ElementDraft from, boolean toValue) {
        ElementDraft at = from;
        int attribute = NONE;
        for (Step step : steps) {
            if (step.axis() == Step.Axis.ATTRIBUTE) {
                attribute = find(
                        route,
                        step,
                        at.body.node().attributes().stream().map(Field::name).toList());
            } else {
                int slot = find(
                        route,
                        step,
                        at.body.children().stream()
                                .map(child -> child.child().name())
                                .toList());
                at = at.newChild(slot);
                legs.add(leg(route, step, slot, at));
            }
        }
        this.end = at;
        List<Integer> columns = attribute == NONE ? at.body.textColumns() : at.body.attributeColumns();
        this.column = columns.isEmpty() ? Slot.NO_COLUMN : columns.get(Math.max(0, attribute));
        if (at.use.group() == Slot.EXCLUDED
                || (toValue && column == Slot.NO_COLUMN)
                || (!toValue && attribute != NONE)) {
            throw route.refusal("the schema has no place for " + (toValue ? "a value" : "an object") + " there.");
        }
    }

    private static int find(NodePath route, Step step, List<QName> names) {
        String name = WritablePaths.localName(route, step);
        int[] found = IntStream.range(0, names.size())
                .filter(i -> names.get(i).getLocalPart().equals(name)
                        && (step.namespace() == null
                                || step.namespace().equals(names.get(i).getNamespaceURI())))
                .toArray();
        if (found.length == 0) {
            throw route.refusal("the schema has no " + step.label() + " there."
                    + Messages.suggest(
                            name, names.stream().map(QName::getLocalPart).toList()));
        }
        if (IntStream.of(found).mapToObj(names::get).distinct().count() > 1) {
            throw route.refusal(
                    "the name " + step.label() + " is in several namespaces. Give it a prefix that is bound to one.");
        }
        return found[0];
    }

    private static Leg leg(NodePath route, Step step, int slot, ElementDraft child) {
        OptionalInt position = WritablePaths.position(step);
        List<Map.Entry<SlotPath, String>> marks = WritablePaths.marks(step).stream()
                .map(mark -> Map.entry(new SlotPath(route, mark.getKey(), child, true), mark.getValue()))
                .toList();
        return new Leg(slot, child.use.child().occurs().repeats() && position.isEmpty(), position.orElse(1), marks);
    }

    /** Returns the index of the last leg that can be taken any number of times, or -1. */
    int lastRepeating() {
        return IntStream.range(0, legs.size())
                .filter(i -> legs.get(i).repeats)
                .max()
                .orElse(NONE);
    }

    /** Returns the element for the item of a list with this index; a single value is item 0. */
    ElementDraft reach(ElementDraft from, int item) {
        int repeating = item == 0 ? NONE : lastRepeating();
        if (item > 0 && repeating == NONE) {
            throw new DataException("The schema has room for one item, but there are more.");
        }
        ElementDraft at = from;
        for (int i = 0; i < legs.size(); i++) {
            at = legs.get(i).reach(at, i == repeating ? item : legs.get(i).position - 1);
        }
        return at;
    }

    int column() {
        return column;
    }

    private void put(ElementDraft from, String value) {
        reach(from, 0).set(column, value);
    }

    private boolean holds(ElementDraft from, String value) {
        Stream<ElementDraft> found = Stream.of(from);
        for (Leg leg : legs) {
            found = found.flatMap(parent -> parent.childrenAt(leg.slot).stream());
        }
        return found.map(draft -> draft.values.get(column))
                .anyMatch(held -> held != null && Spelling.of(held).equals(value));
    }
}
