package dev.espalier.parse.internal.views;

import dev.espalier.DataType;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.cells.TextLists;
import dev.espalier.internal.text.Chars;
import dev.espalier.parse.internal.run.OpenRow;
import dev.espalier.parse.internal.run.Pass;
import dev.espalier.parse.internal.run.Problems;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the matches of cells into the values of a row, typed, joined or listed. */
final class ValueWriter {
    private final Problems problems;
    private final String source;
    private final Scalar scalar;
    private final Chars chars = new Chars();

    ValueWriter(Pass pass) {
        this.problems = pass.problems();
        this.source = pass.source().name();
        this.scalar = Scalar.forDocuments(pass.settings().limits().maxDigits());
    }

    /** Sets the columns of a scope. */
    void setCells(OpenRow row, MatchScope scope) {
        for (MatchCell cell : scope.cells) {
            if (cell != null) {
                cell.use();
                if (cell.hasOneValue()) {
                    set(row, cell.position, cell.typed, cell.get(0));
                } else if (cell.size() > 0) {
                    cell.requireChoice();
                    String all = allOf(cell);
                    if (all != null) {
                        row.table().setString(row.index(), cell.position, all);
                    }
                }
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

    /** Returns the matches of a cell joined or listed, or null if there are none. */
    @Nullable
    String allOf(MatchCell cell) {
        if (cell.size() == 0) {
            return null;
        }
        PathTarget target = cell.target;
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
        return values.isEmpty()
                ? null
                : target.pick() == Pick.LIST ? TextLists.spell(values) : String.join(target.separator(), values);
    }
}
