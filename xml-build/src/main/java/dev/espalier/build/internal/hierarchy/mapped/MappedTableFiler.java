package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataException;
import dev.espalier.build.internal.hierarchy.index.IndexEntries;
import dev.espalier.build.internal.hierarchy.index.RecordSorter;
import dev.espalier.build.internal.hierarchy.index.SortSpace;
import dev.espalier.build.internal.hierarchy.mapped.MappedTable.Cell;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Files the rows of one table. Neighbours with the same parent share an entry of the index. Rows that make one element
 * together are first sorted aside and compared.
 */
final class MappedTableFiler implements RecordSorter.Producer {
    /** What a row gives its element. */
    @SuppressWarnings("ArrayRecordComponent") // Compared part by part.
    private record Packed(
            byte[] identity, long number, byte[] parentKey, List<byte[]> keys, byte[] cells, Subtotal subtotal) {
        byte[] toBytes(RecordPacker bytes) {
            byte[] sums = subtotal.toBytes(bytes);
            bytes.part(identity)
                    .fixed(number)
                    .part(parentKey)
                    .part(cells)
                    .part(sums)
                    .small(keys.size());
            keys.forEach(bytes::part);
            return bytes.take();
        }

        static Packed of(byte[] record) {
            RecordUnpacker bytes = new RecordUnpacker(record);
            byte[] identity = bytes.part();
            long number = bytes.fixedLong();
            byte[] parentKey = bytes.part();
            byte[] cells = bytes.part();
            Subtotal subtotal = Subtotal.of(bytes.part());
            return new Packed(
                    identity,
                    number,
                    parentKey,
                    Stream.generate(bytes::part).limit(bytes.small()).toList(),
                    cells,
                    subtotal);
        }
    }

    /** An entry takes no more rows once it has so many bytes. */
    private static final int FULL_ENTRY = 1 << 13;

    private final MappedTable table;
    private final TableReader rows;
    private final CellPacker cells;
    private final SortSpace spill;
    private final Function<byte[], ElementPlan> places;
    private final boolean sharesEntries;
    private final List<ColumnValues> content;
    private final LinkKeys keys;
    private final IndexEntries entries = new IndexEntries();
    private final RecordPacker packer = new RecordPacker();
    private RecordSorter.@Nullable Producer sorted;

    /** The first of the rows that make the current element, and of those in the entry that is being filled. */
    private @Nullable Packed firstOfElement;

    private @Nullable Packed firstOfEntry;
    private long lastNumber;

    /**
     * @param places tells where the rows under a parent's key go
     * @param sharesEntries false if the index must be able to find each row by itself
     */
    MappedTableFiler(
            MappedTable table,
            TableReader rows,
            CellPacker cells,
            Function<byte[], ElementPlan> places,
            boolean sharesEntries,
            SortSpace spill) {
        this.table = table;
        this.rows = rows;
        this.cells = cells;
        this.places = places;
        this.sharesEntries = sharesEntries;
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
                ? sorted.produce(record -> fileIfFirst(Packed.of(record), sink))
                : read(row -> file(row, sink));
        if (!more) {
            endEntry(sink);
        }
        return more;
    }

    private boolean read(Consumer<Packed> action) {
        if (!rows.advance()) {
            return false;
        }
        // An outer join gives a parent without children one row of nulls.
        if (content.isEmpty() || content.stream().anyMatch(column -> !column.isNull(rows.row()))) {
            byte[] inTree = keys.ofParentInTree();
            action.accept(new Packed(
                    keys.identity(),
                    rows.number(),
                    inTree != null ? inTree : keys.ofParent(),
                    keys.forChildren(),
                    cells.pack(),
                    cells.subtotal()));
        }
        return true;
    }

    private void file(Packed row, Consumer<byte[]> sink) {
        Packed first = firstOfEntry;
        if (first != null
                && sharesEntries
                && row.number == lastNumber + 1
                && row.parentKey.length > 0
                && Arrays.equals(first.parentKey, row.parentKey)
                && entries.rowBytes() < FULL_ENTRY) {
            first.subtotal.add(row.subtotal);
        } else {
            endEntry(sink);
            firstOfEntry = row;
        }
        lastNumber = row.number;
        entries.addRow(table.index, row.number, row.keys, row.cells, sink);
    }

    private void endEntry(Consumer<byte[]> sink) {
        Packed first = firstOfEntry;
        firstOfEntry = null;
        if (first != null) {
            entries.file(
                    first.parentKey,
                    places.apply(first.parentKey),
                    first.number,
                    first.number,
                    first.subtotal.toBytes(packer),
                    sink);
        }
    }

    private void fileIfFirst(Packed row, Consumer<byte[]> sink) {
        Packed earlier = firstOfElement;
        if (earlier == null || !Arrays.equals(earlier.identity, row.identity)) {
            firstOfElement = Packed.of(row.toBytes(packer));
            file(row, sink);
            return;
        }
        Optional<String> difference = difference(earlier, row);
        if (difference.isPresent()) {
            throw new DataException(
                    table.locate(row.number, ""),
                    "The row has the same " + String.join(" and ", table.section.by()) + " as row " + earlier.number
                            + ", so both make one " + table.target.path() + ", but they differ in " + difference.get()
                            + ". Correct one, or add that column to \"by\".");
        }
    }

    private Optional<String> difference(Packed one, Packed other) {
        Stream<Cell> differing = table.summed.stream()
                .filter(term -> one.subtotal.get(term.column()).compareTo(other.subtotal.get(term.column())) != 0);
        if (!Arrays.equals(one.cells, other.cells)) {
            Map<Integer, String> these = IndexEntries.cellsOf(one.cells);
            Map<Integer, String> those = IndexEntries.cellsOf(other.cells);
            differing = table.cells.stream()
                    .filter(cell -> !Objects.equals(these.get(cell.column()), those.get(cell.column())));
        }
        boolean sameKeys = Arrays.equals(one.parentKey, other.parentKey)
                && Arrays.deepEquals(one.keys.toArray(), other.keys.toArray());
        return differing
                .map(cell -> "column \"" + cell.source() + "\"")
                .findFirst()
                .or(() -> sameKeys ? Optional.empty() : Optional.of("a key that links them to other rows"));
    }
}
