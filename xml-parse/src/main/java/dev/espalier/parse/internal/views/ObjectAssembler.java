package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.internal.cells.CellParser;
import dev.espalier.internal.text.Chars;
import dev.espalier.parse.internal.run.Pass;
import dev.espalier.parse.internal.run.Problems;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a user's objects of the matches of settled rows. */
final class ObjectAssembler {
    private final Problems problems;
    private final String source;
    private final ValueWriter texts;
    private final CellParser cells;
    private final Chars chars = new Chars();

    ObjectAssembler(Pass pass, ValueWriter texts) {
        this.problems = pass.problems();
        this.source = pass.source().name();
        this.texts = texts;
        this.cells = new CellParser(pass.settings().limits().maxDigits());
    }

    /** Returns the object of a row, given a scope for each level of its table, or null if it is set aside. */
    @Nullable
    Object make(ViewTable table, @Nullable MatchScope... scopes) {
        @Nullable Object[] values = new Object[table.spec.columns().size() - 1];
        Match place = null;
        for (MatchScope scope : scopes) {
            for (int i = 0; scope != null && i < scope.cells.length; i++) {
                MatchCell cell = scope.cells[i];
                if (cell != null && cell.position == values.length) {
                    place = cell.get(0);
                } else if (cell != null) {
                    cell.use();
                    values[cell.position] = valueOf(cell);
                }
            }
        }
        for (int i = 0; i < table.sourceColumns.size(); i++) {
            values[table.sourceColumns.get(i)] = source;
        }
        try {
            return requireNonNull(table.spec.maker()).make(values);
        } catch (DataException e) {
            problems.misfit(requireNonNull(place).locate(source), "", e);
            return null;
        }
    }

    private @Nullable Object valueOf(MatchCell cell) {
        if (cell.size() == 0 || cell.makesOneValue) {
            return texts.allOf(cell);
        }
        if (cell.target.pick() != Pick.EACH) {
            cell.requireChoice();
            return valueOf(cell.get(0));
        }
        List<@Nullable Object> items = new ArrayList<>(cell.size());
        for (int i = 0; i < cell.size(); i++) {
            Object item = valueOf(cell.get(i));
            if (item != null || cell.target.nested() == null) {
                items.add(item);
            }
        }
        return items;
    }

    private @Nullable Object valueOf(Match match) {
        ViewTable nested = match.cell.target.nested();
        if (nested != null) {
            return match.nested == null ? match.made : make(nested, match.nested);
        }
        if (!match.hasText() || match.bad) {
            return null;
        }
        try {
            return requireNonNull(match.cell.target.mapping()).parse(match.text(chars), cells);
        } catch (DataException e) {
            problems.misfit(match.locate(source), chars.toString(), e);
            match.bad = true;
            return null;
        }
    }
}
