package dev.espalier.build.internal.rows;

import static java.util.Objects.requireNonNull;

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
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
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
    Optional<ColumnValues> exactColumn(String name) {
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

    /** Finds the batch of each row of a table, without holding anything for a row whose neighbour is in the same batch. */
    private static final class BatchFinder {
        private final List<RowBatch> batches = new ArrayList<>();

        /** For each stretch the index of its batch. */
        private final int[] batchIndexes;

        /** For each stretch its first row in the table, and after the last one the number of rows. */
        private final int[] starts;

        /** What a stretch adds to a row of the table to give that of its batch. */
        private final int[] shifts;

        /** The stretch of every so many rows, which a search starts from. There are a few for each stretch. */
        private final int[] samples;

        private final int sampleBits;

        /** @param items {@link Row}s and {@link RowBatch}es */
        BatchFinder(List<?> items) {
            Map<RowBatch, Integer> known = new HashMap<>();
            RowBatch last = null;
            IntStream.Builder found = IntStream.builder();
            IntStream.Builder firsts = IntStream.builder();
            IntStream.Builder offsets = IntStream.builder();
            int size = 0;
            int end = 0;
            for (Object item : items) {
                RowBatch batch = batchOf(item);
                int from = item instanceof Row row ? row.index() : 0;
                if (from != end || !batch.equals(last)) {
                    last = batch;
                    if (known.putIfAbsent(batch, batches.size()) == null) {
                        batches.add(batch);
                    }
                    found.add(requireNonNull(known.get(batch)));
                    firsts.add(size);
                    offsets.add(from - size);
                }
                end = item instanceof Row ? from + 1 : batch.size();
                size = Math.addExact(size, end - from);
            }
            batchIndexes = found.build().toArray();
            starts = firsts.add(size).build().toArray();
            shifts = offsets.build().toArray();
            sampleBits = Integer.SIZE - Integer.numberOfLeadingZeros(size / shifts.length / 4);
            samples = new int[(size >> sampleBits) + 2];
            for (int i = 0, stretch = 0; i < samples.length; i++) {
                while (stretch < shifts.length - 1 && starts[stretch + 1] <= (long) i << sampleBits) {
                    stretch++;
                }
                samples[i] = stretch;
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

        int rowCount() {
            return starts[shifts.length];
        }

        List<RowBatch> batches() {
            return batches;
        }

        /** Returns the stretch that holds a row of the table. */
        int of(int row) {
            int low = samples[row >> sampleBits];
            for (int high = samples[(row >> sampleBits) + 1]; low < high; ) {
                int middle = (low + high + 1) >>> 1;
                if (starts[middle] <= row) {
                    low = middle;
                } else {
                    high = middle - 1;
                }
            }
            return low;
        }

        RowBatch batch(int stretch) {
            return batches.get(batchIndexes[stretch]);
        }

        int batchIndex(int stretch) {
            return batchIndexes[stretch];
        }

        /** Returns the index that a row of the table has in the batch of its stretch. */
        int indexIn(int stretch, int row) {
            return row + shifts[stretch];
        }
    }
}
