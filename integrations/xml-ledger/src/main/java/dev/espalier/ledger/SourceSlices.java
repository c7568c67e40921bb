package dev.espalier.ledger;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.rows.RowSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts one pass over stored tables into the rows of one source after another. */
final class SourceSlices implements AutoCloseable {
    private final Map<String, Table> tables = new HashMap<>();

    SourceSlices(List<Group> groups, RowSource stored) {
        groups.forEach(group -> tables.put(group.name(), new Table(group, stored)));
    }

    /** Returns the ordinal of the next source that has rows. */
    OptionalInt nextOrdinal() {
        return tables.values().stream()
                .filter(Table::hasRow)
                .mapToInt(Table::ordinal)
                .min();
    }

    /** Returns the rows of the next source, which can be read once. A listener sees them as they are read. */
    RowSource of(int ordinal, Consumer<RowBatch> listener) {
        return new RowSource() {
            @Override
            public Cursor open(Group group) {
                Table table = Objects.requireNonNull(tables.get(group.name()));
                return () -> {
                    RowBatch rows = table.take(ordinal);
                    if (rows != null) {
                        listener.accept(rows);
                    }
                    return rows;
                };
            }

            @Override
            public boolean opensSideBySide() {
                return false;
            }
        };
    }

    @Override
    public void close() {
        tables.values().forEach(Table::close);
    }

    private static final class Table {
        private final Group group;
        private final RowSource stored;
        private final int keyColumn;
        private RowSource.@Nullable Cursor cursor;
        private boolean ended;
        private RowBatch batch;
        private int row;

        Table(Group group, RowSource stored) {
            this.group = group;
            this.stored = stored;
            this.keyColumn = group.indexOf(Column.Role.ID);
            this.batch = RowBatch.builder(group).build();
        }

        boolean hasRow() {
            while (row == batch.size() && !ended) {
                cursor = cursor == null ? stored.open(group) : cursor;
                RowBatch next = cursor.next();
                ended = next == null;
                if (next != null) {
                    batch = next;
                    row = 0;
                }
            }
            return row < batch.size();
        }

        int ordinal() {
            return (int) (batch.getLong(row, keyColumn) >> Integer.SIZE);
        }

        @Nullable
        RowBatch take(int ordinal) {
            if (!hasRow() || ordinal() != ordinal) {
                return null;
            }
            RowBatchBuilder slice = RowBatch.builder(group);
            while (row < batch.size() && ordinal() == ordinal) {
                slice.copyOf(batch.row(row++));
            }
            return slice.build();
        }

        void close() {
            if (cursor != null) {
                cursor.close();
            }
        }
    }
}
