package dev.espalier.internal.layout;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.SchemaLimits;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.shaping.GraphEditor;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one way from a graph to a {@link Plan}, so that no plan can be over its limits. */
public final class Planner {
    public static final int MAX_NAME_BYTES = NamePool.MAX_BYTES;

    private static final List<Integer> THRESHOLDS = List.of(64, 32, 16, 8);
    private static final int WIDEST_GROUP = 1_000;

    private Planner() {}

    /**
     * Lays out a graph after the user's edits, keeping the choices of an earlier layout if there is one.
     *
     * @param graph the origin's, less any members that samples did not use
     * @throws LimitException if the result passes a limit
     */
    public static Plan plan(
            Origin origin,
            ElementGraph graph,
            List<Edit> edits,
            Style style,
            SchemaLimits limits,
            @Nullable Decisions earlier) {
        GraphCensus census = new GraphCensus(GraphEditor.apply(graph, origin.graph(), edits));
        Expansion expansion = earlier != null
                ? new Expansion(census, style, new Folding(census, earlier.threshold(), earlier.folded()), limits)
                : expandAtBestThreshold(census, style, limits);
        LimitCheck.enforce(limits, census, expansion, style);

        Words words = new Words(style);
        GroupNamer namer = new GroupNamer(
                expansion.drafts(), words, Edit.tablePrefix(edits), earlier == null ? List.of() : earlier.groups());
        List<Group> groups = new ArrayList<>();
        List<Slot> slots = new ArrayList<>();

        for (GroupDraft draft : expansion.drafts()) {
            Group group = group(draft, namer, words);
            groups.add(group);
            slots.add(shift(
                    expansion.slots().get(draft.index), draft.leadingRoles().size(), group.indexOf(Column.Role.TYPE)));
        }
        Plan plan = new Plan(
                origin,
                census.graph(),
                List.copyOf(groups),
                List.copyOf(slots),
                expansion.folding().threshold(),
                expansion.folding().decided(),
                census.elements(),
                expansion.fields(),
                census.depth());
        GroupPaths.attachTo(plan);
        return plan;
    }

    /** Judges by the default limits, never the user's, so that one source always has one layout. */
    private static Expansion expandAtBestThreshold(GraphCensus census, Style style, SchemaLimits limits) {
        Expansion best = null;
        for (int threshold : THRESHOLDS) {
            Expansion expansion = new Expansion(census, style, new Folding(census, threshold, Map.of()), limits);
            if (!style.share() || (load(expansion) <= 1 && expansion.widestGroup() <= WIDEST_GROUP)) {
                return expansion;
            }
            best = best == null || fitsBetter(expansion, best) ? expansion : best;
        }
        return narrowed(requireNonNull(best), census, style, limits);
    }

    private static boolean fitsBetter(Expansion one, Expansion other) {
        if (one.wasCutShort() != other.wasCutShort()) {
            return other.wasCutShort();
        }
        return load(one) != load(other)
                ? load(one) < load(other)
                : Math.max(WIDEST_GROUP, one.widestGroup()) < other.widestGroup();
    }

    /** A type used once folds at any threshold, so a choice of many of them can make a group that no database takes. */
    private static Expansion narrowed(Expansion wide, GraphCensus census, Style style, SchemaLimits limits) {
        if (wide.widestGroup() <= WIDEST_GROUP || wide.wasCutShort()) {
            return wide;
        }
        Folding folding = new Folding(census, wide.folding().threshold(), Map.of(), WIDEST_GROUP);
        Expansion narrow = new Expansion(census, style, folding, limits);
        return !narrow.wasCutShort() && load(narrow) <= load(wide) ? narrow : wide;
    }

    /** Returns how many times the default limits a layout takes, or 1 if it fits. */
    private static double load(Expansion expansion) {
        double fields = (double) expansion.fields() / SchemaLimits.DEFAULT.maxFields();
        double groups = (double) expansion.drafts().size() / SchemaLimits.DEFAULT.maxGroups();
        return Math.max(1, Math.max(fields, groups));
    }

    private static Group group(GroupDraft draft, GroupNamer namer, Words words) {
        List<Group.Place> places = draft.uses.stream()
                .map(use -> use.parent() == null
                        ? new Group.Place(null, use.trail().label())
                        : new Group.Place(
                                namer.nameOf(use.parent()), use.trail().path()))
                .toList();
        return new Group(
                namer.nameOf(draft),
                draft.path(),
                draft.description(),
                places,
                ColumnNamer.columnsOf(draft, namer, words));
    }

    /** Moves a slot's columns past the generated ones. */
    private static Slot shift(Slot slot, int by, int typeColumn) {
        if (slot.group() != Slot.FOLDED) {
            return slot;
        }
        List<Slot> children = new ArrayList<>(slot.children().size());
        for (Slot child : slot.children()) {
            children.add(shift(child, by, shift(child.typeColumn(), by)));
        }
        return new Slot(
                slot.child(),
                slot.node(),
                slot.label(),
                slot.path(),
                slot.rank(),
                slot.group(),
                shift(slot.attributeColumns(), by),
                shift(slot.textColumns(), by),
                typeColumn,
                List.copyOf(children));
    }

    private static List<Integer> shift(List<Integer> columns, int by) {
        if (columns.isEmpty()) {
            return List.of();
        }
        Integer[] shifted = new Integer[columns.size()];
        for (int i = 0; i < shifted.length; i++) {
            shifted[i] = shift(columns.get(i), by);
        }
        return List.of(shifted);
    }

    private static int shift(int column, int by) {
        return column == Slot.NO_COLUMN ? column : column + by;
    }

    /**
     * Checks a name that a user gives to a group or column.
     *
     * @throws SchemaException if it could not serve as a table, column or file name
     */
    public static String checkName(String name) {
        if (!name.matches("\\p{L}[\\p{L}\\p{M}\\p{Nd}_]*") || NamePool.bytes(name) > NamePool.MAX_BYTES) {
            throw new SchemaException(
                    Messages.quote(name) + " is no valid name. Start with a letter, use letters, digits and"
                            + " underscores, and stay within " + NamePool.MAX_BYTES + " bytes.");
        }
        return name;
    }

    /** Spells any text as the name of a table. */
    public static String spell(String text) {
        return new Words(new Style(true, true, false)).of(text);
    }
}
