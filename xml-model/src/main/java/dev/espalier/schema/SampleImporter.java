package dev.espalier.schema;

import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.sample.Statistics;
import dev.espalier.internal.text.FileNames;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.xml.Limit;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Infers a graph from samples, or widens the one that an update starts from. It reads each sound sample once. */
record SampleImporter(List<Source> samples) implements Importer {
    private static final int LEAST_SAMPLES_FOR_A_THREAD = 16;

    SampleImporter {
        samples = List.copyOf(samples);
    }

    @Override
    public Origin read(Request request) {
        Origin earlier = request.earlier();
        Map<String, byte[]> files = new LinkedHashMap<>(earlier == null ? Map.of() : Origins.filesOf(earlier));
        List<Source> framed = samples.stream()
                .map(sample -> sample.framedByDefault(request.framing()))
                .toList();
        List<Source> sources =
                new ArrayList<>(request.skipBadSamples() ? new Survey(request.readLimits()).sound(framed) : framed);
        if (request.keepSamples() || (earlier instanceof SampleOrigin && !files.isEmpty())) {
            sources.replaceAll(sample -> keep(sample, files, request.readLimits()));
        }
        for (int i = 0; i < sources.size(); i++) {
            Optional<DocumentFormat> format = DocumentFormat.of(sources.get(i));
            if (format.isPresent()) {
                boolean json = format.get() == DocumentFormat.JSON;
                Statistics statistics = start(json, request).withRecordsAt(request.records());
                boolean dependsOnlyOnSamples =
                        !json && earlier == null && request.records().isEmpty();
                add(
                        statistics,
                        sources.subList(i, sources.size()),
                        dependsOnlyOnSamples ? request.threads() : 1,
                        request.readLimits());
                return Origins.withRoot(new SampleOrigin(statistics.publish(), statistics, files), request);
            }
        }
        throw new SchemaException("There is nothing to infer a schema from: "
                + (samples.isEmpty()
                        ? "no samples were given."
                        : Messages.list(samples.stream().map(Source::name).toList())
                                + (samples.size() == 1 ? " is" : " are") + " empty."));
    }

    /** Gives each thread a stretch of the samples, or of a large one. One that fails is read again in its turn, for one thread's error. */
    private static void add(Statistics whole, List<Source> samples, int threads, ReadLimits limits) {
        boolean anyThreadMayRead = samples.stream()
                .allMatch(sample -> sample.isRepeatable() && sample.parsed().isEmpty());
        int count = anyThreadMayRead ? Math.max(1, Math.min(threads, samples.size() / LEAST_SAMPLES_FOR_A_THREAD)) : 1;
        int size = samples.size() / count + 1;
        try (Workers workers = new Workers("espalier-infer", threads, null)) {
            List<Stretch> later = new ArrayList<>();
            for (int from = size; from < samples.size(); from += size) {
                List<Source> some = samples.subList(from, Math.min(from + size, samples.size()));
                later.add(new Stretch(some, workers.start(unwanted -> statisticsOf(some, limits))));
            }
            whole.add(samples.subList(0, Math.min(size, samples.size())), limits, workers);
            for (Stretch stretch : later) {
                stretch.reading()
                        .join()
                        .filter(whole::hasRootOf)
                        .ifPresentOrElse(
                                read -> whole.absorb(read, limits), () -> whole.add(stretch.samples(), limits));
            }
        }
    }

    private record Stretch(List<Source> samples, Workers.Task<Optional<Statistics>> reading) {}

    private static Optional<Statistics> statisticsOf(List<Source> xml, ReadLimits limits) {
        try {
            return Optional.of(new Statistics(false).add(xml, limits));
        } catch (EspalierException reportedInItsTurn) {
            return Optional.empty();
        }
    }

    private static Statistics start(boolean json, Request request) {
        Origin earlier = request.earlier();
        if (earlier != null) {
            Origins.kindOf(earlier).requireForUpdate(json ? SourceKind.JSON_SAMPLES : SourceKind.XML_SAMPLES);
        }
        return earlier instanceof SampleOrigin known
                ? known.statistics().copy().settleGuesses(request.reviseGuesses())
                : new Statistics(json);
    }

    private static Source keep(Source sample, Map<String, byte[]> files, ReadLimits limits) {
        byte[] bytes;
        try (InputStream in = sample.open()) {
            bytes = in.readNBytes(limits.maxValueSize() + 1);
        } catch (IOException e) {
            throw EspalierException.io("read", sample, e);
        }
        if (bytes.length > limits.maxValueSize()) {
            // A kept sample is held whole, so it counts as one value.
            throw Limit.VALUE_SIZE.passed(limits, Location.of(sample.name()));
        }
        String fileName = fileName(sample);
        String name = fileName;
        for (int n = 2; files.containsKey(name) && !Arrays.equals(files.get(name), bytes); n++) {
            name = n + "-" + fileName;
        }
        files.put(name, bytes);
        return sample.copiedTo(Source.of(bytes));
    }

    private static String fileName(Source sample) {
        String name = FileNames.lastOf(sample.plainName()).replaceAll("[:\\p{Cntrl}]", "_");
        return name.matches("\\.*") ? "sample" : name;
    }
}
