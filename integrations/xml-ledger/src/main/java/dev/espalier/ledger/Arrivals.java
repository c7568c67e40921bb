package dev.espalier.ledger;

import dev.espalier.DataException;
import dev.espalier.Framing;
import dev.espalier.Location;
import dev.espalier.Setting;
import dev.espalier.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The sources of a load, sorted into those to be read and those that the ledger has.
 *
 * @param known the names of those that are loaded already
 */
record Arrivals(List<Arrival> fresh, List<String> known) {
    /** A source to be read, with the earlier versions that it replaces. */
    record Arrival(Source source, Fingerprint fingerprint, List<LoadedSource> replaces) {}

    static Arrivals sort(List<Source> sources, Framing framing, TableStore store, OnChange changedSources) {
        List<Fingerprint> prints = sources.stream()
                .map(source -> Fingerprint.of(source.framedByDefault(framing)))
                .toList();
        List<LoadedSource> lines = store.find(prints);
        Map<String, List<LoadedSource>> byHash = lines.stream().collect(Collectors.groupingBy(LoadedSource::sha256));
        Map<String, List<LoadedSource>> byLocation = lines.stream()
                .collect(Collectors.groupingBy(line -> line.fingerprint().location()));
        List<List<LoadedSource>> same = prints.stream()
                .map(print -> byHash.getOrDefault(print.sha256(), List.of()).stream()
                        .filter(line -> print.continues(line.fingerprint()))
                        .toList())
                .toList();
        Set<LoadedSource> stillThere = same.stream().flatMap(List::stream).collect(Collectors.toSet());

        Arrivals arrivals = new Arrivals(new ArrayList<>(), new ArrayList<>());
        Set<List<String>> arrived = new HashSet<>();
        for (int i = 0; i < sources.size(); i++) {
            Fingerprint print = prints.get(i);
            if (!same.get(i).isEmpty() || !arrived.add(List.of(print.plainLocation(), print.sha256()))) {
                arrivals.known.add(print.name());
                continue;
            }
            List<LoadedSource> earlier = print.earlierLocations().stream()
                    .flatMap(location -> byLocation.getOrDefault(location, List.of()).stream())
                    .filter(line -> !stillThere.contains(line))
                    .toList();
            if (changedSources == OnChange.FAIL && !earlier.isEmpty()) {
                boolean enveloped = sources.get(i)
                        .framedByDefault(framing)
                        .framing()
                        .documentPath()
                        .isPresent();
                throw new DataException(
                        Location.of(print.name()),
                        "It was loaded before with other content"
                                + (enveloped ? ", or with another path to its documents" : "") + ". Replace its rows"
                                + Setting.CHANGED.hint("replace") + " or keep both versions"
                                + Setting.CHANGED.hint("add") + ".");
            }
            arrivals.fresh.add(
                    new Arrival(sources.get(i), print, changedSources == OnChange.REPLACE ? earlier : List.of()));
        }
        return arrivals;
    }

    List<Source> sources() {
        return fresh.stream().map(Arrival::source).toList();
    }
}
