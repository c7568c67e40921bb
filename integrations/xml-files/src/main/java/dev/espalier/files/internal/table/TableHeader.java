package dev.espalier.files.internal.table;

import dev.espalier.DataException;
import dev.espalier.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The column names of a file. People retype them, so case, spaces, _ and - count only to tell two apart. */
public final class TableHeader {
    private static final Pattern IGNORED = Pattern.compile("[\\s\\p{Z}_-]");

    private final Location location;
    private final List<String> names;
    private final Map<String, Integer> indexes = new HashMap<>();

    public TableHeader(Location location, List<String> names) {
        this.location = location;
        this.names = List.copyOf(names);
        for (String name : names) {
            if (indexes.put(name, indexes.size()) != null) {
                throw new DataException(
                        location, "The header has the column \"" + name + "\" twice. Rename one of them.");
            }
        }
    }

    public List<String> names() {
        return names;
    }

    /** Returns the index of a column, or -1. */
    public int find(String name) {
        return indexes.computeIfAbsent(name, this::findLoosely);
    }

    private int findLoosely(String name) {
        int[] found = IntStream.range(0, names.size())
                .filter(i -> folded(names.get(i)).equals(folded(name)))
                .toArray();
        if (found.length > 1) {
            throw new DataException(
                    location,
                    "\"" + name + "\" could be the column \"" + names.get(found[0]) + "\" or \"" + names.get(found[1])
                            + "\". Spell it exactly.");
        }
        return found.length == 0 ? -1 : found[0];
    }

    // A leading underscore marks a generated column: _id is not id.
    private static String folded(String name) {
        return (name.startsWith("_") ? "_" : "")
                + IGNORED.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /** Returns the index of a column that must be there. */
    public int indexOf(String name) {
        if (find(name) < 0) {
            String known = String.join(", ", names);
            throw new DataException(
                    location,
                    "The header has no column \"" + name + "\". It has: "
                            + (known.length() > 300 ? known.substring(0, 300) + "…" : known)
                            + ". The first line must name the columns, with no title above it.");
        }
        return find(name);
    }
}
