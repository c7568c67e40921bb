package dev.espalier.build.internal.rows;

/**
 * Something that is read row by row, and does better if it knows which rows come next. Joined rows are read in an order
 * that has nothing to do with where they are in memory: one by one, each waits for its own cache misses, while a tight
 * loop over a block of them has many under way at once. Without it, {@code LargeJoinBenchmark} takes over 1.5
 * times as long.
 */
public interface Prefetchable {
    /** The most rows that are announced at a time. */
    int BLOCK = 64;

    /** Announces the rows in a stretch of an array. It is a hint, which changes no result. */
    default void prefetch(int[] rows, int from, int to) {}
}
