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

/** Looks over documents, some of which may be broken or of another kind, for what most of them are. */
final class Survey {
    /** Enough that a few stray files at the start are outvoted. */
    private static final int VOTERS = 15;

    record Kind(DocumentFormat format, QName root) {}

    private final DocumentInput input;

    Survey(ReadLimits limits) {
        this.input = DocumentInput.ofAnyFormat(limits);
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
        // A server's error page can be well-formed, and there can be many, but it is rarely what was meant.
        Comparator<Map.Entry<Kind, Long>> byLikelihood = Comparator.comparing((Map.Entry<Kind, Long> entry) ->
                        !entry.getKey().root().getLocalPart().equalsIgnoreCase("html"))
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
            DocumentFormat format = reader instanceof JsonReader ? DocumentFormat.JSON : DocumentFormat.XML;
            Kind kind = new Kind(format, new QName(reader.namespace(), reader.localName()));
            while (readAll && reader.next() != DocumentReader.END_OF_INPUT) {
                // Reading is the check.
            }
            return Optional.of(kind);
        }
    }
}
