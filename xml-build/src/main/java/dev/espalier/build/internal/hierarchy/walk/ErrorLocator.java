package dev.espalier.build.internal.hierarchy.walk;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Fault;
import dev.espalier.Location;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.xml.DocumentValidator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells where a walk's errors are, and those of its validator: the row, the column and the path. */
final class ErrorLocator implements DocumentValidator.Place {
    /** The steps to the element in which the walk writes, if another has opened that. */
    private final List<String> above;

    private final @Nullable DocumentValidator validator;

    /** The column, and the step below the innermost open element, that an error would be about. */
    int column = Slot.NO_COLUMN;

    private String step = "";

    /** The element that the validator is shown. */
    private @Nullable WalkFrame validated;

    ErrorLocator(List<String> above, OutputSyntax out) {
        this.above = above;
        this.validator = out.validatorFor(this);
    }

    boolean startsAtRoot() {
        return above.isEmpty();
    }

    ErrorLocator at(String lastStep, int columnIndex) {
        step = lastStep;
        column = columnIndex;
        return this;
    }

    /** Tells which element is started or ended next. */
    void visit(@Nullable WalkFrame parent, PendingRow row, ElementPlan use, ElementPlan content) {
        if (validator != null) {
            validated = new WalkFrame(parent, row, use, content);
        }
    }

    @Override
    public Location of(String attribute) {
        WalkFrame frame = requireNonNull(validated);
        for (ValueColumn cell : frame.content.attributes) {
            if (cell.field().name().getLocalPart().equals(attribute)) {
                return place(frame, frame.row, cell.label(), cell.column());
            }
        }
        ValueColumn[] texts = frame.content.texts;
        return attribute.isEmpty()
                ? place(frame, frame.row, "", texts.length == 0 ? Slot.NO_COLUMN : texts[0].column())
                : place(frame, frame.row, "@" + attribute, Slot.NO_COLUMN);
    }

    Stream<String> stepsTo(@Nullable WalkFrame innermost) {
        Deque<String> own = new ArrayDeque<>();
        for (WalkFrame frame = innermost; frame != null; frame = frame.parent) {
            own.push(frame.use.slot.label());
        }
        return Stream.concat(above.stream(), own.stream());
    }

    /** Gives a failure its place, unless it has one. */
    EspalierException locate(EspalierException failure, @Nullable WalkFrame innermost, PendingRow row) {
        if (failure.location().isPresent()) {
            return failure;
        }
        Location where = place(innermost, row, step, column);
        return new DataException(where, "At " + where.path() + ": " + failure.reason());
    }

    /**
     * Fails on something that is missing or too many. With a validator, it is one more fault and the walk goes on.
     *
     * @param aboutChildren whether it is about the children of the innermost element, or else about a value
     */
    void report(DataException failure, WalkFrame innermost, PendingRow row, boolean aboutChildren) {
        EspalierException located = locate(failure, innermost, row);
        if (validator == null) {
            throw located;
        }
        validator.add(
                new Fault(located.location().orElseThrow(), located.reason()), aboutChildren ? innermost.depth : 0);
        at("", Slot.NO_COLUMN);
    }

    void report(List<Fault> ofRow) {
        ofRow.forEach(fault -> requireNonNull(validator).add(fault, 0));
    }

    private Location place(@Nullable WalkFrame innermost, PendingRow row, String lastStep, int columnIndex) {
        String path = Stream.concat(stepsTo(innermost), Stream.of(lastStep))
                .filter(each -> !each.isEmpty())
                .collect(Collectors.joining("/", "/", ""));
        String name = columnIndex == Slot.NO_COLUMN ? "" : row.template().columnName(columnIndex);
        return Location.of(row.describe() + (name.isEmpty() ? "" : ", column \"" + name + "\""))
                .withPath(path);
    }
}
