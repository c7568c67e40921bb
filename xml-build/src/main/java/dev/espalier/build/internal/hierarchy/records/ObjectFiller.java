package dev.espalier.build.internal.hierarchy.records;

import dev.espalier.build.internal.hierarchy.walk.DraftWalk;
import dev.espalier.build.internal.hierarchy.walk.ElementDraft;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.build.internal.rows.ObjectTable;
import dev.espalier.internal.binding.ClassBinding;
import dev.espalier.internal.binding.ObjectSplitter;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the members of the objects of a nested class into their elements. Not changed once {@link #of} has returned. */
final class ObjectFiller implements ElementDraft.Filler {
    private static final List<?> NO_ITEMS = List.of();

    /** In the schema's order, in which the splitter gives their values too. */
    private MemberWriter[] members = {};

    @SuppressWarnings("NullAway.Init") // It needs the members, which may need this filler.
    private ObjectSplitter splitter;

    /** The members before this one lead into no child. */
    private int firstOfChildren;

    /** Whether each member has its attribute or its children to itself, and those come after the children of the one before. */
    private boolean areApart;

    private boolean writesNulls;

    /** The {@link MemberWriter#onlyStep} of each member, which is then found without a look at the member. */
    private MemberWriter.@Nullable Step[] steps = {};

    /** The filler of the one object that it holds at its own element, as an alternative of a choice may. */
    private @Nullable ObjectFiller wrapped;

    private ObjectFiller() {}

    /** Returns the filler of a binding, given those that are made already, since a class may contain itself. */
    static ObjectFiller of(ClassBinding binding, Map<ClassBinding, ObjectFiller> known) {
        ObjectFiller filler = known.get(binding);
        if (filler == null) {
            filler = new ObjectFiller();
            known.put(binding, filler);
            filler.bind(binding, known);
        }
        return filler;
    }

    private void bind(ClassBinding binding, Map<ClassBinding, ObjectFiller> known) {
        members = binding.members().stream()
                .map(member -> new MemberWriter(
                        member.property(), member.index(), member.sites(), nested -> of(nested, known)))
                .sorted(Comparator.comparingInt(member -> member.firstChild))
                .toArray(MemberWriter[]::new);
        splitter = new ObjectSplitter(
                binding.model(),
                Stream.of(members).map(member -> member.property).toList(),
                ObjectTable.ACCESS);
        writesNulls = Stream.of(members).anyMatch(MemberWriter::writesNull);
        firstOfChildren = (int) Stream.of(members)
                .filter(member -> member.firstChild == DraftPath.NONE)
                .count();
        areApart = areApart();
        steps = Stream.of(members).map(member -> member.onlyStep).toArray(MemberWriter.Step[]::new);
        wrapped = members.length == 1 ? members[0].fillerOfOwnElement() : null;
    }

    private boolean areApart() {
        Set<Integer> slots = new HashSet<>();
        int last = DraftPath.NONE;
        for (MemberWriter member : members) {
            if (member.sharesElement()
                    || (member.ownSlot != MemberWriter.NO_SLOT && !slots.add(member.ownSlot))
                    || (member.firstChild != DraftPath.NONE && member.firstChild <= last)) {
                return false;
            }
            last = member.lastChild;
        }
        return true;
    }

    @Override
    public void fill(ElementDraft element, Object object, DraftWalk walk) {
        draft(element, splitter.split(object), walk);
    }

    private ElementDraft draft(ElementDraft element, @Nullable Object[] values, DraftWalk walk) {
        for (int i = 0; i < values.length; i++) {
            if (isWritten(values[i], i)) {
                members[i].draft(element, values[i], walk);
            }
        }
        return element;
    }

    @Override
    public void write(ElementPlan use, int variant, Object object, DraftWalk walk) {
        @Nullable Object[] values = splitter.split(object);
        if (wrapped != null && values[0] != null) {
            wrapped.write(use, variant, values[0], walk);
            return;
        }
        @Nullable String[] attributes = null;
        int text = -1;
        boolean needsDraft = !areApart;
        for (int i = 0; i < firstOfChildren && !needsDraft; i++) {
            if (isWritten(values[i], i)) {
                int slot = members[i].ownSlot;
                needsDraft = slot == MemberWriter.NO_SLOT;
                if (slot == ElementDraft.TEXT) {
                    text = i;
                } else if (!needsDraft) {
                    attributes = attributes == null ? new String[use.attributeCount()] : attributes;
                    attributes[slot] = members[i].print(values[i], walk).toString();
                }
            }
        }
        if (needsDraft) {
            ElementDraft element = ElementDraft.at(use);
            element.setVariant(variant);
            walk.write(draft(element, values, walk));
        } else if (walk.open(use, variant, attributes, text < 0 ? null : members[text].print(values[text], walk))) {
            writeChildren(use.content(), values, walk);
            walk.close(use);
        }
    }

    private void writeChildren(ElementPlan content, @Nullable Object[] values, DraftWalk walk) {
        for (int i = firstOfChildren; i < values.length; i++) {
            Object value = values[i];
            if (!isWritten(value, i)) {
                continue;
            }
            MemberWriter.Step step = steps[i];
            if (value != null && step != null) {
                step.take(content, value, walk);
            } else {
                members[i].writeNow(content, value, walk);
            }
        }
    }

    /** Most members of a standard's classes are empty, which this tells without a look at them. */
    @SuppressWarnings("ReferenceEquality")
    private boolean isWritten(@Nullable Object value, int member) {
        return value == null ? writesNulls && members[member].writesNull() : value != NO_ITEMS;
    }

    /** Returns the text of an object that stands for a piece of mixed content. */
    String textOf(Object object, DraftWalk walk) {
        return members[0].print(splitter.split(object)[0], walk).toString();
    }
}
