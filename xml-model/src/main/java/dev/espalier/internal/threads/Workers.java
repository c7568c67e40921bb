package dev.espalier.internal.threads;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one run, of which the caller is one: it works on tasks rather than wait for them. Tasks never wait for
 * each other, so any executor will do, even a saturated one.
 */
public final class Workers implements AutoCloseable {
    private final String name;
    private final int threads;
    private final @Nullable Executor given;
    private @Nullable OwnPool own;

    /** Made for the first task, since most runs on small documents have none. */
    private static final class OwnPool extends ThreadPoolExecutor {
        private final List<Thread> started = Collections.synchronizedList(new ArrayList<>());

        OwnPool(String name, int threads) {
            super(threads, threads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
            setThreadFactory(work -> {
                Thread thread = new Thread(work, name);
                thread.setDaemon(true);
                started.add(thread);
                return thread;
            });
        }
    }

    /** Starts no thread yet. Its own get the name, and there are none if an executor is given. */
    public Workers(String name, int threads, @Nullable Executor given) {
        this.name = name;
        this.threads = threads;
        this.given = given;
    }

    /** Ends some work if the current thread has been interrupted. */
    public static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new EspalierException(null, "The work was interrupted", new InterruptedException());
        }
    }

    public boolean exist() {
        return threads > 1;
    }

    /** Returns how many tasks of a given size to keep under way: enough for every thread, within a third of the heap. */
    public int window(long bytesEach) {
        return (int) Math.max(1, Math.min(threads * 2L, Runtime.getRuntime().maxMemory() / 3 / bytesEach));
    }

    /** Starts some work, which should stop early once the supplier that it is given says so. */
    public <T extends @Nullable Object> Task<T> start(Function<BooleanSupplier, T> work) {
        if (given == null && own == null) {
            own = new OwnPool(name, threads - 1);
        }
        Task<T> task = new Task<>(work, own == null ? new ArrayDeque<>(0) : own.getQueue());
        try {
            requireNonNull(own == null ? given : own).execute(task.future);
        } catch (RejectedExecutionException busy) {
            // Joining the task runs it.
        }
        return task;
    }

    @Override
    public void close() {
        if (own != null) {
            own.shutdownNow();
            for (Thread thread : List.copyOf(own.started)) {
                despiteInterrupts(thread::join);
            }
        }
    }

    private interface Wait {
        void run() throws InterruptedException, ExecutionException;
    }

    private static void despiteInterrupts(Wait wait) {
        boolean interrupted = false;
        boolean over = false;
        while (!over) {
            try {
                wait.run();
                over = true;
            } catch (InterruptedException e) {
                interrupted = true;
            } catch (ExecutionException unwanted) {
                over = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Work under way. */
    public static final class Task<T extends @Nullable Object> {
        private final FutureTask<T> future;
        private final Queue<Runnable> waiting;
        private volatile boolean unwanted;

        private Task(Function<BooleanSupplier, T> work, Queue<Runnable> waiting) {
            this.waiting = waiting;
            future = new FutureTask<>(() -> work.apply(() -> unwanted));
        }

        /** Returns the result, doing the work here if no other thread has begun it, or else later work meanwhile. */
        public T join() {
            future.run();
            for (Runnable later; !future.isDone() && (later = waiting.poll()) != null; ) {
                later.run();
            }
            try {
                return future.get();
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

        /** Tells the work to stop and waits until it has, so that it holds no file open. */
        public void discard() {
            unwanted = true;
            future.run();
            despiteInterrupts(future::get);
        }
    }
}
