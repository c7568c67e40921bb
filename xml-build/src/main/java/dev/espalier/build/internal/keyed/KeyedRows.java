package dev.espalier.build.internal.keyed;

import dev.espalier.ReadLimits;
import dev.espalier.build.internal.index.RowIndex;
import dev.espalier.build.internal.index.Spill;
import dev.espalier.build.internal.walk.Blueprint;
import dev.espalier.build.internal.walk.Feed;
import dev.espalier.internal.layout.Plan;
import dev.espalier.rows.RowSource;
import java.util.List;

/** Links a schema's rows by their generated keys: as a stream if their order allows, else through an index. Immutable. */
public final class KeyedRows {
    private final Blueprint blueprint;
    private final List<Links> groups;

    public KeyedRows(Plan plan) {
        this.blueprint = Blueprint.of(plan);
        this.groups = Links.of(blueprint);
    }

    public Blueprint blueprint() {
        return blueprint;
    }

    /**
     * Links the rows of a source.
     *
     * @param bandsAlternate whether siblings of different names can be written in turn, as XML can and JSON cannot */
    public Feed open(RowSource source, boolean bandsAlternate, ReadLimits limits, Spill spill) {
        if (source.opensSideBySide()) {
            long roots;
            List<Links> filled;
            try (Merge rows = new Merge(groups, source, source::openKeys)) {
                roots = new Survey(bandsAlternate, limits.maxNesting()).countRoots(rows);
                filled = rows.groupsWithRows();
            }
            if (roots != Survey.UNORDERED) {
                return new MergedFeed(
                        blueprint,
                        source,
                        new Merge(filled, source, source::open),
                        new Survey(bandsAlternate, limits.maxNesting()),
                        roots,
                        spill.budget());
            }
        }
        try (KeyFiling filing = new KeyFiling(groups, source)) {
            return RowIndex.of(blueprint, filing, spill);
        }
    }
}
