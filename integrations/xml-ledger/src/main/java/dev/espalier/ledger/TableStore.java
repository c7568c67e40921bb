package dev.espalier.ledger;

import dev.espalier.rows.RowSink;
import dev.espalier.schema.HierarchicalSchema;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * The tables of one kind of document with their ledger, for the time of one load. Whoever opens a store keeps other
 * loads out, and commits after {@link LoadPlan#run}. Until then, nothing that was done to it may be visible or last.
 */
public interface TableStore {
    /** Returns the schema of the rows that are there. A new store has none, and neither has one of views. */
    Optional<HierarchicalSchema> schema();

    /** Returns the names of the tables that other kinds of document have beside these. */
    default Collection<String> namesOfOthers() {
        return List.of();
    }

    /**
     * Returns the lines of the ledger that have the hash of one of these sources, or one of its {@linkplain
     * Fingerprint#earlierLocations() earlier locations}. Other lines do no harm.
     */
    List<LoadedSource> find(List<Fingerprint> sources);

    /**
     * Makes the tables ready for the plan's groups. If it {@linkplain LoadPlan#rewritesRows() rewrites rows}, that
     * includes putting what {@link LoadPlan#migrate} gives in the place of the old rows.
     */
    void prepare(LoadPlan plan);

    /** Returns the first of so many source ordinals that no other source has or will get. */
    int reserve(int count);

    /** Returns the sink for the new sources. It must discard the rows of one that is aborted. */
    RowSink sink();

    /** Writes the new sources into the ledger, and deletes the replaced ones from it with all their rows. */
    void record(List<LoadedSource> added, List<LoadedSource> replaced);
}
