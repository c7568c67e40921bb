package dev.espalier.internal.bundle;

import dev.espalier.internal.text.FileNames;
import dev.espalier.internal.xml.Dtd;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All the files of one XSD or DTD, and what each reference between them came to mean. It needs nothing outside itself,
 * so a saved schema can hold it.
 *
 * @param main the name of the file that the user gave
 * @param files the original bytes, never to be changed, by relative names with forward slashes and no {@code ..}
 * @param links the references, in the order in which they were met
 */
public record Bundle(Kind kind, String main, Map<String, byte[]> files, List<Link> links) {
    /** What the main file is. */
    public enum Kind {
        XSD,
        DTD,
        /** A document, or the start of a large one, whose DOCTYPE is the DTD. */
        DOCTYPE
    }

    /**
     * A resolved reference.
     *
     * @param location as it is written in {@code from}; the namespace for an import that has none
     */
    public record Link(String from, String location, String to) {}

    public Bundle {
        files = Collections.unmodifiableMap(new LinkedHashMap<>(files));
        links = List.copyOf(links);
    }

    /** Returns what documents' DOCTYPEs may reach, unless this is an XSD or has no external subset. */
    public Optional<Dtd> dtd() {
        Map<String, byte[]> reachable = new HashMap<>(files);
        for (Link link : links) {
            // A reader finds a file by the name in the reference, which a catalog may have mapped to another.
            reachable.putIfAbsent(
                    FileAddress.folderOf(link.to()) + FileNames.lastOf(link.location()), files.get(link.to()));
        }
        return switch (kind) {
            case XSD -> Optional.empty();
            case DTD -> Optional.of(new Dtd(main, reachable));
            case DOCTYPE -> {
                String subset = links.stream()
                        .filter(link ->
                                link.from().equals(main) && link.location().equals(Finder.EXTERNAL_SUBSET))
                        .map(Link::to)
                        .findFirst()
                        .orElse(main);
                reachable.put(main, new byte[0]);
                yield Optional.of(new Dtd(subset, reachable));
            }
        };
    }
}
