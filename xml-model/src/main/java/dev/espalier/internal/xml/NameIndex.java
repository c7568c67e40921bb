package dev.espalier.internal.xml;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each of some interned local names a slot, and may have one more for all other names. Immutable. */
public final class NameIndex {
    /** What a name without a slot gets. */
    public static final int ABSENT = -1;

    public static final NameIndex EMPTY = new NameIndex(List.of(), false);

    /** A miss then usually ends at the first place it looks, which the processor can predict. */
    private static final int SPARSENESS = 16;

    private final @Nullable String[] names;
    private final int others;

    public NameIndex(Collection<String> localNames, boolean takesOthers) {
        names = new String[Integer.highestOneBit(localNames.size() * SPARSENESS + 1)];
        others = takesOthers ? names.length : ABSENT;
        for (String name : localNames) {
            names[probe(name)] = name;
        }
    }

    /** Returns one more than the highest slot. */
    public int slots() {
        return names.length + 1;
    }

    public int slotOf(String localName) {
        int slot = probe(localName);
        return names[slot] != null ? slot : others;
    }

    @SuppressWarnings("ReferenceEquality")
    private int probe(String name) {
        int mask = names.length - 1;
        int slot = System.identityHashCode(name) & mask;
        while (names[slot] != name && names[slot] != null) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
