package dev.espalier.files;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSource;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A cursor whose next batch another thread decodes while the caller uses the last one. */
final class ReadAhead implements RowSource.Cursor {
    private final RowSource.Cursor cursor;
    private final Executor thread;
    private FutureTask<@Nullable RowBatch> next;
    private boolean closed;

    ReadAhead(RowSource.Cursor cursor, Executor thread) {
        this.cursor = cursor;
        this.thread = thread;
        this.next = start();
    }

    /** Returns a thread for some cursors to share. It ends by itself when they leave it idle. */
    static Executor newThread() {
        return new ThreadPoolExecutor(0, 1, 200, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>(), work -> {
            Thread thread = new Thread(work, "espalier-tables");
            thread.setDaemon(true);
            return thread;
        });
    }

    private FutureTask<@Nullable RowBatch> start() {
        FutureTask<@Nullable RowBatch> task = new FutureTask<>(this::read);
        thread.execute(task);
        return task;
    }

    private synchronized @Nullable RowBatch read() {
        return closed ? null : cursor.next();
    }

    @Override
    public @Nullable RowBatch next() {
        // If the thread is busy with other groups, waiting for it would gain nothing.
        next.run();
        try {
            RowBatch batch = next.get();
            if (batch != null) {
                next = start();
            }
            return batch;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new EspalierException(null, "Interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(e.getCause());
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        cursor.close();
    }
}
