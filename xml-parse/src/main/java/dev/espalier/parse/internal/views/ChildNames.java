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

    NameIndex of(List<Seeker> seekers) {
        BitSet states = new BitSet();
        for (Seeker seeker : seekers) {
            states.set(seeker.state().id);
        }
        NameIndex index = byStates.get(states);
        if (index == null) {
            index = index(seekers);
            if (byStates.size() < MOST_KEPT) {
                byStates.put(states, index);
            }
        }
        return index;
    }

    private static NameIndex index(List<Seeker> seekers) {
        Set<String> names = new HashSet<>();
        boolean takesOthers = false;
        for (Seeker seeker : seekers) {
            names.addAll(seeker.state().childNames());
            takesOthers |= seeker.state().takesAnyChild();
        }
        return new NameIndex(names, takesOthers);
    }
}
