package dev.espalier;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;

/** A reader's characters as UTF-8, which the faster tokenizer reads. Closing leaves the reader open. */
final class Utf8Bytes extends InputStream {
    private static final int CHARS = 1 << 12;
    private static final int MOST_BYTES_PER_CHAR = 3;

    private final Reader reader;
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final CharBuffer chars = CharBuffer.allocate(CHARS);
    private final ByteBuffer bytes =
            ByteBuffer.allocate(CHARS * MOST_BYTES_PER_CHAR).flip();
    private boolean ended;

    Utf8Bytes(Reader reader) {
        this.reader = reader;
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? bytes.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(length, bytes.remaining());
        bytes.get(into, offset, count);
        return count;
    }

    private boolean hasMore() throws IOException {
        while (!bytes.hasRemaining() && !ended) {
            ended = reader.read(chars) < 0;
            CoderResult result = encoder.encode(chars.flip(), bytes.clear(), ended);
            if (result.isError()) {
                throw new IOException("the text has half of a surrogate pair");
            }
            chars.compact();
            bytes.flip();
        }
        return bytes.hasRemaining();
    }
}
