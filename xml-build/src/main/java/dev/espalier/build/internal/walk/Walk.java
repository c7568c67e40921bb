package dev.espalier.build.internal.walk;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.Limit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as elements. It goes from one element that has a value, a note or a row to the next, so a wide group
 * costs no more than what its rows hold, and it keeps its own stack, so depth costs no call stack. Not thread-safe.
 */
public final class Walk {
    private static final int REMEMBERED_SHAPES = 1_000;
    private static final int REMEMBERED_LENGTH = 500;

    private record KnownShape(Template template, String text) {}

    private final Output out;
    private final ReadLimits limits;
    private final boolean gathersNames;
    private final Opener opener;
    private final Map<KnownShape, Notes> shapes = new HashMap<>();
    private final Chars run = new Chars();
    private Frame[] frames = new Frame[16];
    private int depth;

    /** @param checks whether elements and attributes must be there as often as the schema says */
    public Walk(Output out, ReadLimits limits, boolean checks) {
        this.out = out;
        this.limits = limits;
        this.gathersNames = out.gathersNames();
        this.opener = new Opener(out, checks);
    }

    /** Writes a row and all those below it. */
    public void write(OpenRow root) {
        try {
            openRow(null, root);
            while (depth > 0) {
                Frame frame = frames[depth - 1];
                if (!continuesArray(frame)
                        && !(frame.order != null && followOrder(frame, frame.order))
                        && !step(frame)) {
                    close(frame);
                }
            }
        } catch (DataException | SchemaException e) {
            throw located(e, depth == 0 ? root : frames[depth - 1].row, opener.step, opener.column);
        }
    }

    /** Opens the next child in the usual order, and returns whether there was one. */
    private boolean step(Frame frame) {
        Element content = frame.content;
        OpenRow row = frame.row;
        int next = row.firstWithin(frame.next, content.end);
        if (next >= content.end) {
            return false;
        }
        Element child = content.template.elements[next].under(content);
        requireChildrenBefore(frame, child.index);
        if (!child.startsGroup) {
            frame.next = child.end;
            open(frame, row, child, child);
        } else if (gathersNames) {
            openChildRow(frame, child.index, child.end, Long.MAX_VALUE);
        } else {
            frame.next = child.bandStart;
            openChildRow(frame, child.bandStart, child.bandEnd, Long.MAX_VALUE);
        }
        return true;
    }

    private boolean continuesArray(Frame frame) {
        Element last = frame.lastPlace;
        return gathersNames
                && last != null
                && !last.is(Child.Kind.ENTRY)
                && openChildRow(frame, last.index, last.end, Long.MAX_VALUE);
    }

    /** Goes on as the row's shape says, until a child is opened. Children that it does not name are left to {@link #step}. */
    private boolean followOrder(Frame frame, List<Notes.Turn> order) {
        Element content = frame.content;
        while (frame.turn < order.size()) {
            Notes.Turn turn = order.get(frame.turn);
            long highest = frame.row.id() + turn.keys();
            if (turn.keys() > 0 && openChildRow(frame, content.index, content.end, highest)) {
                return true;
            }
            frame.turn++;
            Element child = turn.child();
            if (child != null && frame.row.firstWithin(child.index, child.end) < child.end) {
                open(frame, frame.row, child, child);
                return true;
            }
            if (turn.characters() > 0 && frame.runs != null) {
                writeRun(frame, frame.runs, turn.characters());
            }
        }
        return openChildRow(frame, content.index, content.end, Long.MAX_VALUE);
    }

    private void writeRun(Frame frame, Cell cell, int length) {
        Chars text = frame.row.text(cell.column());
        int start = text.start() + frame.written;
        frame.written += length;
        opener.column = cell.column();
        out.text(cell, run.set(text.buffer(), start, start + length));
        opener.column = Slot.NO_COLUMN;
    }

    private boolean openChildRow(Frame frame, int from, int to, long highestKey) {
        OpenRow child = frame.row.takeChild(frame.content, from, to, highestKey);
        if (child != null) {
            frame.lastPlace = child.place();
            openRow(frame, child);
        }
        return child != null;
    }

    private void openRow(@Nullable Frame parent, OpenRow row) {
        Template template = row.template();
        if (template.shapeColumn != Slot.NO_COLUMN && row.has(template.shapeColumn)) {
            try {
                Notes notes = notesOf(template, row.text(template.shapeColumn).toString());
                notes.elements().forEach(element -> row.mark(element.index));
                row.notes = notes;
            } catch (DataException e) {
                throw located(e, row, row.place().slot.label(), template.shapeColumn);
            }
        }
        open(parent, row, row.place(), template.root);
    }

    private Notes notesOf(Template template, String shape) {
        if (shapes.size() == REMEMBERED_SHAPES) {
            shapes.clear();
        }
        return shape.length() > REMEMBERED_LENGTH
                ? new Notes(shape, template)
                : shapes.computeIfAbsent(new KnownShape(template, shape), key -> new Notes(shape, template));
    }

    private void open(@Nullable Frame parent, OpenRow row, Element use, Element content) {
        Cell text = content.onlyText;
        try {
            if (parent != null) {
                parent.count(use);
            }
            if (depth == limits.maxNesting()) {
                throw Limit.NESTING.passed(limits, Location.of(row.describe()));
            }
            row.unmark(content.index);
            if (text != null && parent != null && isPlain(row, use, content) && row.has(text.column())) {
                out.leaf(use, content, text, row.text(text.column()));
                return;
            }
            if (use.is(Child.Kind.WILDCARD)) {
                throw new DataException("The cell needs one element as XML text, but is empty.");
            }
        } catch (DataException | SchemaException e) {
            throw located(e, row, use.slot.label(), text == null ? Slot.NO_COLUMN : text.column());
        }
        opener.open(push(row, use, content));
    }

    private static boolean isPlain(OpenRow row, Element use, Element content) {
        return row.notes == null || !row.notes.elements().contains(content) || use.is(Child.Kind.WILDCARD);
    }

    private Frame push(OpenRow row, Element use, Element content) {
        if (depth == frames.length) {
            frames = Arrays.copyOf(frames, depth * 2);
        }
        if (frames[depth] == null) {
            frames[depth] = new Frame(row);
        }
        Frame frame = frames[depth++];
        frame.open(row, use, content);
        return frame;
    }

    private void close(Frame frame) {
        requireChildrenBefore(frame, OpenRow.NOWHERE);
        out.end();
        depth--;
    }

    private void requireChildrenBefore(Frame frame, int index) {
        int lacking = frame.firstLacking(index);
        if (lacking >= 0) {
            opener.step = frame.content.bounds[lacking].label();
            opener.column = frame.content.children.stream()
                    .filter(child -> child.counter == lacking && child.texts.length > 0)
                    .mapToInt(child -> child.texts[0].column())
                    .findFirst()
                    .orElse(Slot.NO_COLUMN);
            throw frame.tooSeldom(lacking);
        }
    }

    /** Adds the row, the column and the path, which ends in a step below the innermost frame, unless they are there. */
    private EspalierException located(EspalierException failure, OpenRow row, String last, int columnIndex) {
        if (failure.location().isPresent()) {
            return failure;
        }
        String path = Stream.concat(
                        Arrays.stream(frames, 0, depth).map(frame -> frame.use.slot.label()), Stream.of(last))
                .filter(step -> !step.isEmpty())
                .collect(Collectors.joining("/", "/", ""));
        String column = columnIndex == Slot.NO_COLUMN ? "" : row.template().columnName(columnIndex);
        String where = row.describe() + (column.isEmpty() ? "" : ", column \"" + column + "\"");
        return new DataException(Location.of(where).withPath(path), "At " + path + ": " + failure.reason());
    }
}
