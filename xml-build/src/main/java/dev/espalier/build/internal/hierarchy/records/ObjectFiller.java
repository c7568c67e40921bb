package dev.espalier.build.internal.hierarchy.records;

import dev.espalier.build.internal.hierarchy.walk.DraftWalk;
import dev.espalier.build.internal.hierarchy.walk.ElementDraft;
import dev.espalier.build.internal.rows.ObjectTable;
import dev.espalier.internal.binding.ClassBinding;
import dev.espalier.internal.binding.ObjectSplitter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the members of the objects of a nested class into their elements. Not changed once {@link #of} has returned. */
final class ObjectFiller implements ElementDraft.Filler {
    private final ObjectSplitter splitter;
    /** The members that are put into the element at once, and those whose children can be written one after the other. */
    private MemberWriter[] members = {};

    private MemberWriter[] deferrable = {};

    private ObjectFiller(ClassBinding binding) {
        this.splitter = new ObjectSplitter(binding.model(), ObjectTable.ACCESS);
    }

    /** Returns the filler of a binding, given those that are made already, since a class may contain itself. */
    static ObjectFiller of(ClassBinding binding, Map<ClassBinding, ObjectFiller> known) {
        ObjectFiller filler = known.get(binding);
        if (filler == null) {
            filler = new ObjectFiller(binding);
            known.put(binding, filler);
            // In the schema's order, the children need no sorting.
            MemberWriter[] all = binding.members().stream()
                    .map(member -> new MemberWriter(
                            member.property(), member.index(), member.sites(), nested -> of(nested, known)))
                    .sorted(Comparator.comparingInt(member -> member.firstChild))
                    .toArray(MemberWriter[]::new);
            int first = areApart(all)
                    ? (int) Stream.of(all)
                            .filter(member -> member.firstChild == DraftPath.NONE)
                            .count()
                    : all.length;
            filler.members = Arrays.copyOf(all, first);
            filler.deferrable = Arrays.copyOfRange(all, first, all.length);
        }
        return filler;
    }

    /** Returns whether each member has its children to itself, and after those of the members before it. */
    private static boolean areApart(MemberWriter[] sorted) {
        int last = DraftPath.NONE;
        for (MemberWriter member : sorted) {
            if (member.sharesElement() || (member.firstChild != DraftPath.NONE && member.firstChild <= last)) {
                return false;
            }
            last = member.lastChild;
        }
        return true;
    }

    @Override
    public void fill(ElementDraft element, Object object, boolean last, DraftWalk walk) {
        @Nullable Object[] values = splitter.split(object);
        draft(members, element, values, walk);
        if (deferrable.length > 0 && !(last && element.defer(values))) {
            draft(deferrable, element, values, walk);
        }
    }

    private static void draft(MemberWriter[] some, ElementDraft element, @Nullable Object[] values, DraftWalk walk) {
        for (MemberWriter member : some) {
            Object value = values[member.index];
            if (member.writes(value)) {
                member.draft(element, value, walk);
            }
        }
    }

    @Override
    public void writeChildren(ElementDraft element, @Nullable Object[] values, DraftWalk walk) {
        for (MemberWriter member : deferrable) {
            Object value = values[member.index];
            if (member.writes(value)) {
                member.writeNow(element, value, walk);
            }
        }
    }

    /** Returns the text of an object that stands for a piece of mixed content. */
    String textOf(Object object, DraftWalk walk) {
        return members[0].print(splitter.split(object)[members[0].index], walk);
    }
}
