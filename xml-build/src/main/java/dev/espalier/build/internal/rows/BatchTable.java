package dev.espalier.build.internal.rows;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Printer;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Rows that are stored by column, whose text is lent straight from their batches. */
final class BatchTable extends Table {
    private final Group group;
    private final RowBatch[] batches;
    private final int[] indexes;

    BatchTable(Object[] items, IntFunction<String> labels) {
        super(labels);
        group = batchOf(items[0]).group();
        int size = Arrays.stream(items)
                .mapToInt(item -> item instanceof RowBatch batch ? batch.size() : 1)
                .sum();
        batches = new RowBatch[size];
        indexes = new int[size];
        int next = 0;
        for (Object item : items) {
            RowBatch batch = batchOf(item);
            if (!batch.group().equals(group)) {
                throw new SchemaException("The rows belong to two groups, \"" + group.name() + "\" and \""
                        + batch.group().name() + "\". Pass the rows of one group at a time.");
            }
            int from = item instanceof Row row ? row.index() : 0;
            int to = item instanceof Row ? from + 1 : batch.size();
            for (int index = from; index < to; index++) {
                batches[next] = batch;
                indexes[next++] = index;
            }
        }
    }

    private static RowBatch batchOf(@Nullable Object item) {
        if (item instanceof RowBatch batch) {
            return batch;
        }
        if (item instanceof Row row) {
            return row.batch();
        }
        throw new SchemaException("Rows of a group are mixed with other objects. Pass one kind at a time.");
    }

    @Override
    public int size() {
        return indexes.length;
    }

    @Override
    public Object row(int row) {
        return batches[row].row(indexes[row]);
    }

    @Override
    public Optional<Cells> findColumn(String name) {
        return group.findColumn(name).map(found -> new BatchCells(name, group.indexOf(name)));
    }

    @Override
    public Collection<String> columnNames() {
        return group.columns().stream().map(Column::name).toList();
    }

    private final class BatchCells implements Cells {
        private final String name;
        private final int column;
        private final Printer printer = new Printer();
        private final CellTable[] tablesAhead = new CellTable[BLOCK];
        private final int[] indexesAhead = new int[BLOCK];

        BatchCells(String name, int column) {
            this.name = name;
            this.column = column;
        }

        @Override
        public @Nullable Object get(int row) {
            return batches[row].get(indexes[row], column);
        }

        @Override
        public @Nullable CharSequence text(int row) {
            return isNull(row) ? null : batches[row].cells().getChars(indexes[row], column, printer);
        }

        @Override
        public boolean isNull(int row) {
            return batches[row].cells().isNull(indexes[row], column);
        }

        @Override
        public void prefetch(int[] rows, int from, int to) {
            for (int i = from; i < to; i++) {
                tablesAhead[i - from] = batches[rows[i]].cells();
                indexesAhead[i - from] = indexes[rows[i]];
            }
            touched += CellTable.prefetch(tablesAhead, indexesAhead, to - from, column);
        }

        @Override
        public DataException fault(int row, String reason) {
            return BatchTable.this.fault(row, name, reason);
        }
    }
}
