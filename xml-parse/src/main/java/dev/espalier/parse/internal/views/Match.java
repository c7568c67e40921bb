package dev.espalier.parse.internal.views;

import dev.espalier.Location;
import dev.espalier.internal.text.Chars;
import org.jspecify.annotations.Nullable;

/** An element or attribute that a path selects if a condition holds. Its cell reuses it from row to row. */
final class Match {
    private static final int NO_TEXT = -1;
    private static final char[] EMPTY = {};

    final Cell cell;
    Condition condition = Condition.TRUE;

    /** Its own values, if it is a row of a nested table. */
    @Nullable
    Scope nested;

    /** Known only where they may be needed for an error. */
    long line;

    long column;

    /** Whether its element is still being read. */
    boolean unfinished;

    /** Whether the schema may supply its text. */
    boolean defaulted;

    /** Another match of the same element, while that is being read. */
    @Nullable
    Match alongside;

    /** Whether it was found not to fit its type, which is said once however many rows share it. */
    boolean bad;

    private char[] text = EMPTY;
    private int length = NO_TEXT;

    Match(Cell cell) {
        this.cell = cell;
    }

    @SuppressWarnings("ReferenceEquality") // Storing a reference costs more than comparing it.
    Match reset(Condition when) {
        if (condition != when) {
            condition = when;
        }
        length = NO_TEXT;
        bad = false;
        return this;
    }

    /** Returns false if it is nil, or its value is not needed. */
    boolean hasText() {
        return length != NO_TEXT;
    }

    /** Points a view at its value. */
    Chars text(Chars view) {
        return view.set(text, 0, length);
    }

    void setText(Chars value) {
        length = value.length();
        if (length > text.length) {
            text = new char[length];
        }
        System.arraycopy(value.buffer(), value.start(), text, 0, length);
    }

    Location locate(String source) {
        return new Location(source, line, column, cell.target.column().path());
    }
}
