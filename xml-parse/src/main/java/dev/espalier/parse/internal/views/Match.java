package dev.espalier.parse.internal.views;

import dev.espalier.Location;
import dev.espalier.internal.text.Chars;
import dev.espalier.parse.internal.run.OpenRow;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An element or attribute that a path selects if a condition holds. Its cell reuses it from row to row. */
final class Match {
    private static final int NO_TEXT = -1;
    private static final char[] EMPTY = {};

    final MatchCell cell;
    final Condition condition;

    /** Its own values, if it is a row of a nested table that is still to be written. */
    @Nullable
    MatchScope nested;

    /** The object of that row, if it has been made ahead of the outermost one; or the values that a rule has read. */
    @Nullable
    Object made;

    /** Known only where they may be needed for an error. */
    long line;

    long column;

    /** Whether its element is still being read. */
    boolean unfinished;

    /** Whether its element says {@code xsi:nil}. */
    boolean nil;

    /** Whether it was found not to fit its type, which is said once however many rows share it. */
    boolean bad;

    private char[] text = EMPTY;
    private int length = NO_TEXT;

    Match(MatchCell cell, Condition condition) {
        this.cell = cell;
        this.condition = condition.reduced();
    }

    Match reset() {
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

    /** Returns the length of its value so far. */
    int length() {
        return length;
    }

    void copyTo(OpenRow row, int column) {
        row.table().setString(row.index(), column, text, length);
    }

    /** Gives it an empty value. */
    void startText() {
        length = 0;
    }

    void dropText() {
        length = NO_TEXT;
    }

    void append(Chars piece) {
        int needed = length + piece.length();
        if (needed > text.length) {
            text = Arrays.copyOf(text, Math.max(needed, length + length / 2));
        }
        System.arraycopy(piece.buffer(), piece.start(), text, length, piece.length());
        length = needed;
    }

    Location locate(String source) {
        return new Location(source, line, column, cell.target.column().path());
    }
}
