package dev.espalier.jdbc;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.load.Content;
import dev.espalier.jdbc.internal.load.Feed;
import dev.espalier.jdbc.internal.load.Filler;
import dev.espalier.jdbc.internal.load.Intake;
import dev.espalier.jdbc.internal.load.Migration;
import dev.espalier.jdbc.internal.load.Workspace;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads documents into the current schema of a database: a table for each group, with exact types, keys and comments.
 * Immutable and thread-safe.
 *
 * <pre>{@code
 * LoadReport report = Loader.of(schema).load(connection, Path.of("orders.xml"));
 * }</pre>
 *
 * <p>A load is all or nothing. It records its schema, and each source with its hash, in the same transaction, so
 * loading again adds only what is new. Loaders of one database schema wait for each other. A loader commits whatever
 * the connection has under way, must have it to itself while it runs, and leaves it open.
 */
public final class Loader {
    private final Flattener flattener;
    private final Content content;
    private final LoadMode mode;
    private final OnChange changedSources;
    private final boolean viewsOfUses;

    private Loader(Builder builder, Flattener flattener) {
        this.flattener = flattener;
        this.content = new Content(flattener.groups(), builder.schema);
        this.mode = builder.mode;
        this.changedSources = builder.changedSources;
        this.viewsOfUses = builder.viewsOfUses;
    }

    /** Returns a loader that appends, with the default options. */
    public static Loader of(HierarchicalSchema schema) {
        return builder(schema).build();
    }

    /** Starts a loader of a schema's groups. */
    public static Builder builder(HierarchicalSchema schema) {
        return new Builder(requireNonNull(schema, "schema"), null);
    }

    /** Starts a loader of the views that a flattener reads, a table for each. Documents cannot be built from those. */
    public static Builder builderOfViews(Flattener views) {
        return new Builder(null, requireNonNull(views, "views"));
    }

    /** Loads files; see {@link #load(Connection, List)}. */
    public LoadReport load(Connection connection, Path... files) {
        return load(connection, Stream.of(files).map(Source::of).toList());
    }

    /**
     * Loads sources, or with none just makes the tables.
     *
     * @throws SchemaException if the tables of an earlier load do not suit the schema; the message has the difference
     * @throws DataException if a column would round or cut a value, or a source has changed since it was loaded
     * @throws EspalierException if a source is bad or the database refuses
     */
    public LoadReport load(Connection connection, List<Source> sources) {
        try (Workspace workspace = Workspace.open(connection);
                Migration migration = new Migration(workspace, content)) {
            prepare(migration);
            LoadReport report = fill(migration, sources);
            migration.commit(viewsOfUses);
            return report;
        } catch (SQLException e) {
            throw content.failure(e);
        }
    }

    /** Makes the tables ready as a load would, and returns a sink that commits each source by itself. */
    public LoadSink openSink(Connection connection) {
        try (Workspace workspace = Workspace.open(connection);
                Migration migration = new Migration(workspace, content)) {
            prepare(migration);
            migration.commit(viewsOfUses);
            try (Filler drafts = migration.filler()) {
                return new LoadSink(Dialect.of(connection), drafts.published(), flattener);
            }
        } catch (SQLException e) {
            throw content.failure(e);
        }
    }

    private void prepare(Migration migration) throws SQLException {
        if (mode == LoadMode.CREATE && migration.hasPredecessor()) {
            throw new SchemaException("The database already has the tables of \"" + content.name()
                    + "\". Append to them or replace them (--mode append, --mode replace).");
        }
        migration.prepare(mode == LoadMode.REPLACE);
    }

    private LoadReport fill(Migration migration, List<Source> sources) throws SQLException {
        Intake intake = new Intake(migration.ledger().lines());
        try (Sources repeatable = Sources.repeatable(sources);
                Filler filler = migration.filler()) {
            repeatable.list().forEach(intake::add);
            List<Intake.Arrival> arrivals = intake.arrivals();
            List<Intake.Arrival> changed = changedAmong(arrivals);
            filler.remove(
                    List.of(),
                    arrivals.stream().map(arrival -> arrival.source().name()).collect(Collectors.toSet()));
            int first = filler.reserve(arrivals.size());
            Feed feed = new Feed(filler, arrivals, first, content);
            Report report = flattener
                    .startingAt(first)
                    .flatten(arrivals.stream().map(Intake.Arrival::source).toList(), feed);
            filler.finish();
            // An earlier version goes only if the new one was not skipped as bad.
            List<Intake.Arrival> replacing = changed.stream()
                    .filter(arrival -> !feed.hasSkipped(arrival))
                    .toList();
            filler.remove(
                    replacing.stream()
                            .flatMap(arrival -> arrival.earlier().stream())
                            .toList(),
                    Set.of());
            return new LoadReport(
                    report,
                    intake.known(),
                    replacing.stream().map(arrival -> arrival.source().name()).toList());
        }
    }

    private List<Intake.Arrival> changedAmong(List<Intake.Arrival> arrivals) {
        List<Intake.Arrival> changed = arrivals.stream()
                .filter(arrival -> !arrival.earlier().isEmpty())
                .toList();
        if (changedSources == OnChange.FAIL && !changed.isEmpty()) {
            throw new DataException(
                    Location.of(changed.get(0).source().name()),
                    "It was loaded before with other content. Replace its rows or keep both versions"
                            + " (--changed replace, --changed add).");
        }
        return changedSources == OnChange.REPLACE ? changed : List.of();
    }

    /** The options of a {@link Loader}. Not thread-safe. */
    public static final class Builder {
        private final @Nullable HierarchicalSchema schema;
        private @Nullable Flattener flattener;
        private LoadMode mode = LoadMode.APPEND;
        private OnChange changedSources = OnChange.FAIL;
        private boolean viewsOfUses;

        private Builder(@Nullable HierarchicalSchema schema, @Nullable Flattener flattener) {
            this.schema = schema;
            this.flattener = flattener;
        }

        /** Reads with your flattener of the same schema: its threads, limits and policies. Rejects get a table. */
        public Builder flattener(Flattener flattener) {
            if (schema != null && !flattener.groups().containsAll(schema.groups())) {
                throw new IllegalArgumentException("The flattener is of another schema than the loader");
            }
            this.flattener = flattener;
            return this;
        }

        /** Says what to do with the tables of an earlier load; {@link LoadMode#APPEND} by default. */
        public Builder mode(LoadMode mode) {
            this.mode = requireNonNull(mode, "mode");
            return this;
        }

        /** Says what to do with a source that was loaded with other content; {@link OnChange#FAIL} by default. */
        public Builder changedSources(OnChange policy) {
            this.changedSources = requireNonNull(policy, "policy");
            return this;
        }

        /** Chooses whether each use of a shared group that has rows gets a SQL view. Later loads keep those up. */
        public Builder viewsOfUses(boolean wanted) {
            this.viewsOfUses = wanted;
            return this;
        }

        /** Returns the loader. */
        public Loader build() {
            return new Loader(this, flattener != null ? flattener : Flattener.of(requireNonNull(schema)));
        }
    }
}
