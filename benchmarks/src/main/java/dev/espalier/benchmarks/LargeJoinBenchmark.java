package dev.espalier.benchmarks;

import dev.espalier.rows.RowBatch;
import java.util.List;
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
import org.openjdk.jmh.annotations.Warmup;

/** Unsorted rows joined under a tenth as many parents and written, beside grouping by hand and Jackson. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
public class LargeJoinBenchmark {
    @Param({"500000", "1000000", "2000000"})
    public int rows;

    private Kits data = Kits.generate(0, 0);
    private List<RowBatch> batches = List.of();

    /** Checks on fewer rows, which is as telling and much quicker. */
    @Setup
    public void generate() throws Exception {
        Kits few = Kits.generate(1_000, 10_000);
        Kits.requireSame(
                few::groupByHandForJackson,
                out -> few.compose(few.parts(), Kits.PART, out),
                out -> few.compose(few.partBatches(), Kits.PART, out));
        data = Kits.generate(rows / 10, rows);
        batches = data.partBatches();
    }

    @Benchmark
    public void espalierFromRecords() {
        data.compose(data.parts(), Kits.PART, Kits.nowhere());
    }

    @Benchmark
    public void espalierFromBatches() {
        data.compose(batches, Kits.PART, Kits.nowhere());
    }

    @Benchmark
    public void hashMapAndJackson() {
        data.groupByHandForJackson(Kits.nowhere());
    }
}
