package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataException;
import dev.espalier.build.internal.hierarchy.index.PackedCells;
import dev.espalier.build.internal.hierarchy.index.RecordSorter;
import dev.espalier.build.internal.hierarchy.index.SortSpace;
import dev.espalier.build.internal.hierarchy.mapped.MappedTable.Cell;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.internal.scratch.RecordPacker;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Files the rows of one table. Those that make one element together are first sorted aside and compared. */
final class MappedTableFiler implements RecordSorter.Producer {
    private final MappedTable table;
    private final TableReader rows;
    private final CellPacker cells;
    private final SortSpace spill;

    private final List<ColumnValues> content;
    private final LinkKeys keys;
    private final OpenEntries entries;
    private final Misfits misfits;
    private final RecordPacker packer = new RecordPacker();
    private RecordSorter.@Nullable Producer sorted;

    /** The first of the rows that make the current element. */
    private @Nullable PackedRow firstOfElement;

    MappedTableFiler(
            MappedTable table,
            TableReader rows,
            CellPacker cells,
            OpenEntries entries,
            Misfits misfits,
            SortSpace spill) {
        this.misfits = misfits;
        this.table = table;
        this.rows = rows;
        this.cells = cells;
        this.entries = entries;
        this.spill = spill;
        this.keys = new LinkKeys(table, rows);
        this.content =
                table.sharesRows() ? table.contentColumns().map(rows::column).toList() : List.of();
    }

    @Override
    public boolean produce(Consumer<byte[]> sink) {
        boolean grouped = !table.section.by().isEmpty();
        if (grouped && sorted == null) {
            sorted = RecordSorter.sort(aside -> read(row -> aside.accept(row.toBytes(packer))), spill);
        }
        boolean more = sorted != null
                ? sorted.produce(record -> fileIfFirst(PackedRow.of(record), sink))
                : read(row -> entries.add(row, sink));
        if (!more) {
            entries.fileAll(sink);
        }
        return more;
    }

    private boolean read(Consumer<PackedRow> action) {
        if (!rows.advance()) {
            return false;
        }
        // An outer join gives a parent without children one row of nulls.
        if (content.isEmpty() || content.stream().anyMatch(column -> !column.isNull(rows.row()))) {
            byte[] inTree = keys.ofParentInTree();
            action.accept(new PackedRow(
                    keys.identity(),
                    rows.number(),
                    inTree != null ? inTree : keys.ofParent(),
                    keys.forChildren(),
                    cells.pack(),
                    cells.subtotal()));
        }
        return true;
    }

    private void fileIfFirst(PackedRow row, Consumer<byte[]> sink) {
        PackedRow earlier = firstOfElement;
        if (earlier == null || !Arrays.equals(earlier.identity(), row.identity())) {
            firstOfElement = row;
            entries.add(row, sink);
            return;
        }
        misfits.merge(table, row.number(), earlier.number());
        Optional<String> difference = difference(earlier, row);
        if (difference.isPresent()) {
            throw new DataException(
                    table.locate(row.number(), ""),
                    "The row has the same " + String.join(" and ", table.section.by()) + " as row " + earlier.number()
                            + ", so both make one " + table.target.path() + ", but they differ in " + difference.get()
                            + ". Correct one, or add that column to \"by\".");
        }
    }

    private Optional<String> difference(PackedRow one, PackedRow other) {
        Stream<Cell> differing = table.summed.stream()
                .filter(term -> one.subtotal()
                                .get(term.column())
                                .compareTo(other.subtotal().get(term.column()))
                        != 0);
        if (!Arrays.equals(one.cells(), other.cells())) {
            Map<Integer, String> these = PackedCells.cellsOf(one.cells());
            Map<Integer, String> those = PackedCells.cellsOf(other.cells());
            differing = table.cells.stream()
                    .filter(cell -> !Objects.equals(these.get(cell.column()), those.get(cell.column())));
        }
        boolean sameKeys = Arrays.equals(one.parentKey(), other.parentKey())
                && Arrays.deepEquals(one.keys().toArray(), other.keys().toArray());
        return differing
                .map(cell -> "column \"" + cell.source() + "\"")
                .findFirst()
                .or(() -> sameKeys ? Optional.empty() : Optional.of("a key that links them to other rows"));
    }
}
