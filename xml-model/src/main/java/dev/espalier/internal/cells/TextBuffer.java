package dev.espalier.internal.cells;

import dev.espalier.LimitException;
import dev.espalier.internal.text.Chars;
import java.util.Arrays;

/**
 * All the text of one table. A cell refers to its part by a span: the start in the high half of a long, the end in the
 * low. A value may arrive in several pieces, and is pending until a cell takes it.
 */
public final class TextBuffer {
    private static final int LONGEST = Integer.MAX_VALUE - 8;

    Footprint footprint;
    private char[] chars;
    private int length;

    TextBuffer(int capacity, Footprint footprint) {
        this.footprint = footprint;
        this.chars = new char[capacity];
        footprint.add(bytes());
    }

    TextBuffer copy() {
        TextBuffer copy = new TextBuffer(length, new Footprint());
        copy.append(chars, 0, length);
        return copy;
    }

    long bytes() {
        return (long) chars.length * Character.BYTES;
    }

    char[] chars() {
        return chars;
    }

    /** Returns where the next piece will start. */
    public int length() {
        return length;
    }

    public void append(Chars piece) {
        append(piece.buffer(), piece.start(), piece.length());
    }

    public void append(char[] buffer, int start, int count) {
        reserve(count);
        System.arraycopy(buffer, start, chars, length, count);
        length += count;
    }

    void append(String piece) {
        reserve(piece.length());
        piece.getChars(0, piece.length(), chars, length);
        length += piece.length();
    }

    private void reserve(int count) {
        if (count > chars.length - length) {
            grow((long) length + count);
        }
    }

    private void grow(long needed) {
        if (needed > LONGEST) {
            throw new LimitException(null, "One row holds more than 2 billion characters");
        }
        footprint.add(-bytes());
        // A value that is huge by itself gets just its room: doubling would waste hundreds of megabytes.
        chars = Arrays.copyOf(chars, (int) Math.max(needed, Math.min(chars.length * 2L, LONGEST)));
        footprint.add(bytes());
    }

    /** Returns whether there is a surrogate anywhere, whole or half. */
    public boolean hasSurrogates() {
        char[] all = chars;
        for (int i = 0, end = length; i < end; i++) {
            if (all[i] >= Character.MIN_SURROGATE && all[i] <= Character.MAX_SURROGATE) {
                return true;
            }
        }
        return false;
    }

    public void truncate(int start) {
        length = start;
    }

    /** Removes what was appended since {@code start}, and lends it until more is appended. */
    public Chars removePending(int start, Chars view) {
        view.set(chars, start, length);
        length = start;
        return view;
    }

    /** Returns the span of what was appended since {@code start}. */
    long spanFrom(int start) {
        return span(start, length);
    }

    /** Appends a whole value and returns its span. */
    long add(char[] buffer, int start, int count) {
        append(buffer, start, count);
        return span(length - count, length);
    }

    /** Does the same without the white space around the value. There must be something else. */
    long addTrimmed(char[] buffer, int start, int end) {
        int from = start;
        int to = end;
        while (Chars.isSpace(buffer[from])) {
            from++;
        }
        while (Chars.isSpace(buffer[to - 1])) {
            to--;
        }
        return add(buffer, from, to - from);
    }

    private static long span(int start, int end) {
        return (long) start << Integer.SIZE | end;
    }

    static int start(long span) {
        return (int) (span >> Integer.SIZE);
    }

    static int end(long span) {
        return (int) span;
    }
}
