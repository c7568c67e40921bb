package dev.espalier.rows;

import dev.espalier.Group;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows of one {@link Group}, in memory. Immutable. */
public final class RowGroup implements Iterable<Row> {
    private final Group group;
    private final List<Row> rows;

    /** Made on first use. */
    private volatile @Nullable Map<OptionalLong, List<Row>> byParent;

    RowGroup(Group group, List<Row> rows) {
        this.group = group;
        this.rows = rows;
    }

    /**
     * Returns the rows of some batches, in the order given.
     *
     * @throws IllegalArgumentException if a batch belongs to another group
     */
    public static RowGroup of(Group group, List<RowBatch> batches) {
        List<Row> rows = new ArrayList<>();
        for (RowBatch batch : batches) {
            if (!batch.group().equals(group)) {
                throw new IllegalArgumentException("A batch of " + batch.group() + " is no part of " + group);
            }
            batch.forEach(rows::add);
        }
        return new RowGroup(group, Collections.unmodifiableList(rows));
    }

    /** Returns the group that the rows belong to. */
    public Group group() {
        return group;
    }

    /** Returns the rows. */
    public List<Row> rows() {
        return rows;
    }

    /** Returns the number of rows. */
    public int size() {
        return rows.size();
    }

    /** Returns the row at an index from 0. */
    public Row row(int index) {
        return rows.get(index);
    }

    /** Returns the cells of one column, by name or path, as {@link RowBatch#get} gives them. */
    public List<@Nullable Object> values(String column) {
        int index = group.indexOf(column);
        return stream()
                .<@Nullable Object>map(row -> row.batch().get(row.index(), index))
                .toList();
    }

    /** Returns the rows whose parent is the given row. */
    public RowGroup childrenOf(Row parent) {
        Map<OptionalLong, List<Row>> index = byParent;
        if (index == null) {
            index = stream().collect(Collectors.groupingBy(Row::parentId));
            byParent = index;
        }
        return new RowGroup(
                group, Collections.unmodifiableList(index.getOrDefault(OptionalLong.of(parent.id()), List.of())));
    }

    /** Finds a row by its key, if the rows are in the order of their keys. */
    Optional<Row> withId(long id) {
        int low = 0;
        for (int high = rows.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (rows.get(middle).id() < id) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < rows.size() && rows.get(low).id() == id ? Optional.of(rows.get(low)) : Optional.empty();
    }

    /** Returns the rows that pass a test. */
    public RowGroup filter(Predicate<Row> test) {
        return new RowGroup(group, stream().filter(test).toList());
    }

    /** Returns the rows in order. */
    public Stream<Row> stream() {
        return rows.stream();
    }

    @Override
    public Iterator<Row> iterator() {
        return rows.iterator();
    }

    /** Returns the first rows as a table. */
    @Override
    public String toString() {
        return TextTable.of(group, rows, size());
    }
}
