package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.SchemaException;
import dev.espalier.build.internal.hierarchy.walk.LinkedRows;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.rows.InputTable;
import dev.espalier.internal.text.Messages;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One pass over a user's rows, of which it holds a few at a time. */
final class TableReader implements AutoCloseable {
    private static final int CHUNK = 1_024;

    private final Iterator<?> items;
    private final LongFunction<String> labels;
    private final Map<String, Optional<ColumnValues>> columns = new HashMap<>();
    private final Set<String> neverFound = new LinkedHashSet<>();
    private final Set<String> found = new HashSet<>();
    private final Set<String> known = new LinkedHashSet<>();
    private InputTable chunk = InputTable.of(List.of(), row -> "");
    private int row = -1;
    private long number;

    TableReader(Iterable<?> rows, LongFunction<String> labels) {
        this.items = rows.iterator();
        this.labels = labels;
    }

    /** Moves to the next row and returns whether there is one. */
    boolean advance() {
        while (++row >= chunk.size()) {
            // Maps may leave out a key that others have, but every row of a group has the same columns.
            if (!items.hasNext() || (chunk.size() > 0 && chunk.row(0) instanceof Row)) {
                requireColumns();
            }
            if (!items.hasNext()) {
                return false;
            }
            readChunk();
        }
        number++;
        return true;
    }

    private void readChunk() {
        LinkedRows.stopIfInterrupted();
        List<@Nullable Object> rows = new ArrayList<>();
        Object item;
        do {
            item = items.next();
            rows.add(item);
        } while (!(item instanceof RowBatch) && rows.size() < CHUNK && items.hasNext());
        long first = number + 1;
        chunk = InputTable.of(rows, index -> labels.apply(first + index));
        columns.clear();
        row = -1;
    }

    private void requireColumns() {
        for (String name : neverFound) {
            if (!found.contains(name)) {
                throw new SchemaException(labels.apply(1) + " has no column " + Messages.quote(name)
                        + ", nor has any other row." + Messages.suggest(name, known));
            }
        }
    }

    /** Fails now if a column that was asked for is in none of the rows so far, as it is the likely cause of a fault. */
    DataException fault(String column, String reason) {
        if (!found.contains(column)) {
            requireColumns();
        }
        return chunk.fault(row, column, reason);
    }

    long number() {
        return number;
    }

    @Nullable
    Object get(String column) {
        ColumnValues cells = columns.computeIfAbsent(column, this::find).orElse(null);
        Object value = cells == null ? null : cells.get(row);
        // A cell's own spelling is exact, and asking for it refuses a list or a map.
        boolean plain = value instanceof String || value instanceof byte[] || value instanceof Number;
        return cells == null || value == null || plain ? value : String.valueOf(cells.text(row));
    }

    private Optional<ColumnValues> find(String column) {
        Optional<ColumnValues> cells = chunk.findColumn(column);
        if (cells.isPresent()) {
            found.add(column);
        } else if (neverFound.add(column)) {
            known.addAll(chunk.columnNames());
        }
        return cells;
    }

    @Override
    public void close() {
        if (items instanceof AutoCloseable resource) {
            try {
                resource.close();
            } catch (Exception e) {
                throw new EspalierException(null, "Cannot close a table: " + e, e);
            }
        }
    }
}
