package dev.espalier.rows;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.internal.layout.GroupPaths;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a {@link RowBatch}, whose getters it shares. Each takes a column's name or its path from the row's
 * element, as {@link Group#indexOf(String)} describes.
 *
 * @param batch the batch that holds the cells
 * @param index the row's index in that batch
 */
public record Row(RowBatch batch, int index) {
    /** Returns the group that the row belongs to. */
    public Group group() {
        return batch.group();
    }

    /** Returns the generated key, which is unique over all groups and sources of a run and gives document order. */
    public long id() {
        int column = group().indexOf(Column.Role.ID);
        if (column < 0) {
            throw new SchemaException("Group \"" + group().name() + "\" has no generated key");
        }
        return batch.getLong(index, column);
    }

    /** Returns the parent row's {@link #id()}; a root row has none. */
    public OptionalLong parentId() {
        int column = group().indexOf(Column.Role.PARENT_ID);
        return column < 0 || batch.isNull(index, column)
                ? OptionalLong.empty()
                : OptionalLong.of(batch.getLong(index, column));
    }

    /**
     * Returns the parent row; a root row has none.
     *
     * @throws IllegalStateException if this row was streamed rather than taken from {@link RowGroups}
     */
    public Optional<Row> parent() {
        return batch.result().parentOf(this);
    }

    /**
     * Returns the rows at a path from this row's element, such as {@code Item} or {@code Item/Property[1]}.
     *
     * @throws SchemaException if the elements there have no rows of their own
     * @throws IllegalStateException if this row was streamed rather than taken from {@link RowGroups}
     */
    public RowGroup children(String path) {
        return batch.result().rowsAlong(GroupPaths.of(group()).toRows(path, true), this);
    }

    /** See {@link RowBatch#isNull}. */
    public boolean isNull(String column) {
        return batch.isNull(index, group().indexOf(column));
    }

    /** See {@link RowBatch#get}. */
    public @Nullable Object get(String column) {
        return batch.get(index, group().indexOf(column));
    }

    /** See {@link RowBatch#getString}. */
    public @Nullable String getString(String column) {
        return batch.getString(index, group().indexOf(column));
    }

    /** See {@link RowBatch#getList}. */
    public @Nullable List<@Nullable String> getList(String column) {
        return batch.getList(index, group().indexOf(column));
    }

    /** See {@link RowBatch#getBoolean}. */
    public boolean getBoolean(String column) {
        return batch.getBoolean(index, group().indexOf(column));
    }

    /** See {@link RowBatch#getInt}. */
    public int getInt(String column) {
        return batch.getInt(index, group().indexOf(column));
    }

    /** See {@link RowBatch#getLong}. */
    public long getLong(String column) {
        return batch.getLong(index, group().indexOf(column));
    }

    /** See {@link RowBatch#getDouble}. */
    public double getDouble(String column) {
        return batch.getDouble(index, group().indexOf(column));
    }

    /** See {@link RowBatch#getBigInteger}. */
    public @Nullable BigInteger getBigInteger(String column) {
        return batch.getBigInteger(index, group().indexOf(column));
    }

    /** See {@link RowBatch#getDecimal}. */
    public @Nullable BigDecimal getDecimal(String column) {
        return batch.getDecimal(index, group().indexOf(column));
    }

    /** See {@link RowBatch#getDate}. */
    public @Nullable LocalDate getDate(String column) {
        return batch.getDate(index, group().indexOf(column));
    }

    /** See {@link RowBatch#getTime}. */
    public @Nullable LocalTime getTime(String column) {
        return batch.getTime(index, group().indexOf(column));
    }

    /** See {@link RowBatch#getTimestamp}. */
    public @Nullable LocalDateTime getTimestamp(String column) {
        return batch.getTimestamp(index, group().indexOf(column));
    }

    /** See {@link RowBatch#getOffset}. */
    public @Nullable ZoneOffset getOffset(String column) {
        return batch.getOffset(index, group().indexOf(column));
    }

    /** See {@link RowBatch#getBytes}. */
    public byte @Nullable [] getBytes(String column) {
        return batch.getBytes(index, group().indexOf(column));
    }

    /** Returns the cells that are not null, as {@code group{name=value, …}}. */
    @Override
    public String toString() {
        List<Column> columns = group().columns();
        return IntStream.range(0, columns.size())
                .filter(column -> !batch.isNull(index, column))
                .mapToObj(column -> columns.get(column).name() + "=" + batch.getString(index, column))
                .collect(Collectors.joining(", ", group().name() + "{", "}"));
    }
}
