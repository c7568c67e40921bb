package dev.espalier.schema;

import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.sample.Statistics;
import dev.espalier.internal.sample.StatisticsFormat;
import dev.espalier.internal.stored.Stored;
import dev.espalier.internal.stored.StoredFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What some samples show, for inference that is spread over threads or machines. Summarize the samples in any parts,
 * merge those in any order, and pass the result to {@link HierarchicalSchema#fromSamples(SampleSummary)}. Its size
 * depends on the number of distinct paths, not on that of the samples. Immutable.
 */
public final class SampleSummary {
    private static final StoredFormat FORMAT = new StoredFormat("espalier-samples", 1, "summary of samples");

    /** The samples of one kind. Its statistics are never changed. */
    private record Part(Survey.Kind kind, long samples, String example, Statistics statistics) {
        Part plus(Part other, ReadLimits limits) {
            Statistics sum = statistics.copy().absorb(other.statistics.copy(), limits);
            return new Part(kind, samples + other.samples, example, sum);
        }
    }

    /** In the order of the kinds' names, so that a tie between kinds ends the same way however they were merged. */
    private final List<Part> parts;

    private SampleSummary(Stream<Part> parts) {
        this.parts = parts.sorted(Comparator.comparing(part -> part.kind().toString()))
                .toList();
    }

    /** Reads samples, which must be {@linkplain Source#isRepeatable() repeatable}. Blank ones add nothing. */
    public static SampleSummary of(List<Source> samples, ReadLimits limits) {
        Survey survey = new Survey(limits);
        return of(samples, survey::kindOf, limits);
    }

    /** Reads only the samples that are well-formed, each twice, for {@link SchemaBuilder#skipBadSamples()}. */
    public static SampleSummary ofSound(List<Source> samples, ReadLimits limits) {
        Survey survey = new Survey(limits);
        return of(samples, sample -> survey.kindOf(sample, true), limits);
    }

    private static SampleSummary of(
            List<Source> samples, Function<Source, Optional<Survey.Kind>> kindOf, ReadLimits limits) {
        Map<Survey.Kind, List<Source>> byKind = new LinkedHashMap<>();
        for (Source sample : samples) {
            kindOf.apply(sample)
                    .ifPresent(kind -> byKind.computeIfAbsent(kind, first -> new ArrayList<>())
                            .add(sample));
        }
        return new SampleSummary(byKind.entrySet().stream()
                .map(alike -> new Part(
                        alike.getKey(),
                        alike.getValue().size(),
                        alike.getValue().get(0).name(),
                        new Statistics(alike.getKey().format() == DocumentFormat.JSON).add(alike.getValue(), limits))));
    }

    /**
     * Returns the summary of both sets of samples.
     *
     * @throws LimitException if together they have too many distinct paths
     */
    public SampleSummary merge(SampleSummary other, ReadLimits limits) {
        return new SampleSummary(Stream.concat(parts.stream(), other.parts.stream())
                .collect(Collectors.toMap(Part::kind, part -> part, (a, b) -> a.plus(b, limits)))
                .values()
                .stream());
    }

    /** Returns this summary in the form that {@link #fromBytes} reads. */
    public byte[] toBytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            FORMAT.write(
                    bytes,
                    out -> out.objects(
                            "parts",
                            parts,
                            part -> out.name(part.kind().root())
                                    .flag("json", part.kind().format() == DocumentFormat.JSON)
                                    .number("samples", part.samples())
                                    .text("example", part.example())
                                    .object("statistics", () -> StatisticsFormat.write(part.statistics(), out))));
        } catch (IOException e) {
            throw EspalierException.io("write", "a summary of samples", e);
        }
        return bytes.toByteArray();
    }

    /**
     * Reads what {@link #toBytes} wrote.
     *
     * @throws SchemaException if the bytes are something else
     */
    public static SampleSummary fromBytes(byte[] bytes) {
        return FORMAT.read(
                Source.of(bytes), file -> new SampleSummary(file.list("parts", SampleSummary::read).stream()));
    }

    private static Part read(Stored part) {
        boolean json = part.flag("json");
        return new Part(
                new Survey.Kind(json ? DocumentFormat.JSON : DocumentFormat.XML, part.name()),
                part.number("samples"),
                part.text("example"),
                StatisticsFormat.read(part.get("statistics"), json));
    }

    Origin toOrigin(Importer.Request request) {
        Part part = choose(request.skipBadSamples());
        boolean json = part.kind().format() == DocumentFormat.JSON;
        Statistics statistics = part.statistics().copy().withRecordsAt(request.records());
        Origin earlier = request.earlier();
        if (earlier != null) {
            Origins.kindOf(earlier).requireForUpdate(json ? SourceKind.JSON_SAMPLES : SourceKind.XML_SAMPLES);
            if (!json && !earlier.graph().root().name().equals(part.kind().root())) {
                throw mixed(part, earlier.graph().root().name().toString(), "the earlier samples");
            }
            statistics.absorb(
                    ((SampleOrigin) earlier).statistics().copy().settleGuesses(request.reviseGuesses()),
                    request.readLimits());
        }
        Map<String, byte[]> files = earlier == null ? Map.of() : Origins.filesOf(earlier);
        return Origins.withRoot(new SampleOrigin(statistics.publish(), statistics, files), request);
    }

    private Part choose(boolean skipOthers) {
        if (parts.size() > 1 && !skipOthers) {
            throw mixed(parts.get(1), rootOf(parts.get(0)), parts.get(0).example());
        }
        Map<Survey.Kind, Long> counts = new LinkedHashMap<>();
        parts.forEach(part -> counts.put(part.kind(), part.samples()));
        return Survey.likeliest(counts)
                .flatMap(kind ->
                        parts.stream().filter(part -> part.kind().equals(kind)).findFirst())
                .orElseThrow(() -> new SchemaException(
                        "There is nothing to infer a schema from: every sample is empty or was skipped."));
    }

    private static SchemaException mixed(Part part, String otherRoot, String otherSample) {
        return new SchemaException(
                Location.of(part.example()),
                "The root is " + rootOf(part) + ", but in " + otherSample + " it is " + otherRoot
                        + ". A schema has one root, so handle each kind of document by itself.",
                null);
    }

    private static String rootOf(Part part) {
        return part.kind().format() == DocumentFormat.JSON
                ? "a JSON value"
                : part.kind().root().toString();
    }
}
