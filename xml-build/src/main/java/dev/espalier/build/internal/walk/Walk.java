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
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as elements. It goes from one element that has a value, a note or a row to the next, so a wide group
 * costs no more than what its rows hold, and it keeps its own stack, so depth costs no call stack. Not thread-safe.
 */
public final class Walk {

    private final Output out;
    private final ReadLimits limits;
    private final boolean gathersNames;
    private final boolean checks;
    private final boolean hasWorkers;
    private final Opener opener;

    /** The steps to the element in which this walk writes, if another has opened that. */
    private final List<String> above;

    private final int maxDepth;
    private final KnownShapes shapes = new KnownShapes();
    private final Chars run = new Chars();
    private @Nullable Frame top;
    private int depth;

    /** @param checks whether elements and attributes must be there as often as the schema says */
    public Walk(Output out, ReadLimits limits, boolean checks) {
        this(out, limits, checks, List.of());
    }

    private Walk(Output out, ReadLimits limits, boolean checks, List<String> above) {
        this.out = out;
        this.limits = limits;
        this.checks = checks;
        this.gathersNames = out.gathersNames();
        this.hasWorkers = out.hasWorkers();
        this.opener = new Opener(out, checks);
        this.above = above;
        this.maxDepth = limits.maxNesting() - above.size();
    }

    /** Writes the root rows, given the row that stands for the document. */
    public void writeRoots(OpenRow document) {
        writeChildren(document, document.template().root);
    }

    private void writeChildren(OpenRow row, Element parent) {
        while (true) {
            if (!(hasWorkers && handOver(row, parent, 0, OpenRow.NOWHERE, place -> true))) {
                OpenRow child = row.takeChild(parent, 0, OpenRow.NOWHERE, Long.MAX_VALUE);
                if (child == null) {
                    return;
                }
                write(child);
            }
        }
    }

    /** Has another thread write some child rows, and returns whether there were enough for that. */
    private boolean handOver(OpenRow row, Element parent, int from, int to, Predicate<Element> counted) {
        Subtrees rows = row.takeSubtrees(parent, from, to, counted);
        if (rows != null) {
            List<String> steps = steps().toList();
            out.handOver(
                    (piece, named) -> new Walk(piece, limits, checks, steps).writeChildren(rows.parent(named), parent));
        }
        return rows != null;
    }

    /** Writes a row and all those below it. */
    public void write(OpenRow root) {
        try {
            openRow(null, root);
            for (Frame frame; (frame = top) != null; ) {
                if (!continuesArray(frame)
                        && !(frame.order != null && followOrder(frame, frame.order))
                        && !step(frame)) {
                    close(frame);
                }
            }
        } catch (DataException | SchemaException e) {
            throw located(e, top == null ? root : top.row, opener.step, opener.column);
        }
    }

    /** Goes on in the usual order until a child is opened, and returns whether one was. */
    private boolean step(Frame frame) {
        Element content = frame.content;
        OpenRow row = frame.row;
        Element[] elements = content.template.elements;
        for (int next; (next = row.firstWithin(frame.next, content.end)) < content.end; ) {
            // Mostly it is the very next child, and a processor that guesses so need not wait for the search.
            Element child = elements[frame.next];
            if (next >= child.end) {
                child = elements[next].under(content);
            }
            if (frame.satisfied < child.requiredBefore) {
                requireChildrenBefore(frame, child.index);
            }
            if (!child.startsGroup) {
                frame.next = child.end;
                if (open(frame, row, child, child)) {
                    return true;
                }
            } else if (gathersNames) {
                return openChildRow(frame, child.index, child.end, Long.MAX_VALUE);
            } else {
                frame.next = child.bandStart;
                return openChildRow(frame, child.bandStart, child.bandEnd, Long.MAX_VALUE);
            }
        }
        return false;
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
        if (hasWorkers && highestKey == Long.MAX_VALUE && handOver(frame.row, frame.content, from, to, frame::count)) {
            return true;
        }
        OpenRow child = frame.row.takeChild(frame.content, from, to, highestKey);
        if (child != null) {
            frame.lastPlace = child.place();
            openRow(frame, child);
        }
        return child != null;
    }

    private void openRow(@Nullable Frame parent, OpenRow row) {
        RowTemplate template = row.template();
        if (template.shapeColumn != Slot.NO_COLUMN && row.has(template.shapeColumn)) {
            try {
                Notes notes =
                        shapes.notesOf(template, row.text(template.shapeColumn).toString());
                notes.elements().forEach(element -> row.mark(element.index));
                row.notes = notes;
            } catch (DataException e) {
                throw located(e, row, row.place().slot.label(), template.shapeColumn);
            }
        }
        open(parent, row, row.place(), template.root);
    }

    /**
     * Writes a whole element if it holds only a value, and otherwise opens it and returns true. Being over HotSpot's 325
     * bytes for inlining is worth a quarter of the speed: merged into {@link #step}, it compiles badly.
     */
    private boolean open(@Nullable Frame parent, OpenRow row, Element use, Element content) {
        Cell text = content.onlyText;
        Notes notes = row.notes;
        try {
            if (parent != null && !parent.count(use)) {
                throw parent.refusal(use);
            }
            if (depth == maxDepth) {
                throw Limit.NESTING.passed(limits, Location.of(row.describe()));
            }
            row.unmark(content.index);
            boolean isRoot = parent == null && above.isEmpty();
            if (text != null
                    && !isRoot
                    && (notes == null || !notes.elements().contains(content) || use.isWildcard)
                    && row.has(text.column())) {
                out.leaf(use, content, text, row.text(text.column()));
                return false;
            }
            if (use.isWildcard) {
                throw new DataException("The cell needs one element as XML text, but is empty.");
            }
        } catch (DataException | SchemaException e) {
            throw located(e, row, use.slot.label(), text == null ? Slot.NO_COLUMN : text.column());
        }
        Frame frame = new Frame(parent, row, use, content);
        top = frame;
        depth++;
        Notes.About about = notes == null ? Notes.About.NOTHING : notes.about(content);
        if (content.holdsOnlyChildren && about.equals(Notes.About.NOTHING)) {
            frame.checked = checks;
            out.start(use, content, null, about);
        } else {
            opener.open(frame, about);
        }
        out.endAttributes();
        return true;
    }

    private void close(Frame frame) {
        if (frame.satisfied < frame.content.required) {
            requireChildrenBefore(frame, OpenRow.NOWHERE);
        }
        out.end();
        top = frame.parent;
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

    private Stream<String> steps() {
        Deque<String> own = new ArrayDeque<>();
        for (Frame frame = top; frame != null; frame = frame.parent) {
            own.push(frame.use.slot.label());
        }
        return Stream.concat(above.stream(), own.stream());
    }

    /** Adds the row, the column and the path, which ends in a step below the innermost frame, unless they are there. */
    private EspalierException located(EspalierException failure, OpenRow row, String last, int columnIndex) {
        if (failure.location().isPresent()) {
            return failure;
        }
        String path = Stream.concat(steps(), Stream.of(last))
                .filter(step -> !step.isEmpty())
                .collect(Collectors.joining("/", "/", ""));
        String column = columnIndex == Slot.NO_COLUMN ? "" : row.template().columnName(columnIndex);
        String where = row.describe() + (column.isEmpty() ? "" : ", column \"" + column + "\"");
        return new DataException(Location.of(where).withPath(path), "At " + path + ": " + failure.reason());
    }
}
