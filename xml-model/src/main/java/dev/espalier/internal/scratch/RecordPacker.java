package dev.espalier.internal.scratch;

import dev.espalier.LimitException;
import dev.espalier.internal.text.Chars;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Packs numbers and text into a record. Numbers of a fixed width sort by value; {@link RecordUnpacker} reads them back. */
public final class RecordPacker {
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private static final int LONGEST_SMALL = 5;
    private static final int LONGEST_CHAR = 3;

    private byte[] bytes = new byte[256];
    private int length;

    /** Adds a number that is not negative. */
    public RecordPacker fixed(int number) {
        reserve(Integer.BYTES);
        INTS.set(bytes, length, number);
        length += Integer.BYTES;
        return this;
    }

    public RecordPacker fixed(long number) {
        reserve(Long.BYTES);
        LONGS.set(bytes, length, number ^ Long.MIN_VALUE);
        length += Long.BYTES;
        return this;
    }

    /** Adds a number that is not negative in as few bytes as it needs. */
    public RecordPacker small(int number) {
        reserve(LONGEST_SMALL);
        length = putSmall(number, bytes, length);
        return this;
    }

    /** Adds any number, briefly if it is small. */
    public RecordPacker number(long number) {
        return number >= 0 && number < Integer.MAX_VALUE ? small((int) number + 1) : small(0).fixed(number);
    }

    private static int putSmall(int number, byte[] into, int start) {
        int at = start;
        int rest = number;
        for (; rest >= 0x80; rest >>>= 7) {
            into[at++] = (byte) (rest | 0x80);
        }
        into[at] = (byte) rest;
        return at + 1;
    }

    /** Adds any characters unchanged, which no character set would do for half of a surrogate pair. */
    public RecordPacker text(Chars text) {
        small(text.length());
        char[] buffer = text.buffer();
        // In stretches, so that a huge value does not take three times its room.
        for (int from = text.start(), to; from < text.end(); from = to) {
            to = from + Math.min(text.end() - from, 1 << 12);
            reserve((to - from) * LONGEST_CHAR);
            int at = length;
            byte[] into = bytes;
            int i = from;
            for (; i < to && buffer[i] < 0x80; i++) {
                into[at++] = (byte) buffer[i];
            }
            for (; i < to; i++) {
                at = putSmall(buffer[i], into, at);
            }
            length = at;
        }
        return this;
    }

    /** Adds bytes after their length. */
    public RecordPacker part(byte[] part) {
        return small(part.length).rest(part);
    }

    /** Adds bytes as they are. */
    public RecordPacker rest(byte[] rest) {
        reserve(rest.length);
        System.arraycopy(rest, 0, bytes, length, rest.length);
        length += rest.length;
        return this;
    }

    /** Returns how many bytes the record has so far. */
    public int length() {
        return length;
    }

    /** Returns the record and starts the next. */
    public byte[] take() {
        byte[] record = Arrays.copyOf(bytes, length);
        length = 0;
        return record;
    }

    private void reserve(int needed) {
        if (needed > bytes.length - length) {
            long capacity = Math.max(bytes.length * 3L / 2, (long) length + needed);
            if (capacity > Integer.MAX_VALUE - 8) {
                throw new LimitException(null, "One row is too large for a temporary file: it holds over a gigabyte");
            }
            bytes = Arrays.copyOf(bytes, (int) capacity);
        }
    }
}
