package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.Setting;
import dev.espalier.ValueType;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The matches of one path from one element, in document order. */
final class MatchCell {
    /** Roughly the memory of a match without its text. */
    static final int OVERHEAD = 96;

    private static final int REUSED_MATCHES = 16;
    private static final Match[] NONE = {};

    final PathTarget target;
    private final String source;
    private final int limit;
    final int position;
    final boolean typed;
    final DataType.WhiteSpace whiteSpace;
    private final boolean takesOneValue;
    /** The certain matches, and beyond their number those of earlier rows, to be used again. Most cells have one. */
    private @Nullable Match first;

    private @Nullable Match[] rest = NONE;
    private int size;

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

    /** Whether its matches are joined or listed. */
    final boolean makesOneValue;

    MatchCell(PathTarget target, boolean awaited, String source) {
        this.makesOneValue = target.pick() == Pick.JOINED || target.pick() == Pick.LIST;
        this.source = source;
        this.limit = target.pick().limit();
        this.position = target.position();
        DataType type = target.column().type();
        this.whiteSpace = type.valueType() == ValueType.STRING ? type.whiteSpace() : DataType.WhiteSpace.PRESERVE;
        this.typed = target.isTyped();
        this.takesOneValue = limit <= 2 && target.nested() == null;
        this.awaited = awaited;
        this.target = target;
    }

    /** Returns whether a match under this condition could make a difference. */
    @SuppressWarnings("ReferenceEquality")
    boolean wants(Condition condition) {

        return undecided == null
                ? size < limit
                : size() < limit && !(repeats >= limit && isWaiting() && undecided.getLast().condition == condition);
    }

    /** Returns whether the next match could be the subject of an error. */
    boolean needsLocation() {
        return typed || sealed || (limit == 2 && (size > 0 || undecided != null));
    }

    Match newMatch(Condition condition) {
        Match used = undecided == null && condition.holds() ? at(size) : null;
        return used != null && !used.unfinished ? used.reset() : new Match(this, condition);
    }

    private @Nullable Match at(int index) {
        return index == 0 ? first : index <= rest.length ? rest[index - 1] : null;
    }

    /** Returns a cell that shares the certain matches. */
    MatchCell copy() {
        MatchCell copy = new MatchCell(target, awaited, source);
        copy.first = first;
        copy.rest = rest.clone();
        copy.size = size;
        return copy;
    }

    /** Forgets the matches, and keeps their memory for the next row. */
    void clear() {
        if (size > REUSED_MATCHES || undecided != null) {
            first = null;
            rest = NONE;
            undecided = null;
        }
        size = 0;
        sealed = false;
        used = false;
        length = 0;
    }

    void add(Match match) {
        if (!isWaiting() && match.condition.holds()) {
            accept(match);
        } else {
            postpone(match);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void postpone(Match match) {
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
        return undecided != null && takeDecided(undecided);
    }

    boolean isDecided() {
        boolean decided = !isWaiting();
        for (int i = target.nested() == null ? size : 0; i < size && decided; i++) {
            MatchScope nested = get(i).nested;
            decided = nested == null || nested.isDecided();
        }
        return decided;
    }

    private boolean takeDecided(Deque<Match> undecided) {
        while (!undecided.isEmpty() && undecided.getFirst().condition.truth() != Condition.Truth.OPEN) {
            Match match = undecided.remove();
            if (match.condition.holds()) {
                accept(match);
            }
        }
        return !undecided.isEmpty();
    }

    private void accept(Match match) {
        if (used && (size == 0 || target.pick() != Pick.FIRST)) {
            throw size > 0 && target.pick().refusesSeveral() ? several(match) : againstSchema(match);
        }
        if (size < limit) {
            put(match);
            size++;
        }
    }

    private void put(Match match) {
        if (size == 0) {
            first = match;
        } else {
            rest = size <= rest.length ? rest : Arrays.copyOf(rest, size * 2);
            rest[size - 1] = match;
        }
    }

    /** Returns the number of matches that are certain. */
    int size() {
        isWaiting();
        return size;
    }

    /** Takes in what has been decided, for a row that is about to rest on it. */
    void use() {
        isWaiting();
        used = true;
    }

    /** Returns whether its column gets just the value of its one match. */
    boolean hasOneValue() {
        return size == 1 && takesOneValue;
    }

    Match get(int index) {
        return requireNonNull(at(index));
    }

    /** Returns whether the value is known although the element that the path starts at is still open. */
    boolean isSettled() {
        if (size() > 0 && limit <= 2) {
            return !get(0).unfinished;
        }
        return sealed && !isWaiting();
    }

    /** Fails if there are several matches, and its column has not said what to make of them. */
    void requireChoice() {
        if (size > 1 && target.pick().refusesSeveral()) {
            throw several(get(1));
        }
    }

    private DataException several(Match second) {
        return failure(
                second,
                "has more than one match for one row. Narrow its path, or ask for the first" + Setting.FIRST.hint()
                        + ", all joined" + Setting.JOINED.hint() + " or a list" + Setting.LIST.hint() + ".");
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
