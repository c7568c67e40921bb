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

    /** Goes on with blanks in place of the head, if that is just this declaration and a root follows it. */
    boolean blankOut(String declaration) {
        int end = position + declaration.length();
        if (!stopsAtHead || declaration.isEmpty() || !text.startsWith(declaration, position)) {
            return false;
        }
        int next = text.indexOf('<', end) + 1;
        if (next == 0 || next == text.length() || buffer[next] == '?' || buffer[next] == '!') {
            return false;
        }
        Arrays.fill(buffer, position, end, (byte) ' ');
        return goOn();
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
                nextOfEach[i] = find(HEADS[i], from);
            }
            stop = Math.min(stop, nextOfEach[i]);
        }
        stopsAtHead = stop < end;
    }

    /** Looks for the second character, which is rare and so found much faster than the whole. */
    private int find(String head, int from) {
        int second = text.indexOf(head.charAt(1), from + 1);
        while (second >= 0 && !text.startsWith(head, second - 1)) {
            second = text.indexOf(head.charAt(1), second + 1);
        }
        return second < 0 ? Integer.MAX_VALUE : second - 1;
    }
}
