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

    private final Job job;
    private final Iterator<Source> sources;
    private final Queue<Ahead> ahead = new ArrayDeque<>(4);
    private int nextOrdinal;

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
        while (sources.hasNext() && ahead.size() <= window) {
            Pass pass = new Pass(job, sources.next(), nextOrdinal++);
            boolean early = !ahead.isEmpty() && pass.canReadAhead();
            ahead.add(new Ahead(pass, early ? pass.readAhead(job.settings().batchBytes()) : null));
        }
        Ahead next = ahead.peek();
        if (next == null) {
            return null;
        }
        if (next.task() != null) {
            next.task().join();
        }
        ahead.remove();
        next.pass().await();
        return next.pass();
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
