package dev.espalier.parse.internal.split;

import dev.espalier.internal.input.SplitInput;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.tokenizer.Splicer;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.parse.internal.run.Machine;
import dev.espalier.parse.internal.run.Pass;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Reads one large document on several threads. The sequential machine stays in charge; other threads read {@link
 * Chunk}s ahead of it on a {@link Guess}. A chunk counts only if the sequential machine ends a record at exactly its first
 * byte in exactly the guessed state, so comments, CDATA and nested records can waste a chunk but never change a row.
 */
public final class SplittingMachine implements Machine {
    private static final int ANY_DEPTH = Integer.MAX_VALUE;
    private static final long NEVER = Long.MAX_VALUE / 2;
    private static final int TOLERATED_MISSES = 3;
    /** Rows of a sparse group take many times the bytes that they were read from. */
    private static final int MEMORY_PER_BYTE = 16;

    private record Planned(long start, long length, Workers.Task<@Nullable Chunk> task) {}

    private final Pass pass;
    private final SplitInput input;
    private final Splicer document;
    private final Divisible machine;
    private final int chunkBytes;
    private final Queue<Planned> planned = new ArrayDeque<>();
    private @Nullable Guess guess;
    private long nextStart;
    private int misses;

    // Before each guess it watches for a while, to find the outermost level at which rows end.
    private long watchBytes;
    private long watchUntil;

    private SplittingMachine(Pass pass, SplitInput input, Divisible machine) {
        this.pass = pass;
        this.input = input;
        this.document = input.splicer();
        this.machine = machine;

        this.chunkBytes = pass.settings().chunkBytes();
        this.watchBytes = chunkBytes / 4 + 1L;
        this.watchUntil = watchBytes;
        machine.pauseAfterRecords(ANY_DEPTH);
    }

    /** Returns a machine that splits the work of another, or else that one, if there is no use in it. */
    public static Machine around(Divisible machine, Pass pass, DocumentReader reader) {
        Optional<SplitInput> input = pass.workers().exist()
                ? SplitInput.of(reader, 2L * pass.settings().chunkBytes())
                : Optional.empty();
        return input.isPresent() ? new SplittingMachine(pass, input.get(), machine) : machine;
    }

    @Override
    public boolean advance() {
        do {
            // After a chunk, the machine is still just behind a record, where the next chunk begins.
            if (!(machine.isPaused() && afterRecord())) {
                if (!machine.advance()) {
                    return false;
                }
                dropPassedChunks();
            }
        } while (!pass.batches().hasReady());
        return true;
    }

    @Override
    public boolean readsAhead() {
        return watchUntil < NEVER && misses < TOLERATED_MISSES;
    }

    /** Returns whether a chunk was taken. */
    private boolean afterRecord() {
        if (!document.isUsable()) {
            dropPlans();
            guess = null;
            watchUntil = NEVER;
            machine.pauseAfterRecords(-1);
        } else if (guess == null) {
            watch();
        } else if (document.isHeldAt(planned.element().start())) {
            return take(planned.remove(), guess);
        }
        return false;
    }

    private void watch() {
        if (!machine.recordGaveRows()) {
            return;
        }
        machine.pauseAfterRecords(input.depth());
        if (document.offset() >= watchUntil && pass.isAwaited()) {
            guess = machine.parent()
                    .flatMap(parent -> input.context().map(context -> new Guess(parent, context)))
                    .orElse(null);
            misses = 0;
            nextStart = guess == null ? -1 : guess.findBoundary(pass.source(), document.readUpTo(), chunkBytes);
            planAhead();
        }
    }

    private boolean take(Planned next, Guess current) {
        Chunk chunk = current.holds(input) ? next.task().join() : null;
        next.task().discard();
        boolean taken = chunk != null && chunk.handOver(input, pass);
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
        if (guess == null
                && document.readUpTo() > watchUntil + (long) Guess.LONGEST_RECORD * chunkBytes + Guess.READ_AHEAD
                && pass.isAwaited()) {
            // Rows have stopped ending at that level, so the records must be deeper.
            watchAgain();
        }
    }

    /** Keeps the other threads busy, or gives the guess up. While there is a guess, a chunk is planned. */
    private void planAhead() {
        Guess current = guess;
        int window = pass.workers().window((long) MEMORY_PER_BYTE * chunkBytes);
        while (current != null && misses < TOLERATED_MISSES && nextStart >= 0 && planned.size() < window) {
            long start = nextStart;
            nextStart = current.findBoundary(pass.source(), start + chunkBytes, chunkBytes);
            long length = nextStart < 0 ? chunkBytes : nextStart - start;
            planned.add(new Planned(
                    start,
                    length,
                    pass.workers().start(unwanted -> Chunk.read(pass, input, current, start, length, unwanted))));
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
        machine.pauseAfterRecords(ANY_DEPTH);
    }

    @Override
    public boolean foundNothing() {
        return machine.foundNothing();
    }

    @Override
    public void close() {
        try (machine) {
            dropPlans();
        }
    }

    private void dropPlans() {
        for (Planned unused = planned.poll(); unused != null; unused = planned.poll()) {
            unused.task().discard();
        }
    }
}
