package dev.espalier.build.internal.hierarchy.mapped;

import static java.util.Objects.requireNonNull;

import dev.espalier.ReadLimits;
import dev.espalier.build.internal.hierarchy.index.IndexedRow;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ContentRules;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.path.MemberPath;
import dev.espalier.internal.path.MemberPath.Hop;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * What goes into each row of a table without coming from it: the mapping's constants, and the fixed values and empty
 * elements that the schema demands. Each goes in only where the row's own values call for it.
 */
final class ImpliedValues {
    /**
     * A value, or an element without one if the column is {@link Slot#NO_COLUMN}.
     *
     * @param within the element that must hold something already, or null
     * @param rivals those that must hold nothing, being other branches of a choice
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Implied(
            MappedOutline element,
            int column,
            String text,
            @Nullable MappedOutline within,
            MappedOutline[] rivals) {}

    private static final MappedOutline[] NO_RIVALS = {};

    private final ElementGraph graph;
    private final @Nullable ContentRules rules;
    private final List<Implied> all = new ArrayList<>();
    private int columnCount;

    /** Adds what the schema demands to an outline that is not laid out yet. */
    ImpliedValues(MappedTable table, MappedOutline root, Plan plan) {
        this.graph = plan.graph();
        this.rules = plan.origin().contentRules().orElse(null);
        this.columnCount = table.nextColumn();
        table.cells.stream()
                .filter(cell -> cell.moment() == MappedTable.Moment.ONCE)
                .forEach(cell -> addConstant(cell, table, root));
        if (!plan.origin().isInferred()) {
            addDemanded(root);
        }
    }

    /**
     * Returns the spelling of a constant.
     *
     * @throws DataException if it does not fit its path
     */
    static @Nullable String constantOf(MappedTable.Cell cell) {
        ColumnValues value = cell.formula().bind(column -> {
            throw new IllegalStateException("A constant has no columns");
        });
        return Objects.toString(cell.newSpeller(ReadLimits.DEFAULT).spell(value, 0), null);
    }

    int columnCount() {
        return columnCount;
    }

    private void addConstant(MappedTable.Cell cell, MappedTable table, MappedOutline root) {
        String text = constantOf(cell);
        MemberPath target = requireNonNull(cell.target());
        MappedOutline element = root.reach(MappedOutline.hopsBelow(table, target));
        // An attribute goes with its element's text, unless a null makes that nil.
        boolean followsText = table.cells.stream()
                .anyMatch(other -> other.moment() != MappedTable.Moment.ONCE
                        && Objects.equals(element.columns.get(MemberPath.TEXT), other.column())
                        && !CellPacker.canBeNil(table, other));
        List<MappedOutline> rivals = new ArrayList<>();
        MappedOutline at = element;
        for (;
                at.parent != null && !(at.hasData && (followsText || !MappedOutline.isRequired(at.hop)));
                at = at.parent) {
            rivals.addAll(rivalsOf(at, at.parent));
        }
        if (text != null) {
            all.add(new Implied(
                    element, cell.column(), text, at.parent == null ? null : at, rivals.toArray(NO_RIVALS)));
        }
    }

    private List<MappedOutline> rivalsOf(MappedOutline branch, MappedOutline parent) {
        return parent.children.stream()
                .filter(other ->
                        other.hasData && !MappedOutline.isRequired(other.hop) && !MappedOutline.isRequired(branch.hop))
                .filter(other -> rules != null
                        && rules.excludeEachOther(
                                parent.names,
                                branch.hop.child().name(),
                                other.hop.child().name()))
                .toList();
    }

    private void addDemanded(MappedOutline element) {
        MappedOutline within = element.parent == null ? null : element;
        if (isFixed(element.hop.child(), element.names)) {
            addFixed(
                    element, MemberPath.TEXT, requireNonNull(element.hop.child().defaultValue()), within);
        }
        for (int i = 0; i < element.node.attributes().size(); i++) {
            Field attribute = element.node.attributes().get(i);
            if (isFixed(attribute)) {
                addFixed(element, i, requireNonNull(attribute.defaults().get(0)), within);
            }
        }
        List<String> labels = Labels.ofChildren(graph, element.node);
        for (int i = 0; i < labels.size(); i++) {
            Hop hop = new Hop(element.node.children().get(i), labels.get(i), i, List.of());
            List<MappedOutline> mapped = element.children.stream()
                    .filter(child -> child.hop.index() == hop.index())
                    .toList();
            List<QName> names = below(element.names, hop.child());
            // A mapped element is written even if it lacks a value, so that the error names that value's column.
            if (isDemanded(hop.child())
                    && mapped.stream().allMatch(child -> child.group == Slot.FOLDED)
                    && (mapped.isEmpty()
                            ? isComplete(hop.child(), names, new HashSet<>())
                            : needsNoValueOrChoice(hop.child(), names))) {
                all.add(new Implied(element.reach(List.of(hop)), Slot.NO_COLUMN, "", within, NO_RIVALS));
            }
        }
        element.children.stream().filter(child -> child.group == Slot.FOLDED).forEach(this::addDemanded);
    }

    private void addFixed(MappedOutline element, int member, String text, @Nullable MappedOutline within) {
        all.add(new Implied(
                element, element.columns.computeIfAbsent(member, any -> columnCount++), text, within, NO_RIVALS));
    }

    private static boolean isDemanded(Child child) {
        return child.occurs().min() == 1
                && child.kind() == Child.Kind.ELEMENT
                && child.variants().isEmpty()
                && !child.shaping().excluded();
    }

    /** A required attribute can have no default, so its value is a fixed one. */
    private static boolean isFixed(Field attribute) {
        return attribute.required()
                && attribute.variants().isEmpty()
                && attribute.defaults().containsKey(0);
    }

    private boolean isFixed(Child child, List<QName> names) {
        return child.defaultValue() != null
                && !graph.nodeOf(child).texts().isEmpty()
                && rules != null
                && rules.isFixed(names);
    }

    private boolean needsNoValueOrChoice(Child child, List<QName> names) {
        Node node = graph.nodeOf(child);
        if (!node.texts().isEmpty()) {
            return isFixed(child, names);
        }
        List<QName> required = node.children().stream()
                .filter(each -> each.occurs().min() > 0)
                .map(Child::name)
                .toList();
        return required.size() == node.children().size()
                || (rules != null && required.containsAll(rules.leastChildren(names)));
    }

    /** Returns whether the schema alone says all that an element must hold. */
    private boolean isComplete(Child child, List<QName> names, Set<Integer> outerTypes) {
        Node node = graph.nodeOf(child);
        boolean complete = outerTypes.add(child.node())
                && node.attributes().stream()
                        .allMatch(each -> !each.required() || !each.variants().isEmpty() || isFixed(each))
                && node.children().stream()
                        .filter(each ->
                                each.occurs().min() > 0 && each.variants().isEmpty())
                        .allMatch(each -> isDemanded(each) && isComplete(each, below(names, each), outerTypes))
                && needsNoValueOrChoice(child, names);
        outerTypes.remove(child.node());
        return complete;
    }

    private static List<QName> below(List<QName> names, Child child) {
        return Stream.concat(names.stream(), Stream.of(child.name())).toList();
    }

    /** Adds them to a row that has all its own values. */
    void addTo(IndexedRow row) {
        for (int i = 0; i < all.size(); i++) {
            Implied implied = all.get(i);
            if ((implied.within == null || holds(row, implied.within)) && !holdsAny(row, implied.rivals)) {
                if (implied.column == Slot.NO_COLUMN) {
                    row.addElement(implied.element.index);
                } else if (!row.has(implied.column)) {
                    row.set(implied.column, implied.text);
                }
            }
        }
    }

    private static boolean holdsAny(IndexedRow row, MappedOutline[] elements) {
        for (MappedOutline element : elements) {
            if (holds(row, element)) {
                return true;
            }
        }
        return false;
    }

    private static boolean holds(IndexedRow row, MappedOutline element) {
        return row.firstWithin(element.index, element.end) < element.end;
    }
}
