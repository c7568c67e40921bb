package dev.espalier.build.internal.hierarchy.records;

import dev.espalier.build.internal.hierarchy.walk.DraftWalk;
import dev.espalier.build.internal.hierarchy.walk.ElementDraft;
import dev.espalier.build.internal.rows.ObjectTable;
import dev.espalier.internal.binding.ClassBinding;
import dev.espalier.internal.binding.ObjectSplitter;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts the members of the objects of a nested class into their elements. Not changed once {@link #of} has returned. */
final class ObjectFiller implements ElementDraft.Filler {
    private final ObjectSplitter splitter;
    private MemberWriter[] members = {};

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
            filler.members = binding.members().stream()
                    .map(member -> new MemberWriter(
                            member.property(), member.index(), member.sites(), nested -> of(nested, known)))
                    .sorted(Comparator.comparingInt(member -> member.firstChild))
                    .toArray(MemberWriter[]::new);
        }
        return filler;
    }

    @Override
    public void fill(ElementDraft element, Object object, DraftWalk walk) {
        @Nullable Object[] values = splitter.split(object);
        for (MemberWriter member : members) {
            Object value = values[member.index];
            if (value != null || member.writesNull()) {
                member.write(element, value, walk);
            }
        }
    }

    /** Returns the text of an object that stands for a piece of mixed content. */
    String textOf(Object object, DraftWalk walk) {
        return members[0].print(splitter.split(object)[members[0].index], walk);
    }
}
