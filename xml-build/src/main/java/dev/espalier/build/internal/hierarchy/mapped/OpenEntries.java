package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.build.internal.hierarchy.index.IndexEntry;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.internal.scratch.RecordPacker;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the rows of each parent into entries of the index, which then has far fewer of those to sort than there are
 * rows, in whatever order they come.
 */
final class OpenEntries {
    /** An entry takes no more rows once it has so many bytes. */
    private static final int FULL = 1 << 11;

    /** What an open entry takes beside its rows. */
    private static final int OVERHEAD = 512;

    private final class Open {
        final byte[] parentKey;
        final IndexEntry rows = new IndexEntry(scratch);
        Subtotal subtotal = new Subtotal(table.summed.size(), 0);

        Open(byte[] parentKey) {
            this.parentKey = parentKey;
        }

        void file(Consumer<byte[]> sink) {
            if (rows.bytes() > 0) {
                rows.file(parentKey, places.apply(parentKey), rows.firstNumber(), subtotal.toBytes(scratch), sink);
                subtotal = new Subtotal(table.summed.size(), 0);
            }
        }
    }

    private final MappedTable table;
    private final Function<byte[], ElementPlan> places;
    private final boolean sharesEntries;
    private final long budget;

    private final RecordPacker scratch = new RecordPacker();
    private final Map<ByteBuffer, Open> byParent = new HashMap<>();
    private @Nullable Open last;
    private long bytes;

    /**
     * @param places tells where the rows under a parent's key go
     * @param sharesEntries false if the index must be able to find each row by itself
     */
    OpenEntries(MappedTable table, Function<byte[], ElementPlan> places, boolean sharesEntries, long budget) {
        this.table = table;
        this.places = places;
        this.sharesEntries = sharesEntries;
        this.budget = budget;
    }

    /** Adds a row, which must have a higher number than those before it if entries are shared. */
    void add(PackedRow row, Consumer<byte[]> sink) {
        Open open = last != null && Arrays.equals(last.parentKey, row.parentKey())
                ? last
                : sharesEntries ? open(row.parentKey()) : new Open(row.parentKey());
        last = open;
        bytes -= open.rows.bytes();
        open.rows.addRow(table.index, row.number(), row.keys(), row.cells(), sink);
        open.subtotal.add(row.subtotal());
        bytes += sharesEntries ? open.rows.bytes() : 0;
        if (!sharesEntries || open.rows.bytes() >= FULL) {
            open.file(sink);
        }
        if (bytes > budget) {
            fileAll(sink);
        }
    }

    private Open open(byte[] parentKey) {

        return byParent.computeIfAbsent(ByteBuffer.wrap(parentKey), any -> {
            bytes += OVERHEAD;
            return new Open(parentKey);
        });
    }

    void fileAll(Consumer<byte[]> sink) {
        byParent.values().forEach(open -> open.file(sink));
        byParent.clear();
        last = null;
        bytes = 0;
    }
}
