package dev.espalier.build.internal.keyed;

import dev.espalier.DataException;
import dev.espalier.ReadLimits;
import dev.espalier.build.internal.index.RowIndex;
import dev.espalier.build.internal.index.Spill;
import dev.espalier.build.internal.walk.Blueprint;
import dev.espalier.build.internal.walk.Feed;
import dev.espalier.internal.layout.Plan;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import dev.espalier.rows.RowSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Links a schema's rows by their generated keys: as a stream if their order allows, else through an index. Immutable. */
public final class KeyedRows {
    private final Blueprint blueprint;
    private final List<Links> groups;

    public KeyedRows(Plan plan) {
        this.blueprint = Blueprint.of(plan);
        this.groups = Links.of(blueprint);
    }

    /** Returns the batches that some rows are in. */
    public static RowSource sourceOf(RowGroups rows) {
        Set<RowBatch> batches = new LinkedHashSet<>();
        RowBatch last = null;
        for (RowGroup group : rows) {
            for (Row row : group) {
                if (!row.batch().equals(last)) {
                    last = row.batch();
                    batches.add(last);
                }
            }
        }
        return RowSource.of(batches);
    }

    public Blueprint blueprint() {
        return blueprint;
    }

    /**
     * Links the rows of a source.
     *
     * @param bandsAlternate whether siblings of different names can be written in turn, as XML can and JSON cannot */
    public Feed open(RowSource source, boolean bandsAlternate, ReadLimits limits, Spill spill) {
        Feed merged = source.opensSideBySide() ? merge(source, bandsAlternate, limits, spill.budget()) : null;
        if (merged != null) {
            return merged;
        }
        try (KeyFiling filing = new KeyFiling(groups, source)) {
            return RowIndex.of(blueprint, filing, spill);
        }
    }

    /**
     * Links rows in one pass, in the hope that they are in order. If not, the feed or its walk throws some {@link
     * DataException}, and {@link #open} has to tell. The feed counts only the roots that it has read.
     */
    public Feed openHopefully(RowSource source, boolean bandsAlternate, ReadLimits limits, long budget) {
        Linker only = new Linker(new Merge(groups, source, source::open), bandsAlternate, limits.maxNesting(), budget);
        return new MergedFeed(blueprint, source, only, new ArrayDeque<>(), only);
    }

    /**
     * Returns null unless the rows are in order. What has gone to a stream cannot be taken back, so that is found out
     * first, from the keys. Rows that are in memory anyway stay linked; others are read and linked once more.
     */
    private @Nullable Feed merge(RowSource source, boolean bandsAlternate, ReadLimits limits, long budget) {
        Function<Merge, Linker> linker = rows -> new Linker(rows, bandsAlternate, limits.maxNesting(), budget);
        Deque<Block> linked = new ArrayDeque<>();
        long room = source.isInMemory() ? budget : -1;
        try (Linker first = linker.apply(new Merge(groups, source, room < 0 ? source::openKeys : source::open))) {
            for (Block block = first.next(); block.size() > 0; block = first.next()) {
                room -= (long) block.size() * Block.ROW_BYTES;
                if (room < 0) {
                    linked.clear();
                } else {
                    linked.add(block);
                }
            }
            if (first.misfit() != null) {
                return null;
            }
            Linker again = room < 0 ? linker.apply(new Merge(first.groupsWithRows(), source, source::open)) : null;
            return new MergedFeed(blueprint, source, first, linked, again);
        }
    }
}
