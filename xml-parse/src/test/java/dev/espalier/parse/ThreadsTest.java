package dev.espalier.parse;

import static dev.espalier.parse.Documents.bytes;
import static dev.espalier.parse.Documents.cells;
import static dev.espalier.schema.ElementSpec.element;
import static dev.espalier.schema.ElementSpec.recursion;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.At;
import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadsTest {
    private static final HierarchicalSchema SCHEMA = HierarchicalSchema.define(element("log")
                    .namespace("urn:a")
                    .child("head", ValueType.STRING)
                    .child(element("batch")
                            .repeating()
                            .child("title", ValueType.STRING)
                            .child(element("rec")
                                    .repeating()
                                    .attribute("n", ValueType.INT)
                                    .attribute("note", ValueType.STRING)
                                    .child("v", ValueType.STRING)
                                    .child("secret", ValueType.STRING)
                                    .child(element("tag").repeating().text(ValueType.INT))
                                    .child(recursion("rec").repeating()))
                            .child(element("other").repeating().text(ValueType.STRING))
                            .child("sum", ValueType.INT)))
            .build();

    /** Documents full of what looks like the start of a record but is not, or is one under other namespaces. */
    private static final class Tricky {
        final Random random;
        final StringBuilder xml = new StringBuilder();
        final String newline;
        final int faults;

        Tricky(long seed, int faults) {
            this.random = new Random(seed);
            this.newline = List.of("", "\n  ", "\r\n").get(random.nextInt(3));
            this.faults = faults;
            xml.append("<?xml version='1.0'?><log xmlns='urn:a' xmlns:p='urn:a'><head>é</head>");
            for (int batches = 1 + random.nextInt(5); batches > 0; batches--) {
                batch();
            }
            xml.append("</log>");
        }

        void batch() {
            boolean rebound = random.nextInt(3) == 0;
            xml.append(rebound ? "<p:batch xmlns='urn:b' xmlns:q='urn:a'>" : "<batch>");
            String p = rebound ? "q:" : random.nextBoolean() ? "p:" : "";
            int records = random.nextInt(600);
            int title = random.nextBoolean() ? 0 : random.nextInt(records + 1);
            for (int i = 0; i < records; i++) {
                xml.append(i == title ? "<" + p + "title>t</" + p + "title>" : "");
                switch (random.nextInt(40)) {
                    case 0 ->
                        xml.append("<!-- <x/>")
                                .append(("<" + p + "rec n='0'/> ").repeat(random.nextInt(30)))
                                .append("-->");
                    case 1 -> xml.append("<?pi > <" + p + "rec/>?>");
                    case 2 -> xml.append("<" + p + "other>o</" + p + "other>");
                    default -> record(p, 0);
                }
            }
            xml.append("<" + p + "sum>1</" + p + "sum>").append(rebound ? "</p:batch>" : "</batch>");
        }

        void record(String p, int depth) {
            xml.append(newline + "<" + p + "rec n='" + random.nextInt(1000) + "'")
                    .append(random.nextInt(9) == 0 ? " note='> &lt;rec >'" : "");
            if (random.nextInt(4) == 0) {
                xml.append("/>");
                return;
            }
            String value = random.nextInt(9) == 0
                    ? "<![CDATA[" + ("</rec><" + p + "rec n='1'/>").repeat(random.nextInt(9)) + "]]>"
                    : "ü🌊";
            xml.append("><" + p + "v>" + value + "</" + p + "v>");
            if (faults > 0 && random.nextInt(faults) == 0) {
                xml.append(List.of("<" + p + "tag>x</" + p + "tag>", "<odd/>", "<rec xmlns='urn:c'/>", "&")
                        .get(random.nextInt(random.nextInt(9) == 0 ? 4 : 3)));
            }
            for (int i = random.nextInt(3); i > 0; i--) {
                xml.append("<" + p + "tag>" + i + "</" + p + "tag>");
            }
            while (depth < 3 && random.nextInt(6) == 0) {
                record(p, depth + 1);
            }
            xml.append("</" + p + "rec>");
        }
    }

    private static Object outcome(FlattenerBuilder builder, List<Source> sources) {
        try {
            FlattenedRows rows = builder.build().flatten(sources);
            return List.of(cells(rows), rows.report().rows(), rows.report().ignored());
        } catch (EspalierException e) {
            return e.getMessage();
        }
    }

    @ParameterizedTest
    @EnumSource(OnProblem.class)
    void splittingChangesNoRowKeyOrError(OnProblem policy) {
        Supplier<FlattenerBuilder> options =
                () -> Flattener.builder(SCHEMA).badValues(policy).unknownContent(policy);
        for (int seed = 0; seed < 60; seed++) {
            List<Source> document = List.of(bytes(new Tricky(seed, seed % 2 * 500).xml.toString()));
            FlattenerBuilder split = options.get()
                    .threads(2 + seed % 3)
                    .chunkBytes(64 << seed % 7)
                    .batchRows(1 + seed);

            assertThat(outcome(split, document)).as("seed %d", seed).isEqualTo(outcome(options.get(), document));
        }
    }

    @ParameterizedTest
    @EnumSource(OnProblem.class)
    void splittingChangesNoRowOfViewsThatShareAPass(OnProblem policy) {
        View records = View.rows("/log/batch/rec")
                .column("n", "@n")
                .column("head", "../../head")
                .column("tag", "tag")
                .first();
        View others = View.rows("//other").column("text", ".").column("head", "/log/head");
        Supplier<FlattenerBuilder> options =
                () -> Flattener.builder(SCHEMA, records, others).badValues(policy);
        for (int seed = 0; seed < 30; seed++) {
            List<Source> document = List.of(bytes(new Tricky(seed, seed % 2 * 500).xml.toString()));
            FlattenerBuilder split =
                    options.get().threads(2).chunkBytes(256 << seed % 5).batchRows(1 + seed);

            assertThat(outcome(split, document)).as("seed %d", seed).isEqualTo(outcome(options.get(), document));
        }
    }

    record Rec(
            int n,
            @At("../../head") String head,
            @At("tag") List<Integer> tags,
            @At("rec") List<Inner> inner) {}

    record Inner(int n) {}

    @Test
    void splittingChangesNoNestedRecord() {
        RecordReader<Rec> reader = RecordReader.of(Rec.class, SCHEMA, View.rows("/log/batch/rec"));
        for (int seed = 0; seed < 10; seed++) {
            Source document = bytes(new Tricky(seed, 0).xml.toString());

            assertThat(reader.with(options ->
                                    options.threads(2).chunkBytes(2_000).batchRows(7))
                            .list(document))
                    .isNotEmpty()
                    .isEqualTo(reader.list(document));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "<!DOCTYPE log SYSTEM 'log.dtd'>", "\uFEFF<?xml version='1.0'?><!-- c --><!DOCTYPE log >"})
    void mostOfAPlainFileIsReadInChunks(String doctype, @TempDir Path folder) throws IOException {
        String records = IntStream.range(0, 20_000)
                .mapToObj(n -> "<rec n='" + n + "'><v>x</v><secret/></rec>\n")
                .collect(Collectors.joining());
        Path file = Files.writeString(
                folder.resolve("log.xml"), doctype + "<log xmlns='urn:a'><batch>" + records + "</batch></log>");
        HierarchicalSchema pruned =
                SCHEMA.toBuilder().exclude("/log/batch/rec/secret").build();
        List<Integer> sizes = new ArrayList<>();
        Flattener split = Flattener.builder(pruned)
                .executor(Runnable::run, 2)
                .chunkBytes(10_000)
                .batchRows(100_000)
                .build();

        Report report = split.flatten(file, batch -> sizes.add(batch.size()));

        // Each chunk that counts ends a batch, which nothing else would do here.
        assertThat(sizes).hasSizeGreaterThan(60);
        assertThat(report.ignored()).containsExactly(Map.entry("/log/batch/rec/secret", 20_000L));
        assertThat(cells(split.flatten(file)))
                .isEqualTo(cells(Flattener.of(pruned).flatten(file)));
    }

    @Test
    void rowsOfAGroupArriveInTheSameOrderOnAnyNumberOfThreads() {
        Source document = bytes(new Tricky(4, 0).xml.toString());
        Function<Integer, Map<String, List<Long>>> arrivals = threads -> {
            Map<String, List<Long>> ids = new HashMap<>();
            Flattener.builder(SCHEMA)
                    .threads(threads)
                    .chunkBytes(2_000)
                    .batchRows(16)
                    .build()
                    .flatten(
                            document,
                            batch -> batch.forEach(
                                    row -> ids.computeIfAbsent(row.group().name(), name -> new ArrayList<>())
                                            .add(row.id())));
            return ids;
        };

        assertThat(arrivals.apply(3))
                .isEqualTo(arrivals.apply(1))
                .allSatisfy((group, ids) -> assertThat(ids).isSorted());
    }

    @Test
    void filesSideBySideGiveTheRowsOfOneThread() {
        List<Source> sources = IntStream.range(0, 30)
                .mapToObj(seed -> bytes(new Tricky(seed, 4_000).xml.toString()).named(seed + ".xml"))
                .toList();
        Supplier<FlattenerBuilder> options = () -> Flattener.builder(SCHEMA).badSources(OnProblem.REJECT);

        assertThat(outcome(options.get().threads(4).chunkBytes(4_000).batchBytes(20_000), sources))
                .isEqualTo(outcome(options.get(), sources));
    }

    @Test
    void oneFlattenerServesEightThreads() throws InterruptedException, ExecutionException {
        Flattener shared = Flattener.of(SCHEMA);
        List<Source> documents = IntStream.range(0, 32)
                .mapToObj(seed -> bytes(new Tricky(seed, 0).xml.toString()))
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(8);
        try {
            var results = pool.invokeAll(documents.stream()
                    .<Callable<List<String>>>map(document -> () -> cells(shared.flatten(document)))
                    .toList());
            for (int i = 0; i < documents.size(); i++) {
                assertThat(results.get(i).get())
                        .isEqualTo(cells(Flattener.of(SCHEMA).flatten(documents.get(i))));
            }
        } finally {
            pool.shutdownNow();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bad file", "bad sink", "interrupt", "closed early"})
    void noStreamOrThreadOutlivesARunThatEndsEarly(String ending) {
        AtomicInteger open = new AtomicInteger();
        List<Source> sources = IntStream.range(0, 12)
                .mapToObj(seed -> {
                    String xml = new Tricky(4, 0).xml.toString();
                    byte[] bytes = (seed == 3 && ending.equals("bad file") ? xml.substring(0, xml.length() / 2) : xml)
                            .getBytes(UTF_8);
                    return Source.of(seed + ".xml", () -> {
                        open.incrementAndGet();
                        return new ByteArrayInputStream(bytes) {
                            @Override
                            public void close() {
                                open.decrementAndGet();
                            }
                        };
                    });
                })
                .toList();
        Flattener flattener = Flattener.builder(SCHEMA)
                .threads(4)
                .chunkBytes(1_000)
                .batchBytes(5_000)
                .batchRows(8)
                .build();
        AtomicInteger batches = new AtomicInteger();

        if (ending.equals("closed early")) {
            try (BatchReader reader = flattener.open(sources)) {
                assertThat(reader.stream().limit(20)).hasSize(20);
            }
        } else {
            assertThatThrownBy(() -> flattener.flatten(sources, batch -> {
                        if (batches.incrementAndGet() == 20 && ending.equals("bad sink")) {
                            throw new IllegalStateException("disk full");
                        } else if (batches.get() == 20 && ending.equals("interrupt")) {
                            Thread.currentThread().interrupt();
                        }
                    }))
                    .hasMessageContaining(
                            Map.of("bad file", "3.xml", "bad sink", "disk full", "interrupt", "Interrupted")
                                    .get(ending));
        }

        assertThat(Thread.interrupted()).isEqualTo(ending.equals("interrupt"));
        assertThat(open).hasValue(0);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("espalier"));
    }

    @Test
    void aCompressedSourceGivesTheSameRowsAndErrorsWhenItIsUnpackedAhead() throws IOException {
        int records = 40_000;
        String many = IntStream.range(0, records)
                .mapToObj(n -> "<rec n='" + n + "'><v>" + "ü".repeat(n % 80) + "</v></rec>\n")
                .collect(Collectors.joining("", "<log xmlns='urn:a'><batch>", "</batch></log>"));
        byte[] whole = gzip(many);
        byte[] cut = Arrays.copyOf(whole, whole.length * 3 / 4);
        byte[] badBeforeTheCut = Arrays.copyOf(gzip(many.replace("n='29000'", "n='x'")), cut.length);
        for (byte[] stored : List.of(whole, cut, badBeforeTheCut, gzip(""))) {
            List<Source> source = List.of(Source.of(stored).named("log.xml.gz"));
            assertThat(outcome(Flattener.builder(SCHEMA).threads(3), source))
                    .isEqualTo(outcome(Flattener.builder(SCHEMA), source));
        }
        Flattener threaded = Flattener.builder(SCHEMA).threads(3).build();
        assertThat(threaded.flatten(Source.of(whole)).group("rec").size()).isEqualTo(records);
        assertThatThrownBy(() -> threaded.flatten(Source.of(cut))).hasMessageContaining("cut short");
    }

    private static byte[] gzip(String document) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(document.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
