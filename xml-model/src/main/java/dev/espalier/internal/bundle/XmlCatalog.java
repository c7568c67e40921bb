package dev.espalier.internal.bundle;

import dev.espalier.SchemaException;
import dev.espalier.internal.tokenizer.XmlInput;
import dev.espalier.internal.xml.DocumentReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * OASIS XML catalogs, searched in the order of that specification. The JDK's reader is not used because it fetches
 * chained catalogs from a network and cannot read from memory. Entries for system identifiers and for URIs are both
 * tried, as schemas are listed under either.
 */
final class XmlCatalog {
    /** The kinds of entry, in the order in which those of one file are tried. */
    private enum Kind {
        SYSTEM("system", "systemId", "uri"),
        REWRITE_SYSTEM("rewriteSystem", "systemIdStartString", "rewritePrefix"),
        SYSTEM_SUFFIX("systemSuffix", "systemIdSuffix", "uri"),
        URI("uri", "name", "uri"),
        REWRITE_URI("rewriteURI", "uriStartString", "rewritePrefix"),
        URI_SUFFIX("uriSuffix", "uriSuffix", "uri"),
        DELEGATE_SYSTEM("delegateSystem", "systemIdStartString", "catalog"),
        DELEGATE_URI("delegateURI", "uriStartString", "catalog"),
        PUBLIC("public", "publicId", "uri"),
        DELEGATE_PUBLIC("delegatePublic", "publicIdStartString", "catalog"),
        NEXT_CATALOG("nextCatalog", "", "catalog");

        final String element;
        final String key;
        final String target;

        Kind(String element, String key, String target) {
            this.element = element;
            this.key = key;
            this.target = target;
        }

        boolean isPublic() {
            return key.startsWith("public");
        }
    }

    private record Entry(Kind kind, String key, FileAddress base, String target, boolean prefersPublic) {
        boolean matches(String systemId, String publicId) {
            String identifier = kind.isPublic() ? publicId : systemId;
            // A namespace stands for both identifiers.
            boolean outranked = kind.isPublic() && !prefersPublic && !systemId.isEmpty() && !systemId.equals(publicId);
            if (kind == Kind.NEXT_CATALOG || identifier.isEmpty() || outranked) {
                return kind == Kind.NEXT_CATALOG;
            }
            return kind.key.endsWith("Suffix")
                    ? identifier.endsWith(key)
                    : kind.key.endsWith("StartString") ? identifier.startsWith(key) : identifier.equals(key);
        }
    }

    private final List<FileAddress> catalogs;
    private final XmlInput input;
    private final Map<FileAddress, List<Entry>> files = new HashMap<>();

    XmlCatalog(List<FileAddress> catalogs, XmlInput input) {
        this.catalogs = catalogs;
        this.input = input;
        for (FileAddress catalog : catalogs) {
            if (catalog.source().isEmpty()) {
                throw new SchemaException("Cannot read the catalog " + catalog.path() + ": no such file");
            }
            entriesOf(catalog);
        }
    }

    private List<Entry> entriesOf(FileAddress file) {
        return files.computeIfAbsent(file, unused -> {
            List<Entry> entries = new ArrayList<>();
            file.source().ifPresent(source -> {
                try (DocumentReader reader = input.open(source)) {
                    if (reader.next() != DocumentReader.START
                            || !reader.localName().equals("catalog")) {
                        throw new SchemaException(
                                reader.location(),
                                "This is not an XML catalog, whose root element is <catalog>.",
                                null);
                    }
                    read(reader, file, true, entries);
                }
            });
            entries.sort(Comparator.comparing(Entry::kind)
                    .thenComparing(entry -> -entry.key().length()));
            return entries;
        });
    }

    /** Reads an element with all that is in it, but for elements of other namespaces. */
    private static void read(
            DocumentReader reader, FileAddress outerBase, boolean outerPreference, List<Entry> entries) {
        String xmlBase = reader.attribute("base");
        FileAddress base =
                xmlBase.isEmpty() ? outerBase : outerBase.resolve(xmlBase).orElse(outerBase);
        String prefer = reader.attribute("prefer");
        boolean prefersPublic = prefer.isEmpty() ? outerPreference : prefer.equals("public");
        for (Kind kind : Kind.values()) {
            if (kind.element.equals(reader.localName())) {
                String key = normalize(reader.attribute(kind.key));
                entries.add(new Entry(kind, key, base, reader.attribute(kind.target), prefersPublic));
            }
        }
        String namespace = reader.namespace();
        while (reader.nextTag() == DocumentReader.START) {
            if (reader.namespace().equals(namespace)) {
                read(reader, base, prefersPublic, entries);
            } else {
                reader.skipElement();
            }
        }
    }

    private static String normalize(String identifier) {
        return identifier.replace("%20", " ").strip().replaceAll("\\s+", " ");
    }

    /** Returns the places that a reference is mapped to, the best first. Either identifier may be empty. */
    List<FileAddress> lookUp(String systemId, String publicId) {
        List<FileAddress> places = new ArrayList<>();
        Set<List<Object>> searched = new HashSet<>();
        for (FileAddress catalog : catalogs) {
            if (!search(catalog, normalize(systemId), normalize(publicId), searched, places)) {
                break;
            }
        }
        return places;
    }

    /** Adds what a file and those chained to it say. Returns false if the search was delegated, which ends it. */
    private boolean search(
            FileAddress file, String systemId, String publicId, Set<List<Object>> searched, List<FileAddress> places) {
        if (!searched.add(List.of(file, systemId, publicId))) {
            return true;
        }
        Kind delegated = null;
        for (Entry entry : entriesOf(file)) {
            Kind kind = entry.kind();
            if (!entry.matches(systemId, publicId) || (delegated != null && kind != delegated)) {
                continue;
            }
            FileAddress other = entry.base().resolve(entry.target()).orElse(file);
            if (kind == Kind.NEXT_CATALOG) {
                if (!search(other, systemId, publicId, searched, places)) {
                    return false;
                }
            } else if (kind.target.equals("catalog")) {
                delegated = kind;
                search(other, kind.isPublic() ? "" : systemId, kind.isPublic() ? publicId : "", searched, places);
            } else {
                String rest = kind.target.equals("uri")
                        ? ""
                        : systemId.substring(entry.key().length());
                // A catalog vouches for the folder that it names, and not for what a location can climb to from there.
                if (!FileAddress.normalize(FileAddress.decode("./" + rest)).startsWith("..")) {
                    entry.base().resolve(entry.target() + rest).ifPresent(places::add);
                }
            }
        }
        return delegated == null;
    }
}
