package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The matches of one path from one element, in document order. */
final class Cell {
    /** Roughly the memory of a match without its text. */
    static final int OVERHEAD = 96;

    private static final int REUSED_MATCHES = 16;
    private static final Match[] NONE = {};

    final Target target;
    private final String source;
    private final int limit;
    private final boolean typed;
    private Match[] made = NONE;
    private int handedOut;
    private @Nullable Match first;
    private @Nullable List<Match> others;

    /** The matches from the first whose condition is still open. */
    private @Nullable Deque<Match> undecided;

    private int repeats;

    /** Whether a position, an attribute or the schema shows that no more matches can come. */
    boolean sealed;

    /** Whether a delivered row rests on the matches so far. */
    boolean used;

    /** The characters of all matches so far, counted only where they make one value. */
    long length;

    /** Whether rows or predicates may be waiting for it while its scope is open. */
    final boolean awaited;

    Cell(Target target, boolean awaited, String source) {
        this.source = source;
        this.limit = target.pick().limit();
        this.typed = target.isTyped();
        this.awaited = awaited;
        this.target = target;
    }

    /** Returns whether a match under this condition could make a difference. */
    @SuppressWarnings("ReferenceEquality")
    boolean wants(Condition condition) {

        return size() < limit
                && !(repeats >= limit
                        && isWaiting()
                        && requireNonNull(undecided).getLast().condition == condition);
    }

    /** Returns whether the next match could be the subject of an error. */
    boolean needsLocation() {
        return typed || sealed || (limit == 2 && (first != null || undecided != null));
    }

    Match newMatch(Condition condition) {
        if (handedOut == REUSED_MATCHES || awaited) {
            return new Match(this).reset(condition);
        }
        if (handedOut == made.length) {
            made = State.plus(made, new Match(this));
        }
        return made[handedOut++].reset(condition);
    }

    /** Forgets the matches, and keeps their memory for the next row. */
    void clear() {
        first = null;
        others = null;
        undecided = null;
        used = false;
        length = 0;
        handedOut = 0;
    }

    @SuppressWarnings("ReferenceEquality")
    void add(Match match) {
        if (!isWaiting() && match.condition.holds()) {
            accept(match);
            return;
        }
        if (undecided == null) {
            undecided = new ArrayDeque<>(2);
        }
        if (!undecided.isEmpty() && undecided.getLast().condition.fails()) {
            undecided.removeLast();
            repeats = 0;
        }
        repeats = !undecided.isEmpty() && undecided.getLast().condition == match.condition ? repeats + 1 : 1;
        undecided.add(match);
    }

    /** Takes in the matches that have been decided, and returns whether any are left. */
    boolean isWaiting() {
        if (undecided == null) {
            return false;
        }
        while (!undecided.isEmpty() && undecided.getFirst().condition.truth() != Condition.Truth.OPEN) {
            Match match = undecided.remove();
            if (match.condition.holds()) {
                accept(match);
            }
        }
        return !undecided.isEmpty();
    }

    private void accept(Match match) {
        if (used && (first == null || target.pick() != Pick.FIRST)) {
            throw first != null && target.pick() == Pick.ONLY ? several(match) : againstSchema(match);
        }
        if (first == null) {
            first = match;
        } else if (target.pick() != Pick.FIRST) {
            others = others == null ? new ArrayList<>() : others;
            others.add(match);
        }
    }

    /** Returns the number of matches that are certain. */
    int size() {
        isWaiting();
        return first == null ? 0 : others == null ? 1 : others.size() + 1;
    }

    Match get(int index) {
        return index == 0 ? requireNonNull(first) : requireNonNull(others).get(index - 1);
    }

    /** Returns whether the value is known although the element that the path starts at is still open. */
    boolean isSettled() {
        if (size() > 0 && limit <= 2) {
            return !get(0).unfinished;
        }
        return sealed && !isWaiting();
    }

    DataException several(Match second) {
        return failure(
                second,
                "has more than one match for one row. Narrow its path, or ask for the first, all joined, or a list"
                        + " (--first, --joined, --list).");
    }

    private DataException againstSchema(Match late) {
        return failure(
                late,
                "matches in an element that occurs again, where the schema has room for one."
                        + " Correct the document, or declare that the element repeats.");
    }

    private DataException failure(Match match, String reason) {
        Column column = target.column();
        return new DataException(
                match.locate(source), "Column \"" + column.name() + "\" at " + column.path() + " " + reason);
    }
}
