package dev.espalier.build.internal.hierarchy.index;

import java.util.Arrays;

/** Reads what a {@link RecordPacker} has packed, in the same order. */
public final class RecordUnpacker {
    private final byte[] bytes;
    private int position;

    public RecordUnpacker(byte[] bytes) {
        this(bytes, 0);
    }

    RecordUnpacker(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    public int position() {
        return position;
    }

    public int fixedInt() {
        position += Integer.BYTES;
        return (int) RecordPacker.INTS.get(bytes, position - Integer.BYTES);
    }

    public long fixedLong() {
        position += Long.BYTES;
        return (long) RecordPacker.LONGS.get(bytes, position - Long.BYTES) ^ Long.MIN_VALUE;
    }

    public int small() {
        int number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            number |= (next & 0x7F) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }

    public byte[] part() {
        int length = small();
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    public String text() {
        char[] text = new char[small()];
        characters(text, 0, text.length);
        return new String(text);
    }

    /** Reads the characters of a text whose length has been read. */
    void characters(char[] into, int start, int end) {
        for (int i = start; i < end; i++) {
            byte next = bytes[position];
            if (next >= 0) {
                into[i] = (char) next;
                position++;
            } else {
                into[i] = (char) small();
            }
        }
    }
}
