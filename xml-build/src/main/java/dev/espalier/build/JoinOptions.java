package dev.espalier.build;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * How one join treats its rows. By default a row that does not have exactly one parent fails the build with a {@link
 * DataException} that names the row and its key.
 *
 * @param keyColumns the columns that the path's {@code "?"} placeholders stand for, in order; none by default
 * @param orphans what becomes of a row whose key no element has
 * @param nullKeys what becomes of a row with a null key
 * @param duplicateParents what becomes of a row whose key several elements have
 * @param placement where rows go among their parent's children; appended by default
 * @param rowLabels what messages call the row at an index from 0; if null, as by default, "Row 2 of join 1"
 */
public record JoinOptions(
        List<String> keyColumns,
        Unmatched orphans,
        Unmatched nullKeys,
        DuplicateParents duplicateParents,
        Placement placement,
        @Nullable IntFunction<String> rowLabels) {
    /** The options that apply unless others are given. */
    public static final JoinOptions DEFAULT =
            new JoinOptions(List.of(), Unmatched.FAIL, Unmatched.FAIL, DuplicateParents.FAIL, Placement.APPEND, null);

    /** What becomes of a row without a parent. */
    public enum Unmatched {
        /** Throw a {@link DataException}. */
        FAIL,
        /** Hand it back in {@link Composition#rejectedRows()}. */
        SET_ASIDE
    }

    /** What becomes of a row with several parents. */
    public enum DuplicateParents {
        /** Throw a {@link DataException}. */
        FAIL,
        /** Hand it back in {@link Composition#rejectedRows()}. */
        SET_ASIDE,
        /** Put it under the first in document order. */
        FIRST,
        /** Put it under each. */
        ALL
    }

    /** Where rows go. They keep their own order, and with a schema this decides only among children of equal rank. */
    public enum Placement {
        /** After what the parent holds. */
        APPEND,
        /** Before what the parent holds. */
        PREPEND
    }

    /** Copies the key columns. */
    public JoinOptions {
        keyColumns = List.copyOf(keyColumns);
        requireNonNull(orphans, "orphans");
        requireNonNull(nullKeys, "nullKeys");
        requireNonNull(duplicateParents, "duplicateParents");
        requireNonNull(placement, "placement");
    }

    /** Returns these options with other {@link #keyColumns()}. */
    public JoinOptions withKeyColumns(String... columns) {
        return new JoinOptions(List.of(columns), orphans, nullKeys, duplicateParents, placement, rowLabels);
    }

    /** Returns these options with another policy for {@link #orphans()}. */
    public JoinOptions withOrphans(Unmatched policy) {
        return new JoinOptions(keyColumns, policy, nullKeys, duplicateParents, placement, rowLabels);
    }

    /** Returns these options with another policy for {@link #nullKeys()}. */
    public JoinOptions withNullKeys(Unmatched policy) {
        return new JoinOptions(keyColumns, orphans, policy, duplicateParents, placement, rowLabels);
    }

    /** Returns these options with another policy for {@link #duplicateParents()}. */
    public JoinOptions withDuplicateParents(DuplicateParents policy) {
        return new JoinOptions(keyColumns, orphans, nullKeys, policy, placement, rowLabels);
    }

    /** Returns these options with another {@link #placement()}. */
    public JoinOptions withPlacement(Placement where) {
        return new JoinOptions(keyColumns, orphans, nullKeys, duplicateParents, where, rowLabels);
    }

    /** Returns these options with other {@link #rowLabels()}, such as the file and line that each row came from. */
    public JoinOptions withRowLabels(IntFunction<String> labels) {
        return new JoinOptions(keyColumns, orphans, nullKeys, duplicateParents, placement, labels);
    }
}
