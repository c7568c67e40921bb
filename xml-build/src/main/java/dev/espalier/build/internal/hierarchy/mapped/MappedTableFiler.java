package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.build.internal.hierarchy.index.IndexEntries;
import dev.espalier.build.internal.hierarchy.index.RecordSorter;
import dev.espalier.build.internal.hierarchy.index.SortSpace;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Files the rows of one binding. Those that make one element together are first sorted aside and compared. */
final class MappedTableFiler implements RecordSorter.Producer {
    /** What a row gives its element. */
    @SuppressWarnings("ArrayRecordComponent") // Compared part by part.
    private record Packed(byte[] identity, long number, byte[] parentKey, List<byte[]> keys, byte[] cells) {
        byte[] toBytes() {
            RecordPacker bytes = new RecordPacker()
                    .part(identity)
                    .fixed(number)
                    .part(parentKey)
                    .part(cells)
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
            return new Packed(
                    identity,
                    number,
                    parentKey,
                    Stream.generate(bytes::part).limit(bytes.small()).toList(),
                    cells);
        }
    }

    private static final byte[] NONE = {};

    private final MappedTable binding;
    private final ElementPlan place;
    private final TableReader rows;
    private final SortSpace spill;
    private final CellPacker cells;
    private final List<String> content;
    private final LinkKeys keys = new LinkKeys();
    private final IndexEntries entries = new IndexEntries();
    private RecordSorter.@Nullable Producer sorted;
    private @Nullable Packed first;

    MappedTableFiler(MappedTable binding, ElementPlan place, TableReader rows, ReadLimits limits, SortSpace spill) {
        this.binding = binding;
        this.place = place;
        this.rows = rows;
        this.spill = spill;
        this.cells = new CellPacker(binding, limits);
        this.content = binding.sharesRows() ? binding.contentColumns().toList() : List.of();
    }

    @Override
    public boolean produce(Consumer<byte[]> sink) {
        if (binding.section.by().isEmpty()) {
            return read(row -> file(row, sink));
        }
        if (sorted == null) {
            sorted = RecordSorter.sort(aside -> read(row -> aside.accept(row.toBytes())), spill);
        }
        return sorted.produce(record -> fileIfFirst(Packed.of(record), sink));
    }

    private boolean read(Consumer<Packed> action) {
        if (!rows.advance()) {
            return false;
        }
        // An outer join gives a parent without children one row of nulls.
        if (content.isEmpty() || content.stream().anyMatch(column -> rows.get(column) != null)) {
            action.accept(new Packed(
                    binding.section.by().isEmpty() ? NONE : keys.identity(binding, rows),
                    rows.number(),
                    binding.parent == null ? NONE : keys.ofParent(binding, rows),
                    keys.forChildren(binding, rows),
                    cells.pack(rows)));
        }
        return true;
    }

    private void file(Packed row, Consumer<byte[]> sink) {
        entries.file(row.parentKey(), place, row.number(), row.number(), row.keys(), row.cells(), sink);
    }

    private void fileIfFirst(Packed row, Consumer<byte[]> sink) {
        Packed earlier = first;
        if (earlier == null || !Arrays.equals(earlier.identity(), row.identity())) {
            first = row;
            file(row, sink);
        } else if (!Arrays.equals(earlier.cells(), row.cells())
                || !Arrays.deepEquals(earlier.keys().toArray(), row.keys().toArray())) {
            throw new DataException(
                    Location.of(binding.describe(row.number())),
                    "The row has the same " + String.join(" and ", binding.section.by()) + " as row " + earlier.number()
                            + ", so both make one " + binding.target.path() + ", but they differ in "
                            + difference(earlier, row) + ". Correct one, or add that column to \"by\".");
        }
    }

    private String difference(Packed one, Packed other) {
        Map<Integer, String> these = IndexEntries.cellsOf(one.cells());
        Map<Integer, String> those = IndexEntries.cellsOf(other.cells());
        return binding.values.stream()
                .filter(value ->
                        value.source() != null && !Objects.equals(these.get(value.column()), those.get(value.column())))
                .map(value -> "column \"" + value.source() + "\"")
                .findFirst()
                .orElse("the key that another table refers to");
    }
}
