package dev.espalier.internal.split;

import dev.espalier.internal.input.SplitInput;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.tokenizer.Splicer;
import dev.espalier.internal.xml.DocumentReader;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads one large document on several threads. The sequential reading stays in charge; other threads read {@link
 * Chunk}s ahead of it on a {@link Guess}. A chunk counts only if the sequential reading ends a record at exactly its first
 * byte in exactly the guessed state, so comments, CDATA and nested records can waste a chunk but never change a result.
 */
public final class Splitter implements AutoCloseable {
    private static final int ANY_DEPTH = Integer.MAX_VALUE;
    private static final long NEVER = Long.MAX_VALUE / 2;
    private static final int TOLERATED_MISSES = 3;
    /** Rows of a sparse group take many times the bytes that they were read from. */
    private static final int MEMORY_PER_BYTE = 16;

    private record Planned(long start, long length, Workers.Task<@Nullable Chunk> task) {}

    private final Workers workers;
    private final BooleanSupplier isAwaited;
    private final SplitInput input;
    private final Splicer document;
    private final Divisible reading;
    private final int chunkBytes;
    private final Queue<Planned> planned = new ArrayDeque<>();
    private @Nullable Guess guess;
    private long nextStart;
    private int misses;

    // Before each guess it watches for a while, to find the outermost level at which rows end.
    private long watchBytes;
    private long watchUntil;

    private Splitter(Divisible reading, SplitInput input, Workers workers, int chunkBytes, BooleanSupplier isAwaited) {
        this.workers = workers;
        this.isAwaited = isAwaited;
        this.input = input;
        this.document = input.splicer();
        this.reading = reading;

        this.chunkBytes = chunkBytes;
        this.watchBytes = chunkBytes / 4 + 1L;
        this.watchUntil = watchBytes;
        reading.pauseAfterRecords(ANY_DEPTH);
    }

    /**
     * Returns the means to split a reading that has not begun, if there is any use in it.
     *
     * @param isAwaited whether the document's turn has come, before which other threads have better things to do
     */
    public static Optional<Splitter> of(
            Divisible reading, DocumentReader reader, Workers workers, int chunkBytes, BooleanSupplier isAwaited) {
        return workers.exist()
                ? SplitInput.of(reader, 2L * chunkBytes)
                        .map(input -> new Splitter(reading, input, workers, chunkBytes, isAwaited))
                : Optional.empty();
    }

    /** Takes a chunk or reads on, and returns false once the source has ended. */
    public boolean advance() {
        // After a chunk, the reading is still just behind a record, where the next chunk begins.
        if (reading.isPaused() && afterRecord()) {
            return true;
        }
        if (!reading.advance()) {
            return false;
        }
        dropPassedChunks();
        return true;
    }

    /** Returns whether other threads are reading for it, or soon will. */
    public boolean readsAhead() {
        return watchUntil < NEVER && misses < TOLERATED_MISSES;
    }

    /** Returns whether a chunk was taken. */
    private boolean afterRecord() {
        if (!document.isUsable()) {
            dropPlans();
            guess = null;
            watchUntil = NEVER;
            reading.pauseAfterRecords(-1);
        } else if (guess == null) {
            watch();
        } else if (document.isHeldAt(planned.element().start())) {
            return take(planned.remove(), guess);
        }
        return false;
    }

    private void watch() {
        if (!reading.recordCounts()) {
            return;
        }
        reading.pauseAfterRecords(input.depth());
        if (document.offset() >= watchUntil && isAwaited.getAsBoolean()) {
            guess = reading.parent()
                    .flatMap(parent -> input.context().map(context -> new Guess(parent, context, chunkBytes)))
                    .orElse(null);
            misses = 0;
            nextStart = guess == null ? -1 : guess.findBoundary(document.source(), document.readUpTo());
            planAhead();
        }
    }

    private boolean take(Planned next, Guess current) {
        Chunk chunk = current.holds(input) ? next.task().join() : null;
        next.task().discard();
        boolean taken = chunk != null && chunk.handOver(input);
        misses = chunk != null && taken && chunk.length() * 2 >= next.length() ? 0 : misses + 1;
        planAhead();
        dropPassedChunks();
        return taken;
    }

    private void dropPassedChunks() {
        while (guess != null && planned.element().start() < document.readUpTo()) {
            planned.remove().task().discard();
            misses++;
            planAhead();
        }
        if (guess == null && document.readUpTo() > watchUntil + Guess.reach(chunkBytes) && isAwaited.getAsBoolean()) {
            // Rows have stopped ending at that level, so the records must be deeper.
            watchAgain();
        }
    }

    /** Keeps the other threads busy, or gives the guess up. While there is a guess, a chunk is planned. */
    private void planAhead() {
        Guess current = guess;
        int window = workers.window((long) MEMORY_PER_BYTE * chunkBytes);
        while (current != null && misses < TOLERATED_MISSES && nextStart >= 0 && planned.size() < window) {
            long start = nextStart;
            nextStart = current.findBoundary(document.source(), start + chunkBytes);
            long length = nextStart < 0 ? chunkBytes : nextStart - start;
            planned.add(new Planned(
                    start, length, workers.start(unwanted -> Chunk.read(input, current, start, length, unwanted))));
        }
        if (planned.isEmpty() || misses >= TOLERATED_MISSES) {
            watchAgain();
        } else {
            document.holdAt(planned.element().start());
        }
    }

    private void watchAgain() {
        dropPlans();
        guess = null;
        watchBytes = Math.min(watchBytes * 2, 16L * chunkBytes);
        watchUntil = document.readUpTo() + watchBytes;
        reading.pauseAfterRecords(ANY_DEPTH);
    }

    @Override
    public void close() {
        dropPlans();
    }

    private void dropPlans() {
        for (Planned unused = planned.poll(); unused != null; unused = planned.poll()) {
            unused.task().discard();
        }
    }
}
