package dev.espalier.build.internal.hierarchy.records;

import dev.espalier.build.internal.hierarchy.walk.DraftWalk;
import dev.espalier.build.internal.hierarchy.walk.ElementDraft;
import dev.espalier.build.internal.rows.ObjectTable;
import dev.espalier.internal.binding.ClassBinding;
import dev.espalier.internal.binding.ObjectSplitter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the members of the objects of a nested class into their elements. Not changed once {@link #of} has returned. */
final class ObjectFiller implements ElementDraft.Filler {
    private static final List<?> NO_ITEMS = List.of();

    /** In the schema's order, in which the splitter gives their values too. */
    private MemberWriter[] members = {};

    @SuppressWarnings("NullAway.Init") // It needs the members, which may need this filler.
    private ObjectSplitter splitter;

    /** From this member on, each can write its children by itself, one member after the other. */
    private int firstDeferrable;

    private boolean writesNulls;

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
        firstDeferrable = areApart()
                ? (int) Stream.of(members)
                        .filter(member -> member.firstChild == DraftPath.NONE)
                        .count()
                : members.length;
    }

    /** Returns whether each member has its children to itself, and after those of the members before it. */
    private boolean areApart() {
        int last = DraftPath.NONE;
        for (MemberWriter member : members) {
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
        for (int i = 0; i < values.length; i++) {
            if (i == firstDeferrable && last && element.defer(values)) {
                return;
            }
            if (isWritten(values, i)) {
                members[i].draft(element, values[i], walk);
            }
        }
    }

    @Override
    public void writeChildren(ElementDraft element, @Nullable Object[] values, DraftWalk walk) {
        for (int i = firstDeferrable; i < values.length; i++) {
            if (isWritten(values, i)) {
                members[i].writeNow(element, values[i], walk);
            }
        }
    }

    /** Most members of a standard's classes are empty, which this tells without a look at them. */
    @SuppressWarnings("ReferenceEquality")
    private boolean isWritten(@Nullable Object[] values, int member) {
        return values[member] == null ? writesNulls && members[member].writesNull() : values[member] != NO_ITEMS;
    }

    /** Returns the text of an object that stands for a piece of mixed content. */
    String textOf(Object object, DraftWalk walk) {
        return members[0].print(splitter.split(object)[0], walk);
    }
}
