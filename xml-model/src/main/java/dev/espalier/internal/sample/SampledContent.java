package dev.espalier.internal.sample;

import dev.espalier.ValueType;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.json.JsonKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** What the samples show of the elements or attributes at one path, or at several that were merged. */
final class SampledContent {
    final SampledMembers children = new SampledMembers();
    final SampledMembers attributes = new SampledMembers();
    final Set<QName> subtypes = new TreeSet<>(SampledMembers.BY_NAME);
    /** JSON: the kinds of value seen, other than null. */
    final Set<JsonKind> kinds = EnumSet.noneOf(JsonKind.class);

    /** JSON: the kind that the rows of an earlier schema have without saying so. */
    @Nullable
    JsonKind usualKind;

    /** JSON: whether an earlier schema had room for only one, so that its rows are of no array. */
    boolean wasSingle;

    long count;
    /** The narrowest type that holds all values, or null if there was none. White space alone counts as text. */
    @Nullable
    ValueType type;
    /** The most digits that an exact number had after its point. */
    int scale;
    /** The most that one had before it. */
    int wholeDigits;

    /** Whether there was text other than white space. */
    boolean hasText;
    /** The runs of text other than white space that stood beside children. */
    long textRuns;

    MapKeys mapKeys = MapKeys.NONE;

    /** How many of its elements a sample has open, which only recursion makes more than one. */
    int open;

    private @Nullable SampledContent mergedInto;

    /** JSON: whether there are values of several kinds, counting the usual one. */
    boolean mixesKinds() {
        return kinds.size() > (usualKind == null || kinds.contains(usualKind) ? 1 : 0);
    }

    /** Returns what holds these statistics now. */
    SampledContent current() {
        SampledContent current = this;
        while (current.mergedInto != null) {
            current = current.mergedInto;
        }
        return current;
    }

    /** Returns the child that takes elements of a name, which in a map may be the entry. */
    @Nullable
    SampledMember findChild(String namespace, String localName) {
        SampledMember child = children.find(namespace, localName);
        return child == null && mapKeys.takes(namespace, localName) ? children.find(MapKeys.ENTRY) : child;
    }

    /** Notes the namespace of an element that is this entry. */
    void noteEntryIn(String namespace) {
        if (!namespace.isEmpty() && attributes.find(Field.ENTRY_NAMESPACE) == null) {
            attributes.add(new SampledMember(Field.ENTRY_NAMESPACE, Field.ENTRY_NAMESPACE, new SampledContent()));
        }
    }

    /** Moves another's statistics into these, and so on for all the members that both have. */
    void merge(SampledContent other) {
        Deque<SampledContent> pairs = new ArrayDeque<>(List.of(this, other));
        while (!pairs.isEmpty()) {
            SampledContent into = pairs.remove().current();
            SampledContent from = pairs.remove().current();
            if (!into.equals(from)) {
                from.mergedInto = into;
                into.addOwn(from);
                move(from.children, into.children, pairs);
                move(from.attributes, into.attributes, pairs);
            }
        }
    }

    /** Adds everything that is known of another but its members. */
    void addOwn(SampledContent other) {
        count += other.count;
        type = ValueTypes.join(type, other.type);
        scale = Math.max(scale, other.scale);
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        hasText |= other.hasText;
        textRuns += other.textRuns;
        subtypes.addAll(other.subtypes);
        kinds.addAll(other.kinds);
        usualKind = usualKind == null ? other.usualKind : usualKind;
        wasSingle |= other.wasSingle;
        mapKeys = mapKeys.or(other.mapKeys);
    }

    private static void move(SampledMembers from, SampledMembers into, Deque<SampledContent> pairs) {
        for (SampledMember member : from.list()) {
            SampledMember same = into.find(member.name);
            if (same == null) {
                into.add(member);
            } else {
                same.add(member);
                pairs.add(same.content);
                pairs.add(member.content);
            }
        }
    }

    /** Returns {@link #reachable()}, followed by the contents of their attributes. */
    List<SampledContent> reachableWithAttributes() {
        List<SampledContent> all = reachable();
        for (SampledContent element : List.copyOf(all)) {
            element.attributes.list().forEach(attribute -> all.add(attribute.content));
        }
        return all;
    }

    /** Returns the contents of the children. */
    List<SampledContent> below() {
        List<SampledContent> below = new ArrayList<>(children.size());
        children.list().forEach(child -> below.add(child.content.current()));
        return below;
    }

    /** Returns this and the contents of all descendants, nearest first. */
    List<SampledContent> reachable() {
        List<SampledContent> all = new ArrayList<>(List.of(this));
        Set<SampledContent> seen = new HashSet<>(all);
        for (int i = 0; i < all.size(); i++) {
            for (SampledContent child : all.get(i).below()) {
                if (seen.add(child)) {
                    all.add(child);
                }
            }
        }
        return all;
    }
}
