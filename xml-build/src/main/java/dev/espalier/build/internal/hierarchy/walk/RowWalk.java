package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.xml.Limit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as elements. It goes from one element that has a value, a note or a row to the next, so a wide group
 * costs no more than what its rows hold, and it keeps its own stack, so depth costs no call stack. Not thread-safe.
 *
 * <p>The methods that write return the element that is then the innermost open one.
 */
public final class RowWalk {
    private final OutputSyntax out;
    private final ReadLimits limits;
    private final boolean gathersNames;
    private final boolean checks;
    private final boolean hasWorkers;
    private final ElementOpener opener;
    private final ErrorLocator errors;
    private final int maxDepth;

    /** @param checks whether elements and attributes must be there as often as the schema says */
    public RowWalk(OutputSyntax out, ReadLimits limits, boolean checks) {
        this(out, limits, checks, List.of());
    }

    private RowWalk(OutputSyntax out, ReadLimits limits, boolean checks, List<String> above) {
        this.out = out;
        this.limits = limits;
        this.checks = checks;
        this.gathersNames = out.gathersNames();
        this.hasWorkers = out.hasWorkers();
        this.errors = new ErrorLocator(above, out);
        this.opener = new ElementOpener(out, checks, errors);
        this.maxDepth = limits.maxNesting() - above.size();
    }

    /** Writes the root rows, given the row that stands for the document. */
    public void writeRoots(PendingRow document) {
        writeChildren(document, document.template().root);
    }

    private void writeChildren(PendingRow row, ElementPlan parent) {
        for (ElementPlan place; (place = row.nextPlace(parent, 0, PendingRow.NOWHERE, Long.MAX_VALUE)) != null; ) {
            Subtrees rows = hasWorkers ? row.takeSubtrees(parent, 0, PendingRow.NOWHERE, any -> true) : null;
            if (rows == null) {
                write(row.take(place));
            } else {
                handOver(rows, null, parent);
            }
        }
    }

    /** Writes a row and all those below it. */
    public void write(PendingRow root) {
        WalkFrame frame = null;
        try {
            begin(null, root);
            frame = enter(null, root, root.place(), root.template().root);
            while (frame != null) {
                ElementPlan ordered = frame.order == null ? null : frame.order.next(frame.row, frame.content);
                ElementPlan child = ordered != null ? ordered : nextAsUsual(frame);
                if (child == null) {
                    frame = close(frame);
                } else if (!child.startsGroup) {
                    frame = enter(frame, frame.row, child, child);
                } else if (!(hasWorkers && handOverRows(frame, child))) {
                    PendingRow row = frame.row.take(child);
                    begin(frame, row);
                    frame = enter(frame, row, child, row.template().root);
                }
            }
        } catch (DataException | SchemaException e) {
            throw errors.locate(e, frame, frame == null ? root : frame.row);
        }
    }

    private @Nullable ElementPlan nextAsUsual(WalkFrame frame) {
        ElementPlan content = frame.content;
        int next = frame.row.firstWithin(frame.next, content.end);
        if (next >= content.end) {
            return null;
        }
        // Mostly it is the very next child, and a processor that guesses so need not wait for the search.
        ElementPlan child = content.template.elements[frame.next];
        if (next >= child.end) {
            child = content.template.elements[next].under(content);
        }
        if (frame.satisfied < child.requiredBefore) {
            requireChildrenBefore(frame, child.index);
        }
        frame.next = child.startsGroup ? child.bandStart : child.end;
        return child.alternates && !gathersNames
                ? frame.row.nextPlace(content, child.bandStart, child.bandEnd, Long.MAX_VALUE)
                : child;
    }

    /** Has another thread write the child rows from the next one on, and returns whether there were enough for that. */
    private boolean handOverRows(WalkFrame frame, ElementPlan next) {
        ElementPlan content = frame.content;
        Subtrees rows = null;
        if (frame.order == null) {
            rows = frame.row.takeSubtrees(content, next.bandStart, next.bandEnd, frame::count);
        } else if (frame.order.isOver()) {
            rows = frame.row.takeSubtrees(content, content.index, content.end, frame::count);
        }
        if (rows != null) {
            handOver(rows, frame, content);
        }
        return rows != null;
    }

    private void handOver(Subtrees rows, @Nullable WalkFrame frame, ElementPlan parent) {
        List<String> steps = errors.stepsTo(frame).toList();
        out.handOver(
                (piece, named) -> new RowWalk(piece, limits, checks, steps).writeChildren(rows.parent(named), parent));
    }

    private void begin(@Nullable WalkFrame parent, PendingRow row) {
        if (row.faults != null) {
            errors.report(row.faults);
        }
        int column = row.template().shapeColumn;
        if (column != Slot.NO_COLUMN && row.has(column)) {
            try {
                row.note(row.template().notesOf(row.text(column).toString()));
            } catch (DataException e) {
                throw errors.at(row.place().slot.label(), column).locate(e, parent, row);
            }
        }
    }

    /** Writes a whole element if it holds only a value, and otherwise opens it. */
    private @Nullable WalkFrame enter(
            @Nullable WalkFrame parent, PendingRow row, ElementPlan use, ElementPlan content) {
        ValueColumn text = content.onlyText;
        errors.visit(parent, row, use, content);
        try {
            if (parent != null && !parent.count(use)) {
                errors.at(use.slot.label(), text == null ? Slot.NO_COLUMN : text.column())
                        .report(parent.refusal(use), parent, row, true);
            }
            if ((parent == null ? 0 : parent.depth) == maxDepth) {
                throw Limit.NESTING.passed(limits, Location.of(row.describe()));
            }
            if (text != null
                    && (parent != null || !errors.startsAtRoot())
                    && (row.notes == null || !row.notes.elements().contains(content) || use.isWildcard)
                    && row.has(text.column())) {
                out.leaf(use, content, text, out.valueOf(row, text));
                return parent;
            }
            if (use.isWildcard) {
                throw new DataException("The cell needs one element as XML text, but is empty.");
            }
        } catch (DataException | SchemaException e) {
            throw errors.at(use.slot.label(), text == null ? Slot.NO_COLUMN : text.column())
                    .locate(e, parent, row);
        }
        WalkFrame frame = new WalkFrame(parent, row, use, content);
        opener.open(frame);
        return frame;
    }

    private @Nullable WalkFrame close(WalkFrame frame) {
        if (frame.satisfied < frame.content.required) {
            requireChildrenBefore(frame, PendingRow.NOWHERE);
        }
        errors.visit(frame.parent, frame.row, frame.use, frame.content);
        out.end();
        return frame.parent;
    }

    private void requireChildrenBefore(WalkFrame frame, int index) {
        for (int lacking; (lacking = frame.nextLacking(index)) >= 0; ) {
            errors.at(frame.content.bounds[lacking].label(), columnOf(frame.content, lacking))
                    .report(frame.tooSeldom(lacking), frame, frame.row, true);
        }
    }

    /** Returns the first column whose value would make a child that is counted against a bound. */
    private static int columnOf(ElementPlan parent, int bound) {
        return Stream.of(parent.children)
                .filter(child -> child.counter == bound)
                .flatMap(child -> Arrays.stream(parent.template.elements, child.index, child.end))
                .flatMap(element -> Stream.of(element.texts))
                .mapToInt(ValueColumn::column)
                .findFirst()
                .orElse(Slot.NO_COLUMN);
    }
}
