package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.layout.Slot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The elements that each row of one group can make. */
public final class RowTemplate {
    private final int index;
    private final int sourceColumn;
    private final List<String> columnNames;
    private final SchemaPrefixes prefixes;
    private final KnownShapes shapes;
    private final List<ElementPlan> places = new ArrayList<>();
    private final Map<String, ElementPlan> foldedByPath = new HashMap<>();
    private final Map<String, Integer> columnsByName = new HashMap<>();

    final ElementPlan root;
    final ElementPlan[] elements;

    /** For each column, the index of the element that it belongs to, or -1. */
    private final int[] owners;

    /** The columns that a build reads. */
    final int[] readColumns;

    /** How many longs hold a row's bits: one for each element that is known to exist, then one for each filled column. */
    final int words;

    final int shapeColumn;
    final Set<Integer> cdataColumns;

    RowTemplate(int index, BuildPlan.Part part, SchemaPrefixes prefixes, KnownShapes shapes) {
        this.shapes = shapes;
        this.index = index;
        this.columnNames = part.columnNames();
        this.shapeColumn = part.shapeColumn();
        this.cdataColumns = part.cdataColumns();
        this.sourceColumn = part.sourceColumn();
        this.prefixes = prefixes;
        this.owners = new int[columnNames.size()];
        Arrays.fill(owners, -1);
        IntStream.range(0, owners.length).forEach(column -> columnsByName.put(columnNames.get(column), column));
        List<ElementPlan> all = new ArrayList<>();
        this.root = add(part.slot(), null, all);
        this.elements = all.toArray(ElementPlan[]::new);
        this.readColumns = IntStream.range(0, owners.length)
                .filter(column -> owners[column] >= 0 || column == shapeColumn || column == sourceColumn)
                .toArray();
        this.words = ((elements.length + owners.length) >> 6) + 1;
    }

    /** Returns what the shape of a row says, or fails with a data error without a place if it does not fit. */
    public ShapeNotes notesOf(String shape) {
        return shapes.notesOf(this, shape);
    }

    private ElementPlan add(Slot slot, @Nullable ElementPlan parent, List<ElementPlan> all) {
        ElementPlan element = new ElementPlan(this, slot, parent, all.size(), prefixes);
        all.add(element);
        if (slot.startsGroup()) {
            places.add(element);
        } else {
            foldedByPath.put(slot.path(), element);
            Stream.of(slot.attributeColumns(), slot.textColumns(), List.of(slot.typeColumn()))
                    .flatMap(List::stream)
                    .filter(column -> column != Slot.NO_COLUMN)
                    .forEach(column -> owners[column] = element.index);
            element.children = slot.children().stream()
                    .filter(child -> child.group() != Slot.EXCLUDED)
                    .map(child -> add(child, element, all))
                    .toArray(ElementPlan[]::new);
            markBands(List.of(element.children));
            element.bounds = boundsOf(element);
            markRequired(element);
        }
        element.end = all.size();
        return element;
    }

    private static void markBands(List<ElementPlan> siblings) {
        for (int first = 0, next; first < siblings.size(); first = next) {
            int rank = siblings.get(first).slot.rank();
            next = first + 1;
            while (next < siblings.size() && siblings.get(next).slot.rank() == rank) {
                next++;
            }
            for (ElementPlan sibling : siblings.subList(first, next)) {
                sibling.alternates = next - first > 1 && sibling.startsGroup;
                sibling.bandStart = siblings.get(first).index;
                sibling.bandEnd = siblings.get(next - 1).end;
            }
        }
    }

    private static void markRequired(ElementPlan parent) {
        int passed = 0;
        for (ElementPlan child : parent.children) {
            for (; passed < parent.bounds.length && parent.bounds[passed].due() <= child.index; passed++) {
                parent.required += parent.bounds[passed].min() > 0 ? 1 : 0;
            }
            child.requiredBefore = parent.required;
        }
        parent.required =
                (int) Stream.of(parent.bounds).filter(bound -> bound.min() > 0).count();
    }

    // A mapping makes no slot, or several, of one child.
    private ElementPlan.Bound[] boundsOf(ElementPlan element) {
        Node node = element.slot.node();
        List<String> labels = Labels.ofChildren(prefixes.graph(), node);
        IdentityHashMap<Child, List<ElementPlan>> uses = new IdentityHashMap<>();
        Stream.of(element.children)
                .forEach(child -> uses.computeIfAbsent(child.slot.child(), key -> new ArrayList<>())
                        .add(child));
        List<ElementPlan.Bound> bounds = new ArrayList<>();
        for (int i = 0; i < labels.size(); i++) {
            Child child = node.children().get(i);
            List<ElementPlan> made = uses.getOrDefault(child, List.of());
            boolean canPass = child.occurs().max() != Occurs.UNBOUNDED
                    && (made.size() > 1 || made.stream().anyMatch(use -> use.startsGroup));
            if (!child.shaping().excluded() && (child.occurs().min() > 0 || canPass)) {
                for (ElementPlan use : made) {
                    use.counter = bounds.size();
                    use.onlyBit =
                            made.size() == 1 && !use.startsGroup && use.counter < Long.SIZE ? 1L << use.counter : 0;
                }
                bounds.add(new ElementPlan.Bound(
                        labels.get(i),
                        child.occurs().min(),
                        dueOf(made, element, i),
                        XsiTypes.asBits(child.variants())));
            }
        }
        return bounds.toArray(ElementPlan.Bound[]::new);
    }

    private static int dueOf(List<ElementPlan> made, ElementPlan parent, int childIndex) {
        if (!made.isEmpty()) {
            return made.get(made.size() - 1).bandEnd;
        }
        List<Child> later = parent.slot
                .node()
                .children()
                .subList(childIndex, parent.slot.node().children().size());
        return Stream.of(parent.children)
                .filter(sibling -> later.contains(sibling.slot.child()))
                .mapToInt(sibling -> sibling.index)
                .findFirst()
                .orElse(PendingRow.NOWHERE);
    }

    /** Returns its index in its build plan. */
    public int index() {
        return index;
    }

    /** Returns the elements that stand for rows of other templates. */
    public List<ElementPlan> places() {
        return places;
    }

    public ElementPlan element(int elementIndex) {
        return elements[elementIndex];
    }

    public int columnCount() {
        return owners.length;
    }

    /** Returns the column that names the file a row came from, or {@link Slot#NO_COLUMN}. */
    public int sourceColumn() {
        return sourceColumn;
    }

    /** Returns the column of a row's notes, or {@link Slot#NO_COLUMN}. */
    public int shapeColumn() {
        return shapeColumn;
    }

    /** Sets the bits that say that a column has a value, among those of a row that start at an index. */
    void fill(int column, long[] bits, int first) {
        int bit = elements.length + column;
        bits[first + (bit >> 6)] |= 1L << bit;
        int owner = owners[column];
        if (owner >= 0) {
            bits[first + (owner >> 6)] |= 1L << owner;
        }
    }

    int columnNamed(String name) {
        return columnsByName.getOrDefault(name, Slot.NO_COLUMN);
    }

    String columnName(int column) {
        return columnNames.get(column);
    }

    @Nullable
    ElementPlan folded(String path) {
        return foldedByPath.get(path);
    }
}
