package dev.espalier.parse.internal.views;

import dev.espalier.DataType;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.cells.TextLists;
import dev.espalier.internal.text.Chars;
import dev.espalier.parse.internal.run.Batches;
import dev.espalier.parse.internal.run.OpenRow;
import dev.espalier.parse.internal.run.Pass;
import dev.espalier.parse.internal.run.Problems;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes settled rows into the batches of a pass. The rows of nested tables follow the row that counts them. */
final class RowWriter {
    private final Batches batches;
    private final Problems problems;
    private final String source;
    private final Scalar scalar;
    private final Chars chars = new Chars();

    RowWriter(Pass pass) {
        this.batches = pass.batches();
        this.problems = pass.problems();
        this.source = pass.source().name();
        this.scalar = new Scalar(pass.settings().limits().maxDigits());
    }

    void write(Table table, @Nullable Scope[] scopes) {
        OpenRow row = batches.open(table.group);
        for (Scope scope : scopes) {
            if (scope != null) {
                setCells(row, scope);
            }
        }
        for (int i = 0; i < table.sourceColumns.size(); i++) {
            row.table().setString(row.index(), table.sourceColumns.get(i), source);
        }
        batches.close();

        for (Table.Count count : table.counts) {
            Scope scope = scopes[count.level()];
            Cell cell = scope == null ? null : scope.cells[count.target().index()];
            if (cell != null) {
                writeItems(cell);
            }
        }
    }

    private void setCells(OpenRow row, Scope scope) {
        for (Cell cell : scope.cells) {
            if (cell != null) {
                cell.use();
                if (cell.hasOneValue()) {
                    set(row, cell.position, cell.typed, cell.get(0));
                } else if (cell.size() > 0) {
                    setOther(row, cell);
                }
            }
        }
    }

    /** Sets a column whose value is not that of one match. */
    private void setOther(OpenRow row, Cell cell) {
        if (cell.target.pick() == Pick.ONLY && cell.size() > 1) {
            throw cell.several(cell.get(1));
        }
        if (cell.target.items() >= 0) {
            row.table().setLong(row.index(), cell.position, cell.size());
        } else {
            setAll(row, cell.position, cell);
        }
    }

    private void writeItems(Cell cell) {
        Table nested = cell.target.nested();
        for (int i = 0; i < cell.size(); i++) {
            if (nested != null) {
                write(nested, new Scope[] {cell.get(i).nested});
            } else {
                set(batches.open(cell.target.items()), 0, cell.typed, cell.get(i));
                batches.close();
            }
        }
    }

    private void set(OpenRow row, int column, boolean typed, Match match) {
        if (!match.hasText()) {
            return;
        }
        if (!typed) {
            match.copyTo(row, column);
        } else if (!row.table().set(row.index(), column, match.text(chars), scalar)) {
            misfit(match);
        }
    }

    /** Deals with the match whose text is in {@link #chars}. One that is empty is null rather than bad. */
    private void misfit(Match match) {
        if (!match.bad && !chars.isBlank()) {
            problems.badValue(match.locate(source), match.cell.target.column(), chars.toString());
            match.bad = true;
        }
    }

    private void setAll(OpenRow row, int column, Cell cell) {
        Target target = cell.target;
        CellTable typed =
                cell.typed ? new CellTable(new DataType[] {target.column().type()}, new Footprint()) : null;
        List<@Nullable String> values = new ArrayList<>(cell.size());
        for (int i = 0; i < cell.size(); i++) {
            Match match = cell.get(i);
            String value = null;
            if (match.hasText() && typed == null) {
                value = match.text(chars).toString();
            } else if (match.hasText() && typed != null) {
                if (typed.set(typed.addRow(), 0, match.text(chars), scalar)) {
                    value = typed.getString(typed.rowCount() - 1, 0);
                } else {
                    misfit(match);
                }
            }
            if (value != null || target.pick() == Pick.LIST) {
                values.add(value);
            }
        }
        if (!values.isEmpty()) {
            String all = target.pick() == Pick.LIST ? TextLists.spell(values) : String.join(target.separator(), values);
            row.table().setString(row.index(), column, all);
        }
    }
}
