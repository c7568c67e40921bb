package dev.espalier.internal.scratch;

import java.util.Arrays;

/** Reads what a {@link RecordPacker} has packed, in the same order. */
public final class RecordUnpacker {
    private final byte[] bytes;
    private int position;

    public RecordUnpacker(byte[] bytes) {
        this(bytes, 0);
    }

    public RecordUnpacker(byte[] bytes, int position) {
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

    public long number() {
        int first = small();
        return first > 0 ? first - 1 : fixedLong();
    }

    public String text() {
        return new String(characters());
    }

    public char[] characters() {
        char[] text = new char[small()];
        characters(text, 0, text.length);
        return text;
    }

    /** Reads the characters of a text whose length has been read. */
    public void characters(char[] into, int start, int end) {
        int i = start;
        int shift = position - start;
        for (; i < end && bytes[i + shift] != (byte) RecordPacker.WIDE; i++) {
            into[i] = (char) (bytes[i + shift] & 0xFF);
        }
        int at = i + shift + (i < end ? 1 : 0);
        for (; i < end; i++, at += Character.BYTES) {
            into[i] = (char) RecordPacker.CHARS.get(bytes, at);
        }
        position = at;
    }
}
