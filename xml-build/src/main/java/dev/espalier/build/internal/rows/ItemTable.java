package dev.espalier.build.internal.rows;

import dev.espalier.internal.binding.Property;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The items of a column of lists or single objects, as rows of their own. */
public final class ItemTable extends ObjectTable {
    private final InputTable outer;

    /** For each item its row in the outer table, and for each of those and one more, its first item. */
    private final int[] owners;

    private final int[] starts;

    private ItemTable(InputTable outer, String column, List<Object> items, int[] owners, int[] starts) {
        super(
                items,
                item -> outer.label(owners[item]) + ", item " + (item - starts[owners[item]] + 1) + " of "
                        + Messages.quote(column));
        this.outer = outer;
        this.owners = owners;
        this.starts = starts;
    }

    /** Gathers the items of all rows. If they are objects rather than values, null ones are left out. */
    public static ItemTable of(InputTable outer, String column, boolean objects) {
        ColumnValues cells = outer.column(column);
        List<Object> items = new ArrayList<>();
        IntStream.Builder owners = IntStream.builder();
        int[] starts = new int[outer.size() + 1];
        for (int row = 0; row < outer.size(); row++) {

            for (Object item : Property.itemsOf(cells.get(row))) {
                if (item != null && isAtOrAbove(item, outer, row)) {
                    throw cells.fault(row, "An object contains itself, so its element would never end.");
                } else if (item != null || !objects) {
                    items.add(item == null ? Optional.empty() : item);
                    owners.add(row);
                }
            }
            starts[row + 1] = items.size();
        }
        return new ItemTable(outer, column, items, owners.build().toArray(), starts);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing a record that contains itself would never end either.
    private static boolean isAtOrAbove(Object item, InputTable table, int row) {
        return table.row(row) == item
                || (table instanceof ItemTable items && isAtOrAbove(item, items.outer, items.owners[row]));
    }

    /** Returns the first item of an outer row; that of the next row is past its last. */
    public int firstOf(int outerRow) {
        return starts[outerRow];
    }

    /** Returns a column of the outer table that is null where a row has no item. */
    public ColumnValues presence() {
        return new DerivedValues(outer.wholeRows(), row -> starts[row] == starts[row + 1] ? null : "");
    }
}
