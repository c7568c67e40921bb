package dev.espalier.internal.xml;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts the distinct names of a document, which tokenizers keep without bound. Names must be interned. */
public final class NameCounter {
    private static final int RECENT = 1024;

    private final @Nullable String[] recent = new String[RECENT];
    private final Set<String> all = new HashSet<>();
    private final int limit;

    public NameCounter(int limit) {
        this.limit = limit;
    }

    /** Notes a name and returns whether the count is still within the limit. */
    @SuppressWarnings("ReferenceEquality") // Interned, and this runs for every tag.
    public boolean admits(String name) {
        int slot = name.hashCode() & (RECENT - 1);
        return recent[slot] == name || add(name, slot);
    }

    private boolean add(String name, int slot) {
        recent[slot] = name;
        all.add(name);
        return all.size() <= limit;
    }

    /** Adds the names of another counter and returns true, unless that would pass the limit. */
    public boolean absorb(NameCounter other) {
        boolean fits = all.size()
                        + other.all.stream().filter(name -> !all.contains(name)).count()
                <= limit;
        if (fits) {
            all.addAll(other.all);
        }
        return fits;
    }
}
