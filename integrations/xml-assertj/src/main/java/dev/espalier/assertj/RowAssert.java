package dev.espalier.assertj;

import dev.espalier.Column;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import org.jspecify.annotations.Nullable;

/** Assertions on one row. */
public final class RowAssert extends EspalierAssert<RowAssert, Row> {
    private final @Nullable RowGroups all;

    RowAssert(@Nullable Row actual, @Nullable RowGroups all) {
        super(actual, RowAssert.class);
        this.all = all;
    }

    /**
     * Checks a cell, by the column's name or path. The value is null, a Java value or its XML spelling, and is read as
     * the column's type. A decimal's scale and a time's offset count: {@code 4.5} is not {@code 4.50}.
     */
    public RowAssert hasValue(String column, @Nullable Object value) {
        Column found = find(row -> row.group().column(column));
        String expected = Cells.expected(found, value);
        String cell = Cells.actual(found, actual);
        if (!cell.equals(expected)) {
            throw failure(
                    "Expected %s to be %s, but it is %s in %s",
                    column, Cells.inSentence(expected), Cells.inSentence(cell), actual);
        }
        return this;
    }

    /**
     * Goes on to this row's children in the group with this name, which must be one that can hold them.
     *
     * @throws IllegalStateException unless the chain began with the {@link RowGroups}, which hold the children
     */
    public RowGroupAssert children(String group) {
        RowGroups rows = all;
        if (rows == null) {
            throw new IllegalStateException(
                    "To reach children, start from all rows: assertThat(rows).group(name).row(index)");
        }
        RowGroup children = find(row -> rows.group(group).childrenOf(row));
        String parent = actual.group().name();
        if (children.group().places().stream().noneMatch(place -> parent.equals(place.parent()))) {
            throw failure("Group \"%s\" is no child of \"%s\"", group, parent);
        }
        return described(new RowGroupAssert(children, rows));
    }
}
