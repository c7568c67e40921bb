package dev.espalier.benchmarks;

import dev.espalier.rows.RowBatch;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Prints the live heap of {@link LargeJoinBenchmark}'s sides: that of their rows, and the most that joining and writing
 * add, as seen by collecting garbage over and over while they run. Start it with {@code -XX:+UseSerialGC
 * -XX:MarkSweepAlwaysCompactCount=1}, or dead objects are counted too.
 */
public final class JoinMemory {
    private static final int ROWS = 1_000_000;

    private JoinMemory() {}

    /** Takes no arguments. */
    public static void main(String[] args) throws InterruptedException {
        long empty = liveHeap();
        Kits records = Kits.generate(ROWS / 10, ROWS);
        measure("HashMap and Jackson", empty, records, data -> data.groupByHandForJackson(Kits.nowhere()));
        measure("Espalier from records", empty, records, data -> data.compose(data.parts(), Kits.PART, Kits.nowhere()));
        List<RowBatch> batches = records.partBatches();
        records = new Kits(records.kits(), List.of());
        measure("Espalier from batches", empty, records, data -> data.compose(batches, Kits.PART, Kits.nowhere()));
    }

    private static void measure(String side, long empty, Kits data, Consumer<Kits> run) throws InterruptedException {
        long before = liveHeap();
        long peak = before;
        Thread worker = new Thread(() -> run.accept(data));
        worker.start();
        for (worker.join(50); worker.isAlive(); worker.join(50)) {
            peak = Math.max(peak, liveHeap());
        }
        System.out.printf(
                Locale.ROOT, "%-22s rows %4d MB, join %3d MB%n", side, (before - empty) >> 20, (peak - before) >> 20);
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .mapToLong(usage -> usage.getUsed())
                .sum();
    }
}
