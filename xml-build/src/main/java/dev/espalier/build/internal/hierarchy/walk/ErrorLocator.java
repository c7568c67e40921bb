package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.internal.layout.Slot;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells where a walk's errors are: the row, the column and the path. */
final class ErrorLocator {
    /** The steps to the element in which the walk writes, if another has opened that. */
    private final List<String> above;

    /** The column, and the step below the innermost open element, that an error would be about. */
    int column = Slot.NO_COLUMN;

    private String step = "";

    ErrorLocator(List<String> above) {
        this.above = above;
    }

    boolean startsAtRoot() {
        return above.isEmpty();
    }

    ErrorLocator at(String lastStep, int columnIndex) {
        step = lastStep;
        column = columnIndex;
        return this;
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
        String path = Stream.concat(stepsTo(innermost), Stream.of(step))
                .filter(each -> !each.isEmpty())
                .collect(Collectors.joining("/", "/", ""));
        String name = column == Slot.NO_COLUMN ? "" : row.template().columnName(column);
        String where = row.describe() + (name.isEmpty() ? "" : ", column \"" + name + "\"");
        return new DataException(Location.of(where).withPath(path), "At " + path + ": " + failure.reason());
    }
}
