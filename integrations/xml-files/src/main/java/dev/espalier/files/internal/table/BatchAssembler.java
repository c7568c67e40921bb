package dev.espalier.files.internal.table;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlRowsReader;
import dev.espalier.sql.SqlTable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a file into batches of a group, matching columns by their names. */
public abstract class BatchAssembler {
    private static final int UNKNOWN = -1;
    private static final int UNWANTED = -2;

    private final Group group;
    private final TableInput input;

    /** For each of the file's columns, the table's. */
    private final int[] columns;

    private long rowCount;

    private BatchAssembler(Group group, TableInput input, List<String> names, IntPredicate wanted) {
        this.group = group;
        this.input = input;
        this.columns = new int[input.header().names().size()];
        Arrays.fill(columns, UNKNOWN);
        // A name that is spelled exactly is never also a loose spelling of another column.
        Set<String> exact = new HashSet<>(names);
        for (int column = 0; column < names.size(); column++) {
            int field = input.header().find(names.get(column));
            String found = field < 0 ? null : input.header().names().get(field);
            if (found != null && (found.equals(names.get(column)) || !exact.contains(found))) {
                columns[field] = wanted.test(column) ? column : UNWANTED;
                if (columns[field] == UNWANTED) {
                    input.skip(field);
                }
            }
        }
        if (Arrays.stream(columns).allMatch(column -> column == UNKNOWN)) {
            input.header().indexOf(names.get(0));
        }
    }

    /** Reads a file with the group's own columns, whose values are text. */
    public static BatchAssembler ofText(Group group, TableInput input, Predicate<Column> wanted) {
        List<Column> columns = group.columns();
        RowBatchBuilder rows = RowBatch.builder(group);
        BitSet takesBlank = new BitSet();
        IntStream.range(0, columns.size())
                .filter(index -> takesBlank(columns.get(index)))
                .forEach(takesBlank::set);
        return new BatchAssembler(
                group, input, columns.stream().map(Column::name).toList(), index -> wanted.test(columns.get(index))) {
            @Override
            long add(RowValues values) {
                rows.row();
                for (int i = 0; i < values.size(); i++) {
                    int column = columnOf(values, i);
                    if (column >= 0 && (!values.isBlank(i) || takesBlank.get(column))) {
                        values.copyText(i, rows, column);
                    }
                }
                return rows.bytes();
            }

            @Override
            RowBatch build() {
                return rows.build();
            }
        };
    }

    private static boolean takesBlank(Column column) {
        ValueType type = column.type().valueType();
        return !column.isGenerated() && (type == ValueType.STRING || type == ValueType.BINARY);
    }

    /** Reads a file with the columns of a SQL table, whose values are typed. */
    public static BatchAssembler ofTyped(SqlTable table, TableInput input, Predicate<Column> wanted) {
        List<SqlColumn> columns = table.columns();
        SqlRowsReader rows = table.reader();
        @Nullable Object[] cells = new Object[columns.size()];
        return new BatchAssembler(
                table.group(),
                input,
                columns.stream().map(SqlColumn::name).toList(),
                index -> wanted.test(columns.get(index).source())) {
            @Override
            long add(RowValues values) {
                Arrays.fill(cells, null);
                for (int i = 0; i < values.size(); i++) {
                    int column = columnOf(values, i);
                    if (column >= 0) {
                        cells[column] = values.value(i);
                    }
                }
                rows.add(cells);
                return rows.bytes();
            }

            @Override
            RowBatch build() {
                return rows.build();
            }
        };
    }

    /** Adds a row, and returns about how many bytes the batch now takes. */
    abstract long add(RowValues values);

    abstract RowBatch build();

    /** Returns the table's column for a value of a row, or a negative number if the value is not needed. */
    final int columnOf(RowValues values, int i) {
        int column = columns[values.column(i)];
        if (column == UNKNOWN && !values.value(i).toString().isBlank()) {
            throw new DataException("The group \"" + group.name() + "\" has no column \""
                    + input.header().names().get(values.column(i))
                    + "\", so its value would be lost. Correct the header, or delete the column.");
        }
        return column;
    }

    /** Returns the next rows, of about the given size, or null after the last. */
    public final @Nullable RowBatch next(long bytes) {
        long before = rowCount;
        for (RowValues values; (values = input.next()) != null; ) {
            rowCount++;
            try {
                if (add(values) >= bytes) {
                    break;
                }
            } catch (DataException e) {
                throw new DataException(input.location(), e.reason());
            }
        }
        return rowCount == before ? null : build();
    }

    /** Returns how many rows have been read. */
    public final long rowCount() {
        return rowCount;
    }
}
