package dev.espalier.internal.cells;

import dev.espalier.LimitException;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Columns of nullable longs, side by side in one array, so that a small table costs one allocation and a cell is one
 * step away. Each lane starts with a bit for each row that says whether it has a value.
 */
final class Lanes {
    /** The lane that never has a value. */
    static final int NONE = 0;

    private final Footprint footprint;
    private long[] words;
    private int count = 1;
    private int capacity;
    private int bitWords;
    private int stride;

    Lanes(int rows, int lanes, Footprint footprint) {
        this.footprint = footprint;
        layOut(rows);
        words = allocate((lanes + 1L) * stride);
    }

    private void layOut(int rows) {
        capacity = rows;
        bitWords = (rows - 1) / Long.SIZE + 1;
        stride = bitWords + rows;
    }

    private long[] allocate(long length) {
        if (length > Integer.MAX_VALUE - 8) {
            throw new LimitException(null, "One batch holds more than 2 billion cells");
        }
        footprint.add(length * Long.BYTES);
        return new long[(int) length];
    }

    private void replace(long[] larger) {
        footprint.add(-bytes());
        words = larger;
    }

    long bytes() {
        return (long) words.length * Long.BYTES;
    }

    /** Returns the number of lanes that have been added. */
    int count() {
        return count - 1;
    }

    /** Returns the number of rows that there is room for. */
    int capacity() {
        return capacity;
    }

    /** Adds a lane of nulls, whose number is one more than the last. */
    int add() {
        int start = count * stride;
        if (words.length - start < stride) {
            long[] larger = allocate((count + count / 2 + 1L) * stride);
            System.arraycopy(words, 0, larger, 0, start);
            replace(larger);
        }
        Arrays.fill(words, start, start + bitWords, 0);
        return count++;
    }

    /** Removes all lanes and keeps their memory. */
    void clear() {
        count = 1;
    }

    void doubleCapacity() {
        int oldRows = capacity;
        int oldBitWords = bitWords;
        int oldStride = stride;
        long[] larger = allocate((2L * oldStride) * count);
        layOut(oldRows * 2);
        for (int lane = 1; lane < count; lane++) {
            System.arraycopy(words, lane * oldStride, larger, lane * stride, oldBitWords);
            System.arraycopy(words, lane * oldStride + oldBitWords, larger, lane * stride + bitWords, oldRows);
        }
        replace(larger);
    }

    boolean has(int lane, int row) {
        return (bits(lane, row >> 6) & 1L << row) != 0;
    }

    /** Returns a bit for each row that has a value, among the 64 rows from {@code 64 * word} on. */
    long bits(int lane, int word) {
        return words[lane * stride + word];
    }

    /** Returns the first row from the given one on that has a value, or -1. */
    int next(int lane, int fromRow) {
        long mask = -1L << fromRow;
        for (int word = fromRow >> 6; word < bitWords; word++, mask = -1L) {
            long found = bits(lane, word) & mask;
            if (found != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(found);
            }
        }
        return -1;
    }

    int valueCount(int lane) {
        return Arrays.stream(words, lane * stride, firstValue(lane))
                .mapToInt(Long::bitCount)
                .sum();
    }

    long[] words() {
        return words;
    }

    int firstValue(int lane) {
        return lane * stride + bitWords;
    }

    long get(int lane, int row) {
        return words[firstValue(lane) + row];
    }

    void set(int lane, int row, long value) {
        words[lane * stride + (row >> 6)] |= 1L << row;
        put(lane, row, value);
    }

    /** Writes a value and leaves its bit, for a lane that goes by the bits of another. */
    void put(int lane, int row, long value) {
        words[firstValue(lane) + row] = value;
    }

    void unset(int lane, int row) {
        words[lane * stride + (row >> 6)] &= ~(1L << row);
    }

    /** Removes some of the first rows from every lane, and closes the gaps. */
    void removeRows(BitSet rows, int rowCount) {
        int first = rows.nextSetBit(0);
        for (int lane = 1; first >= 0 && lane < count; lane++) {
            int kept = first;
            for (int row = rows.nextClearBit(first); row < rowCount; row = rows.nextClearBit(row + 1)) {
                if (has(lane, row)) {
                    set(lane, kept++, get(lane, row));
                } else {
                    unset(lane, kept);
                    put(lane, kept++, get(lane, row));
                }
            }
            for (int row = kept; row < rowCount; row++) {
                unset(lane, row);
            }
        }
    }
}
