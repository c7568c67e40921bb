package dev.espalier.build.internal.hierarchy.records;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.internal.binding.SchemaMembers;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An element that objects have given something to, before it is laid out as rows. */
final class ElementDraft {
    /** Its use in its parent, and what it contains: the same unless it starts a group. */
    final Slot use;

    final Slot body;
    final int group;

    /** Its own values, by their columns in its group. */
    final Map<Integer, Object> values = new HashMap<>();

    private final Plan plan;

    /** Its children, by their index in its type. */
    private final Map<Integer, List<ElementDraft>> children = new TreeMap<>();

    private ElementDraft(Plan plan, Slot use, Slot body, int group) {
        this.plan = plan;
        this.use = use;
        this.body = body;
        this.group = group;
    }

    static ElementDraft root(Plan plan) {
        return new ElementDraft(plan, plan.slots().get(0), plan.slots().get(0), 0);
    }

    SchemaMembers members() {
        return new SchemaMembers(plan.groups(), plan.groups().get(group), body.path());
    }

    /** Returns the children so far that are of a slot of this element. */
    List<ElementDraft> childrenAt(int slot) {
        return children.computeIfAbsent(slot, unused -> new ArrayList<>());
    }

    /** Returns a child that is not yet part of this element. */
    ElementDraft newChild(int slot) {
        Slot child = body.children().get(slot);
        return child.startsGroup()
                ? new ElementDraft(plan, child, plan.slots().get(child.group()), child.group())
                : new ElementDraft(plan, child, child, group);
    }

    ElementDraft addChild(int slot) {
        ElementDraft child = newChild(slot);
        if (!child.use.child().occurs().repeats() && !childrenAt(slot).isEmpty()) {
            throw new DataException("The schema has room for one " + child.use.label() + ", but there are more.");
        }
        childrenAt(slot).add(child);
        return child;
    }

    /** Returns the children, each kind in its list, in the schema's order. */
    List<List<ElementDraft>> children() {
        List<List<ElementDraft>> kinds = new ArrayList<>(children.size());
        children.forEach((slot, ofSlot) -> {
            if (!ofSlot.isEmpty()) {
                kinds.add(ofSlot);
            }
        });
        kinds.sort(Comparator.comparingInt(ofSlot -> ofSlot.get(0).use.rank()));
        return kinds;
    }

    Column column(int index) {
        return plan.groups().get(group).columns().get(index);
    }

    void set(int column, Object value) {
        Object earlier = values.putIfAbsent(column, value);
        if (earlier != null && !Spelling.of(earlier).equals(Spelling.of(value))) {
            throw new DataException(column(column).path() + " would be both " + Messages.quote(Spelling.of(earlier))
                    + " and " + Messages.quote(Spelling.of(value)) + ".");
        }
    }
}
