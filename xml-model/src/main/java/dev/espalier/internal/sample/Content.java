package dev.espalier.internal.sample;

import dev.espalier.ValueType;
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
final class Content {
    final Members children = new Members();
    final Members attributes = new Members();
    final Set<QName> subtypes = new TreeSet<>(Members.BY_NAME);
    /** JSON: the kinds of value seen, other than null. */
    final Set<JsonKind> kinds = EnumSet.noneOf(JsonKind.class);

    long count;
    /** The narrowest type that holds all values, or null if there was none. White space alone counts as text. */
    @Nullable
    ValueType type;
    /** The most digits after the point of a decimal, if those are more than a typed target keeps unasked; else 0. */
    int unusualScale;

    /** Whether there was text other than white space. */
    boolean hasText;
    /** The runs of text other than white space that stood beside children. */
    long textRuns;

    MapKeys mapKeys = MapKeys.NONE;

    /** How many of its elements a sample has open, which only recursion makes more than one. */
    int open;

    private @Nullable Content mergedInto;

    /** Returns what holds these statistics now. */
    Content current() {
        Content current = this;
        while (current.mergedInto != null) {
            current = current.mergedInto;
        }
        return current;
    }

    /** Returns the child that takes elements of a name, which in a map may be the entry. */
    @Nullable
    Member findChild(String namespace, String localName) {
        Member child = children.find(namespace, localName);
        return child == null && mapKeys.takes(namespace, localName) ? children.find(MapKeys.ENTRY) : child;
    }

    /** Moves another's statistics into these, and so on for all the members that both have. */
    void merge(Content other) {
        Deque<Content> pairs = new ArrayDeque<>(List.of(this, other));
        while (!pairs.isEmpty()) {
            Content into = pairs.remove().current();
            Content from = pairs.remove().current();
            if (!into.equals(from)) {
                from.mergedInto = into;
                into.addOwn(from);
                move(from.children, into.children, pairs);
                move(from.attributes, into.attributes, pairs);
            }
        }
    }

    /** Adds everything that is known of another but its members. */
    void addOwn(Content other) {
        count += other.count;
        type = ValueTypes.join(type, other.type);
        unusualScale = Math.max(unusualScale, other.unusualScale);
        hasText |= other.hasText;
        textRuns += other.textRuns;
        subtypes.addAll(other.subtypes);
        kinds.addAll(other.kinds);
        mapKeys = mapKeys.or(other.mapKeys);
    }

    private static void move(Members from, Members into, Deque<Content> pairs) {
        for (Member member : from.list()) {
            Member same = into.find(member.name);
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
    List<Content> reachableWithAttributes() {
        List<Content> all = reachable();
        for (Content element : List.copyOf(all)) {
            element.attributes.list().forEach(attribute -> all.add(attribute.content));
        }
        return all;
    }

    /** Returns the contents of the children. */
    List<Content> below() {
        List<Content> below = new ArrayList<>(children.size());
        children.list().forEach(child -> below.add(child.content.current()));
        return below;
    }

    /** Returns this and the contents of all descendants, nearest first. */
    List<Content> reachable() {
        List<Content> all = new ArrayList<>(List.of(this));
        Set<Content> seen = new HashSet<>(all);
        for (int i = 0; i < all.size(); i++) {
            for (Content child : all.get(i).below()) {
                if (seen.add(child)) {
                    all.add(child);
                }
            }
        }
        return all;
    }
}
