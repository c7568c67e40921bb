package dev.espalier.internal.bundle;

import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.internal.tokenizer.XmlInput;
import dev.espalier.internal.xml.DocumentReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * OASIS XML catalogs. The JDK's reader is not used because it fetches chained catalogs from a network and cannot read
 * from memory. Entries for system identifiers and for URIs are both tried, as schemas are listed under either.
 */
final class Catalog {
    private enum Match {
        WHOLE,
        START,
        END,
        PUBLIC
    }

    private record Entry(Match match, String key, Place base, String target) {}

    private final List<Entry> entries = new ArrayList<>();

    Catalog(List<Place> catalogs, XmlInput input) {
        Deque<Place> pending = new ArrayDeque<>(catalogs);
        Set<Place> read = new HashSet<>();
        while (!pending.isEmpty()) {
            Place place = pending.remove();
            Optional<Source> source = place.shelf().find(place.path());
            if (source.isEmpty() && catalogs.contains(place)) {
                throw new SchemaException("Cannot read the catalog " + place.path() + ": no such file");
            }
            if (source.isPresent() && read.add(place)) {
                try (DocumentReader reader = input.open(source.get())) {
                    read(reader, place, pending);
                }
            }
        }
    }

    private void read(DocumentReader reader, Place file, Deque<Place> chained) {
        if (reader.next() != DocumentReader.START || !reader.localName().equals("catalog")) {
            throw new SchemaException(
                    reader.location(), "This is not an XML catalog, whose root element is <catalog>.", null);
        }
        Deque<Place> bases = new ArrayDeque<>(List.of(file));
        for (int event = DocumentReader.START; event != DocumentReader.END_OF_INPUT; event = reader.next()) {
            if (event == DocumentReader.END) {
                bases.pop();
            } else if (event == DocumentReader.START) {
                Map<String, String> attributes = new HashMap<>();
                for (int i = 0; i < reader.attributeCount(); i++) {
                    attributes.put(
                            reader.attributeLocalName(i),
                            reader.attributeValue(i).toString().strip());
                }
                Place outer = bases.element();
                Place base = Optional.ofNullable(attributes.get("base"))
                        .flatMap(outer::resolve)
                        .orElse(outer);
                bases.push(base);
                Optional.ofNullable(attributes.get("catalog"))
                        .flatMap(base::resolve)
                        .ifPresent(chained::add);
                add(attributes, base);
            }
        }
        entries.sort(Comparator.comparing(Entry::match)
                .thenComparing(entry -> -entry.key().length()));
    }

    private void add(Map<String, String> attributes, Place base) {
        String target = attributes.getOrDefault("uri", attributes.get("rewritePrefix"));
        attributes.forEach((name, key) -> {
            Match match = switch (name) {
                case "systemId", "name" -> Match.WHOLE;
                case "systemIdStartString", "uriStartString" -> Match.START;
                case "systemIdSuffix", "uriSuffix" -> Match.END;
                case "publicId" -> Match.PUBLIC;
                default -> null;
            };
            if (match != null && target != null) {
                entries.add(new Entry(match, key, base, target));
            }
        });
    }

    /** Returns the places that a location, public identifier or namespace is mapped to, the best first. */
    List<Place> lookUp(String identifier) {
        List<Place> places = new ArrayList<>();
        for (Entry entry : entries) {
            boolean matches = switch (entry.match()) {
                case WHOLE, PUBLIC -> identifier.equals(entry.key());
                case START -> identifier.startsWith(entry.key());
                case END -> identifier.endsWith(entry.key());
            };
            if (matches && !identifier.isEmpty()) {
                String rest = entry.match() == Match.START
                        ? identifier.substring(entry.key().length())
                        : "";
                // A catalog vouches for the folder that it names, and not for what a location can climb to from there.
                if (!Place.normalize(Locations.decode("./" + rest)).startsWith("..")) {
                    entry.base().resolve(entry.target() + rest).ifPresent(places::add);
                }
            }
        }
        return places;
    }
}
