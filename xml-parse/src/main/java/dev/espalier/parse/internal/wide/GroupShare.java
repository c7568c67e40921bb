package dev.espalier.parse.internal.wide;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.layout.Slot;
import java.util.List;

/** One group's part of the wide rows. Immutable. */
final class GroupShare {
    /** The parent's key of a row that has none. */
    static final long NO_PARENT = -1;

    final int index;
    final String name;
    /** Whether its rows can be among each other's ancestors. */
    final boolean recursive;

    private final int idColumn;
    private final int parentColumn;
    private final int sourceColumn;
    private final int[] wideColumns;

    /** Takes the wide column of each of the group's own, or {@link Slot#NO_COLUMN}. */
    GroupShare(int index, Group group, List<Integer> wideColumns) {
        this.index = index;
        this.name = group.name();
        this.recursive = group.places().size() > 1;
        this.idColumn = group.indexOf(Column.Role.ID);
        this.parentColumn = group.indexOf(Column.Role.PARENT_ID);
        this.sourceColumn = group.indexOf(Column.Role.SOURCE);
        this.wideColumns = wideColumns.stream().mapToInt(Integer::intValue).toArray();
    }

    long id(CellTable table, int row) {
        return table.getLong(row, idColumn);
    }

    long parentId(CellTable table, int row) {
        return parentColumn < 0 || table.isNull(row, parentColumn) ? NO_PARENT : table.getLong(row, parentColumn);
    }

    /** A table of the group, with the columns in which each row has a value: in a sparse one they are very few. */
    final class Rows {
        final CellTable table;
        /** Where each row's columns begin, and so where those of the row before it end. */
        private final int[] starts;

        private final int[] columns;

        Rows(CellTable table) {
            this.table = table;
            this.starts = new int[table.rowCount() + 1];
            forEachValue((row, column) -> starts[row]++);
            for (int row = 1; row < starts.length; row++) {
                starts[row] += starts[row - 1];
            }
            this.columns = new int[starts[table.rowCount()]];
            forEachValue((row, column) -> columns[--starts[row]] = column);
        }

        private void forEachValue(CellAction action) {
            for (int column = 0; column < wideColumns.length; column++) {
                int row = wideColumns[column] == Slot.NO_COLUMN ? -1 : table.nextValue(0, column);
                for (; row >= 0; row = table.nextValue(row + 1, column)) {
                    action.accept(row, column);
                }
            }
        }

        GroupShare part() {
            return GroupShare.this;
        }

        void copyValues(int row, CellTable wide, int wideRow) {
            for (int i = starts[row]; i < starts[row + 1]; i++) {
                wide.copyCell(wideRow, wideColumns[columns[i]], table, row, columns[i]);
            }
        }

        void copySource(int row, CellTable wide, int wideRow) {
            if (sourceColumn >= 0) {
                wide.copyCell(wideRow, wideColumns[sourceColumn], table, row, sourceColumn);
            }
        }
    }

    @FunctionalInterface
    private interface CellAction {
        void accept(int row, int column);
    }
}
