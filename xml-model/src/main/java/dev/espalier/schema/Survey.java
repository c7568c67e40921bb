package dev.espalier.schema;

import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.internal.input.DocumentInput;
import dev.espalier.internal.json.JsonReader;
import dev.espalier.internal.xml.DocumentReader;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Looks over documents, some of which may be broken or of another kind, for what most of them are. */
final class Survey {
    /** Enough that a few stray files at the start are outvoted. */
    private static final int VOTERS = 15;

    record Kind(DocumentFormat format, QName root) {
        /** A server's error page can be well-formed, and there can be many, but it is rarely what was meant. */
        boolean isWebPage() {
            return root.getLocalPart().equalsIgnoreCase("html");
        }

        // Written out for the same reason as DataType's.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Kind kind && format == kind.format && root.equals(kind.root);
        }

        @Override
        public int hashCode() {
            return root.hashCode();
        }
    }

    private final DocumentInput input;
    private final DocumentInput xml;

    Survey(ReadLimits limits) {
        this.input = DocumentInput.ofAnyFormat(limits);
        this.xml = DocumentInput.of(DocumentFormat.XML, limits);
    }

    /** Returns the most common root element of the first documents that have one. */
    Optional<QName> commonRoot(List<Source> documents) {
        Optional<Kind> kind = mostCommon(documents.stream()
                .filter(Source::isRepeatable)
                .flatMap(document -> kindOf(document, false).stream())
                .limit(VOTERS));
        return kind.map(Kind::root);
    }

    /** Returns the documents that are well-formed and of the most common kind, or all of them if none is. */
    List<Source> sound(List<Source> documents) {
        Map<Source, Kind> kinds = new LinkedHashMap<>();
        documents.stream()
                .filter(Source::isRepeatable)
                .forEach(document -> kindOf(document, true).ifPresent(kind -> kinds.put(document, kind)));
        return mostCommon(kinds.values().stream())
                .map(kind -> documents.stream()
                        .filter(document -> !document.isRepeatable() || kind.equals(kinds.get(document)))
                        .toList())
                .orElse(documents);
    }

    private static Optional<Kind> mostCommon(Stream<Kind> kinds) {
        return likeliest(kinds.collect(Collectors.groupingBy(kind -> kind, LinkedHashMap::new, Collectors.counting())));
    }

    /** Returns the kind that was probably meant, given the number of documents of each. */
    static Optional<Kind> likeliest(Map<Kind, Long> counts) {
        Comparator<Map.Entry<Kind, Long>> byLikelihood = Comparator.comparing(
                        (Map.Entry<Kind, Long> entry) -> !entry.getKey().isWebPage())
                .thenComparing(Map.Entry::getValue);
        return counts.entrySet().stream().max(byLikelihood).map(Map.Entry::getKey);
    }

    /** Returns the kind of a document from its first tag, unless it is blank. */
    Optional<Kind> kindOf(Source document) {
        return read(document, false);
    }

    /** Returns the kind of a document, unless it is blank or what is read of it is broken. */
    Optional<Kind> kindOf(Source document, boolean readAll) {
        try {
            return read(document, readAll);
        } catch (EspalierException reportedWhenItIsFlattened) {
            return Optional.empty();
        }
    }

    private Optional<Kind> read(Source document, boolean readAll) {
        try (DocumentReader reader = input.open(document)) {
            if (reader.next() != DocumentReader.START) {
                return Optional.empty();
            }
            Kind kind = kindAt(reader);
            while (readAll && reader.next() != DocumentReader.END_OF_INPUT) {
                // Reading is the check.
            }
            return Optional.of(kind);
        }
    }

    /** Counts the kinds of a source's first documents. If one is broken, any kind could follow, so none is counted. */
    Map<Kind, Long> count(Source source, long most) {
        Map<Kind, Long> counts = new LinkedHashMap<>();
        if (!source.isRepeatable()) {
            return counts;
        }
        // Finding out the format would open each of many small files once more.
        try (DocumentReader reader = (source.name().endsWith(".xml") ? xml : input).open(source)) {
            for (long read = 1; reader.next() == DocumentReader.START; read++) {
                counts.merge(kindAt(reader), 1L, Long::sum);
                if (read == most) {
                    break;
                }
                reader.skipElement();
            }
            return counts;
        } catch (EspalierException reportedWhenItIsFlattened) {
            return Map.of();
        }
    }

    private static Kind kindAt(DocumentReader reader) {
        DocumentFormat format = reader instanceof JsonReader ? DocumentFormat.JSON : DocumentFormat.XML;
        return new Kind(format, new QName(reader.namespace(), reader.localName()));
    }
}
