package dev.espalier.parse.internal.groups;

import dev.espalier.DataType;
import dev.espalier.Location;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Exclusions;
import dev.espalier.internal.xml.Limit;
import dev.espalier.parse.internal.run.OpenRow;
import org.jspecify.annotations.Nullable;

/** Stores the text of elements, and notes what an empty cell cannot tell. */
final class TextReader {
    private static final String DESPITE_CONTENT = "kept";

    private final ElementStack stack;
    private final DocumentReader reader;
    private final Chars pending = new Chars();

    TextReader(ElementStack stack) {
        this.stack = stack;
        this.reader = stack.reader;
    }

    /**
     * Ends an element without children, whose text is pending in the row's table from {@code start}.
     *
     * @param leftTrace whether something in the row already shows that the element exists
     */
    void finish(KnownChild child, ElementState state, OpenRow row, int start, @Nullable String nil, boolean leftTrace) {
        if (state.requiredChildren > 0 && nil == null) {
            row.note(state.path(), Shape.Mark.IRREGULAR);
        }
        CellTable table = row.table();
        boolean ordinary = nil == null && table.text().length() > start;
        if (ordinary && state.holdsPlainText) {
            table.takeText(row.index(), state.textColumn, start);
            return;
        }
        if (ordinary && state.holdsTypedValue && table.take(row.index(), state.textColumn, start, stack.scalar)) {
            stack.noteSpelling(row, state, state.textColumn);
            return;
        }
        boolean bare = table.text().length() == start && nil == null && state.textColumn == Slot.NO_COLUMN && leftTrace;
        if (!bare) {
            finishUnusual(
                    child,
                    state,
                    row,
                    table.text().removePending(start, pending).toString(),
                    nil,
                    leftTrace);
        }
    }

    private void finishUnusual(
            KnownChild child, ElementState state, OpenRow row, String text, @Nullable String nil, boolean leftTrace) {
        boolean blank = pending.set(text).isBlank();
        String byDefault = child.slot.child().defaultValue();
        if (nil != null) {
            noteNil(row, state, nil, !blank);
        }
        if (state.textColumn == Slot.NO_COLUMN || (nil != null && blank)) {
            if (!blank) {
                stray(state, stack.excluded().child(child.slot.child().name()), text, stack.stepOfCurrent(child));
            }
            notePresent(row, state, blank && !state.excludesText ? text : "", leftTrace);
        } else if (text.isEmpty() && byDefault != null && set(row, state, byDefault)) {
            row.note(state.path(), Shape.Mark.DEFAULTED);
        } else if (!set(row, state, text)) {
            if (!blank) {
                badValue(state, text, stack.stepOfCurrent(child));
            }
            // Without a note, building would take the null for a value that someone has deleted.
            boolean mayBeEmpty = state.textType.form() == DataType.Form.EXACT;
            notePresent(row, state, blank ? text : "", mayBeEmpty && (leftTrace || !blank));
        } else {
            stack.noteSpelling(row, state, state.textColumn);
        }
    }

    private boolean set(OpenRow row, ElementState state, String text) {

        return row.table().set(row.index(), state.textColumn, pending.set(text), stack.scalar);
    }

    private static void noteNil(OpenRow row, ElementState state, String nil, boolean hasContent) {
        if (hasContent) {
            row.note(state.path(), Shape.Mark.NIL, nil, DESPITE_CONTENT);
        } else {
            row.note(state.path(), Shape.Mark.NIL, nil);
        }
    }

    private static void notePresent(OpenRow row, ElementState state, String whiteSpace, boolean leftTrace) {
        if (!whiteSpace.isEmpty()) {
            row.note(state.path(), Shape.Mark.PRESENT, whiteSpace);
        } else if (!leftTrace) {
            row.note(state.path(), Shape.Mark.PRESENT);
        }
    }

    /** Takes text that stands between the children of the innermost parent. */
    void between(ParentElement parent, Chars text, long lastId) {
        boolean mixed = parent.state.textColumn != Slot.NO_COLUMN;
        if (!mixed && !text.isBlank()) {
            stray(parent.state, stack.excluded(), text.toString(), "text()");
        } else if (mixed || parent.preservesSpace || !parent.dropIndentation(text)) {
            if (text.length() > stack.limits.maxValueSize() - parent.textLength()) {
                throw Limit.VALUE_SIZE.passed(stack.limits, reader.location());
            }
            parent.addText(text, lastId);
        }
    }

    /** Ends the element of the innermost parent. */
    void finish(ParentElement parent) {
        if (!parent.isOrdinary()) {
            finishUnusual(parent);
        }
    }

    private void finishUnusual(ParentElement parent) {
        ElementState state = parent.state;
        String text = parent.text();
        if (!text.isEmpty() && !parent.hasText()) {
            // White space alone is no value, so the cell stays null.
            parent.row.note(state.path(), Shape.Mark.PRESENT, text);
        } else if (!text.isEmpty() && !set(parent.row, state, text)) {
            badValue(state, text, "text()");
            text = "";
        }
        if (parent.nil != null) {
            noteNil(parent.row, state, parent.nil, true);
        }
        if (!parent.isRegular()) {
            parent.row.note(state.path(), Shape.Mark.IRREGULAR);
        }
        if (parent.hasChildren()) {
            parent.noteOrder(!text.isEmpty());
        } else {
            notePresent(parent.row, state, "", !text.isEmpty() || parent.use.rows != null);
        }
    }

    private void badValue(ElementState state, String text, String step) {
        stack.problems.badValue(stack.locate(step), state.group.columns().get(state.textColumn), text);
    }

    private void stray(ElementState state, Exclusions excluded, String text, String step) {
        if (state.excludesText || excluded.matchesText()) {
            stack.problems.ignore(state.absolutePath() + "/text()", 1);
        } else {
            Location where = stack.locate(step);
            stack.problems.unknown(
                    where,
                    () -> text,
                    () -> "Unexpected text " + Messages.quote(text.strip()) + " at " + where.path()
                            + ", where the schema has none.");
        }
    }
}
