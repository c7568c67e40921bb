package dev.espalier.parse;

import dev.espalier.parse.internal.run.Run;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The batches of a run, read as they are asked for. Each batch is yours to keep. It can be iterated once, from one
 * thread at a time. Close it to free its files and threads; reaching the end or an error does that too.
 */
public final class BatchReader implements Iterable<RowBatch>, AutoCloseable {
    private final Queue<RowBatch> ready = new ArrayDeque<>();
    private final Run run;
    private boolean exhausted;
    private boolean closed;

    BatchReader(Function<RowSink, Run> start) {
        this.run = start.apply(ready::add);
    }

    @Override
    public Iterator<RowBatch> iterator() {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return fill();
            }

            @Override
            public RowBatch next() {
                fill();
                return ready.remove();
            }
        };
    }

    private boolean fill() {
        if (closed && !exhausted) {
            throw new IllegalStateException("This reader was closed, or failed, before its end");
        }
        try {
            while (ready.isEmpty() && !exhausted) {
                exhausted = !run.step();
            }
        } finally {
            if (ready.isEmpty()) {
                close();
            }
        }
        return !ready.isEmpty();
    }

    /** Returns the remaining batches; closing the stream closes this reader. */
    public Stream<RowBatch> stream() {
        return StreamSupport.stream(spliterator(), false).onClose(this::close);
    }

    /** Returns what the run has done with the sources that it has finished. */
    public Report report() {
        return run.report();
    }

    @Override
    public void close() {
        closed = true;
        run.close();
    }
}
