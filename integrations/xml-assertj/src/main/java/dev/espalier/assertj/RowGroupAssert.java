package dev.espalier.assertj;

import dev.espalier.Column;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Assertions on the rows of one group. A column is given by its name or by its path from the row's element. Cells are
 * compared as {@link RowAssert#hasValue} describes.
 */
public final class RowGroupAssert extends EspalierAssert<RowGroupAssert, RowGroup> {
    private final @Nullable RowGroups all;

    RowGroupAssert(@Nullable RowGroup actual, @Nullable RowGroups all) {
        super(actual, RowGroupAssert.class);
        this.all = all;
    }

    /** Checks the number of rows. */
    public RowGroupAssert hasRowCount(int count) {
        if (find(RowGroup::size) != count) {
            throw failure("Expected %d %s, but found %s", count, count == 1 ? "row" : "rows", actual);
        }
        return this;
    }

    /** Checks that there are no rows. */
    public RowGroupAssert isEmpty() {
        return hasRowCount(0);
    }

    /** Checks all the cells of a column, in order. */
    public RowGroupAssert hasValues(String column, @Nullable Object first, @Nullable Object... more) {
        Column found = column(column);
        // Java passes a lone null as the array itself.
        Stream<@Nullable Object> rest = Arrays.stream(more == null ? new Object[1] : more);
        return hasTable(
                List.of(found),
                Stream.concat(Collections.singletonList(first).stream(), rest)
                        .map(value -> List.of(Cells.expected(found, value)))
                        .toList());
    }

    /**
     * Checks all rows, in order, against CSV with a header. A data column that the header leaves out must be null in
     * every row; a generated one is ignored. An empty field is null and {@code ""} is the empty string. Spaces around
     * a field do not count, so columns can be aligned.
     */
    public RowGroupAssert isEqualToCsv(String csv) {
        return hasCsv(
                csv, column -> !column.isGenerated() && actual.stream().anyMatch(row -> !row.isNull(column.name())));
    }

    /** Checks what {@link #isEqualToCsv} does, but only in the columns that the header names. */
    public RowGroupAssert matchesCsv(String csv) {
        return hasCsv(csv, column -> false);
    }

    /** Goes on to the row at an index from 0. */
    public RowAssert row(int index) {
        if (index < 0 || index >= find(RowGroup::size)) {
            throw failure("Expected a row at index %d, but found %s", index, actual);
        }
        return described(new RowAssert(actual.row(index), all));
    }

    /** Goes on to the one row that has this value, and fails if there is none or more than one. */
    public RowAssert rowWhere(String column, @Nullable Object value) {
        Column found = column(column);
        String wanted = Cells.expected(found, value);
        RowGroup rows = actual.filter(row -> Cells.actual(found, row).equals(wanted));
        if (rows.size() != 1) {
            throw failure(
                    "Expected one row where %s is %s, but found %d in %s",
                    column, Cells.inSentence(wanted), rows.size(), actual);
        }
        return described(new RowAssert(rows.row(0), all));
    }

    private Column column(String nameOrPath) {
        return find(rows -> rows.group().column(nameOrPath));
    }

    private RowGroupAssert hasCsv(String csv, Predicate<Column> comparedIfUnnamed) {
        isNotNull();
        ExpectedCsv expected = ExpectedCsv.parse(csv);
        List<Column> named = expected.header().stream().map(this::column).toList();
        List<Column> columns = Stream.concat(
                        named.stream(),
                        actual.group().columns().stream()
                                .filter(column -> !named.contains(column))
                                .filter(comparedIfUnnamed))
                .toList();
        return hasTable(
                columns,
                expected.rows().stream()
                        .map(row -> IntStream.range(0, columns.size())
                                .mapToObj(i -> Cells.expected(columns.get(i), i < row.size() ? row.get(i) : null))
                                .toList())
                        .toList());
    }

    private RowGroupAssert hasTable(List<Column> columns, List<List<String>> expected) {
        List<List<String>> found = actual.stream()
                .map(row -> columns.stream()
                        .map(column -> Cells.actual(column, row))
                        .toList())
                .toList();
        if (!found.equals(expected)) {
            List<String> header = columns.stream().map(Column::name).toList();
            throw failure(
                    "The rows of %s differ %s", actual.group().name(), LineDiff.ofTables(header, expected, found));
        }
        return this;
    }
}
