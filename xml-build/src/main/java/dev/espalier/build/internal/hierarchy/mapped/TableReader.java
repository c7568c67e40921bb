package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.SchemaException;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.rows.InputTable;
import dev.espalier.build.internal.values.Formula;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.threads.Workers;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass over a user's rows, of which it holds a chunk at a time. Ask for its columns before the first row. */
final class TableReader implements Formula.Inputs, AutoCloseable {
    private static final int CHUNK = 1_024;

    private final Iterator<?> items;
    private final MappedTable table;
    private final Map<Formula.Column, ChunkColumn> columns = new LinkedHashMap<>();
    private final Set<String> known = new LinkedHashSet<>();
    private InputTable chunk = InputTable.of(List.of(), row -> "");
    private int chunkSize;
    private int row = -1;
    private long number;

    TableReader(Iterable<?> rows, MappedTable table) {
        this.items = rows.iterator();
        this.table = table;
    }

    @Override
    public ColumnValues column(Formula.Column column) {
        return columns.computeIfAbsent(column, ChunkColumn::new);
    }

    /** Moves to the next row and returns whether there is one. */
    boolean advance() {
        while (++row >= chunkSize) {
            // Maps may leave out a key that others have, but every row of a group has the same columns.
            if (!items.hasNext() || (chunkSize > 0 && chunk.row(0) instanceof Row)) {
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
        Workers.stopIfInterrupted();
        List<@Nullable Object> rows = new ArrayList<>(CHUNK);
        Object item;
        do {
            item = items.next();
            rows.add(item);
        } while (!(item instanceof RowBatch) && rows.size() < CHUNK && items.hasNext());
        long first = number + 1;
        chunk = InputTable.of(rows, index -> table.describe(first + index));
        chunkSize = chunk.size();
        columns.values().forEach(ChunkColumn::find);
        row = -1;
    }

    /** Fails if a column that was asked for is in none of the rows so far. */
    void requireColumns() {
        columns.forEach((column, cells) -> {
            if (number > 0 && cells.found == null && !column.optional()) {
                throw new SchemaException(table.describe(1) + " has no column " + Messages.quote(column.name())
                        + ", nor has any other row." + Messages.suggest(column.name(), known));
            }
        });
    }

    /** Returns the index at which columns have the current row. */
    int row() {
        return row;
    }

    /** Returns the number of the current row in its table, from 1. */
    long number() {
        return number;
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

    /** A column of whichever chunk is the current one. */
    private final class ChunkColumn implements ColumnValues {
        private final String name;

        /** The name as the rows spell it, once one has it. */
        private @Nullable String found;

        private @Nullable ColumnValues cells;

        ChunkColumn(Formula.Column column) {
            this.name = column.name();
        }

        void find() {
            String spelled = chunk.spellingOf(found == null ? name : found).orElse(null);
            cells = spelled == null ? null : chunk.column(spelled);
            found = spelled == null ? found : spelled;
            if (found == null && known.size() < CHUNK) {
                known.addAll(chunk.columnNames());
            }
        }

        @Override
        public @Nullable Object get(int index) {
            return cells == null ? null : cells.get(index);
        }

        @Override
        public @Nullable CharSequence text(int index) {
            return cells == null ? null : cells.text(index);
        }

        @Override
        public DataException fault(int index, String reason) {
            return new DataException(table.locate(number, name), reason);
        }
    }
}
