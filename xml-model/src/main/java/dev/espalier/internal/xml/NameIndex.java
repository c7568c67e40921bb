package dev.espalier.internal.xml;

import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Numbers some interned local names from 0, and may have one more slot for all other names. Immutable. */
public final class NameIndex {
    /** What a name without a slot gets. */
    public static final int ABSENT = -1;

    public static final NameIndex EMPTY = new NameIndex(Set.of(), false);

    /** A search then usually ends at the first place it looks, which the processor can predict. */
    private static final int SPARSENESS = 16;

    private final @Nullable String[] names;
    private final int[] slots;
    private final int slotCount;

    public NameIndex(Set<String> localNames, boolean takesOthers) {
        names = new String[Integer.highestOneBit(localNames.size() * SPARSENESS + 1)];
        slots = new int[names.length];
        Arrays.fill(slots, takesOthers ? localNames.size() : ABSENT);
        int count = 0;
        for (String name : localNames) {
            int place = placeOf(name);
            names[place] = name;
            slots[place] = count++;
        }
        slotCount = takesOthers ? count + 1 : count;
    }

    public int slotCount() {
        return slotCount;
    }

    public int slotOf(String localName) {
        return slots[placeOf(localName)];
    }

    @SuppressWarnings("ReferenceEquality")
    private int placeOf(String name) {
        int mask = names.length - 1;
        int place = System.identityHashCode(name) & mask;
        while (names[place] != name && names[place] != null) {
            place = (place + 1) & mask;
        }
        return place;
    }
}
