package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.Fault;
import dev.espalier.internal.text.Chars;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A row that is being written: its cells, and its child rows that are still waiting. One object serves a depth. */
public abstract class PendingRow {
    /** No element has this index. */
    public static final int NOWHERE = Integer.MAX_VALUE;

    /** See {@link RowTemplate#words}. */
    private long[] marks = new long[1];

    private int firstColumnBit;

    private RowTemplate template;
    private ElementPlan place;

    @Nullable
    ShapeNotes notes;

    /** Its values that did not fit and are null instead, for the validator. */
    @Nullable
    List<Fault> faults;

    protected PendingRow(BuildPlan buildPlan) {
        template = buildPlan.document();
        place = template.root;
    }

    /** Becomes another row, none of whose cells is {@linkplain #filled filled} yet. */
    protected final void become(ElementPlan rowPlace, RowTemplate rowTemplate) {
        reset(rowPlace, rowTemplate);
        Arrays.fill(marks, 0, template.words, 0);
    }

    /** Becomes a row of a table. */
    protected final void become(ElementPlan rowPlace, CellPresence presence, int row) {
        reset(rowPlace, presence.template);
        presence.copy(row, marks);
    }

    private void reset(ElementPlan rowPlace, RowTemplate rowTemplate) {
        template = rowTemplate;
        place = rowPlace;
        notes = null;
        faults = null;
        firstColumnBit = template.elements.length;
        if (template.words > marks.length) {
            marks = new long[template.words];
        }
    }

    /** Tells that a column has a value. */
    protected final void filled(int column) {
        template.fill(column, marks, 0);
    }

    /** Tells of a value that makes its document invalid. There must be a validator. */
    public final void addFault(Fault fault) {
        faults = faults == null ? new ArrayList<>() : faults;
        faults.add(fault);
    }

    /** Makes an element of its template exist, even if it holds nothing. */
    public final void addElement(int element) {
        marks[element >> 6] |= 1L << element;
    }

    public final boolean has(int column) {
        int bit = firstColumnBit + column;
        return (marks[bit >> 6] & 1L << bit) != 0;
    }

    /** Takes the notes of its shape, which make their elements exist. */
    final void note(ShapeNotes ofShape) {
        notes = ofShape;
        for (ElementPlan element : ofShape.elements()) {
            marks[element.index >> 6] |= ofShape.about(element).exists ? 1L << element.index : 0;
        }
    }

    /** Forgets an element and those below it, because they were written ahead of their usual turn. */
    final void unmark(ElementPlan written) {
        for (int at = written.index; at < written.end && (at = firstMark(at, written.end)) < written.end; at++) {
            marks[at >> 6] &= ~(1L << at);
        }
    }

    /** Returns the first element in a range that has a value, a note or a waiting row, or else a number past it. */
    public final int firstWithin(int from, int to) {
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

    public final RowTemplate template() {
        return template;
    }

    /** Returns where it occurs in its parent row. */
    public final ElementPlan place() {
        return place;
    }

    /** Returns its generated key, which the notes of its shape count from. */
    public abstract long id();

    /** Names the row at the start of an error message. */
    public abstract String describe();

    /** Lends a cell that is not null, until the next call. */
    public abstract Chars text(int column);

    /** Returns the lowest index, not below the given one, of a place where a child row waits, or {@link #NOWHERE}. */
    protected abstract int firstPlace(int from);

    /**
     * Returns the place of the waiting row with the lowest key among an element's children in a range of indexes, if that
     * key is not above a limit.
     */
    protected abstract @Nullable ElementPlan nextPlace(ElementPlan parent, int from, int to, long highestKey);

    /** Opens the next row that waits at a place. The child row that was opened before is then gone. */
    protected abstract PendingRow take(ElementPlan childPlace);

    /**
     * Takes the next waiting rows among an element's children in a range of indexes, with all below them, if they are
     * at hand and enough for another thread.
     *
     * @param counted is asked once for each row's place, and stops the taking by saying no
     */
    protected @Nullable Subtrees takeSubtrees(ElementPlan parent, int from, int to, Predicate<ElementPlan> counted) {
        return null;
    }

    /** Takes the next root row and those below it for another thread, if they are at hand. */
    final @Nullable Subtrees detachRoot() {
        int[] asked = {0};
        return takeSubtrees(template.root, 0, NOWHERE, place -> asked[0]++ == 0);
    }

    /** Opens the next root row, if this row stands for the document. */
    public final @Nullable PendingRow takeRoot() {
        ElementPlan next = nextPlace(template.root, 0, NOWHERE, Long.MAX_VALUE);
        return next == null ? null : take(next);
    }
}
