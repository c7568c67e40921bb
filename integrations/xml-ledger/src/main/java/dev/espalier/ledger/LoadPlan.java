package dev.espalier.ledger;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Reject;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.TableNames;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What adding some sources to a store takes: which of them are new, and how the tables must change. Making a plan only
 * reads, so that alone is a dry run.
 *
 * <pre>{@code
 * LoadPlan plan = LoadPlan.of(store, flattener, sources, LoadOptions.DEFAULT);
 * plan.changes().forEach(System.out::println);
 * LoadOutcome outcome = plan.run(store);  // the caller then commits the store
 * }</pre>
 */
public final class LoadPlan {
    private final Arrivals arrivals;
    private final List<Source> sources;
    private final List<EspalierException> refusals;
    private final List<String> notes;
    private final Flattener flattener;
    private final @Nullable HierarchicalSchema earlier;
    private final Evolution evolution;
    private final TableChanges changes;

    private LoadPlan(
            Arrivals arrivals,
            List<Source> sources,
            List<EspalierException> refusals,
            List<String> notes,
            Flattener flattener,
            @Nullable HierarchicalSchema earlier,
            Evolution evolution) {
        this.arrivals = arrivals;
        this.sources = sources;
        this.refusals = refusals;
        this.notes = notes;
        this.flattener = flattener;
        this.earlier = earlier;
        this.evolution = evolution;
        this.changes = flattener
                .schema()
                .filter(schema -> earlier != null)
                .map(schema -> TableChanges.between(requireNonNull(earlier), schema))
                .orElse(new TableChanges(List.of()));
    }

    /**
     * Plans a load.
     *
     * @param flattener has the policies for bad data, and the schema or views as they would be for an empty store
     * @param sources must be {@linkplain dev.espalier.Sources#repeatable repeatable}
     * @throws SchemaException if the flattener's schema takes more evolution than the options allow. What a single
     *     source would take is a failure of that source, and comes up when the plan is run.
     * @throws DataException if a source has changed since it was loaded, and the options do not allow that
     */
    public static LoadPlan of(TableStore store, Flattener flattener, List<Source> sources, LoadOptions options) {
        Arrivals arrivals = Arrivals.sort(sources, flattener.framing(), store, options.changedSources());
        HierarchicalSchema given = flattener.schema().orElse(null);
        if (given == null) {
            Evolution evolution = options.evolution() == null ? Evolution.SAFE : options.evolution();
            return new LoadPlan(arrivals, arrivals.sources(), List.of(), List.of(), flattener, null, evolution);
        }
        HierarchicalSchema stored = store.schema().orElse(null);
        NextSchema next = new NextSchema(flattener, given, stored, options.evolution());
        if (stored != null || !(options.schemaCoversSources() || next.evolution() == Evolution.NONE)) {
            next.extendTo(arrivals.sources());
        }
        return new LoadPlan(
                arrivals,
                arrivals.sources().stream().map(next::admit).toList(),
                next.refusals(),
                next.notes(),
                flattener.toBuilder()
                        .schema(TableNames.apartFrom(store.namesOfOthers(), next.schema()))
                        .build(),
                stored,
                next.evolution());
    }

    /** Returns the schema that the store must keep for after the load. Views have none. */
    public Optional<HierarchicalSchema> schema() {
        return flattener.schema();
    }

    /** Returns the groups that can get rows, {@link Reject#GROUP} last if anything is to be rejected. */
    public List<Group> groups() {
        return flattener.groups();
    }

    /** Returns the flattener that reads the new sources. */
    public Flattener flattener() {
        return flattener;
    }

    /** Returns the evolution that is in force: the one that was asked for, or else the default. */
    public Evolution evolution() {
        return evolution;
    }

    /** Returns how the tables change, in a sentence each. */
    public List<String> changes() {
        return Stream.concat(notes.stream(), changes.descriptions().stream()).toList();
    }

    /** Returns the names of the sources that will be read. */
    public List<String> newSources() {
        return sources.stream().map(Source::name).toList();
    }

    /** Returns why some of the new sources will fail: the schema cannot or may not be extended to them. */
    public List<EspalierException> refusals() {
        return refusals;
    }

    /** Returns the names of the sources that are passed over because the ledger has them. */
    public List<String> alreadyLoaded() {
        return List.copyOf(arrivals.known());
    }

    /**
     * Returns whether the old rows must be {@linkplain #migrate migrated}. If not, each old column keeps its name and
     * its values, perhaps in a wider type, and new columns are null in the old rows.
     */
    public boolean rewritesRows() {
        return changes.rewritesRows();
    }

    /**
     * Turns the rows of the earlier schema into those of the new one, by building each source and flattening it again.
     * A row that was there keeps its key, and a new one gets a key above those of its source.
     *
     * @param stored gives the rows of each group source by source, in the order of the ordinals, and side by side
     * @throws EspalierException if a loaded value would be lost
     */
    public void migrate(RowSource stored, RowSink sink) {
        new RowMigration(requireNonNull(earlier), schema().orElseThrow(), flattener).run(stored, sink);
    }

    /**
     * Reads the new sources for the digits of their decimals, for a store whose columns have a fixed size.
     *
     * @param stored the old rows, which are only read if they are rewritten
     * @param mostDigits the most that a column of the store can have
     */
    public DecimalDigits measureDecimals(RowSource stored, int mostDigits) {
        DecimalDigits digits = new DecimalDigits(mostDigits);
        if (groups().stream().anyMatch(DecimalDigits::hasDecimals)) {
            flattener.toBuilder()
                    .badSources(OnProblem.IGNORE)
                    .progress(unheard -> {})
                    .build()
                    .flatten(sources, digits);
            if (rewritesRows()) {
                migrate(stored, digits);
            }
        }
        return digits;
    }

    /** Changes the tables, and loads the new sources. The store must be the one that was planned for. */
    public LoadOutcome run(TableStore store) {
        store.prepare(this);
        int first = store.reserve(sources.size());
        Bookkeeper sink = new Bookkeeper(store.sink(), first);
        Report report = flattener.startingAt(first).flatten(sources, sink);
        List<Arrivals.Arrival> replacing = sink.lines.stream()
                .map(line -> arrivals.fresh().get(line.ordinal() - first))
                .filter(arrival -> !arrival.replaces().isEmpty())
                .toList();
        store.record(
                sink.lines,
                replacing.stream()
                        .flatMap(arrival -> arrival.replaces().stream())
                        .distinct()
                        .toList());
        return new LoadOutcome(
                report,
                replacing.stream().map(arrival -> arrival.source().name()).toList());
    }

    /** Passes rows on, and makes a line of the ledger for each source that is committed. */
    private final class Bookkeeper implements RowSink {
        final List<LoadedSource> lines = new ArrayList<>();
        private final RowSink sink;
        private final int first;
        private int ordinal;
        private long rows;

        Bookkeeper(RowSink sink, int first) {
            this.sink = sink;
            this.first = first;
        }

        @Override
        public void begin(Source source, int ordinal) {
            this.ordinal = ordinal;
            this.rows = 0;
            sink.begin(source, ordinal);
        }

        @Override
        public void accept(RowBatch batch) {
            sink.accept(batch);
            rows += batch.group().equals(Reject.GROUP) ? 0 : batch.size();
        }

        @Override
        public void commit(Source source) {
            sink.commit(source);
            Fingerprint print = arrivals.fresh().get(ordinal - first).fingerprint();
            lines.add(new LoadedSource(print, ordinal, rows, Instant.now().truncatedTo(ChronoUnit.SECONDS)));
        }

        @Override
        public void abort(Source source) {
            sink.abort(source);
        }

        @Override
        public boolean keepsBatches() {
            return sink.keepsBatches();
        }
    }
}
