package dev.espalier.internal.sample;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** What the samples show of one name among an element's children or attributes. */
final class Member {
    /** Past this many followers a member says little about order, and their number could grow with its square. */
    static final int MAX_FOLLOWERS = 128;
    /** Bounds the bits that one member spends on {@link #met}. */
    private static final int NUMBERED_SIBLINGS = 2_048;

    final QName name;
    // The parts of the name, one load nearer to the comparison that every tag needs.
    private final String namespace;
    private final String localName;

    /** The name that others know it by: {@link MapKeys#ENTRY} for all keys that may yet turn out to be data. */
    final QName alias;

    Content content;
    long count;
    /** The sum of its positions among its siblings. */
    long positions;

    boolean repeats;
    boolean nillable;
    /** JSON: whether it was seen as an array. */
    boolean inArray;
    /** JSON: whether it was seen as anything but an array. */
    boolean alone;
    /** Whether a schema already shows it, so that later samples must not take it away. */
    boolean published;
    /** The aliases of the siblings that came right after it, or null if there were too many. */
    @Nullable
    Set<QName> followers = new HashSet<>();

    /** The sibling that followed it last time, which is the guess for next time. */
    @Nullable
    Member next;
    /** The depth of the innermost open element that has had it as a child, or 0. */
    int seenAt;
    /** Its number among its siblings, in the order in which they were added. */
    int number;
    /** The numbers of siblings that are already among the followers; in sparse data, far cheaper to ask than those. */
    private @Nullable BitSet met;

    Member(QName name, QName alias, Content content) {
        this.name = name;
        this.namespace = name.getNamespaceURI();
        this.localName = name.getLocalPart();
        this.alias = alias;
        this.content = content;
    }

    @SuppressWarnings("ReferenceEquality") // Interned, and this runs for every tag.
    boolean is(String namespace, String localName) {
        return this.localName == localName && this.namespace == namespace;
    }

    /** Notes the sibling that came next, and expects it next time. */
    void expect(Member sibling) {
        next = sibling;
        if (sibling.number < NUMBERED_SIBLINGS) {
            met = met == null ? new BitSet() : met;
            if (met.get(sibling.number)) {
                return;
            }
            met.set(sibling.number);
        }
        followedBy(sibling.alias);
    }

    /** Forgets its siblings, which merging may have replaced or renumbered. */
    void forgetGuesses() {
        next = null;
        met = null;
    }

    private void followedBy(QName sibling) {
        if (followers != null && !sibling.equals(alias) && followers.add(sibling) && followers.size() > MAX_FOLLOWERS) {
            followers = null;
        }
    }

    /** Adds everything that is known of another member but its content. */
    void add(Member other) {
        count += other.count;
        positions += other.positions;
        repeats |= other.repeats;
        nillable |= other.nillable;
        inArray |= other.inArray;
        alone |= other.alone;
        published |= other.published;
        if (other.followers == null) {
            followers = null;
        } else {
            other.followers.forEach(this::followedBy);
        }
    }
}
