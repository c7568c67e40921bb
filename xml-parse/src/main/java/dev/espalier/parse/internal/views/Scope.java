package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the paths of a {@link Level} have found from one element. */
final class Scope {
    final Level level;
    final @Nullable Cell[] cells;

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
    Scope nextSpare;

    private boolean frozen;

    Scope(Level level, String source) {
        this.source = source;
        this.level = level;
        this.cells = new Cell[level.targets.size()];
    }

    Cell cell(Target target) {
        if (frozen) {
            throw Ancestry.needed();
        }
        Cell cell = cells[target.index()];
        if (cell == null) {
            cell = new Cell(target, level.isAwaited(), source);
            cells[target.index()] = cell;
        }
        return cell;
    }

    /** Returns a copy that takes no match. Unless a row has already rested on all its values, it never settles. */
    Scope frozen() {
        Scope copy = new Scope(level, source);
        copy.frozen = true;
        if (Arrays.stream(cells).allMatch(cell -> cell != null && cell.used)) {
            Arrays.setAll(copy.cells, i -> requireNonNull(cells[i]).copy());
            copy.open = false;
        }
        return copy;
    }

    /** Starts again for another element, once no row needs its values. */
    Scope reopen() {
        open = true;
        settled = 0;
        for (Cell cell : cells) {
            if (cell != null) {
                cell.clear();
            }
        }
        return this;
    }

    /** Returns whether rows can have its values. */
    boolean isSettled() {
        for (; open && settled < cells.length; settled++) {
            Cell cell = cells[settled];
            if (cell == null || !cell.isSettled()) {
                return false;
            }
        }
        return true;
    }

    /** Takes in every match that has been decided, which fails if one contradicts a delivered row. */
    void recheck() {
        for (Cell cell : cells) {
            if (cell != null) {
                cell.isWaiting();
            }
        }
    }

    /** Returns whether every match is decided, here and in the nested rows that are still to be written. */
    boolean isDecided() {
        for (Cell cell : cells) {
            if (cell != null && !cell.isDecided()) {
                return false;
            }
        }
        return true;
    }
}
