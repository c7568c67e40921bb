package dev.espalier.cli.describe;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** How much of a schema some documents use: the rows at each place, and the filled cells of each column. */
public final class ColumnUsage implements RowSink {
    private static final int EXAMPLES = 3;
    private static final int LONGEST_EXAMPLE = 60;

    private final boolean keepsExamples;
    private final Map<String, Table> tables = new HashMap<>();

    /** The counts of one group. */
    static final class Table {
        long rows;
        final long[] filled;
        final Map<Integer, Set<String>> examples = new HashMap<>();

        /** Counted only in a shared group. */
        final Map<Group.Place, Long> rowsByPlace = new HashMap<>();

        Table(Group group) {
            filled = new long[group.columns().size()];
        }
    }

    public ColumnUsage(boolean keepsExamples) {
        this.keepsExamples = keepsExamples;
    }

    Table of(Group group) {
        return tables.computeIfAbsent(group.name(), unused -> new Table(group));
    }

    long rowsAt(Group group, Group.Place place) {
        return group.places().size() == 1
                ? of(group).rows
                : of(group).rowsByPlace.getOrDefault(place, 0L);
    }

    @Override
    public void accept(RowBatch batch) {
        Group group = batch.group();
        Table table = of(group);
        table.rows += batch.size();
        for (int column = 0; column < table.filled.length; column++) {
            if (batch.mayHaveValues(column)) {
                count(batch, column, table);
            }
        }
        for (int row = 0; group.places().size() > 1 && row < batch.size(); row++) {
            table.rowsByPlace.merge(placeOf(batch, row), 1L, Long::sum);
        }
    }

    private void count(RowBatch batch, int column, Table table) {
        Set<String> examples =
                keepsExamples && !batch.group().columns().get(column).isGenerated()
                        ? table.examples.computeIfAbsent(column, unused -> new LinkedHashSet<>())
                        : null;
        for (int row = 0; row < batch.size(); row++) {
            if (!batch.isNull(row, column)) {
                table.filled[column]++;
                if (examples != null && examples.size() < EXAMPLES) {
                    examples.add(shortened(String.valueOf(batch.getString(row, column))));
                }
            }
        }
    }

    private static String shortened(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_EXAMPLE
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_EXAMPLE)) + "…";
    }

    private static Group.Place placeOf(RowBatch batch, int row) {
        Group group = batch.group();
        if (batch.isNull(row, group.indexOf(Column.Role.PARENT_ID))) {
            return group.places().get(0);
        }
        // The root's group needs no _path if it recurs in just one place.
        return group.indexOf(Column.Role.PATH) < 0
                ? group.places().get(1)
                : new Group.Place(
                        batch.getString(row, group.indexOf(Column.Role.PARENT_GROUP)),
                        String.valueOf(batch.getString(row, group.indexOf(Column.Role.PATH))));
    }

    @Override
    public boolean keepsBatches() {
        return false;
    }
}
