package dev.espalier.parse.internal.groups;

import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Chars;
import dev.espalier.parse.internal.run.OpenRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open element that has children: which it has had, in what order, and any text between them. Reused. */
@SuppressWarnings("NullAway.Init") // Set by reset, before each use.
final class ParentElement {
    private static final int NONE = -1;
    private static final char[] NO_TEXT = {};
    private static final long UNSIGNED = 0xFFFF_FFFFL;

    KnownChild edge;
    ElementState state;
    OpenRow row;
    /** Whether text between its children has a column. */
    boolean mixed;
    /** Its {@code xsi:nil}, if that says true. */
    @Nullable
    String nil;

    private int lastRank;
    /** How many of the required children have occurred often enough. */
    private int satisfied;

    private boolean tooMany;
    private boolean unusualOrder;
    private boolean countsCleared;
    private int[] counts = {};
    private char[] text = NO_TEXT;
    private int textLength;
    /** Whether it has more than white space, which beside children is indentation. */
    private boolean hasText;

    /**
     * The folded children and text runs so far, because an unusual order shows only afterwards. The high half is a
     * child's index or minus a run's length; the low half is how many rows had started under the row by then.
     */
    private long[] log = new long[8];

    private int logged;
    private @Nullable BitSet seen;
    private int seenUpTo;

    void reset(KnownChild edge, ElementState state, OpenRow row, @Nullable String nil) {
        this.edge = edge;
        this.state = state;
        this.row = row;
        this.mixed = state.textColumn != Slot.NO_COLUMN;
        this.nil = nil;
        lastRank = NONE;
        satisfied = 0;
        tooMany = false;
        unusualOrder = false;
        countsCleared = false;
        textLength = 0;
        hasText = false;
        logged = 0;
        seenUpTo = 0;
    }

    boolean hasChildren() {
        return lastRank != NONE;
    }

    /** Returns whether its children tell all about it. */
    boolean isOrdinary() {
        return !hasText && !unusualOrder && nil == null && hasChildren() && isRegular();
    }

    /** Takes a child that starts a row, and returns its position among its namesakes. */
    int admitRow(KnownChild child) {
        follow(child.rank);
        return addRows(child, 1);
    }

    private int addRows(KnownChild child, int rows) {
        int[] all = counts();
        int before = all[child.counter];
        int after = before + rows;
        all[child.counter] = after;
        satisfied += before < child.min && after >= child.min ? 1 : 0;
        tooMany |= after > child.max;
        return after;
    }

    private void follow(int rank) {
        if (rank >= lastRank) {
            lastRank = rank;
        } else {
            unusualOrder = true;
        }
    }

    private int[] counts() {
        if (!countsCleared) {
            countsCleared = true;
            if (counts.length < state.counters) {
                counts = new int[state.counters];
            } else {
                Arrays.fill(counts, 0, state.counters, 0);
            }
        }
        return counts;
    }

    /** Returns how many rows a child has started so far. */
    int count(KnownChild child) {
        return counts()[child.counter];
    }

    /** Takes a folded child, unless it has occurred already and so has no cells left. */
    boolean admitFolded(KnownChild child, long lastId) {
        if (child.rank <= lastRank && hasSeen(child)) {
            return false;
        }
        follow(child.rank);
        log(child.index, lastId);
        satisfied += child.min;
        return true;
    }

    /** Returns whether each child has occurred as often as the schema says. */
    boolean isRegular() {
        return satisfied == state.requiredChildren && !tooMany;
    }

    private boolean hasSeen(KnownChild child) {
        if (seen == null) {
            seen = new BitSet();
        } else if (seenUpTo == 0) {
            seen.clear();
        }
        for (; seenUpTo < logged; seenUpTo++) {
            if (log[seenUpTo] >= 0) {
                seen.set((int) (log[seenUpTo] >> Integer.SIZE));
            }
        }
        return seen.get(child.index);
    }

    private void log(int what, long lastId) {
        if (logged == log.length) {
            log = Arrays.copyOf(log, logged * 2);
        }
        log[logged++] = (long) what << Integer.SIZE | ((lastId - row.id()) & UNSIGNED);
    }

    /** Takes over the rows that a frame for the same element has counted in a later stretch of the document. */
    void absorb(ParentElement later, int firstRank) {
        follow(firstRank);
        follow(later.lastRank);
        unusualOrder |= later.unusualOrder;
        for (KnownChild record : later.state.children.members()) {
            addRows(record, later.count(record));
        }
    }

    /** Adds a run of mixed content. */
    void addText(Chars run, long lastId) {
        if (run.length() > text.length - textLength) {
            text = Arrays.copyOf(text, textLength + Math.max(run.length(), Math.max(textLength / 2, 64)));
        }
        if (run.length() > 0) {
            System.arraycopy(run.buffer(), run.start(), text, textLength, run.length());
            textLength += run.length();
            hasText = hasText || !run.isBlank();
            log(-run.length(), lastId);
        }
    }

    int textLength() {
        return textLength;
    }

    /** Returns its mixed content, or nothing if that is only white space. */
    String text() {
        return hasText ? new String(text, 0, textLength) : "";
    }

    /** Notes the order of the content in the row's shape, if the rows and the schema do not tell it. */
    void noteOrder(boolean withText) {
        if (!unusualOrder && !withText) {
            return;
        }
        List<String> tokens = new ArrayList<>();
        long rowsBefore = 0;
        for (int i = 0; i < logged; i++) {
            int what = (int) (log[i] >> Integer.SIZE);
            if (what < 0 && !withText) {
                continue;
            }
            if (countsCleared && (log[i] & UNSIGNED) > rowsBefore) {
                rowsBefore = log[i] & UNSIGNED;
                tokens.add("+" + rowsBefore);
            }
            // Tokenizers cut one run of text into pieces as they please, which must not show in the shape.
            for (; what < 0 && i + 1 < logged && log[i + 1] < 0 && (int) log[i + 1] == (int) log[i]; i++) {
                what += (int) (log[i + 1] >> Integer.SIZE);
            }
            tokens.add(
                    what < 0
                            ? "#" + -what
                            : "<" + state.slot.children().get(what).label());
        }
        row.note(state.path(), Shape.Mark.ORDER, tokens.toArray(String[]::new));
    }
}
