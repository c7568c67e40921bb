package dev.espalier.build.internal.rows;

import dev.espalier.DataException;
import dev.espalier.SchemaException;
import dev.espalier.internal.binding.NameChoices;
import dev.espalier.internal.text.Messages;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowGroup;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.StreamSupport;

/** A caller's rows, referred to and not copied. Not thread-safe. */
public abstract class InputTable implements Prefetchable {
    /** What {@code List.of} and {@code Stream.toList} give. It needs no copy, which {@code List.copyOf} may still make. */
    private static final Class<?> IMMUTABLE_LIST = List.of().getClass();

    /** Takes what prefetching has read, so that the compiler cannot drop those loads. */
    int touched;

    private final IntFunction<String> labels;

    InputTable(IntFunction<String> labels) {
        this.labels = labels;
    }

    /**
     * Runs once through {@link Row}s or {@link RowBatch}es of one group, or through maps, records or beans.
     *
     * @param labels names the row at an index in errors, such as "Row 2 of samples"
     */
    public static InputTable of(Iterable<?> rows, IntFunction<String> labels) {
        List<?> items = listOf(rows);
        if (!items.isEmpty() && (items.get(0) instanceof Row || items.get(0) instanceof RowBatch)) {
            return new BatchTable(items, labels);
        }
        return new ObjectTable(items, labels);
    }

    private static List<?> listOf(Iterable<?> rows) {
        if (rows instanceof RowBatch) {
            return List.of(rows);
        }
        if (rows instanceof RowGroup group) {
            return group.rows();
        }
        if (rows.getClass() == IMMUTABLE_LIST) {
            return (List<?>) rows;
        }
        return Arrays.asList(
                rows instanceof Collection<?> collection
                        ? collection.toArray()
                        : StreamSupport.stream(rows.spliterator(), false).toArray());
    }

    public abstract int size();

    /** Returns a row as the caller gave it. */
    public abstract Object row(int row);

    /** Returns the column of exactly this name, if any row has it. */
    abstract Optional<ColumnValues> exactColumn(String name);

    /** Returns a column, if any row has it; see {@link #spellingOf}. */
    public final Optional<ColumnValues> findColumn(String name) {
        return exactColumn(name).or(() -> spellingOf(name).flatMap(this::exactColumn));
    }

    /**
     * Returns a name as the rows spell it. Unless they have exactly that one, case and separators do not count.
     *
     * @throws SchemaException if it could mean several columns
     */
    public final Optional<String> spellingOf(String name) {
        if (exactColumn(name).isPresent()) {
            return Optional.of(name);
        }
        String folded = NameChoices.folded(name);
        List<String> alike = columnNames().stream()
                .filter(other -> !folded.isEmpty() && NameChoices.folded(other).equals(folded))
                .toList();
        if (alike.size() > 1) {
            throw new SchemaException(label(0) + " has the columns " + Messages.list(alike) + ", and "
                    + Messages.quote(name) + " could mean any of them. Spell it exactly.");
        }
        return alike.stream().findFirst();
    }

    public abstract Collection<String> columnNames();

    /**
     * Returns a column.
     *
     * @throws SchemaException if no row has it
     */
    public final ColumnValues column(String name) {
        return findColumn(name)
                .orElseThrow(() -> new SchemaException(label(0) + " has no column " + Messages.quote(name)
                        + ", nor has any other row." + Messages.suggest(name, columnNames())));
    }

    /** Returns the rows themselves as a column. */
    public final ColumnValues wholeRows() {
        return new ObjectValues(this, "") {
            @Override
            Object read(int row) {
                return row(row);
            }
        };
    }

    /** Returns what errors call a row. */
    public final String label(int row) {
        return labels.apply(row);
    }

    /** Returns an error that names a row and, unless its name is empty, a column. */
    public final DataException fault(int row, String column, String reason) {
        return new DataException(
                label(row) + (column.isEmpty() ? "" : ", column " + Messages.quote(column)) + ": " + reason);
    }
}
