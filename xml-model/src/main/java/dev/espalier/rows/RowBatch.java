package dev.espalier.rows;

import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.Boxing;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.TextLists;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of one {@link Group}, stored by column. No object exists for a cell until a getter asks for it.
 *
 * <p>A batch is immutable and safe to share, unless it was lent to a {@link RowSink} that said it keeps none. Getters
 * take a row index and a column index from {@link Group#indexOf(String)}; iterate for {@link Row}s, which take names.
 * Getters that return objects return null for a null cell. Those that return primitives throw a {@link DataException},
 * so ask {@link #isNull} first. A getter that does not suit the column's type throws a {@link SchemaException}.
 */
public final class RowBatch implements Iterable<Row> {
    private static final Boxing BOXING = new Boxing(OffsetDate::new);

    private final Group group;
    final CellTable cells;

    /** The whole result that holds it, if it was not streamed. */
    private final @Nullable RowGroups result;

    RowBatch(Group group, CellTable cells) {
        this(group, cells, null);
    }

    private RowBatch(Group group, CellTable cells, @Nullable RowGroups result) {
        this.group = group;
        this.cells = cells;
        this.result = result;
    }

    RowBatch within(RowGroups whole) {
        return new RowBatch(group, cells, whole);
    }

    RowGroups result() {
        if (result == null) {
            throw new IllegalStateException(
                    "A streamed row does not know the rows around it. Join by id() and parentId(), or flatten into memory.");
        }
        return result;
    }

    /** Returns a builder of a batch from your own values. */
    public static RowBatchBuilder builder(Group group) {
        return new RowBatchBuilder(group);
    }

    /** Returns the group that the rows belong to. */
    public Group group() {
        return group;
    }

    void copyRow(int row, CellTable into, int intoRow) {
        for (int column = 0; column < group.columns().size(); column++) {
            into.copyCell(intoRow, column, cells, row, column);
        }
    }

    /** Returns the number of rows. */
    public int size() {
        return cells.rowCount();
    }

    /** Returns roughly how much memory the rows take. */
    public long bytes() {
        return cells.bytes();
    }

    /** Returns a view of one row, valid as long as this batch is. */
    public Row row(int row) {
        return new Row(this, Objects.checkIndex(row, size()));
    }

    /** Returns false only if every cell of a column is null: a quick way past the empty columns of a wide group. */
    public boolean mayHaveValues(int column) {
        return cells.isUsed(column);
    }

    /** Returns the first column from the given one on that {@link #mayHaveValues}, or -1. */
    public int nextColumn(int from) {
        return cells.nextUsed(from);
    }

    /** Returns the first row from the given one on whose cell is not null, or -1: a quick way down a sparse column. */
    public int nextValue(int fromRow, int column) {
        return cells.nextValue(Objects.checkIndex(fromRow, size() + 1), column);
    }

    /** Returns whether a cell is null: its element or attribute is missing or nil, or is empty and not text. */
    public boolean isNull(int row, int column) {
        return cells.isNull(Objects.checkIndex(row, size()), column);
    }

    /** Returns a cell of any type as XML spells it. Nothing is lost in this form. */
    public @Nullable String getString(int row, int column) {
        return isNull(row, column) ? null : cells.getString(row, column);
    }

    /** Returns the items of a view's list column, each as XML spells it, and null where an element is nil. */
    public @Nullable List<@Nullable String> getList(int row, int column) {
        String text = getString(row, column);
        return text == null
                ? null
                : TextLists.parse(text)
                        .orElseThrow(() -> new SchemaException(describe(column) + " holds no list. Use getString."));
    }

    /** Returns a boolean. */
    public boolean getBoolean(int row, int column) {
        requireValue(row, column, typeOf(column) == ValueType.BOOLEAN, "a boolean");
        return cells.getLong(row, column) != 0;
    }

    /** Returns an integer of any type, which must fit an int. */
    public int getInt(int row, int column) {
        long value = getLong(row, column);
        if (value != (int) value) {
            throw tooLarge(row, column, "an int");
        }
        return (int) value;
    }

    /** Returns an integer of any type, which must fit a long. */
    public long getLong(int row, int column) {
        ValueType type = typeOf(column);
        requireValue(row, column, type.isInteger(), "an integer");
        if (type != ValueType.BIG_INTEGER) {
            return cells.getLong(row, column);
        }
        try {
            return cells.getDecimal(row, column).longValueExact();
        } catch (ArithmeticException e) {
            throw tooLarge(row, column, "a long");
        }
    }

    /** Returns a number of any type as the nearest double. */
    public double getDouble(int row, int column) {
        ValueType type = typeOf(column);
        requireValue(row, column, type.isNumeric(), "a number");
        return type.isFloating()
                ? cells.getDouble(row, column)
                : cells.getDecimal(row, column).doubleValue();
    }

    /** Returns an integer of any type. */
    public @Nullable BigInteger getBigInteger(int row, int column) {
        return has(row, column, typeOf(column).isInteger(), "an integer")
                ? cells.getDecimal(row, column).toBigInteger()
                : null;
    }

    /** Returns a decimal, with its scale as written, or an integer. */
    public @Nullable BigDecimal getDecimal(int row, int column) {
        ValueType type = typeOf(column);
        return has(row, column, type == ValueType.DECIMAL || type.isInteger(), "a decimal")
                ? cells.getDecimal(row, column)
                : null;
    }

    /** Returns a date, or a timestamp's date, as written; see {@link #getOffset}. */
    public @Nullable LocalDate getDate(int row, int column) {
        ValueType type = typeOf(column);
        return has(row, column, type == ValueType.DATE || type == ValueType.TIMESTAMP, "a date")
                ? cells.getDate(row, column)
                : null;
    }

    /** Returns a time, or a timestamp's time, as written, to the nanosecond; see {@link #getOffset}. */
    public @Nullable LocalTime getTime(int row, int column) {
        ValueType type = typeOf(column);
        return has(row, column, type == ValueType.TIME || type == ValueType.TIMESTAMP, "a time")
                ? cells.getTime(row, column)
                : null;
    }

    /** Returns a timestamp as written, to the nanosecond; see {@link #getOffset}. */
    public @Nullable LocalDateTime getTimestamp(int row, int column) {
        return has(row, column, typeOf(column) == ValueType.TIMESTAMP, "a timestamp")
                ? LocalDateTime.of(cells.getDate(row, column), cells.getTime(row, column))
                : null;
    }

    /** Returns the offset of a date, time or timestamp, or null if it was written without one. */
    public @Nullable ZoneOffset getOffset(int row, int column) {
        return has(row, column, typeOf(column).isTemporal(), "a date or time") ? cells.getOffset(row, column) : null;
    }

    /** Returns the decoded bytes of a binary cell. */
    public byte @Nullable [] getBytes(int row, int column) {
        return has(row, column, typeOf(column) == ValueType.BINARY, "bytes") ? (byte[]) get(row, column) : null;
    }

    /**
     * Returns a cell as the Java type that suits it: {@code String}, {@code Boolean}, {@code Integer}, {@code Long},
     * {@code BigInteger}, {@code BigDecimal}, {@code Float}, {@code Double}, {@code LocalDate}, {@code LocalTime},
     * {@code LocalDateTime} or {@code byte[]}. A value with an offset is an {@link OffsetDate}, {@code OffsetTime} or
     * {@code OffsetDateTime}.
     */
    public @Nullable Object get(int row, int column) {
        return isNull(row, column) ? null : BOXING.get(cells, row, column);
    }

    private ValueType typeOf(int column) {
        return cells.type(column).valueType();
    }

    private boolean has(int row, int column, boolean typeSuits, String wanted) {
        if (!typeSuits) {
            throw new SchemaException(describe(column) + " holds " + cells.type(column) + " values, not " + wanted
                    + ". Use getString, or give the path another type in the schema.");
        }
        return !isNull(row, column);
    }

    private void requireValue(int row, int column, boolean typeSuits, String wanted) {
        if (!has(row, column, typeSuits, wanted)) {
            throw new DataException(describe(column) + " is null in this row. Ask isNull first, or use get.");
        }
    }

    private DataException tooLarge(int row, int column, String wanted) {
        return new DataException(describe(column) + " holds " + cells.getString(row, column)
                + ", which is too large for " + wanted + ". Use getBigInteger.");
    }

    private String describe(int column) {
        return "Column \"" + group.columns().get(column).name() + "\" of \"" + group.name() + "\"";
    }

    /** Returns the rows in order. */
    public Stream<Row> stream() {
        return IntStream.range(0, size()).mapToObj(this::row);
    }

    @Override
    public Iterator<Row> iterator() {
        return new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                return next < size();
            }

            @Override
            public Row next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return new Row(RowBatch.this, next++);
            }
        };
    }

    /** Returns the first rows as a table. */
    @Override
    public String toString() {
        return TextTable.of(group, this, size());
    }
}
