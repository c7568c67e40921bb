package dev.espalier.benchmarks;

import dev.espalier.Framing;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** Flattens the same 100 MB of payloads from one plain document, an envelope and bulk files, in a heap of 128 MB. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xmx128m", "-XX:+UseSerialGC"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class FramingBenchmark {
    /** What stands around the payloads. */
    @SuppressWarnings("ImmutableEnumChecker") // A framing is immutable.
    public enum Frame {
        PLAIN("<all>\n", "%s\n", "</all>", Framing.NONE),
        ENVELOPE(
                "<s:Envelope xmlns:s='urn:soap'><s:Body>\n",
                "%s\n",
                "</s:Body></s:Envelope>",
                Framing.NONE.documentsAt("/Envelope/Body/*")),
        RECORDS("", "%s\n", "", Framing.NONE.multiDocument()),
        DOCUMENTS("", "<?xml version='1.0' encoding='UTF-8'?>\n%s\n", "", Framing.NONE.multiDocument());

        final String before;
        final String each;
        final String after;
        final Framing framing;

        Frame(String before, String each, String after, Framing framing) {
            this.before = before;
            this.each = each;
            this.after = after;
            this.framing = framing;
        }
    }

    private static final String LINE = "<line n='7'><item>Brass hinge</item><qty>12</qty><price>3.75</price></line>";

    @Param
    public Frame frame;

    @Param({"2", "20"})
    public int linesPerPayload;

    @Param({"1", "2"})
    public int threads;

    @Param("100")
    public int megabytes;

    private Path file;
    private Flattener flattener;

    @Setup
    public void writeFile() throws IOException {
        String payload = "<order xmlns='urn:orders' id='A-1'><placed>2026-01-02</placed>" + LINE.repeat(linesPerPayload)
                + "</order>";
        String framed = frame.each.formatted(payload);
        file = Files.createTempFile("espalier-framing", ".xml");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(frame.before);
            for (long i = megabytes * 1_000_000L / payload.length(); i > 0; i--) {
                out.write(framed);
            }
            out.write(frame.after);
        }
        Source sample = Source.ofString(frame.before + framed + framed + frame.after);
        HierarchicalSchema schema =
                HierarchicalSchema.fromSamples(sample).framing(frame.framing).build();
        flattener = Flattener.builder(schema)
                .framing(frame.framing)
                .threads(threads)
                .build();
    }

    @TearDown
    public void deleteFile() throws IOException {
        Files.delete(file);
    }

    @Benchmark
    public Report flatten(Blackhole hole) {
        return flattener.flatten(file, Consumers.everyValue(hole));
    }
}
