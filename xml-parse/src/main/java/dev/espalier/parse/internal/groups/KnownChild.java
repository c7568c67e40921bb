package dev.espalier.parse.internal.groups;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Exclusions;
import dev.espalier.parse.internal.run.KnownName;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** A child element that a {@link ElementState} knows, and where it leads. */
final class KnownChild extends KnownName {
    /** The absolute path under which it is counted if the schema excludes it, or else null. */
    final @Nullable String excludedPath;

    final Slot slot;
    final Child.Kind kind;
    /** Its index among the children of its parent's type. */
    final int index;

    final int rank;
    /** The group whose row it starts, or null if it is folded into its parent's row. */
    final @Nullable KeyColumns rows;
    /** Its index among those siblings that start rows, whose positions the parent counts. */
    final int counter;

    final String parentGroup;

    /** See {@link dev.espalier.internal.graph.Shaping#within()}. */
    final @Nullable Exclusions within;

    /** How often it may occur. */
    final int min;

    final int max;

    @SuppressWarnings("NullAway.Init") // Groups can form cycles, so this is set once all their states exist.
    ElementState target;

    KnownChild(
            Slot slot,
            int index,
            @Nullable KeyColumns rows,
            int counter,
            String parentGroup,
            @Nullable String excludedPath) {
        super(slot.child().name(), slot.label());
        this.excludedPath = excludedPath;
        this.slot = slot;
        this.kind = slot.child().kind();
        this.within = slot.child().shaping().within();
        this.index = index;
        this.rank = slot.rank();
        this.rows = rows;
        this.counter = counter;
        this.parentGroup = parentGroup;
        this.min = excludedPath == null ? slot.child().occurs().min() : 0;
        this.max = slot.child().occurs().max();
    }

    /** Returns whether this wildcard or map entry takes an element of a namespace. */
    boolean takes(String elementNamespace) {
        Wildcard wildcard = slot.child().wildcard();
        return wildcard == null || wildcard.takes(elementNamespace);
    }

    /** Returns what excluded paths match from the reader's element down. */
    Exclusions exclusionsAt(DocumentReader reader) {
        return requireNonNull(within).child(new QName(reader.namespace(), reader.localName()));
    }
}
