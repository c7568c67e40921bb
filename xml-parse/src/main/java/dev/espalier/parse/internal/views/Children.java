package dev.espalier.parse.internal.views;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The frames below a frame: a slot for each name that its paths ask for, and one for all other names. */
final class Children {
    private final @Nullable String[] names;
    private final @Nullable Frame[] frames;
    private final boolean takesOthers;
    private final int mask;

    Children(List<Seeker> seekers) {
        int count = 0;
        boolean others = false;
        for (Seeker seeker : seekers) {
            count += seeker.state().childNames().size();
            others |= seeker.state().takesAnyChild();
        }
        takesOthers = others;
        mask = Integer.highestOneBit(count * 8 + 1) - 1;
        names = new String[mask + 1];
        frames = new Frame[names.length + 1];
        for (Seeker seeker : seekers) {
            for (String name : seeker.state().childNames()) {
                names[probe(name)] = name;
            }
        }
    }

    /** Returns the slot of an interned name, or -1 if no path goes on there. */
    int slotOf(String name) {
        int slot = probe(name);
        return names[slot] != null ? slot : takesOthers ? names.length : -1;
    }

    @SuppressWarnings("ReferenceEquality")
    private int probe(String name) {
        // Numbered names have neighbouring hashes, which would pile up without the multiplication.
        int slot = (name.hashCode() * 0x9E3779B9) >>> 12 & mask;
        while (names[slot] != name && names[slot] != null) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    @Nullable
    Frame get(int slot) {
        return frames[slot];
    }

    void put(int slot, Frame frame) {
        frames[slot] = frame;
    }

    void clear() {
        Arrays.fill(frames, null);
    }

    int size() {
        return names.length;
    }
}
