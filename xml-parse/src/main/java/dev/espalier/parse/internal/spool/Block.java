package dev.espalier.parse.internal.spool;

import dev.espalier.LimitException;
import dev.espalier.internal.text.Chars;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Numbers and texts as bytes, to be read in the order in which they were written. It never outlives its process. */
public final class Block {
    private ByteBuffer bytes;

    Block(int capacity) {
        bytes = allocate(capacity);
    }

    private static ByteBuffer allocate(int capacity) {
        return ByteBuffer.allocate(capacity).order(ByteOrder.nativeOrder());
    }

    ByteBuffer bytes() {
        return bytes;
    }

    private ByteBuffer room(long length) {
        if (bytes.remaining() < length) {
            long needed = bytes.position() + length;
            if (needed > Integer.MAX_VALUE - 8) {
                throw new LimitException(null, "A row that has to wait holds more than 2 GB");
            }
            int capacity = (int) Math.min(Math.max(needed, bytes.capacity() * 2L), Integer.MAX_VALUE - 8);
            bytes = allocate(capacity).put(bytes.flip());
        }
        return bytes;
    }

    /** Writes a number, a small one in one byte. */
    public Block put(long number) {
        if (number >= Byte.MIN_VALUE && number < Byte.MAX_VALUE) {
            room(1).put((byte) number);
        } else {
            room(1 + Long.BYTES).put(Byte.MAX_VALUE).putLong(number);
        }
        return this;
    }

    public long number() {
        byte small = bytes.get();
        return small < Byte.MAX_VALUE ? small : bytes.getLong();
    }

    /** Writes characters as they are: an encoder would alter half a surrogate pair, which JSON can hold. */
    public void put(Chars text) {
        put(text.length()).room(text.length() * 2L);
        bytes.asCharBuffer().put(text.buffer(), text.start(), text.length());
        skip(text.length());
    }

    public char[] text() {
        char[] text = new char[(int) number()];
        bytes.asCharBuffer().get(text);
        skip(text.length);
        return text;
    }

    private void skip(int chars) {
        bytes.position(bytes.position() + chars * Character.BYTES);
    }
}
