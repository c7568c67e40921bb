package dev.espalier.build.internal.hierarchy.keyed;

import dev.espalier.DataException;
import dev.espalier.ReadLimits;
import dev.espalier.build.internal.hierarchy.index.RowIndex;
import dev.espalier.build.internal.hierarchy.index.SortSpace;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.LinkedRows;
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
    private final BuildPlan buildPlan;
    private final List<GroupPlaces> groups;

    public KeyedRows(Plan plan) {
        this.buildPlan = BuildPlan.of(plan);
        this.groups = GroupPlaces.of(buildPlan);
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

    public BuildPlan buildPlan() {
        return buildPlan;
    }

    /**
     * Links the rows of a source.
     *
     * @param bandsAlternate whether siblings of different names can be written in turn, as XML can and JSON cannot */
    public LinkedRows open(RowSource source, boolean bandsAlternate, ReadLimits limits, SortSpace spill) {
        LinkedRows merged = source.opensSideBySide() ? merge(source, bandsAlternate, limits, spill.budget()) : null;
        if (merged != null) {
            return merged;
        }
        try (KeyFiler filing = new KeyFiler(groups, source)) {
            return RowIndex.of(buildPlan, filing, spill);
        }
    }

    /**
     * Links rows in one pass, in the hope that they are in order. If not, the feed or its walk throws some {@link
     * DataException}, and {@link #open} has to tell. The feed counts only the roots that it has read.
     */
    public LinkedRows openHopefully(RowSource source, boolean bandsAlternate, ReadLimits limits, long budget) {
        RowLinker only = new RowLinker(
                new GroupMerge(groups, source, source::open), bandsAlternate, limits.maxNesting(), budget);
        return new MergedRows(buildPlan, source, only, new ArrayDeque<>(), only);
    }

    /**
     * Returns null unless the rows are in order. What has gone to a stream cannot be taken back, so that is found out
     * first, from the keys. Rows that are in memory anyway stay linked; others are read and linked once more.
     */
    private @Nullable LinkedRows merge(RowSource source, boolean bandsAlternate, ReadLimits limits, long budget) {
        Function<GroupMerge, RowLinker> linker =
                rows -> new RowLinker(rows, bandsAlternate, limits.maxNesting(), budget);
        Deque<ReadAheadBlock> linked = new ArrayDeque<>();
        long room = source.isInMemory() ? budget : -1;
        try (RowLinker first =
                linker.apply(new GroupMerge(groups, source, room < 0 ? source::openKeys : source::open))) {
            for (ReadAheadBlock block = first.next(); block.size() > 0; block = first.next()) {
                room -= (long) block.size() * ReadAheadBlock.ROW_BYTES;
                if (room < 0) {
                    linked.clear();
                } else {
                    linked.add(block);
                }
            }
            if (first.misfit() != null) {
                return null;
            }
            RowLinker again =
                    room < 0 ? linker.apply(new GroupMerge(first.groupsWithRows(), source, source::open)) : null;
            return new MergedRows(buildPlan, source, first, linked, again);
        }
    }
}
