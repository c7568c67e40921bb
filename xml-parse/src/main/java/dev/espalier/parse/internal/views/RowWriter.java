package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.parse.internal.run.Batches;
import dev.espalier.parse.internal.run.OpenRow;
import dev.espalier.parse.internal.run.Pass;
import org.jspecify.annotations.Nullable;

/** Writes settled rows into the batches of a pass, each after the rows that it {@linkplain Links links} to. */
final class RowWriter {
    private static final long[] NO_LINKS = {};

    private final Batches batches;
    private final ValueWriter values;
    private final String source;

    // By group: how many rows belong to the current outermost row, unless they belong to an earlier one.
    private final int[] counts;
    private final long[] countedFor;

    private long outermostRows;
    private long rows;

    RowWriter(Pass pass, int groups) {
        this.batches = pass.batches();
        this.values = new ValueWriter(pass);
        this.source = pass.source().name();
        this.counts = new int[groups];
        this.countedFor = new long[groups];
    }

    /** Returns the number of rows so far, in all tables. */
    long rows() {
        return rows;
    }

    /** Writes a row of a view, given a scope for each level of its table. */
    void writeOutermost(Table table, @Nullable Scope[] scopes) {
        write(table, scopes);
        outermostRows++;
    }

    /** Writes the row of a match that is part of the next outermost row, and returns its number. */
    int writeNested(Match match) {
        Table table = requireNonNull(match.cell.target.nested());
        write(table, new Scope[] {match.nested});
        return number(table.group, 1);
    }

    /** Counts some rows that have just been written, and returns the number of the first. */
    private int number(int group, int added) {
        int first = countedFor[group] == outermostRows ? counts[group] : 0;
        countedFor[group] = outermostRows;
        counts[group] = Math.addExact(first, added);
        return first;
    }

    private void write(Table table, @Nullable Scope[] scopes) {
        long[] links = table.links.length == 0 ? NO_LINKS : writeLinkedRows(table, scopes);
        OpenRow row = batches.open(table.group);
        for (Scope scope : scopes) {
            if (scope != null) {
                values.setCells(row, scope);
            }
        }
        for (int i = 0; i < links.length; i++) {
            if (links[i] != 0) {
                row.table().setLong(row.index(), table.links[i].target().position(), links[i]);
            }
        }
        for (int i = 0; i < table.sourceColumns.size(); i++) {
            row.table().setString(row.index(), table.sourceColumns.get(i), source);
        }
        batches.close();
        rows++;
    }

    private long[] writeLinkedRows(Table table, @Nullable Scope[] scopes) {
        long[] links = new long[table.links.length];
        for (int i = 0; i < links.length; i++) {
            Scope scope = scopes[table.links[i].level()];
            Cell cell =
                    scope == null ? null : scope.cells[table.links[i].target().index()];
            if (cell != null && cell.size() > 0) {
                cell.requireChoice();
                links[i] = cell.target.items() >= 0 ? writeItems(cell) : linkTo(cell.get(0));
            }
        }
        return links;
    }

    private long linkTo(Match match) {
        return Links.of(match.nested != null ? writeNested(match) : match.row, 1);
    }

    private long writeItems(Cell cell) {
        // The nested rows come first, since theirs may be items of the same table.
        long[] links = cell.target.nested() == null ? NO_LINKS : new long[cell.size()];
        for (int i = 0; i < links.length; i++) {
            links[i] = linkTo(cell.get(i));
        }
        for (int i = 0; i < cell.size(); i++) {
            OpenRow item = batches.open(cell.target.items());
            if (links.length > 0) {
                item.table().setLong(item.index(), 0, links[i]);
            } else {
                values.set(item, 0, cell.typed, cell.get(i));
            }
            batches.close();
        }
        return Links.of(number(cell.target.items(), cell.size()), cell.size());
    }
}
