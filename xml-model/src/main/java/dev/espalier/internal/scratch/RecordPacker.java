package dev.espalier.internal.scratch;

import dev.espalier.LimitException;
import dev.espalier.internal.text.Chars;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Packs numbers and text into a record. Numbers of a fixed width sort by value; {@link RecordUnpacker} reads them back. */
public final class RecordPacker {
    static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** In a text, the byte from which on each character takes two. */
    static final int WIDE = 0xFF;

    private static final int LONGEST_SMALL = 5;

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
        int rest = number;
        for (; rest >= 0x80; rest >>>= 7) {
            bytes[length++] = (byte) (rest | 0x80);
        }
        bytes[length++] = (byte) rest;
        return this;
    }

    /** Adds any number, briefly if it is small. */
    public RecordPacker number(long number) {
        return number >= 0 && number < Integer.MAX_VALUE ? small((int) number + 1) : small(0).fixed(number);
    }

    /** Adds any characters unchanged, which no character set would do for half of a surrogate pair. */
    public RecordPacker text(Chars text) {
        small(text.length()).reserve(text.length());
        char[] buffer = text.buffer();
        byte[] into = bytes;
        int shift = length - text.start();
        int end = text.end();
        int i = text.start();
        for (; i < end && buffer[i] < WIDE; i++) {
            into[i + shift] = (byte) buffer[i];
        }
        length = i + shift;
        if (i < end) {
            wide(buffer, i, end - i);
        }
        return this;
    }

    private void wide(char[] buffer, int start, int count) {
        reserve(1 + (long) count * Character.BYTES);
        bytes[length++] = (byte) WIDE;
        for (int i = 0; i < count; i++) {
            CHARS.set(bytes, length + i * Character.BYTES, buffer[start + i]);
        }
        length += count * Character.BYTES;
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

    private void reserve(long needed) {
        if (needed > bytes.length - length) {
            long capacity = Math.max(bytes.length * 3L / 2, length + needed);
            if (capacity > Integer.MAX_VALUE - 8) {
                throw new LimitException(null, "One row is too large for a temporary file: it holds over a gigabyte");
            }
            bytes = Arrays.copyOf(bytes, (int) capacity);
        }
    }
}
