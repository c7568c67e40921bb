package dev.espalier.internal.tokenizer;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * A source's bytes, counted, and able to go back to the start until {@link #forgetStart()}, because the prolog decides
 * which tokenizer reads a document. It tells a listener of each read, which is the only chance to stop a tokenizer
 * in the middle of a huge token.
 */
final class MeteredInput extends InputStream {
    /** Sees the tokenizer's {@link #buffer()} before and after it is filled. */
    interface Listener {
        void beforeRead() throws IOException;

        void afterRead(int from);
    }

    private static final int LARGEST_BUFFER = 1 << 16;
    private static final int SMALLEST_BUFFER = 1 << 9;

    private final InputStream source;
    private final InputStream in;
    private final long knownSize;
    private final Listener listener;
    private long count;
    private long skipped;
    private long hold;
    private byte[] lastBuffer = {};
    private int lastEnd;
    private boolean remembersStart = true;

    MeteredInput(InputStream source, Listener listener) throws IOException {
        this.listener = listener;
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

    /** Returns the array that was last read into. */
    byte[] buffer() {
        return lastBuffer;
    }

    int bufferEnd() {
        return lastEnd;
    }

    /** Returns the offset of the buffer as the tokenizer counts, which knows of no jumps. */
    long bufferStart() {
        return count - skipped - lastEnd;
    }

    /** Returns the bytes that were jumped over. */
    long skipped() {
        return skipped;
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
        skipped += bytes;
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
        listener.beforeRead();
        // Always a full buffer: both tokenizers fail on UTF-16 that arrives in very short reads.
        int read = in.readNBytes(buffer, offset, hold > count ? (int) Math.min(length, hold - count) : length);
        count += read;
        lastBuffer = buffer;
        lastEnd = offset + read;
        listener.afterRead(offset);
        return read == 0 && length > 0 ? -1 : read;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
