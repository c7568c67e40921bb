package dev.espalier.internal.sample;

import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** What the samples show of one name among an element's children or attributes. */
final class SampledMember {
    final QName name;
    // The parts of the name, one load nearer to the comparison that every tag needs.
    private final String namespace;
    private final String localName;

    /** The name that others know it by: {@link MapKeys#ENTRY} for all keys that may yet turn out to be data. */
    final QName alias;

    SampledContent content;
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

    /** JSON: whether the schema that is being updated has room for only one. */
    boolean wasSingle;

    final Followers followers;

    /** The sibling that followed it last time, which is the guess for next time. */
    @Nullable
    SampledMember next;
    /** The serial number of the last element that had it as a child. */
    long seenIn;
    /** Its number among its siblings, in the order in which they were added. */
    int number;

    SampledMember(QName name, QName alias, SampledContent content) {
        this.name = name;
        this.namespace = name.getNamespaceURI();
        this.localName = name.getLocalPart();
        this.alias = alias;
        this.content = content;
        this.followers = new Followers(alias);
    }

    @SuppressWarnings("ReferenceEquality") // Interned, and this runs for every tag.
    boolean is(String namespace, String localName) {
        return this.localName == localName && this.namespace == namespace;
    }

    /** Notes the sibling that came next, and expects it next time. */
    void expect(SampledMember sibling) {
        next = sibling;
        followers.add(sibling);
    }

    /** Forgets its siblings and parents, which merging may have replaced or renumbered. */
    void forgetSurroundings() {
        next = null;
        seenIn = 0;
        followers.settle();
    }

    /** Adds everything that is known of another member but its content. */
    void add(SampledMember other) {
        count += other.count;
        positions += other.positions;
        repeats |= other.repeats;
        nillable |= other.nillable;
        inArray |= other.inArray;
        alone |= other.alone;
        published |= other.published;
        wasSingle |= other.wasSingle;
        followers.addAll(other.followers);
    }
}
