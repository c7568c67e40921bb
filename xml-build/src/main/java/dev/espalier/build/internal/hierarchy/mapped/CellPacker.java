package dev.espalier.build.internal.hierarchy.mapped;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.ReadLimits;
import dev.espalier.build.internal.hierarchy.index.PackedCells;
import dev.espalier.build.internal.hierarchy.mapped.MappedTable.Cell;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.values.Formula;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.path.MemberPath;
import dev.espalier.internal.text.Chars;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Packs the cells that a table makes of each row, and finds the row's terms of sums. */
final class CellPacker {
    /** @param nilPath for a required element that may be nil, the path that a null marks so */
    private record Bound(
            Cell cell,
            ColumnValues values,
            ValueSpeller speller,
            @Nullable String nilPath) {}

    private static final Subtotal ONE_ROW = new Subtotal(0, 1);

    private final MappedTable table;
    private final TableReader rows;
    private final Misfits misfits;
    private final Bound[] cells;
    private final Bound[] summed;
    private final PackedCells entries = new PackedCells();
    private final StringBuilder shape = new StringBuilder();
    private boolean faulty;

    CellPacker(MappedTable table, TableReader rows, ReadLimits limits, Misfits misfits) {
        this.table = table;
        this.rows = rows;
        this.misfits = misfits;
        this.cells = table.cells.stream()
                .filter(cell -> cell.moment() == MappedTable.Moment.READING)
                .map(cell -> bind(cell, limits, canBeNil(table, cell)))
                .toArray(Bound[]::new);
        this.summed =
                table.summed.stream().map(cell -> bind(cell, limits, false)).toArray(Bound[]::new);
    }

    private Bound bind(Cell cell, ReadLimits limits, boolean nil) {
        String nilPath =
                nil ? MappedOutline.pathOf(MappedOutline.hopsBelow(table, requireNonNull(cell.target()))) : null;
        return new Bound(cell, cell.formula().bind(rows), cell.newSpeller(limits), nilPath);
    }

    /** Returns whether a null makes a cell's element nil: it may be, and it cannot be left out. */
    static boolean canBeNil(MappedTable table, Cell cell) {
        MemberPath target = cell.target();
        return target != null
                && target.attribute() == MemberPath.TEXT
                && target.last().child().nillable()
                && MappedOutline.hopsBelow(table, target).stream().allMatch(MappedOutline::isRequired);
    }

    /** Returns the cells of the current row. */
    byte[] pack() {
        faulty = false;
        for (Bound bound : cells) {
            Chars text = spell(bound);
            if (text != null) {
                entries.cell(bound.cell.column(), text);
            } else if (bound.nilPath != null) {
                Shape.note(shape, bound.nilPath, Shape.Mark.NIL);
                Shape.argument(shape, "true");
            }
        }
        if (!shape.isEmpty()) {
            entries.cell(MappedTable.SHAPE, new Chars().set(shape.toString()));
            shape.setLength(0);
        }
        return entries.takeCells();
    }

    /** Returns the subtotal of the row that was just packed. A bad value has been reported at its own path by then. */
    Subtotal subtotal() {
        if (summed.length == 0) {
            return ONE_ROW;
        }
        Subtotal own = new Subtotal(summed.length, 1);
        for (int i = 0; i < summed.length && !faulty; i++) {
            Bound term = summed[i];
            if (term.cell.formula() instanceof Formula.Column
                    && term.values.get(rows.row()) instanceof BigDecimal number) {
                own.add(i, number);
                continue;
            }
            Chars text = spell(term);
            if (text != null) {
                own.add(i, new BigDecimal(text.buffer(), text.start(), text.length()));
            }
        }
        return own;
    }

    private @Nullable Chars spell(Bound bound) {
        try {
            return bound.speller.spell(bound.values, rows.row());
        } catch (DataException e) {
            misfits.add(table, rows.number(), misfits.faultOf(bound.cell, e));
            faulty = true;
            return null;
        }
    }
}
