package dev.espalier.jdbc;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Failures;
import dev.espalier.jdbc.internal.load.Caution;
import dev.espalier.jdbc.internal.load.DatabaseStore;
import dev.espalier.jdbc.internal.load.LockedDatabase;
import dev.espalier.ledger.Evolution;
import dev.espalier.ledger.LoadOptions;
import dev.espalier.ledger.LoadOutcome;
import dev.espalier.ledger.LoadPlan;
import dev.espalier.ledger.OnChange;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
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
 * loading again adds only what is new, and {@linkplain Builder#evolve changes the tables} as that needs. Loaders of one
 * database schema wait for each other. A loader commits whatever the connection has under way, must have it to itself
 * while it runs, and leaves it open.
 */
public final class Loader {
    private final Flattener flattener;
    private final LoadMode mode;
    private final LoadOptions options;
    private final boolean viewsOfUses;

    private Loader(Flattener flattener, LoadMode mode, LoadOptions options, boolean viewsOfUses) {
        this.flattener = flattener;
        this.mode = mode;
        this.options = options;
        this.viewsOfUses = viewsOfUses;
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
     * @throws SchemaException if the tables of an earlier load would have to change more than is allowed, or something
     *     of yours is in the way; the message says what
     * @throws DataException if a column cannot hold a value, or a source has changed since it was loaded
     * @throws EspalierException if a source is bad or the database fails
     */
    public LoadReport load(Connection connection, List<Source> sources) {
        return loadAll(connection, Map.of(this, sources)).get(0);
    }

    /** Runs several loaders, each with its sources, as one load. The reports are in the order of the map. */
    public static List<LoadReport> loadAll(Connection connection, Map<Loader, List<Source>> loads) {
        return withRepeatable(loads, repeatable -> {
            Caution caution = Caution.NONE;
            while (true) {
                try {
                    return attempt(connection, repeatable, caution);
                } catch (Caution.Restart restart) {
                    caution = restart.next();
                } catch (SQLException e) {
                    throw Failures.of(actionOf(loads.keySet()), e);
                }
            }
        });
    }

    private static List<LoadReport> attempt(Connection connection, Map<Loader, List<Source>> loads, Caution caution)
            throws SQLException {
        try (LockedDatabase database = LockedDatabase.open(connection)) {
            List<DatabaseStore> stores = storesOf(database.dialect(), loads, caution);
            database.define(stores);
            List<LoadReport> reports = new ArrayList<>();
            for (DatabaseStore store : stores) {
                try (store) {
                    LoadOutcome outcome = store.plan().run(store);
                    reports.add(new LoadReport(
                            outcome.flattened(), store.plan().alreadyLoaded(), outcome.replaced(), store.changes()));
                }
            }
            database.commit(stores);
            return reports;
        }
    }

    /** Tells what {@link #load(Connection, List)} would do, and only reads the database. */
    public DryRun dryRun(Connection connection, List<Source> sources) {
        return dryRunAll(connection, Map.of(this, sources)).get(0);
    }

    /** Tells what {@link #loadAll} would do, in the order of the map. */
    public static List<DryRun> dryRunAll(Connection connection, Map<Loader, List<Source>> loads) {
        return withRepeatable(
                loads,
                repeatable -> Failures.attempt(actionOf(repeatable.keySet()), () -> {
                    List<DryRun> runs = new ArrayList<>();
                    for (DatabaseStore store :
                            storesOf(Dialect.of(connection), repeatable, Caution.NONE.measuringDecimals())) {
                        LoadPlan plan = store.plan();
                        runs.add(new DryRun(
                                plan.newSources(),
                                plan.alreadyLoaded(),
                                plan.refusals(),
                                store.changes(),
                                store.statements()));
                    }
                    return runs;
                }));
    }

    static List<DatabaseStore> storesOf(Dialect dialect, Map<Loader, List<Source>> loads, Caution caution)
            throws SQLException {
        List<DatabaseStore> stores = new ArrayList<>();
        List<HierarchicalSchema> arriving = loads.keySet().stream()
                .flatMap(loader -> loader.flattener.schema().stream())
                .toList();
        Set<String> taken = dialect.sql().tablesIgnoringCase();
        for (Map.Entry<Loader, List<Source>> load : loads.entrySet()) {
            Loader loader = load.getKey();
            DatabaseStore.Request request = new DatabaseStore.Request(
                    loader.flattener,
                    load.getValue(),
                    loader.options,
                    loader.mode == LoadMode.REPLACE,
                    loader.viewsOfUses);
            DatabaseStore store = new DatabaseStore(dialect, request, caution, taken, arriving, stores);
            if (loader.mode == LoadMode.CREATE && store.hasPredecessor()) {
                throw new SchemaException("The database already has the tables of \"" + loader.name()
                        + "\". Append to them" + Setting.MODE.hint("append")
                        + ", or replace them, which deletes all that was loaded into them"
                        + Setting.MODE.hint("replace")
                        + ".");
            }
            stores.add(store);
        }
        return stores;
    }

    /** A source is read for its hash, perhaps for its schema, and for its rows. */
    private static <T> T withRepeatable(Map<Loader, List<Source>> loads, Function<Map<Loader, List<Source>>, T> work) {
        List<Sources> copies = new ArrayList<>();
        try {
            Map<Loader, List<Source>> repeatable = new LinkedHashMap<>();
            loads.forEach((loader, sources) -> {
                Sources copy = Sources.repeatable(sources, loader.flattener.temporaryFolder());
                copies.add(copy);
                repeatable.put(loader, copy.list());
            });
            return work.apply(repeatable);
        } finally {
            copies.forEach(Sources::close);
        }
    }

    private static String actionOf(Set<Loader> loaders) {
        return "load \""
                + String.join("\", \"", loaders.stream().map(Loader::name).toList()) + "\"";
    }

    private String name() {
        return flattener.groups().get(0).name();
    }

    /** Makes the tables ready as a load would, and returns a sink that commits each source by itself. */
    public LoadSink openSink(Connection connection) {
        load(connection, List.of());
        return Failures.attempt(actionOf(Set.of(this)), () -> new LoadSink(Dialect.of(connection), this, flattener));
    }

    /** Returns the loader for one more message, which never replaces another. */
    Loader forMessage(Flattener reader) {
        return new Loader(
                reader,
                LoadMode.APPEND,
                options.withChangedSources(OnChange.ADD).withSchemaCoveringSources(false),
                viewsOfUses);
    }

    /** The options of a {@link Loader}. Not thread-safe. */
    public static final class Builder {
        private final @Nullable HierarchicalSchema schema;
        private @Nullable Flattener flattener;
        private LoadMode mode = LoadMode.APPEND;
        private LoadOptions options = LoadOptions.DEFAULT;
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
            this.options = options.withChangedSources(requireNonNull(policy, "policy"));
            return this;
        }

        /**
         * Says how far the tables of an earlier load may change: by default {@link Evolution#SAFE} for a declared
         * schema, and {@link Evolution#ALL} for an inferred one.
         */
        public Builder evolve(Evolution policy) {
            this.options = options.withEvolution(requireNonNull(policy, "policy"));
            return this;
        }

        /** Says that the schema was made from the very sources, which a first load then need not read for it again. */
        public Builder schemaCoversSources(boolean covers) {
            this.options = options.withSchemaCoveringSources(covers);
            return this;
        }

        /** Chooses whether each use of a shared group that has rows gets a SQL view. Later loads keep those up. */
        public Builder viewsOfUses(boolean wanted) {
            this.viewsOfUses = wanted;
            return this;
        }

        /** Takes the settings for loading, except {@code dryRun}, and leaves the other options as they are. */
        public Builder settings(Settings settings) {
            mode = settings.choice(Setting.MODE, mode);
            options = options.with(settings);
            viewsOfUses = settings.flag(Setting.USE_VIEWS, viewsOfUses);
            return this;
        }

        /** Returns the loader. */
        public Loader build() {
            return new Loader(
                    flattener != null ? flattener : Flattener.of(requireNonNull(schema)), mode, options, viewsOfUses);
        }
    }
}
