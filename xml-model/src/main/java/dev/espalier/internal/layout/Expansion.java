package dev.espalier.internal.layout;

import dev.espalier.DataType;
import dev.espalier.SchemaLimits;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.GroupDraft.Cell;
import dev.espalier.internal.layout.GroupDraft.Trail;
import dev.espalier.internal.xml.Xsi;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Expands a graph into groups, those nearest the root first. */
final class Expansion {
    private static final Field XSI_TYPE = Field.attribute(Xsi.TYPE, DataType.STRING);

    /** Without sharing, growth can be exponential. Going a little past a limit shows whether others are passed too. */
    private static final int OVERSHOOT = 3;

    /** With sharing, substitution groups can still give millions of places, which only exact counts would need. */
    private static final int MOST_PLACES_OVER_A_LIMIT = 100_000;

    private final GraphCensus census;
    private final Style style;
    private final Folding folding;
    private final SchemaLimits limits;
    private final List<GroupDraft> drafts = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();
    private final Map<List<Object>, GroupDraft> shared = new HashMap<>();
    private int fields;
    private long places;

    Expansion(GraphCensus census, Style style, Folding folding, SchemaLimits limits) {
        this.census = census;
        this.style = style;
        this.folding = folding;
        this.limits = limits;
        Trail root = Trail.start(census.graph().root(), Labels.ofRoot(census.graph()));
        groupFor(null, root);
        for (int i = 0; i < drafts.size() && !wasCutShort(); i++) {
            Trail first = drafts.get(i).firstUse().trail();
            slots.add(expand(drafts.get(i), Trail.start(first.child(), first.label()), 0));
        }
    }

    List<GroupDraft> drafts() {
        return drafts;
    }

    List<Slot> slots() {
        return slots;
    }

    Folding folding() {
        return folding;
    }

    int fields() {
        return fields;
    }

    int widestGroup() {
        return drafts.stream().mapToInt(GroupDraft::width).max().orElseThrow();
    }

    /** Returns whether the counts are only those reached when the expansion gave up. */
    boolean wasCutShort() {
        if (style.share()) {
            return places > MOST_PLACES_OVER_A_LIMIT
                    && (fields > limits.maxFields() || drafts.size() > limits.maxGroups());
        }
        return fields > (long) OVERSHOOT * limits.maxFields()
                || drafts.size() > (long) OVERSHOOT * limits.maxGroups()
                || places > 10L * OVERSHOOT * ((long) limits.maxFields() + limits.maxGroups());
    }

    private Slot expand(GroupDraft draft, Trail trail, int rank) {
        Node node = census.graph().nodeOf(trail.child());
        int typeColumn = node.subtypes().isEmpty() || trail.above() == null
                ? Slot.NO_COLUMN
                : addCell(draft, new Cell(trail, Cell.Kind.TYPE, "@xsi:type", XSI_TYPE));
        List<Integer> texts = new ArrayList<>(node.texts().size());
        for (Field text : node.texts()) {
            texts.add(addCell(draft, new Cell(trail, Cell.Kind.TEXT, Labels.ofText(node, texts.size()), text)));
        }
        List<Integer> attributes = new ArrayList<>(node.attributes().size());
        for (Field attribute : node.attributes()) {
            String label = census.attributeLabels(trail.child().node()).get(attributes.size());
            attributes.add(addCell(draft, new Cell(trail, Cell.Kind.ATTRIBUTE, label, attribute)));
        }
        return new Slot(
                trail.child(),
                node,
                trail.label(),
                trail.path(),
                rank,
                Slot.FOLDED,
                attributes,
                texts,
                typeColumn,
                expandChildren(draft, trail, node));
    }

    private List<Slot> expandChildren(GroupDraft draft, Trail trail, Node node) {
        if (node.children().isEmpty()) {
            return List.of();
        }
        List<String> labels = census.childLabels(trail.child().node());
        List<Slot> children = new ArrayList<>(node.children().size());
        for (int i = 0; i < node.children().size() && !wasCutShort(); i++) {
            places++;
            Child child = node.children().get(i);
            Trail below = trail.below(child, labels.get(i), node.children().size() == 1);
            int rank = i > 0 && alternate(node.children().get(i - 1), child)
                    ? children.get(i - 1).rank()
                    : i;
            if (child.shaping().excluded()) {
                children.add(reference(below, rank, Slot.EXCLUDED));
            } else if (folds(draft, trail, i, below)) {
                children.add(expand(draft, below, rank));
            } else {
                children.add(reference(below, rank, groupFor(draft, below).index));
            }
        }
        return children;
    }

    private static boolean alternate(Child first, Child second) {
        return first.occurs().band() != 0
                && first.occurs().band() == second.occurs().band()
                && first.occurs().repeats()
                && second.occurs().repeats();
    }

    private Slot reference(Trail trail, int rank, int group) {
        Node node = census.graph().nodeOf(trail.child());
        return new Slot(
                trail.child(),
                node,
                trail.label(),
                trail.path(),
                rank,
                group,
                List.of(),
                List.of(),
                Slot.NO_COLUMN,
                List.of());
    }

    private int addCell(GroupDraft draft, Cell cell) {
        if (cell.field().shaping().excluded()) {
            return Slot.NO_COLUMN;
        }
        fields++;
        draft.cells.add(cell);
        return draft.cells.size() - 1;
    }

    private boolean folds(GroupDraft draft, Trail parent, int index, Trail trail) {
        Child child = trail.child();
        if (style.share()) {
            return folding.folds(parent.child().node(), index);
        }
        if (child.occurs().repeats() || census.graph().nodeOf(child).holdsOnlyText()) {
            return !child.occurs().repeats();
        }
        for (Trail above = parent; above != null; above = above.above()) {
            if (above.child().node() == child.node()) {
                return false;
            }
        }
        return style.fold() && trail.depth() <= Folding.MAX_NESTING && enclosing(draft, child) == null;
    }

    private GroupDraft groupFor(@Nullable GroupDraft parent, Trail trail) {
        Child child = trail.child();
        GroupDraft draft = style.share() ? shared.get(sharingKey(child)) : enclosing(parent, child);
        if (draft == null) {
            draft = new GroupDraft(drafts.size(), census.graph().nodeOf(child));
            drafts.add(draft);
            if (style.share()) {
                shared.put(sharingKey(child), draft);
            }
        }
        draft.uses.add(new GroupDraft.Use(parent, trail));
        return draft;
    }

    private List<Object> sharingKey(Child child) {
        Node node = census.graph().nodeOf(child);
        if (!node.holdsOnlyText()) {
            return List.of(child.node(), child.kind(), child.shaping().name());
        }
        // Plain values, because linking the records' own hashCode would be a tenth of a cold import.
        Field text = node.texts().get(0);
        return List.of(
                child.name(),
                child.shaping().name(),
                text.type().toString(),
                text.type().form(),
                text.shaping().name(),
                text.shaping().excluded());
    }

    /** Returns the group, at or above a given one, whose type a child repeats by recursion. */
    private static @Nullable GroupDraft enclosing(@Nullable GroupDraft start, Child child) {
        GroupDraft draft = start;
        while (draft != null && draft.firstUse().trail().child().node() != child.node()) {
            draft = draft.firstUse().parent();
        }
        return draft;
    }
}
