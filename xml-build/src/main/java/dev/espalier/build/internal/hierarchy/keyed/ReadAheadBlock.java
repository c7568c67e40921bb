package dev.espalier.build.internal.hierarchy.keyed;

import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rows that follow each other in the document. They are read ahead, to learn where the rows below each end. */
final class ReadAheadBlock {
    static final ReadAheadBlock EMPTY = new ReadAheadBlock(0, 0);

    /** What a block keeps for each row. */
    static final int ROW_BYTES = 20;

    private static final int MOST_BYTES = 1 << 18;

    /** Several blocks are held at a time, and so is what was written of them, which can be many times as large. */
    private static final int BLOCKS_IN_BUDGET = 64;

    // By position: where a row's cells are, where it occurs in its parent, and how many rows are above it.
    SourceBatch[] batches;
    int[] rows;
    ElementPlan[] places;
    int[] depths;

    private int size;
    private long room;
    private int @Nullable [] ends;

    /** Creates a block that takes a small part of a memory budget. */
    ReadAheadBlock(long budget, int likelySize) {
        room = Math.min(MOST_BYTES, budget / BLOCKS_IN_BUDGET);
        int capacity = likelySize + likelySize / 8 + 16;
        batches = new SourceBatch[capacity];
        rows = new int[capacity];
        places = new ElementPlan[capacity];
        depths = new int[capacity];
    }

    void add(SourceBatch batch, int row, ElementPlan place, int depth) {
        if (size == rows.length) {
            grow(size * 2);
        }
        batches[size] = batch;
        rows[size] = row;
        places[size] = place;
        depths[size++] = depth;
        room -= batch.rowBytes();
    }

    private void grow(int capacity) {
        batches = Arrays.copyOf(batches, capacity);
        rows = Arrays.copyOf(rows, capacity);
        places = Arrays.copyOf(places, capacity);
        depths = Arrays.copyOf(depths, capacity);
    }

    int size() {
        return size;
    }

    boolean isFull() {
        return size > 0 && room <= 0;
    }

    /** Returns the position of the first later row that is not below the one at a position, or else the size. */
    int endOf(int position) {
        if (ends == null) {
            ends = new int[size];
            for (int i = size - 1; i >= 0; i--) {
                int end = i + 1;
                while (end < size && depths[end] > depths[i]) {
                    end = ends[end];
                }
                ends[i] = end;
            }
        }
        return ends[position];
    }
}
