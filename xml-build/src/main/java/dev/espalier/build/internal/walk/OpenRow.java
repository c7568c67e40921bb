package dev.espalier.build.internal.walk;

import dev.espalier.internal.text.Chars;
import org.jspecify.annotations.Nullable;

/** A row that is being written: its cells, and its child rows that are still waiting. One object serves a depth. */
public abstract class OpenRow {
    /** No element has this index. */
    public static final int NOWHERE = Integer.MAX_VALUE;

    /** The elements that are known to exist and are not yet written. */
    private long[] marks = new long[1];

    private Template template;
    private Element place;

    @Nullable
    Notes notes;

    protected OpenRow(Blueprint blueprint) {
        template = blueprint.document();
        place = template.root;
    }

    /** Becomes another row, none of whose cells is {@linkplain #filled filled} yet. */
    protected final void become(Template rowTemplate, Element rowPlace) {
        template = rowTemplate;
        place = rowPlace;
        notes = null;
        int words = (template.elements.length >> 6) + 1;
        if (words > marks.length) {
            marks = new long[words];
        }
    }

    /** Tells that a column has a value. */
    public final void filled(int column) {
        int owner = template.owners[column];
        if (owner >= 0) {
            mark(owner);
        }
    }

    final void mark(int element) {
        marks[element >> 6] |= 1L << element;
    }

    final void unmark(int element) {
        marks[element >> 6] &= ~(1L << element);
    }

    /** Returns the first element in a range that has a value, a note or a waiting row, or else a number past it. */
    final int firstWithin(int from, int to) {
        int place = firstPlace(from);
        return from < to ? Math.min(place, firstMark(from, to)) : NOWHERE;
    }

    private int firstMark(int from, int to) {
        int word = from >> 6;
        long bits = marks[word] & -1L << from;
        while (bits == 0) {
            if (++word << 6 >= to) {
                return NOWHERE;
            }
            bits = marks[word];
        }
        return (word << 6) + Long.numberOfTrailingZeros(bits);
    }

    public final Template template() {
        return template;
    }

    /** Returns where it occurs in its parent row. */
    public final Element place() {
        return place;
    }

    /** Returns its generated key, which the notes of its shape count from. */
    public abstract long id();

    /** Names the row at the start of an error message. */
    public abstract String describe();

    public abstract boolean has(int column);

    /** Lends a cell that is not null, until the next call. */
    public abstract Chars text(int column);

    /** Returns the lowest index, not below the given one, of a place where a child row waits, or {@link #NOWHERE}. */
    protected abstract int firstPlace(int from);

    /**
     * Opens the waiting row with the lowest key among an element's children in a range of indexes, if that key is not
     * above a limit. The child row that was opened before is then gone.
     */
    public abstract @Nullable OpenRow takeChild(Element parent, int from, int to, long highestKey);

    /** Opens the next root row, if this row stands for the document. */
    public final @Nullable OpenRow takeRoot() {
        return takeChild(template.root, 0, NOWHERE, Long.MAX_VALUE);
    }
}
