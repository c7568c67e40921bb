package dev.espalier.benchmarks;

import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.TimeUnit;
import javax.xml.stream.XMLStreamException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** The view of {@link ViewBenchmark} on a file of 1 GB, in a heap of 128 MB. Scores are MB/s. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@OperationsPerInvocation(LargeViewBenchmark.MEGABYTES)
@Fork(value = 3, jvmArgsAppend = "-Xmx128m")
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class LargeViewBenchmark {
    static final int MEGABYTES = 1_000;
    private static final int READ_BUFFER = 1 << 16;

    private final Flattener view = Flattener.of(ViewBenchmark.TRANSFERS);
    private Path file;

    @Setup
    public void writeFile() throws IOException {
        file = Files.createTempFile("espalier-payments", ".xml");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            Workload.PAYMENTS.write(out, MEGABYTES * 1_000_000L, true, 1);
        }
        // Otherwise the system writes it out while the passes are timed.
        try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
            written.force(true);
        }
    }

    @TearDown
    public void deleteFile() throws IOException {
        Files.delete(file);
    }

    @Benchmark
    public Report view(Blackhole hole) {
        return view.flatten(Source.of(file), Consumers.batches(hole));
    }

    @Benchmark
    public long bareAalto() throws IOException, XMLStreamException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file), READ_BUFFER)) {
            return Peers.bareAaltoPass(in);
        }
    }
}
