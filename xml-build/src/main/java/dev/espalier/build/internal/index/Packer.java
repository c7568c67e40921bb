package dev.espalier.build.internal.index;

import dev.espalier.LimitException;
import dev.espalier.internal.text.Chars;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Packs numbers and text into a record. Numbers of a fixed width sort by value; {@link Unpacker} reads them back. */
public final class Packer {
    private ByteBuffer bytes = ByteBuffer.allocate(256);

    /** Adds a number that is not negative. */
    public Packer fixed(int number) {
        room(Integer.BYTES).putInt(number);
        return this;
    }

    public Packer fixed(long number) {
        room(Long.BYTES).putLong(number ^ Long.MIN_VALUE);
        return this;
    }

    /** Adds a number that is not negative in as few bytes as it needs. */
    public Packer small(int number) {
        ByteBuffer into = room(5);
        int rest = number;
        for (; rest >= 0x80; rest >>>= 7) {
            into.put((byte) (rest | 0x80));
        }
        into.put((byte) rest);
        return this;
    }

    /** Adds any characters unchanged, which no character set would do for half of a surrogate pair. */
    public Packer text(Chars text) {
        small(text.length());
        char[] buffer = text.buffer();
        for (int i = text.start(); i < text.end(); i++) {
            small(buffer[i]);
        }
        return this;
    }

    /** Adds bytes after their length. */
    public Packer part(byte[] part) {
        return small(part.length).rest(part);
    }

    /** Adds bytes as they are. */
    public Packer rest(byte[] rest) {
        room(rest.length).put(rest);
        return this;
    }

    /** Returns the record and starts the next. */
    public byte[] take() {
        byte[] record = Arrays.copyOf(bytes.array(), bytes.position());
        bytes.clear();
        return record;
    }

    private ByteBuffer room(int needed) {
        if (bytes.remaining() < needed) {
            long capacity = Math.max(bytes.capacity() * 3L / 2, (long) bytes.position() + needed);
            if (capacity > Integer.MAX_VALUE - 8) {
                throw new LimitException(null, "One row is too large to be sorted: it holds over a gigabyte");
            }
            bytes = ByteBuffer.allocate((int) capacity).put(bytes.flip());
        }
        return bytes;
    }
}
