package dev.espalier.internal.cells;

import dev.espalier.LimitException;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Columns of nullable longs, side by side in one array, so that a small table costs few allocations and a cell is one
 * step away. The bits that say which rows have a value are in another, where those of a sparse table are close together.
 * A {@link #packed} copy has no room for nulls, and finds a value by counting the bits before it.
 */
final class Lanes {
    /** The lane that never has a value, and so has only bits. */
    static final int NONE = 0;

    Footprint footprint;
    private long[] words = {};
    private long[] bits = {};
    /** If packed, where in {@link #words} the values of each word of bits begin. */
    private int @Nullable [] starts;

    private int count = 1;
    private int room;
    private int capacity;
    private int bitWords;
    private int stride;

    Lanes(int rows, int lanes, Footprint footprint) {
        this.footprint = footprint;
        resize(rows, Math.max(1, lanes));
    }

    private Lanes(Lanes dense) {
        footprint = new Footprint();
        count = dense.count;
        capacity = dense.capacity;
        bitWords = dense.bitWords;
        bits = Arrays.copyOf(dense.bits, count * bitWords);
        starts = new int[bits.length];
        // With room after the last lane, for those who read all of a lane's rows ahead.
        words = new long[dense.valueCount() + capacity];
        int packed = 0;
        for (int lane = 1, word = bitWords; lane < count; lane++) {
            for (int from = dense.firstValue(lane); word < (lane + 1) * bitWords; word++, from += Long.SIZE) {
                starts[word] = packed;
                for (long left = bits[word]; left != 0; left &= left - 1) {
                    words[packed++] = dense.words[from + Long.numberOfTrailingZeros(left)];
                }
            }
        }
    }

    /** Returns a copy in which values can be read and replaced, but not added or removed. */
    Lanes packed() {
        return new Lanes(this);
    }

    boolean isPacked() {
        return starts != null;
    }

    private void resize(int rows, int lanes) {
        // The gap keeps the cells of one row from all wanting the same line of the processor's cache.
        int newStride = rows + rows / Long.SIZE;
        int newBitWords = (rows - 1) / Long.SIZE + 1;
        if ((long) lanes * newStride > Integer.MAX_VALUE - 8) {
            throw new LimitException(null, "One batch holds more than 2 billion cells");
        }
        footprint.add(-bytes());
        words = spread(words, count - 1, stride, new long[lanes * newStride], newStride);
        bits = spread(bits, count, bitWords, new long[(lanes + 1) * newBitWords], newBitWords);
        footprint.add(bytes());
        room = lanes;
        capacity = rows;
        bitWords = newBitWords;
        stride = newStride;
    }

    private static long[] spread(long[] from, int lanes, int fromStride, long[] to, int toStride) {
        if (fromStride == toStride) {
            System.arraycopy(from, 0, to, 0, lanes * fromStride);
            return to;
        }
        for (int lane = 0; lane < lanes; lane++) {
            System.arraycopy(from, lane * fromStride, to, lane * toStride, fromStride);
        }
        return to;
    }

    long bytes() {
        return ((long) words.length + bits.length) * Long.BYTES + (starts == null ? 0L : starts.length) * Integer.BYTES;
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
        if (count > room) {
            resize(capacity, count + count / 2);
        }
        return count++;
    }

    /** Removes all lanes and keeps their memory. */
    void clear() {
        Arrays.fill(bits, 0, count * bitWords, 0);
        count = 1;
    }

    void doubleCapacity() {
        resize(capacity * 2, count);
    }

    boolean has(int lane, int row) {
        return (bits(lane, row >> 6) & 1L << row) != 0;
    }

    /** Returns a bit for each row that has a value, among the 64 rows from {@code 64 * word} on. */
    long bits(int lane, int word) {
        return bits[lane * bitWords + word];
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

    int valueCount() {
        return bitCount(0, count * bitWords);
    }

    int valueCount(int lane) {
        return bitCount(lane * bitWords, (lane + 1) * bitWords);
    }

    private int bitCount(int fromWord, int toWord) {
        int sum = 0;
        for (int word = fromWord; word < toWord; word++) {
            sum += Long.bitCount(bits[word]);
        }
        return sum;
    }

    long[] words() {
        return words;
    }

    int firstValue(int lane) {
        return position(lane, 0);
    }

    private int position(int lane, int row) {
        if (starts == null) {
            return (lane - 1) * stride + row;
        }
        int word = lane * bitWords + (row >> 6);
        return starts[word] + Long.bitCount(bits[word] & ~(-1L << row));
    }

    long get(int lane, int row) {
        return words[position(lane, row)];
    }

    void replace(int lane, int row, long value) {
        words[position(lane, row)] = value;
    }

    void set(int lane, int row, long value) {
        bits[lane * bitWords + (row >> 6)] |= 1L << row;
        words[(lane - 1) * stride + row] = value;
    }

    void unset(int lane, int row) {
        bits[lane * bitWords + (row >> 6)] &= ~(1L << row);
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
                    unset(lane, kept++);
                }
            }
            for (int row = kept; row < rowCount; row++) {
                unset(lane, row);
            }
        }
    }
}
