package dev.espalier.build.internal.rows;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.cells.ScatteredCells;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Rows that are stored by column, whose text is lent straight from their batches. */
final class BatchTable extends InputTable {
    private final Group group;
    private final BatchFinder stretches;

    BatchTable(List<?> items, IntFunction<String> labels) {
        super(labels);
        stretches = new BatchFinder(items);
        group = stretches.batch(0).group();
        for (RowBatch batch : stretches.batches()) {
            if (!batch.group().equals(group)) {
                throw new SchemaException("The rows belong to two groups, \"" + group.name() + "\" and \""
                        + batch.group().name() + "\". Pass the rows of one group at a time.");
            }
        }
    }

    @Override
    public int size() {
        return stretches.rowCount();
    }

    @Override
    public Row row(int row) {
        int stretch = stretches.of(row);
        return stretches.batch(stretch).row(stretches.indexIn(stretch, row));
    }

    @Override
    public Optional<ColumnValues> findColumn(String name) {
        return group.findColumn(name).map(found -> new BatchCells(name, group.indexOf(name)));
    }

    @Override
    public Collection<String> columnNames() {
        return group.columns().stream().map(Column::name).toList();
    }

    private final class BatchCells implements ColumnValues {
        private final String name;
        private final int column;
        private final Printer printer = new Printer();
        private final Announced announced = new Announced();
        private final ScatteredCells ahead;
        private final int[] tables = new int[BLOCK];
        private final int[] indexes = new int[BLOCK];

        BatchCells(String name, int column) {
            this.name = name;
            this.column = column;
            this.ahead = new ScatteredCells(
                    stretches.batches().stream().map(Internals::cells).toList(), column, BLOCK);
        }

        @Override
        public @Nullable Object get(int row) {
            Row found = row(row);
            return found.batch().get(found.index(), column);
        }

        @Override
        public @Nullable CharSequence text(int row) {
            int position = announced.positionOf(row);
            if (position >= 0) {
                return ahead.getChars(position, printer);
            }
            Row found = row(row);
            CellTable cells = Internals.cells(found.batch());
            return cells.isNull(found.index(), column) ? null : cells.getChars(found.index(), column, printer);
        }

        @Override
        public boolean isNull(int row) {
            return text(row) == null;
        }

        @Override
        public void prefetch(int[] rows, int from, int to) {
            for (int i = from; i < to; i++) {
                int stretch = stretches.of(rows[i]);
                tables[i - from] = stretches.batchIndex(stretch);
                indexes[i - from] = stretches.indexIn(stretch, rows[i]);
            }
            ahead.read(tables, indexes, to - from);
            announced.set(rows, from, to);
        }

        @Override
        public DataException fault(int row, String reason) {
            return BatchTable.this.fault(row, name, reason);
        }
    }
}
