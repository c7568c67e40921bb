package dev.espalier.build.internal.write;

import dev.espalier.internal.text.Chars;

/** Shows text of any class as {@link Chars}, without making an array for each value. Not thread-safe. */
public final class CharsLender {
    private final Chars copy = new Chars();
    private char[] buffer = new char[64];

    /** Lends a value until the next call. */
    public Chars lend(CharSequence value) {
        if (value instanceof Chars chars) {
            return chars;
        }
        String text = value.toString();
        if (text.length() > buffer.length) {
            buffer = new char[text.length()];
        }
        text.getChars(0, text.length(), buffer, 0);
        return copy.set(buffer, 0, text.length());
    }
}
