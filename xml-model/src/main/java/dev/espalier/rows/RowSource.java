package dev.espalier.rows;

import dev.espalier.Group;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives the rows of each group on demand, as files or database tables can. A reader may open a group more than once
 * and must get the same rows each time. It opens, reads and closes from one thread.
 *
 * <pre>{@code
 * RowSource source = group -> new ResultSetCursor(group, "SELECT * FROM " + group.name() + " ORDER BY _id");
 * }</pre>
 */
@FunctionalInterface
public interface RowSource {
    /** One pass over the rows of a group. */
    @FunctionalInterface
    interface Cursor extends AutoCloseable {
        /**
         * Returns the next rows, or null after the last. The reader may keep the batch. It holds one for each group at
         * a time, so keep them small: a few hundred kilobytes are enough.
         */
        @Nullable
        RowBatch next();

        /** Frees what the pass holds. It is called once, also after a failure. */
        @Override
        default void close() {}

        /** Returns a pass over batches that are at hand. */
        static Cursor of(Iterable<RowBatch> batches) {
            Iterator<RowBatch> rest = batches.iterator();
            return () -> rest.hasNext() ? rest.next() : null;
        }
    }

    /** Starts a pass over a group, which is empty if it has no rows. Rows in the order of their keys are fastest. */
    Cursor open(Group group);

    /** Starts a pass like {@link #open}, of which only the generated columns are read: the others may be left null. */
    default Cursor openKeys(Group group) {
        return open(group);
    }

    /** Returns whether several cursors can be open at once. If not, each group is read once and sorted aside. */
    default boolean opensSideBySide() {
        return true;
    }

    /** Returns whether the batches stay in memory anyway, so that a reader may keep them all rather than ask again. */
    default boolean isInMemory() {
        return false;
    }

    /** Names a row, counted from 1 in its group's cursor, at the start of an error message. */
    default String describe(Group group, long row) {
        return "Row " + row + " of \"" + group.name() + "\"";
    }

    /** Returns a source of batches that are in memory, of any groups in any order. */
    static RowSource of(Collection<RowBatch> batches) {
        Map<String, List<RowBatch>> byGroup = batches.stream()
                .collect(Collectors.groupingBy(batch -> batch.group().name()));
        return new RowSource() {
            @Override
            public Cursor open(Group group) {
                return Cursor.of(byGroup.getOrDefault(group.name(), List.of()));
            }

            @Override
            public boolean isInMemory() {
                return true;
            }
        };
    }
}
