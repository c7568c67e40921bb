package dev.espalier.parse.internal.run;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.internal.layout.Shape;
import dev.espalier.parse.report.Reject;
import dev.espalier.rows.RefusedRowsException.RefusedValue;
import dev.espalier.rows.RowBatch;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Makes a batch acceptable to a sink that has refused some of its cells. */
final class RefusedCells {
    private RefusedCells() {}

    /** Returns the path of a cell's content from the root. */
    static String pathOf(Group group, RefusedValue value) {
        String path = group.columns().get(value.column()).path();
        return group.path().isEmpty()
                ? path
                : path.isEmpty() || path.equals(".") ? group.path() : group.path() + "/" + path;
    }

    /** Returns the batch with nulls for the cells. A reject must not be lost in its turn, so its text is escaped or cut. */
    static RowBatch without(RowBatch batch, List<RefusedValue> refused) {
        Group group = batch.group();
        int shapeColumn = group.indexOf(Column.Role.SHAPE);
        Map<Integer, List<RefusedValue>> byRow = refused.stream().collect(Collectors.groupingBy(RefusedValue::row));
        CellTable cells = new CellTable(CellTable.typesOf(group), new Footprint());
        for (int row = 0; row < batch.size(); row++) {
            cells.addRow();
            BitSet changed = new BitSet();
            StringBuilder shape = new StringBuilder();
            for (RefusedValue value : byRow.getOrDefault(row, List.of())) {
                changed.set(value.column());
                if (group.equals(Reject.GROUP)) {
                    cells.setString(row, value.column(), escape(requireNonNull(batch.getString(row, value.column()))));
                } else if (shapeColumn >= 0) {
                    shape.append(
                            changed.get(shapeColumn) ? "" : Objects.toString(batch.getString(row, shapeColumn), ""));
                    changed.set(shapeColumn);
                    // Building would otherwise insist on a required value.
                    String path = group.columns().get(value.column()).path();
                    Shape.note(
                            shape,
                            path.contains("/") ? path.substring(0, path.lastIndexOf('/')) : ".",
                            Shape.Mark.IRREGULAR);
                }
            }
            if (!shape.isEmpty()) {
                cells.setString(row, shapeColumn, shape.toString());
            }
            for (int column = changed.nextClearBit(0);
                    column < group.columns().size();
                    column = changed.nextClearBit(column + 1)) {
                cells.copyCell(row, column, Internals.cells(batch), row, column);
            }
        }
        return Internals.batch(group, cells);
    }

    private static String escape(String text) {
        String escaped = text.codePoints()
                .mapToObj(c -> c == 0 || Character.getType(c) == Character.SURROGATE
                        ? String.format(Locale.ROOT, "\\u%04X", c)
                        : Character.toString(c))
                .collect(Collectors.joining());
        return escaped.equals(text) ? text.substring(0, text.length() / 2) + "…" : escaped;
    }
}
