package dev.espalier.internal.tokenizer;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.IntStream;

/**
 * A source's bytes, counted, and able to go back to the start until {@link #forgetStart()}, because the prolog decides
 * which tokenizer reads a document. After each read it calls a check, which is the only chance to stop a tokenizer in
 * the middle of a huge token.
 */
final class MeteredInput extends InputStream {
    private static final int LARGEST_BUFFER = 1 << 16;
    private static final int SMALLEST_BUFFER = 1 << 9;

    private final InputStream source;
    private final InputStream in;
    private final long knownSize;
    private Runnable check = () -> {};
    private long count;
    private long hold;
    private byte[] lastBuffer = {};
    private int lastEnd;
    private boolean remembersStart = true;

    MeteredInput(InputStream source) throws IOException {
        this.source = source;
        boolean inMemory = source instanceof ByteArrayInputStream;
        knownSize = inMemory ? source.available() : Long.MAX_VALUE;
        in = inMemory ? source : new BufferedInputStream(source, bufferSize(source));
        in.mark(Integer.MAX_VALUE);
    }

    private static int bufferSize(InputStream source) {
        try {
            int available = source.available();
            return available > 1 ? Math.max(SMALLEST_BUFFER, Math.min(available + 1, LARGEST_BUFFER)) : LARGEST_BUFFER;
        } catch (IOException unseekable) {
            return LARGEST_BUFFER;
        }
    }

    void afterEachRead(Runnable check) {
        this.check = check;
    }

    /** Returns whether a character is in the tokenizer's buffer. */
    boolean justRead(char ascii) {
        return IntStream.range(0, lastEnd).anyMatch(i -> lastBuffer[i] == ascii);
    }

    /** Returns whether a character is in the tokenizer's buffer, at an offset in the source. */
    boolean justRead(char ascii, long offset) {
        long index = lastEnd - (count - offset);
        return index >= 0 && index < lastEnd && lastBuffer[(int) index] == ascii;
    }

    long count() {
        return count;
    }

    /** Returns the size in bytes if it is certain, or else {@link Long#MAX_VALUE}. */
    long knownSize() {
        return knownSize;
    }

    void restart() throws IOException {
        in.reset();
        count = 0;
    }

    /** Makes a read stop at an offset rather than cross it. */
    void holdAt(long offset) {
        hold = offset;
    }

    void jump(long bytes) throws IOException {
        in.skipNBytes(bytes);
        count += bytes;
    }

    void forgetStart() {
        in.mark(0);
        remembersStart = false;
    }

    boolean remembersStart() {
        return remembersStart;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        // Always a full buffer: both tokenizers fail on UTF-16 that arrives in very short reads.
        int read = in.readNBytes(buffer, offset, hold > count ? (int) Math.min(length, hold - count) : length);
        count += read;
        lastBuffer = buffer;
        lastEnd = offset + read;
        check.run();
        return read == 0 && length > 0 ? -1 : read;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
