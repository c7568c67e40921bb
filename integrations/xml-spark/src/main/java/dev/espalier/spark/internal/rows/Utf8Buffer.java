package dev.espalier.spark.internal.rows;

import org.apache.spark.unsafe.types.UTF8String;

/** Makes Spark's strings as slices of shared blocks, which saves a {@code String} and two arrays for each cell. */
final class Utf8Buffer {
    private static final int BLOCK = 4 << 10;
    private static final int LONGEST = BLOCK / 16;

    private byte[] block = {};
    private int used;

    /** Returns a string that stays valid, since a block is never written over. */
    UTF8String encode(CharSequence text) {
        int length = text.length();
        if (length > LONGEST) {
            return UTF8String.fromString(text.toString());
        }
        if (length > block.length - used) {
            block = new byte[BLOCK];
            used = 0;
        }
        byte[] into = block;
        int start = used;
        int bits = 0;
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            bits |= c;
            into[start + i] = (byte) c;
        }
        if (bits > Byte.MAX_VALUE) {
            return UTF8String.fromString(text.toString());
        }
        used += length;
        return UTF8String.fromBytes(into, start, length);
    }
}
