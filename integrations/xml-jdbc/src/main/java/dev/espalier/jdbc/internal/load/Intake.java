package dev.espalier.jdbc.internal.load;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sorts the sources of a load into those that the ledger has and those to be read. Closing deletes its copies. */
public final class Intake implements AutoCloseable {
    /** A source to be read, with the ordinals of its earlier versions. */
    public record Arrival(Source source, Fingerprint fingerprint, List<Integer> earlier) {}

    private final List<Arrival> arrivals = new ArrayList<>();
    private final List<String> known = new ArrayList<>();
    private final List<Path> copies = new ArrayList<>();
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

    public void add(Source given) {
        Source source = given.isRepeatable() ? given : copy(given);
        Fingerprint print = Fingerprint.of(source);
        if (byHash.getOrDefault(print.sha256(), List.of()).stream().anyMatch(print::continues)
                || !arrived.add(Map.entry(print.location(), print.sha256()))) {
            known.add(source.name());
        } else {
            arrivals.add(new Arrival(
                    source, print, print.isNamed() ? byLocation.getOrDefault(print.location(), List.of()) : List.of()));
        }
    }

    /** A source is read twice, since its hash says whether to load it. */
    private Source copy(Source once) {
        try (InputStream in = once.open()) {
            Path copy = Files.createTempFile("espalier-", ".input");
            copies.add(copy);
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return Source.of(copy).named(once.name());
        } catch (IOException e) {
            throw EspalierException.io("make a temporary copy of", once, e);
        }
    }

    public List<Arrival> arrivals() {
        return arrivals;
    }

    /** Returns the names of the sources that are loaded already. */
    public List<String> known() {
        return known;
    }

    @Override
    public void close() {
        copies.forEach(copy -> copy.toFile().delete());
    }
}
