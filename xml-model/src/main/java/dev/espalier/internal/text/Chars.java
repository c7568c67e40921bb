package dev.espalier.internal.text;

/** A view of part of someone else's character buffer, valid until they next move on. */
public final class Chars implements CharSequence {
    private static final char[] NONE = {};

    private char[] buffer = NONE;
    private int start;
    private int end;

    /** Returns whether a character is white space to XML, in text that holds no illegal control characters. */
    public static boolean isSpace(char c) {
        return c <= ' ';
    }

    /** Points this view at other characters. */
    public Chars set(char[] buffer, int start, int end) {
        // Readers lend one buffer again and again, and storing a reference costs the collector's barrier.
        if (this.buffer != buffer) {
            this.buffer = buffer;
        }
        this.start = start;
        this.end = end;
        return this;
    }

    /** Points this view at a copy of a string. */
    public Chars set(String text) {
        return set(text.toCharArray(), 0, text.length());
    }

    public char[] buffer() {
        return buffer;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Returns whether there is nothing but XML white space. */
    public boolean isBlank() {
        for (int i = start; i < end; i++) {
            if (!isSpace(buffer[i])) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int length() {
        return end - start;
    }

    @Override
    public char charAt(int index) {
        return buffer[start + index];
    }

    @Override
    public CharSequence subSequence(int from, int to) {
        return new String(buffer, start + from, to - from);
    }

    @Override
    public String toString() {
        return new String(buffer, start, end - start);
    }
}
