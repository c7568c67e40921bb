package dev.espalier.parse.internal.views;

import dev.espalier.internal.xml.NameIndex;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The names that sets of states ask for, kept from source to source. Thread-safe. */
final class ChildNames {
    /** Paths with {@code //} can combine their states in very many ways. */
    private static final int MOST_KEPT = 1_024;

    private final Map<BitSet, NameIndex> byStates = new ConcurrentHashMap<>();

    NameIndex of(List<ActiveState> activeStates) {
        BitSet states = new BitSet();
        for (ActiveState active : activeStates) {
            states.set(active.state().id);
        }
        NameIndex index = byStates.get(states);
        if (index == null) {
            index = index(activeStates);
            if (byStates.size() < MOST_KEPT) {
                byStates.put(states, index);
            }
        }
        return index;
    }

    private static NameIndex index(List<ActiveState> activeStates) {
        Set<String> names = new HashSet<>();
        boolean takesOthers = false;
        for (ActiveState active : activeStates) {
            names.addAll(active.state().childNames());
            takesOthers |= active.state().takesAnyChild();
        }
        return new NameIndex(names, takesOthers);
    }
}
