package dev.espalier.jdbc.internal.load;

import dev.espalier.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sorts the sources of a load into those that the ledger has and those to be read.  */
public final class Intake {
    /** A source to be read, with the ordinals of its earlier versions. */
    public record Arrival(Source source, Fingerprint fingerprint, List<Integer> earlier) {}

    private final List<Arrival> arrivals = new ArrayList<>();
    private final List<String> known = new ArrayList<>();

    private final Map<String, List<Fingerprint>> byHash = new HashMap<>();
    private final Map<String, List<Integer>> byLocation = new HashMap<>();
    private final Set<Map.Entry<String, String>> arrived = new HashSet<>();

    public Intake(List<Ledger.Line> loaded) {
        for (Ledger.Line line : loaded) {
            byHash.computeIfAbsent(line.source().sha256(), hash -> new ArrayList<>())
                    .add(line.source());
            byLocation
                    .computeIfAbsent(line.source().location(), location -> new ArrayList<>())
                    .add(line.ordinal());
        }
    }

    /** Takes a source that is repeatable, since it is read now for the hash that says whether to load it. */
    public void add(Source source) {
        Fingerprint print = Fingerprint.of(source);
        if (byHash.getOrDefault(print.sha256(), List.of()).stream().anyMatch(print::continues)
                || !arrived.add(Map.entry(print.location(), print.sha256()))) {
            known.add(source.name());
        } else {
            arrivals.add(new Arrival(
                    source, print, print.isNamed() ? byLocation.getOrDefault(print.location(), List.of()) : List.of()));
        }
    }

    public List<Arrival> arrivals() {
        return arrivals;
    }

    /** Returns the names of the sources that are loaded already. */
    public List<String> known() {
        return known;
    }
}
