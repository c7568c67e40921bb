package dev.espalier.schema;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.json.JsonKind;
import dev.espalier.internal.json.JsonNames;
import dev.espalier.internal.layout.GroupPaths;
import dev.espalier.internal.layout.Slot;
import dev.espalier.schema.SchemaChange.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares two versions of a schema as a consumer sees them: by the names of groups and columns. */
final class SchemaDiff {
    private final HierarchicalSchema before;
    private final HierarchicalSchema after;
    private final Relabeling relabeling;
    private final List<SchemaChange> changes = new ArrayList<>();
    /** The new schema's columns that hold what one of the old did. */
    private final Set<String> accountedFor = new HashSet<>();

    private SchemaDiff(HierarchicalSchema before, HierarchicalSchema after) {
        this.before = before;
        this.after = after;
        this.relabeling = new Relabeling(before.unshaped(), after.unshaped());
    }

    static List<SchemaChange> between(HierarchicalSchema before, HierarchicalSchema after) {
        SchemaDiff diff = new SchemaDiff(before, after);
        for (int i = 0; i < before.groups().size(); i++) {
            diff.compare(before.groups().get(i), before.plan().slots().get(i));
        }
        after.groups().forEach(diff::findAdditions);
        for (Edit edit : before.options().edits()) {
            if (!after.options().edits().contains(diff.relabeling.of(edit))) {
                String action = edit.verb();
                diff.add(Kind.SHAPING_DROPPED, edit.path(), "Your choice to " + action + " no longer applies", false);
            }
        }
        diff.changes.sort(Comparator.comparing(change -> !change.breaking()));
        return diff.changes;
    }

    private void compare(Group old, Slot oldSlot) {
        Optional<Group> kept = after.findGroup(old.name());
        if (kept.isEmpty()) {
            add(Kind.GROUP_REMOVED, old.path(), "Group " + old.name() + " is removed", true);
        } else {
            Slot slot = after.plan().slots().get(after.groups().indexOf(kept.get()));
            findRepeats(old, oldSlot, slot);
            comparePlaces(old, kept.get());
        }
        for (Column column : old.columns()) {
            Optional<Column> same = kept.flatMap(group -> counterpart(old, column, group));
            if (same.isPresent()) {
                accountedFor.add(nameOf(old, column));
                compareTypes(old, column, same.get().type());
            } else if (!moved(old, column) && kept.isPresent()) {
                add(Kind.COLUMN_REMOVED, pathOf(old, column), "Column " + nameOf(old, column) + " is removed", true);
            }
        }
    }

    private void findRepeats(Group group, Slot old, Slot now) {
        String here = old.path().equals(".") ? group.path() : group.path() + "/" + old.path();
        if (!notationOf(old).equals(notationOf(now))) {
            add(Kind.NOTATION_CHANGED, here, "Element " + old.label() + " is recorded in another way", false);
        }
        Map<String, Slot> children = new HashMap<>();
        now.children().forEach(child -> children.put(child.path(), child));
        List<Map.Entry<Slot, Slot>> successors = new ArrayList<>();
        for (Slot was : old.children()) {
            Slot is = children.get(relabeling.below(group.path(), was.path()));
            if (is == null || was.group() == Slot.EXCLUDED) {
                continue;
            }
            successors.add(Map.entry(was, is));
            if (is.child().occurs().repeats() && !was.child().occurs().repeats()) {
                add(Kind.NOW_REPEATS, group.path() + "/" + was.path(), "Element " + was.label() + " now repeats", true);
            }
            findRepeats(group, was, is);
        }
        if (!keepsOrder(successors)) {
            add(Kind.ORDER_CHANGED, here, "The children of " + old.label() + " have another order", false);
        }
    }

    /** Returns what, beside its columns, decides the cells and the shape that an element gets. */
    private List<Object> notationOf(Slot slot) {
        Node node = slot.node();
        return Arrays.asList(
                slot.label(),
                slot.child().defaultValue(),
                node.texts().isEmpty(),
                !node.texts().isEmpty() && !node.children().isEmpty(),
                node.attributes().stream()
                        .filter(field -> !field.defaults().isEmpty()
                                || field.name().getNamespaceURI().equals(JsonNames.NAMESPACE))
                        .map(field -> List.of(field.name(), field.defaults()))
                        .collect(Collectors.toSet()),
                after.plan().graph().json()
                        ? List.of(JsonKind.usualFor(node), JsonNames.usuallyInArray(slot.child(), node))
                        : null);
    }

    /** Rows of one rank follow their keys, so they keep their order if they come to share a rank, but not if they part. */
    private static boolean keepsOrder(List<Map.Entry<Slot, Slot>> successors) {
        List<Map.Entry<Slot, Slot>> pairs = successors.stream()
                .sorted(Comparator.comparingInt(pair -> pair.getKey().rank()))
                .toList();
        for (int i = 1; i < pairs.size(); i++) {
            int step =
                    pairs.get(i).getValue().rank() - pairs.get(i - 1).getValue().rank();
            if (step < 0
                    || (step > 0
                            && pairs.get(i).getKey().rank()
                                    == pairs.get(i - 1).getKey().rank())) {
                return false;
            }
        }
        return true;
    }

    private void comparePlaces(Group old, Group now) {
        List<Group.Place> known = old.places().stream().map(this::relabel).toList();
        for (Group.Place place : now.places()) {
            if (!known.contains(place)) {
                // A consumer that knew several places already tells them apart by _path.
                String description = "Group " + now.name() + " also gets rows from " + describe(place);
                add(Kind.PLACE_CHANGED, now.path(), description, known.size() == 1);
            }
        }
        for (Group.Place place : old.places()) {
            if (!now.places().contains(relabel(place))) {
                String description = "Group " + now.name() + " no longer gets rows from " + describe(place);
                add(Kind.PLACE_CHANGED, now.path(), description, true);
            }
        }
    }

    private Group.Place relabel(Group.Place place) {
        String parent = place.parent();
        return parent == null
                ? place
                : new Group.Place(parent, relabeling.below(before.group(parent).path(), place.path()));
    }

    private static String describe(Group.Place place) {
        return place.parent() == null ? "the root" : place.path() + " in " + place.parent();
    }

    private Optional<Column> counterpart(Group old, Column column, Group now) {
        String path = column.isGenerated() ? column.path() : relabeling.column(old.path(), column.path());
        return now.findColumn(column.name())
                .filter(other ->
                        other.name().equals(column.name()) && other.path().equals(path));
    }

    private void compareTypes(Group group, Column column, DataType now) {
        DataType old = column.type();
        if (!old.equals(now)) {
            boolean narrower = old.valueType() == now.valueType()
                    && old.form() == now.form()
                    && within(now.length(), old.length())
                    && within(now.precision(), old.precision())
                    && within(now.scale(), old.scale());
            String description = "Column " + nameOf(group, column)
                    + (old.toString().equals(now.toString())
                            ? " stays " + old + ", but takes other values or spellings"
                            : " changes from " + old + " to " + now);
            add(Kind.TYPE_CHANGED, pathOf(group, column), description, !narrower);
        }
    }

    private static boolean within(int size, int bound) {
        return bound == DataType.UNBOUNDED || (size != DataType.UNBOUNDED && size <= bound);
    }

    private boolean moved(Group group, Column column) {
        if (column.isGenerated()) {
            return false;
        }
        try {
            GroupPaths.Way way = GroupPaths.of(after.groups().get(0)).toColumn(relabeling.of(pathOf(group, column)));
            Column now = way.group().columns().get(way.column());
            String target = nameOf(way.group(), now);
            DataType type = now.type();
            String description = "Column " + nameOf(group, column) + " moves to " + target
                    + (type.equals(column.type()) ? "" : " and changes from " + column.type() + " to " + type);
            add(Kind.COLUMN_MOVED, pathOf(group, column), description, true);
            accountedFor.add(target);
            return true;
        } catch (SchemaException gone) {
            return false;
        }
    }

    private void findAdditions(Group group) {
        if (before.findGroup(group.name()).isEmpty()) {
            add(Kind.GROUP_ADDED, group.path(), "Group " + group.name() + " is added", false);
            return;
        }
        for (Column column : group.columns()) {
            String name = nameOf(group, column);
            if (!accountedFor.contains(name)) {
                add(Kind.COLUMN_ADDED, pathOf(group, column), "Column " + name + " is added", false);
            }
        }
    }

    private static String nameOf(Group group, Column column) {
        return group.name() + "." + column.name();
    }

    private static String pathOf(Group group, Column column) {
        return column.path().isEmpty() || column.path().equals(".") ? group.path() : group.path() + "/" + column.path();
    }

    private void add(Kind kind, String path, String description, boolean breaking) {
        changes.add(new SchemaChange(kind, path, description, breaking));
    }
}
