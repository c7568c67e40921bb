package dev.espalier.parse.internal.run;

import dev.espalier.Source;
import dev.espalier.internal.threads.Workers;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Hands out the passes of a run in order, while other threads read the sources that come next. */
final class Passes implements AutoCloseable {
    private record Ahead(Pass pass, Workers.@Nullable Task<Pass> task) {}

    /** Waking a thread takes about as long as reading a small source, so those are started several at a time. */
    private static final int SMALL_SOURCES_FOR_ONE = 3;

    private final Job job;
    private final Iterator<Source> sources;
    private final Queue<Ahead> ahead = new ArrayDeque<>(4);
    private int nextOrdinal;
    private boolean lastWasSmall;

    Passes(Job job, List<Source> sources, int firstOrdinal) {
        this.job = job;
        this.sources = sources.iterator();
        this.nextOrdinal = firstOrdinal;
    }

    /** Returns the next pass, which the caller must close, or null after the last. */
    @Nullable
    Pass next() {
        int window =
                job.workers().exist() ? job.workers().window(2 * job.settings().batchBytes()) : 0;
        int burst = lastWasSmall ? window * SMALL_SOURCES_FOR_ONE : 0;
        if (ahead.size() <= window + burst / 2) {
            startUpTo(window + burst);
        }
        Ahead next = ahead.peek();
        if (next == null) {
            return null;
        }
        if (next.task() != null) {
            next.task().join();
        }
        ahead.remove();
        lastWasSmall = next.pass().isFinished()
                && next.pass().bytesRead() < job.settings().batchBytes() / 64;
        next.pass().await();
        return next.pass();
    }

    private void startUpTo(int most) {
        long bytesEach = job.settings().batchBytes() / (lastWasSmall ? 1 + SMALL_SOURCES_FOR_ONE : 1) + 1;
        while (sources.hasNext() && ahead.size() <= most) {
            Pass pass = new Pass(job, sources.next(), nextOrdinal++);
            boolean early = !ahead.isEmpty() && pass.canReadAhead();
            ahead.add(new Ahead(pass, early ? pass.readAhead(bytesEach) : null));
        }
    }

    @Override
    public void close() {
        for (Ahead unused = ahead.poll(); unused != null; unused = ahead.poll()) {
            if (unused.task() != null) {
                unused.task().discard();
            }
            unused.pass().close();
        }
    }
}
