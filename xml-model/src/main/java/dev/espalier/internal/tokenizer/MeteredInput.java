package dev.espalier.internal.tokenizer;

import dev.espalier.Location;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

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

        /** Has the documents go on and returns true, if what looks like the next one's head is for this tokenizer. */
        boolean readsOn(Concatenation documents);

        /** May supply bytes that the tokenizer needs after the last root, and returns how many. */
        int finish(byte[] buffer, int offset);
    }

    private static final int LARGEST_BUFFER = 1 << 16;
    private static final int SMALLEST_BUFFER = 1 << 9;
    private static final int FIRST_READS = 4_000;
    /** UTF-8's byte order mark, and one more byte. */
    private static final int MARK_AND_ONE = 4;

    private final InputStream source;
    private final InputStream in;
    private final @Nullable Concatenation documents;
    private final long knownSize;
    private final Listener listener;
    private long start;
    private long count;
    private long skipped;
    private long hold;
    private byte[] lastBuffer = {};
    private int lastEnd;
    private boolean remembersStart = true;

    MeteredInput(InputStream source, boolean multiDocument, Listener listener) throws IOException {
        this.listener = listener;
        this.source = source;
        boolean inMemory = source instanceof ByteArrayInputStream;
        knownSize = inMemory ? source.available() : Long.MAX_VALUE;
        documents = multiDocument ? new Concatenation(source) : null;
        in = documents != null
                ? new BufferedInputStream(documents)
                : inMemory ? source : new BufferedInputStream(source, bufferSize(source));
    }

    /**
     * Starts a document, after any white space, which XML forbids before a declaration but templates often leave there.
     * Returns where that is, given where the input stands.
     */
    Location startAfterBlanks(Location here) throws IOException {
        in.mark(MARK_AND_ONE);
        byte[] head = in.readNBytes(MARK_AND_ONE);
        in.reset();
        if (head.length == MARK_AND_ONE && head[0] == (byte) 0xEF && isBlank(head[MARK_AND_ONE - 1])) {
            count += in.skip(MARK_AND_ONE - 1);
        }
        boolean wide = head.length > 1 && head[1] == 0;
        long line = here.line();
        long column = here.column();
        in.mark(Integer.MAX_VALUE);
        for (int last = 0, c = in.read(); !wide && isBlank(c); last = c, c = in.read()) {
            line += c == '\r' || (c == '\n' && last != '\r') ? 1 : 0;
            column = c == '\r' || c == '\n' ? 1 : column + 1;
            count++;
            in.mark(Integer.MAX_VALUE);
        }
        in.reset();
        start = count;
        skipped = count;
        lastEnd = 0;
        remembersStart = true;
        return new Location(here.source(), line, column, "");
    }

    private static boolean isBlank(int c) {
        return c == ' ' || c == '\n' || c == '\r' || c == '\t';
    }

    /** Returns the offset of the current document. */
    long start() {
        return start;
    }

    /** Goes on after the tokenizer has met an end, and returns false unless that was only another document's head. */
    boolean goOnAtHead() {
        return documents != null && documents.goOn();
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

    /** Returns the bytes that the tokenizer has not seen: those before its document, and those that were jumped over. */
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
        count = start;
    }

    /** Makes a read stop at an offset rather than cross it. */
    void holdAt(long offset) {
        hold = offset;
    }

    void jump(long bytes) throws IOException {
        for (long left = bytes; left > 0; ) {
            long passed = in.skip(left);
            if (passed == 0 && !goOnAtHead()) {
                throw new EOFException();
            }
            left -= passed;
        }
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
        // Never just what is at hand: both tokenizers fail on UTF-16 that arrives in very short reads.
        // But what has been read can no longer be left to other threads, so reads grow only with the source.
        int usual = (int) Math.min(length, Math.max(FIRST_READS, count / 16));
        int wanted = hold > count ? (int) Math.min(usual, hold - count) : usual;
        int read = in.readNBytes(buffer, offset, wanted);
        while (read == 0 && wanted > 0 && documents != null && listener.readsOn(documents)) {
            read = in.readNBytes(buffer, offset, wanted);
        }
        count += read;
        lastBuffer = buffer;
        lastEnd = offset + read;
        listener.afterRead(offset);
        read = read == 0 ? listener.finish(buffer, offset) : read;
        return read == 0 && length > 0 ? -1 : read;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
