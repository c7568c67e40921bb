package dev.espalier.benchmarks;

import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

/** Flattens files at two sizes, a factor of ten apart in one direction, both in the same small heap. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xmx48m", "-XX:+UseSerialGC"})
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 2, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class ScalingBenchmark {
    /** What grows: the number of records, their fields, their nesting or the number of files. */
    public enum Direction {
        LONG,
        WIDE,
        DEEP,
        FILES
    }

    @Param
    public Direction direction;

    @Param({"1", "10"})
    public int scale;

    private Path folder;
    private Flattener flattener;

    @Setup
    public void writeFiles() throws IOException {
        String fields = IntStream.range(0, direction == Direction.WIDE ? 900 * scale : 3)
                .mapToObj(i -> String.format(Locale.ROOT, "<f%04d>value</f%<04d>", i))
                .collect(Collectors.joining());
        int depth = direction == Direction.DEEP ? 90 * scale : 1;
        String record = ("<n>" + fields).repeat(depth) + "</n>".repeat(depth);
        int records = switch (direction) {
            case LONG -> 150_000 * scale;
            case WIDE -> 500;
            case DEEP -> 1_500;
            case FILES -> 100;
        };
        folder = Files.createTempDirectory("espalier-scaling");
        for (int file = 0; file < (direction == Direction.FILES ? 1_500 * scale : 1); file++) {
            try (Writer out = Files.newBufferedWriter(folder.resolve(file + ".xml"))) {
                out.write("<r>");
                for (int i = 0; i < records; i++) {
                    out.write(record);
                }
                out.write("</r>");
            }
        }
        flattener = Flattener.of(HierarchicalSchema.fromSamples(Source.ofString("<r>" + record + record + "</r>"))
                .build());
    }

    @TearDown
    public void deleteFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(folder);
    }

    @Benchmark
    public Report flatten(Blackhole hole) {
        try (Sources sources = Sources.find(folder.toString())) {
            return flattener.flatten(sources.list(), Consumers.everyValue(hole));
        }
    }
}
