package dev.espalier.internal.tokenizer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The bytes of several documents, which seem to end before whatever looks like the head of another one. Only the
 * tokenizer knows whether it is between documents there, so the caller decides what follows: the same tokenizer, or a
 * new one that knows nothing of the last document's encoding and entities.
 */
final class Concatenation extends InputStream {
    /** The last is UTF-8's byte order mark. */
    private static final String[] HEADS = {"<?xml", "<!DOCTYPE", "\u00EF\u00BB\u00BF"};

    /** The end of the buffer waits for the next, as it may hold the first half of a head. */
    private static final int HELD_BACK = 8;

    private final InputStream in;
    private final byte[] buffer = new byte[1 << 15];
    private final int[] nextOfEach = new int[HEADS.length];
    private String text = "";
    private int position;
    private int stop;
    private boolean stopsAtHead;

    Concatenation(InputStream in) {
        this.in = in;
    }

    /** Goes on after a read has found nothing, and returns false if that was the real end. */
    boolean goOn() {
        if (!stopsAtHead) {
            return false;
        }
        findStop(position + 1);
        return true;
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? buffer[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(length, stop - position);
        System.arraycopy(buffer, position, into, offset, count);
        position += count;
        return count;
    }

    /** Skips over heads too. */
    @Override
    public long skip(long bytes) throws IOException {
        int buffered = (int) Math.min(bytes, text.length() - position);
        position += buffered;
        stop = position;
        stopsAtHead = false;
        return buffered > 0 ? buffered : in.skip(bytes);
    }

    private boolean hasMore() throws IOException {
        if (position == stop && !stopsAtHead) {
            int kept = text.length() - position;
            System.arraycopy(buffer, position, buffer, 0, kept);
            text = new String(buffer, 0, kept + in.readNBytes(buffer, kept, buffer.length - kept), ISO_8859_1);
            position = 0;
            Arrays.fill(nextOfEach, -1);
            findStop(0);
        }
        return position < stop;
    }

    private void findStop(int from) {
        int end = text.length() < buffer.length ? text.length() : buffer.length - HELD_BACK;
        stop = end;
        for (int i = 0; i < HEADS.length; i++) {
            if (nextOfEach[i] < from) {
                int found = text.indexOf(HEADS[i], from);
                nextOfEach[i] = found < 0 ? Integer.MAX_VALUE : found;
            }
            stop = Math.min(stop, nextOfEach[i]);
        }
        stopsAtHead = stop < end;
    }
}
