package dev.espalier.parse.internal.views;

import dev.espalier.internal.scratch.Spool;
import dev.espalier.parse.internal.run.Pass;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The rows of one view from their start tags until they are certain, in document order. */
final class Backlog {
    private static final long LARGEST_BLOCK = 1 << 18;

    private final Spool.Line<Queue<HeldRow>> middle;
    private final long blockBytes;
    private final int rowBytes;
    private final int levels;
    /** The oldest row, and usually the only one. It is null only if the queues behind it are empty. */
    private @Nullable HeldRow first;

    private boolean hasMore;
    private Queue<HeldRow> head = new ArrayDeque<>();
    private Queue<HeldRow> tail = new ArrayDeque<>();
    private long readAtTailStart;
    private @Nullable HeldRow spare;

    Backlog(ViewTable table, Spool spool, Pass pass) {
        String source = pass.source().name();
        this.middle = spool.line((rows, block) -> new BacklogPacker(table, source).pack(rows, block));
        this.blockBytes = Math.min(LARGEST_BLOCK, pass.settings().batchBytes());
        this.levels = table.levels.length;
        this.rowBytes = MatchCell.OVERHEAD * (table.levels.length + 1);
    }

    /** Returns a row to fill, which is usually the last one again, with the scope that was its own. */
    HeldRow newRow(Condition condition) {
        HeldRow row = spare != null ? spare : new HeldRow(condition, new MatchScope[levels]);
        spare = null;
        row.condition = condition;
        return row;
    }

    /** Adds a row, given how much memory all the matches of the source have taken so far. */
    void add(HeldRow row, long read) {
        if (first == null) {
            first = row;
            return;
        }
        hasMore = true;
        if (tail.isEmpty()) {
            readAtTailStart = read;
        }
        tail.add(row);
        long bytes = read - readAtTailStart + (long) tail.size() * rowBytes;
        if (bytes > blockBytes) {
            middle.add(tail, bytes);
            tail = new ArrayDeque<>();
        }
    }

    /** Removes and returns the first row, if nothing more about it is to come. It is valid until the next tag. */
    @Nullable
    HeldRow pollSettled() {
        HeldRow row = first;
        if (row == null || !row.isSettled()) {
            return null;
        }
        spare = row;
        first = hasMore ? takeNext() : null;
        return row;
    }

    boolean isEmpty() {
        return first == null;
    }

    private @Nullable HeldRow takeNext() {
        while (head.isEmpty() && !middle.isEmpty()) {
            head = middle.remove();
        }
        if (head.isEmpty() && !tail.isEmpty()) {
            Queue<HeldRow> empty = head;
            head = tail;
            tail = empty;
        }
        hasMore = !head.isEmpty();
        return head.poll();
    }
}
