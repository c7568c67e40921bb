package dev.espalier.parse.internal.run;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.internal.split.UnpackingAhead;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.parse.report.OnProblem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reading of one source. It can be started on one thread and carried on by another, but is not thread-safe. */
public final class Pass implements AutoCloseable {
    private final Job job;
    private final Source source;
    private final int ordinal;
    private final Batches batches;
    private final Problems problems;
    private @Nullable DocumentReader reader;
    private @Nullable Machine machine;
    private @Nullable EspalierException failure;
    private boolean finished;
    private boolean empty;
    private boolean awaited;
    private long bytesRead;

    Pass(Job job, Source source, int ordinal) {
        this.job = job;
        this.source = source;
        this.ordinal = ordinal;
        this.batches = new Batches(job.tables(), job.settings(), job.spares());
        this.problems = new Problems(job.settings(), batches, job.tables().rejects());
    }

    /** Returns a pass that only holds the rows of a part of this one's source, and fails on any problem. */
    public Pass forPart() {
        RunSettings usual = settings();
        RunSettings strict = new RunSettings(
                OnProblem.FAIL,
                OnProblem.FAIL,
                OnProblem.FAIL,
                usual.limits(),
                usual.framing(),
                false,
                usual.batchRows(),
                usual.batchBytes(),
                1,
                null,
                usual.chunkBytes(),
                usual.temporaryFolder(),
                usual.progress());
        return new Pass(new Job(job.program(), job.tables(), strict, job.workers(), job.spares()), source, 0);
    }

    /** Queues the rows of a part after those that are closed here, and returns their batches. */
    public List<Batches.Ready> adopt(Pass part) {
        part.batches.finish();
        List<Batches.Ready> ready = part.batches.takeReady();
        batches.flushAll();
        ready.forEach(batches::add);
        part.problems.ignored().forEach(problems::ignore);
        return ready;
    }

    /** Returns a pass over the same source that fills another program's groups, for a machine that builds on it. */
    public Pass forProgram(Program program, Tables tables) {
        return new Pass(new Job(program, tables, job.settings(), job.workers(), tables.takeSpares()), source, ordinal);
    }

    public Source source() {
        return source;
    }

    public int ordinal() {
        return ordinal;
    }

    public RunSettings settings() {
        return job.settings();
    }

    public Workers workers() {
        return job.workers();
    }

    public Batches batches() {
        return batches;
    }

    public Problems problems() {
        return problems;
    }

    /** Returns whether the run is waiting for this source, rather than reading it ahead of its turn. */
    boolean isAwaited() {
        return awaited;
    }

    void await() {
        awaited = true;
    }

    /** Reads until a batch is ready. A failure is kept for later, because it must surface in its source's turn. */
    void advance() {
        try {
            if (reader == null || machine == null) {
                Source framed = source.framedByDefault(settings().framing());
                reader = job.program().open(UnpackingAhead.of(framed, workers()));
                machine = job.program().start(this, reader);
            }
            finished = !machine.advance();
            bytesRead = reader.bytesRead();
            if (finished) {
                empty = machine.foundNothing();
                batches.finish();
                close();
            }
        } catch (EspalierException e) {
            fail(e);
        }
    }

    void fail(EspalierException reason) {
        failure = reason;
        finished = true;
    }

    /** A caller's stream may block, or depend on the sources before it having been read. A DOM is not thread-safe. */
    boolean canReadAhead() {
        return workers().exist()
                && !finished
                && source.isRepeatable()
                && source.parsed().isEmpty()
                && (machine == null || !machine.readsAhead());
    }

    /** Has another thread read until so many bytes of batches are ready. The pass is its own until the task ends. */
    Workers.Task<Pass> readAhead(long bytes) {
        return workers().start(unwanted -> {
            while (!finished && !unwanted.getAsBoolean() && batches.readyBytes() < bytes) {
                // A machine stops at once while it sees a batch that is ready.
                batches.holdReady();
                advance();
            }
            return this;
        });
    }

    boolean isFinished() {
        return finished;
    }

    boolean isEmpty() {
        return empty;
    }

    long bytesRead() {
        return bytesRead;
    }

    @Nullable
    EspalierException failure() {
        return failure;
    }

    @Override
    @SuppressWarnings("try") // Both are there only to be closed, the second even if the first fails.
    public void close() {
        try (DocumentReader closingReader = reader;
                Machine closingMachine = machine) {
            reader = null;
            machine = null;
        }
    }
}
