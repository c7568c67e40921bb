package dev.espalier.parse.internal.run;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.Location;
import dev.espalier.Source;
import dev.espalier.ValidationException;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.threads.Workers;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Reject;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RefusedRowsException;
import dev.espalier.rows.RefusedRowsException.RefusedValue;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes some sources through a program to a sink, a step at a time, which serves both pulling and pushing. */
public final class Run implements AutoCloseable {
    private final Job job;
    private final RowSink sink;
    private final Passes passes;
    private final Tally tally;
    private final @Nullable Consumer<RowBatch> trialCheck;
    private @Nullable Pass current;

    /** Where the sink has refused values that are to be ignored. They are counted once no other thread has the pass. */
    private final List<String> ignoredPaths = new ArrayList<>();

    /**
     * Prepares a run. If the sink cannot take rows back and bad sources are to be skipped, each source is read twice:
     * once to see that it is sound, and once for its rows.
     *
     * @param trialCheck refuses in that trial what the sink would, or is null if the sink can take rows back
     */
    public Run(
            Program program,
            Tables tables,
            RunSettings settings,
            List<Source> sources,
            int firstOrdinal,
            RowSink sink,
            @Nullable Consumer<RowBatch> trialCheck) {
        Workers workers = new Workers("espalier-flatten", settings.threads(), settings.executor());
        this.job = new Job(program, tables, settings, workers, tables.takeSpares());
        this.sink = sink;
        this.trialCheck = trialCheck;
        this.passes = new Passes(job, List.copyOf(sources), firstOrdinal);
        this.tally = new Tally(tables, sources.size());
    }

    /** Delivers what is ready next, if anything, and returns false once every source is done. */
    public boolean step() {
        if (current == null && !begin()) {
            return false;
        }
        Pass pass = requireNonNull(current);
        if (!pass.isFinished() && !pass.batches().hasReady()) {
            pass.advance();
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new EspalierException(Location.of(pass.source().name()), "Interrupted", new InterruptedException());
        }
        EspalierException failure = pass.failure() != null ? pass.failure() : offer(pass);
        if (failure != null) {
            skip(pass, failure);
        }
        job.settings().progress().accept(tally.progress(current));
        return true;
    }

    private boolean begin() {
        Pass pass = passes.next();
        if (pass == null) {
            return false;
        }
        current = pass;
        if (trialCheck != null && job.settings().badSources() != OnProblem.FAIL && pass.failure() == null) {
            current = afterTrial(pass, trialCheck);
        }
        sink.begin(pass.source(), pass.ordinal());
        if (!sink.keepsBatches()) {
            current.batches().lend();
        }
        return true;
    }

    private Pass afterTrial(Pass trial, Consumer<RowBatch> check) {
        while (trial.failure() == null && (trial.batches().hasReady() || !trial.isFinished())) {
            for (Batches.Ready ready : trial.batches().takeReady()) {
                try {
                    check.accept(ready.batch());
                } catch (RefusedRowsException refusal) {
                    if (failsSource(refusal, ready.batch().group())) {
                        trial.fail(failureOf(trial, refusal));
                        return trial;
                    }
                }
            }
            if (!trial.isFinished()) {
                trial.advance();
            }
        }
        if (trial.failure() != null) {
            return trial;
        }
        Pass again = new Pass(job, trial.source(), trial.ordinal());
        again.await();
        return again;
    }

    /** Delivers what is ready, and returns the failure of the source if the sink refuses it. */
    private @Nullable DataException offer(Pass pass) {
        try {
            boolean isLast = pass.isFinished();
            deliverWhileReading(pass);
            if (isLast) {
                sink.commit(pass.source());
                current = null;
                tally.commit(pass);
            }
            return null;
        } catch (RefusedRowsException refusal) {
            return failureOf(pass, refusal);
        }
    }

    private static DataException failureOf(Pass pass, RefusedRowsException refusal) {
        return new DataException(Location.of(pass.source().name()), refusal.reason(), refusal.getCause());
    }

    /** Keeps a second core busy where a source cannot be split, as when it is compressed or needs a DTD. */
    private void deliverWhileReading(Pass pass) {
        List<Batches.Ready> ready = pass.batches().takeReady();
        Workers.Task<Pass> reading =
                pass.canReadAhead() ? pass.readAhead(job.settings().batchBytes() / 4 + 1) : null;
        try {
            deliver(ready, pass);
            if (reading != null) {
                reading.join();
            }
        } finally {
            if (reading != null) {
                reading.discard();
            }
            ignoredPaths.forEach(path -> pass.problems().ignore(path, 1));
            ignoredPaths.clear();
        }
    }

    private void deliver(List<Batches.Ready> batches, Pass pass) {
        for (Batches.Ready ready : batches) {
            tally.delivered(ready);
            if (!ready.objects().isEmpty() && sink instanceof ObjectSink objects) {
                objects.acceptObjects(ready.objects());
            } else {
                accept(ready.batch(), pass);
            }
            if (!sink.keepsBatches()) {
                job.spares()
                        .add(
                                ready.group(),
                                Internals.cells(ready.batch()),
                                job.settings().batchBytes());
            }
        }
    }

    private void accept(RowBatch batch, Pass pass) {
        try {
            sink.accept(batch);
        } catch (RefusedRowsException refusal) {
            if (failsSource(refusal, batch.group())) {
                throw refusal;
            }
            accept(RefusedCells.without(batch, refusal.values()), pass);
            if (!batch.group().equals(Reject.GROUP)) {
                setAside(batch, refusal.values(), pass);
            }
        }
    }

    private boolean failsSource(RefusedRowsException refusal, Group group) {
        return refusal.values().isEmpty()
                || refusal.values().stream()
                        .anyMatch(value -> group.columns().get(value.column()).isGenerated())
                || (!group.equals(Reject.GROUP) && job.settings().badValues() == OnProblem.FAIL);
    }

    private void setAside(RowBatch batch, List<RefusedValue> values, Pass pass) {
        Pass carrier = new Pass(job, pass.source(), pass.ordinal());
        for (RefusedValue value : values) {
            Location where = Location.of(pass.source().name()).withPath(RefusedCells.pathOf(batch.group(), value));
            if (job.settings().badValues() == OnProblem.IGNORE) {
                ignoredPaths.add(where.path());
            } else {
                carrier.problems()
                        .reject(new Reject(
                                where, requireNonNull(batch.getString(value.row(), value.column())), value.reason()));
            }
        }
        carrier.batches().finish();
        deliver(carrier.batches().takeReady(), carrier);
    }

    private void skip(Pass pass, EspalierException failure) {
        if (job.settings().badSources() == OnProblem.FAIL) {
            throw failure;
        }
        abort();
        tally.skip(pass);
        if (job.settings().badSources() == OnProblem.REJECT) {
            Pass carrier = new Pass(job, pass.source(), pass.ordinal());
            rejectsOf(failure, Location.of(pass.source().name())).forEach(carrier.problems()::reject);
            carrier.batches().finish();
            deliver(carrier.batches().takeReady(), carrier);
            tally.keepPending();
        }
    }

    private static List<Reject> rejectsOf(EspalierException failure, Location source) {
        if (!(failure instanceof ValidationException invalid)) {
            return List.of(new Reject(failure.location().orElse(source), "", failure.reason()));
        }
        Stream<Reject> more =
                invalid.isComplete() ? Stream.empty() : Stream.of(new Reject(source, "", invalid.summary()));
        return Stream.concat(
                        invalid.faults().stream().map(fault -> new Reject(fault.location(), "", fault.reason())), more)
                .toList();
    }

    private void abort() {
        try (Pass pass = current) {
            current = null;
            if (pass != null) {
                sink.abort(pass.source());
            }
        }
    }

    public Report report() {
        return tally.report();
    }

    /** Aborts the source that is under way, if any, and frees every file and thread. */
    @Override
    @SuppressWarnings("try") // They are there only to be closed, each even if another fails.
    public void close() {
        try (Workers workers = job.workers();
                passes) {
            abort();
        }
        job.tables().leave(job.spares());
    }
}
