package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Chars;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the order that a row's shape gives to the children of an open element, and writes the text between them. */
final class NotedOrder {
    private final List<ShapeNotes.Turn> turns;
    private final OutputSyntax out;
    private final ErrorLocator errors;
    private int turn;

    /** The child that was given last. */
    private @Nullable ElementPlan last;

    /** The text that the order cuts into runs, and its cell unless it is only white space. */
    private char[] text = {};

    private @Nullable ValueColumn cell;

    /** The run that was written last, and whether it must come again because a row has been written since. */
    private final Chars run = new Chars();

    private boolean owesRun;

    NotedOrder(List<ShapeNotes.Turn> turns, OutputSyntax out, ErrorLocator errors) {
        this.turns = turns;
        this.out = out;
        this.errors = errors;
    }

    /** Takes the element's text, if the noted runs still add up to it and cut no character in two. */
    boolean spreads(Chars value, @Nullable ValueColumn itsCell) {
        long end = 0;
        for (ShapeNotes.Turn each : turns) {
            end += each.characters();
            if (end < value.length() && Character.isLowSurrogate(value.charAt((int) end))) {
                return false;
            }
        }
        if (end == value.length()) {
            text = Arrays.copyOfRange(value.buffer(), value.start(), value.end());
            cell = itsCell;
        }
        return end == value.length();
    }

    /** Returns whether the rest of the child rows come by their keys. */
    boolean isOver() {
        return turn == turns.size();
    }

    /** Returns the next child, after any text before it. Folded children that the order does not name are left. */
    @Nullable
    ElementPlan next(PendingRow row, ElementPlan content) {
        if (last != null && !last.startsGroup) {
            row.unmark(last);
        }
        if (owesRun) {
            writeRun();
        }
        ElementPlan next = out.gathersNames() && last != null && !last.is(Child.Kind.ENTRY)
                ? row.nextPlace(content, last.index, last.end, Long.MAX_VALUE)
                : null;
        while (next == null && !isOver()) {
            ShapeNotes.Turn current = turns.get(turn);
            next = current.keys() > 0
                    ? row.nextPlace(content, content.index, content.end, row.id() + current.keys())
                    : null;
            owesRun = next != null && current.repeatsText() && !out.gathersNames();
            if (next == null) {
                turn++;
                ElementPlan child = current.child();
                next = child != null && row.firstWithin(child.index, child.end) < child.end ? child : null;
                if (current.characters() > 0 && text.length > 0) {
                    run.set(text, run.end(), run.end() + current.characters());
                    writeRun();
                }
            }
        }
        last = next != null ? next : row.nextPlace(content, content.index, content.end, Long.MAX_VALUE);
        return last;
    }

    private void writeRun() {
        errors.column = cell == null ? Slot.NO_COLUMN : cell.column();
        out.text(cell, run);
        errors.column = Slot.NO_COLUMN;
    }
}
