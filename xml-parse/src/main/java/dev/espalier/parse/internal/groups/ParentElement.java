package dev.espalier.parse.internal.groups;

import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.Exclusions;
import dev.espalier.parse.internal.run.OpenRow;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** An open element that has children: which it has had, in what order, and any text between them. Reused. */
@SuppressWarnings("NullAway.Init") // Set by reset, before each use.
final class ParentElement {
    private record Excluded(Exclusions above, KnownChild use, Exclusions below) {}

    private static final int NONE = -1;
    private static final int REPEAT = Integer.MIN_VALUE;
    private static final char[] NO_TEXT = {};
    private static final long UNSIGNED = 0xFFFF_FFFFL;

    /** What it is to its own parent. */
    KnownChild use;

    ElementState state;
    OpenRow row;
    /** Whether {@code xml:space="preserve"} applies to it. */
    boolean preservesSpace;

    /** Whether white space between its children can matter. */
    boolean seesBlanks;
    /** Its {@code xsi:nil}, if that says true. */
    @Nullable
    String nil;

    private @Nullable Excluded excluded;
    private int lastRank;
    /** How many of the required children have occurred often enough. */
    private int satisfied;

    private boolean tooMany;
    private boolean unusualOrder;
    private boolean countsCleared;
    private int[] counts = {};
    private char[] text = NO_TEXT;
    private int textLength;
    /** Whether it has more than white space. */
    private boolean hasText;

    /** Whether it has a run without a line break, which is no indentation even where no grammar says so. */
    private boolean hasInlineRun;

    /** How many children it has had, which tells the gaps between them apart. */
    private long children;

    /** The gap of the run of text that may still go on, or {@link #NONE}; its entry in the log; its start in the text. */
    private long runGap;

    private int runEntry;
    private int runStart;

    /** The gap and the start of the run before that. */
    private long lastRunGap;

    private int lastRunStart;

    /** The last gap in which there was a line break. */
    private long indentedGap;

    /**
     * The folded children and text runs so far, because an unusual order shows only afterwards. The high half is a
     * child's index, minus a run's length, or {@link #REPEAT} for rows that are each followed by the same white space.
     * The low half is how many rows had started under the row by then.
     */
    private long[] log = new long[8];

    private int logged;
    private @Nullable BitSet seen;
    private int seenUpTo;

    void reset(KnownChild use, ElementState state, OpenRow row, @Nullable String nil, boolean preservesSpace) {
        this.use = use;
        this.state = state;
        this.row = row;
        this.preservesSpace = preservesSpace;
        this.seesBlanks = preservesSpace || state.isInferred || state.textColumn != Slot.NO_COLUMN;
        this.nil = nil;
        lastRank = NONE;
        satisfied = 0;
        tooMany = false;
        unusualOrder = false;
        countsCleared = false;
        textLength = 0;
        hasText = false;
        hasInlineRun = false;
        children = 0;
        runGap = NONE;
        lastRunGap = NONE;
        indentedGap = NONE;
        logged = 0;
        seenUpTo = 0;
    }

    boolean hasChildren() {
        return lastRank != NONE;
    }

    /** Returns whether its children tell all about it. */
    boolean isOrdinary() {
        return textLength == 0 && !unusualOrder && nil == null && hasChildren() && isRegular();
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
        children += rows;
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
        children++;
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

    /** Takes over the rows that another reader of the same element has counted in a later stretch of the document. */
    void absorb(ParentElement later, int firstRank) {
        follow(firstRank);
        follow(later.lastRank);
        unusualOrder |= later.unusualOrder;
        for (KnownChild record : later.state.children.members()) {
            addRows(record, later.count(record));
        }
    }

    /** Returns whether indentation that comes next is content, or decides about the white space before it. */
    boolean needsIndentation() {
        return preservesSpace || state.textColumn != Slot.NO_COLUMN || runGap == children;
    }

    /** Returns whether white space is part of a run with a line break, and if so forgets what came before in that run. */
    boolean dropIndentation(Chars blank) {
        if (indentedGap != children && !hasLineBreak(blank.buffer(), blank.start(), blank.end())) {
            return false;
        }
        indentedGap = children;
        if (runGap == children) {
            removeRun();
        }
        return true;
    }

    private static boolean hasLineBreak(char[] chars, int start, int end) {
        int at = start;
        while (at < end && chars[at] != '\n') {
            at++;
        }
        return at < end;
    }

    /** Adds text. Tokenizers cut one run into pieces as they please, which must not show in the shape. */
    void addText(Chars piece, long lastId) {
        if (piece.length() == 0) {
            return;
        }
        if (runGap != children) {
            endRun();
            runGap = children;
            runEntry = logged;
            runStart = textLength;
            log(0, lastId);
        }
        if (piece.length() > text.length - textLength) {
            text = Arrays.copyOf(text, textLength + Math.max(piece.length(), Math.max(textLength / 2, 64)));
        }
        System.arraycopy(piece.buffer(), piece.start(), text, textLength, piece.length());
        textLength += piece.length();
        log[runEntry] -= (long) piece.length() << Integer.SIZE;
        hasText = hasText || !piece.isBlank();
    }

    /** Keeps white space that only repeats between rows once, so that the indentation of a long list takes no memory. */
    private void endRun() {
        if (runGap == NONE) {
            return;
        }
        hasInlineRun |= !hasLineBreak(text, runStart, textLength);
        boolean repeats = lastRunGap != NONE
                && runGap == lastRunGap + 1
                && log[runEntry - 1] < 0
                && Arrays.equals(text, lastRunStart, runStart, text, runStart, textLength)
                && new Chars().set(text, runStart, textLength).isBlank();
        lastRunGap = runGap;
        long repeat = (long) REPEAT << Integer.SIZE | (log[runEntry] & UNSIGNED);
        if (!repeats) {
            lastRunStart = runStart;
        } else if (log[runEntry - 1] >> Integer.SIZE == REPEAT) {
            log[runEntry - 1] = repeat;
            removeRun();
        } else {
            log[runEntry] = repeat;
            textLength = runStart;
        }
        runGap = NONE;
    }

    private void removeRun() {
        System.arraycopy(log, runEntry + 1, log, runEntry, --logged - runEntry);
        seenUpTo -= seenUpTo > runEntry ? 1 : 0;
        textLength = runStart;
        runGap = NONE;
    }

    boolean hasText() {
        return hasText;
    }

    int textLength() {
        return textLength;
    }

    /** Returns its text once it has ended, or nothing if that is only indentation. */
    String text() {
        endRun();
        return hasText || hasInlineRun || preservesSpace || !state.isInferred ? new String(text, 0, textLength) : "";
    }

    /** Notes the order of the content in the row's shape, if the rows and the schema do not tell it. */
    void noteOrder(boolean withText) {
        if (!unusualOrder && !withText) {
            return;
        }
        row.note(state.path(), Shape.Mark.ORDER);
        long rowsBefore = 0;
        for (int i = 0; i < logged; i++) {
            int what = (int) (log[i] >> Integer.SIZE);
            if (what < 0 && !withText) {
                continue;
            }
            if (countsCleared && (log[i] & UNSIGNED) > rowsBefore) {
                rowsBefore = log[i] & UNSIGNED;
                row.argument((what == REPEAT ? "*" : "+") + rowsBefore);
            }
            if (what != REPEAT) {
                row.argument(
                        what < 0
                                ? "#" + -what
                                : "<" + state.slot.children().get(what).label());
            }
        }
    }

    /** Returns what is excluded from here down, given that for its parent. The last answer mostly still holds. */
    @SuppressWarnings("ReferenceEquality") // Only a short cut.
    Exclusions excludedGiven(Exclusions above) {
        if (excluded == null || excluded.above != above || excluded.use != use) {
            excluded = new Excluded(above, use, above.child(use.slot.child().name()));
        }
        return excluded.below;
    }
}
