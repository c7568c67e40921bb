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
        Table.Output[] outputs = table.outputs;
        OpenRow row = batches.open(table.group);
        boolean hasItems = false;
        for (int column = 0; column < outputs.length; column++) {
            Cell cell = cellOf(outputs[column], scopes);
            if (cell != null && cell.hasOneValue()) {
                set(row, column, cell.get(0));
            } else {
                hasItems |= setOther(row, column, outputs[column], cell);
            }
        }
        batches.close();
        for (int column = 0; hasItems && column < outputs.length; column++) {
            writeItems(outputs[column], scopes);
        }
    }

    private static @Nullable Cell cellOf(Table.Output output, @Nullable Scope[] scopes) {
        Scope scope = scopes[output.level()];
        Cell cell = scope == null || output.cell() < 0 ? null : scope.cells[output.cell()];
        if (cell != null) {
            cell.use();
        }
        return cell;
    }

    /** Sets a column whose value is not that of one match, and returns whether rows of another table follow. */
    private boolean setOther(OpenRow row, int column, Table.Output output, @Nullable Cell cell) {
        Pick pick = output.target().pick();
        if (pick == Pick.SOURCE) {
            row.table().setString(row.index(), column, source);
        }
        if (cell == null || cell.size() == 0) {
            return false;
        }
        if (pick == Pick.ONLY && cell.size() > 1) {
            throw cell.several(cell.get(1));
        }
        if (output.items() >= 0) {
            row.table().setLong(row.index(), column, cell.size());
        } else {
            setAll(row, column, cell);
        }
        return output.items() >= 0;
    }

    private void writeItems(Table.Output output, @Nullable Scope[] scopes) {
        Cell cell = output.items() < 0 ? null : cellOf(output, scopes);
        Table nested = output.target().nested();
        for (int i = 0; cell != null && i < cell.size(); i++) {
            if (nested != null && cell.get(i).nested != null) {
                write(nested, new Scope[] {cell.get(i).nested});
            } else {
                set(batches.open(output.items()), 0, cell.get(i));
                batches.close();
            }
        }
    }

    private void set(OpenRow row, int column, Match match) {
        if (!match.hasText()) {
            return;
        }
        if (!match.cell.typed) {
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
