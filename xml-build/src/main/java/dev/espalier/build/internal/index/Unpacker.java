package dev.espalier.build.internal.index;

import java.util.Arrays;

/** Reads what a {@link Packer} has packed, in the same order. */
public final class Unpacker {
    private final byte[] bytes;
    private int position;

    public Unpacker(byte[] bytes) {
        this(bytes, 0);
    }

    Unpacker(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    public int position() {
        return position;
    }

    public int fixedInt() {
        return (int) bigEndian(Integer.BYTES);
    }

    public long fixedLong() {
        return bigEndian(Long.BYTES) ^ Long.MIN_VALUE;
    }

    private long bigEndian(int length) {
        long number = 0;
        for (int i = 0; i < length; i++) {
            number = number << Byte.SIZE | (bytes[position++] & 0xFF);
        }
        return number;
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
            into[i] = (char) small();
        }
    }
}
