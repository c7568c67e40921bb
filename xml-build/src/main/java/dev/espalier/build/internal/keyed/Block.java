package dev.espalier.build.internal.keyed;

import dev.espalier.build.internal.walk.Element;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that follow each other in the document. They are read ahead, to learn where the rows below each end. */
final class Block {
    /** A row at its place, under so many other rows. It is no record because final fields cost ARM a memory barrier. */
    static final class Entry {
        Batch batch;
        int row;
        Element place;
        int depth;

        Entry(Batch batch, int row, Element place, int depth) {
            this.batch = batch;
            this.row = row;
            this.place = place;
            this.depth = depth;
        }
    }

    private static final int MOST_BYTES = 1 << 18;

    /** Several blocks are held at a time, and so is what was written of them, which can be many times as large. */
    private static final int BLOCKS_IN_BUDGET = 64;

    final List<Entry> entries = new ArrayList<>();
    private long room;
    private int @Nullable [] ends;

    /** Creates a block that takes a small part of a memory budget. */
    Block(long budget) {
        room = Math.min(MOST_BYTES, budget / BLOCKS_IN_BUDGET);
    }

    void add(Entry entry) {
        entries.add(entry);
        room -= entry.batch.rowBytes();
    }

    boolean isFull() {
        return room <= 0;
    }

    /** Returns the position of the first later row that is not below the one at a position, or else the size. */
    int endOf(int position) {
        if (ends == null) {
            ends = new int[entries.size()];
            for (int i = ends.length - 1; i >= 0; i--) {
                int end = i + 1;
                while (end < ends.length && entries.get(end).depth > entries.get(i).depth) {
                    end = ends[end];
                }
                ends[i] = end;
            }
        }
        return ends[position];
    }
}
