package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the paths of a {@link PathLevel} have found from one element. */
final class MatchScope {
    final PathLevel level;
    final @Nullable MatchCell[] cells;

    /** Whether the element's end tag is still to come. */
    boolean open = true;

    /** Whether it is sure to be part of the next outermost row, so that its own nested rows need not wait for that. */
    boolean isNext;

    /** Whether a row needs these values. */
    boolean wanted;

    /** How many of the first cells are known to be settled. */
    private int settled;

    final String source;

    /** See {@link SpareScopes}. */
    @Nullable
    MatchScope nextSpare;

    private boolean frozen;

    MatchScope(PathLevel level, String source) {
        this.source = source;
        this.level = level;
        this.cells = new MatchCell[level.targets.size()];
    }

    MatchCell cell(PathTarget target) {
        if (frozen) {
            throw Ancestry.needed();
        }
        MatchCell cell = cells[target.index()];
        if (cell == null) {
            cell = new MatchCell(target, level.isAwaited(), source);
            cells[target.index()] = cell;
        }
        return cell;
    }

    /** Returns a copy that takes no match. Unless a row has already rested on all its values, it never settles. */
    MatchScope frozen() {
        MatchScope copy = new MatchScope(level, source);
        copy.frozen = true;
        if (Arrays.stream(cells).allMatch(cell -> cell != null && cell.used)) {
            Arrays.setAll(copy.cells, i -> requireNonNull(cells[i]).copy());
            copy.open = false;
        }
        return copy;
    }

    /** Starts again for another element, once no row needs its values. */
    MatchScope reopen() {
        open = true;
        settled = 0;
        for (MatchCell cell : cells) {
            if (cell != null) {
                cell.clear();
            }
        }
        return this;
    }

    /** Returns whether rows can have its values. */
    boolean isSettled() {
        for (; open && settled < cells.length; settled++) {
            MatchCell cell = cells[settled];
            if (cell == null || !cell.isSettled()) {
                return false;
            }
        }
        return true;
    }

    /** Takes in every match that has been decided, which fails if one contradicts a delivered row. */
    void recheck() {
        for (MatchCell cell : cells) {
            if (cell != null) {
                cell.isWaiting();
            }
        }
    }

    /** Returns whether every match is decided, here and in the nested rows that are still to be written. */
    boolean isDecided() {
        for (MatchCell cell : cells) {
            if (cell != null && !cell.isDecided()) {
                return false;
            }
        }
        return true;
    }
}
