package dev.espalier.internal.layout;

import dev.espalier.Column;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group before it has names. Its slots count data columns from 0, since the generated ones are not yet known. */
final class GroupDraft {
    /** A place where the rows occur, under a parent's rows or at the root. */
    record Use(@Nullable GroupDraft parent, Trail trail) {}

    /** A data column: an attribute, text or {@code xsi:type} of the element at the end of a trail. */
    record Cell(Trail trail, Kind kind, String label, Field field) {
        enum Kind {
            TEXT,
            ATTRIBUTE,
            TYPE
        }

        String path() {
            return kind == Kind.TEXT ? trail.path().concat(label) : Slot.pathBelow(trail.path(), label);
        }
    }

    /**
     * The way from a row's element down to another.
     *
     * @param alone whether the element is the only child of its parent
     */
    record Trail(@Nullable Trail above, Child child, String label, String path, boolean alone, int depth) {
        static Trail start(Child child, String label) {
            return new Trail(null, child, label, ".", false, 0);
        }

        Trail below(Child member, String step, boolean only) {
            return new Trail(this, member, step, Slot.pathBelow(path, step), only, depth + 1);
        }
    }

    final int index;
    final Node node;
    final List<Use> uses = new ArrayList<>();
    final List<Cell> cells = new ArrayList<>();

    GroupDraft(int index, Node node) {
        this.index = index;
        this.node = node;
    }

    Use firstUse() {
        return uses.get(0);
    }

    /** Returns what the source says of the rows' element, unless it says different things in different places. */
    String description() {
        String first = firstUse().trail().child().description();
        return uses.stream().allMatch(use -> use.trail().child().description().equals(first)) ? first : "";
    }

    /** Returns the parent of each use but the root. */
    List<GroupDraft> parents() {
        List<GroupDraft> parents = new ArrayList<>();
        for (Use use : uses) {
            if (use.parent() != null) {
                parents.add(use.parent());
            }
        }
        return parents;
    }

    /** Returns the absolute path of the first use. */
    String path() {
        Deque<String> steps = new ArrayDeque<>();
        for (GroupDraft draft = this; draft != null; draft = draft.firstUse().parent()) {
            Use use = draft.firstUse();
            steps.push(use.parent() == null ? use.trail().label() : use.trail().path());
        }
        return "/" + String.join("/", steps);
    }

    /** Returns the generated columns that come before the data. */
    List<Column.Role> leadingRoles() {
        List<Column.Role> roles = new ArrayList<>(List.of(Column.Role.ID));
        int parents = parents().size();
        if (parents > 0) {
            roles.addAll(List.of(Column.Role.PARENT_ID, Column.Role.ORDER));
        }
        if (parents > 1) {
            roles.addAll(List.of(Column.Role.PARENT_GROUP, Column.Role.PATH));
        }
        if (!node.subtypes().isEmpty()) {
            roles.add(Column.Role.TYPE);
        }
        if (index == 0) {
            roles.add(Column.Role.SOURCE);
        }
        return roles;
    }

    /** Returns the number of columns, the shape included. */
    int width() {
        return leadingRoles().size() + cells.size() + 1;
    }
}
