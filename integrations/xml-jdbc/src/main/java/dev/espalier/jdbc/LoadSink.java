package dev.espalier.jdbc;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Failures;
import dev.espalier.jdbc.internal.db.Transaction;
import dev.espalier.jdbc.internal.load.Caution;
import dev.espalier.jdbc.internal.load.DatabaseStore;
import dev.espalier.jdbc.internal.load.LoadCatalog;
import dev.espalier.jdbc.internal.load.LockedDatabase;
import dev.espalier.jdbc.internal.load.TableFiller;
import dev.espalier.ledger.EvolvingSink;
import dev.espalier.ledger.Fingerprint;
import dev.espalier.ledger.LoadedSource;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Reject;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RowBatch;
import dev.espalier.schema.HierarchicalSchema;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Loads sources one by one, each in a transaction of its own with its line in the ledger, as messages need. A source
 * whose name and content the ledger has is not loaded twice, even if two sinks race for it. Sources must be {@linkplain
 * Source#isRepeatable() repeatable}.
 *
 * <pre>{@code
 * try (LoadSink sink = Loader.of(schema).openSink(connection)) {
 *     sink.load(Source.of(body).named(messageId));
 * }
 * }</pre>
 *
 * <p>With {@code load}, the tables evolve as they do for a {@link Loader}. Rows that are pushed to the sink must fit the
 * tables as they are. Not thread-safe: give each consumer a sink and a connection of its own. Closing leaves the
 * connection open.
 */
public final class LoadSink implements EvolvingSink, AutoCloseable {
    /** Reserving takes a commit, so it is done for several sources at once. */
    private static final int RESERVED_AT_ONCE = 64;

    /**
     * The tables as they were at one revision.
     *
     * @param given the flattener that they were looked at for
     * @param current that flattener with their schema
     * @param trial fails for a source that their schema must be extended to; null if it never is
     */
    private record Tables(
            String load,
            long revision,
            TableFiller filler,
            Flattener given,
            Flattener current,
            @Nullable Flattener trial) {}

    private final Dialect dialect;
    private final Loader loader;
    private final Flattener flattener;
    private Tables tables;
    private @Nullable Transaction transaction;
    private Dialect.@Nullable Held lock;
    private @Nullable LoadedSource underWay;
    private long rows;
    private int nextOrdinal;
    private int endOfReserved;

    LoadSink(Dialect dialect, Loader loader, Flattener flattener) throws SQLException {
        this.dialect = dialect;
        this.loader = loader;
        this.flattener = flattener;
        this.tables = look(flattener);
    }

    /** Makes the tables ready for a flattener, and notes how they then are. */
    private Tables look(Flattener given) throws SQLException {
        Loader empty = loader.forMessage(given);
        try (LockedDatabase database = LockedDatabase.open(dialect.sql().connection())) {
            DatabaseStore store = Loader.storesOf(database.dialect(), Map.of(empty, List.of()), Caution.LAST)
                    .get(0);
            if (!store.changesTables()) {
                Flattener current = store.plan().flattener();
                String load = current.groups().get(0).name();
                Flattener trial = current.schema()
                                .filter(HierarchicalSchema::followsDocuments)
                                .isEmpty()
                        ? null
                        : current.toBuilder()
                                .badValues(OnProblem.FAIL)
                                .unknownContent(OnProblem.FAIL)
                                .badSources(OnProblem.FAIL)
                                .progress(unheard -> {})
                                .build();
                return new Tables(
                        load, new LoadCatalog(dialect).revisionOf(load), store.newFiller(), given, current, trial);
            }
        }
        empty.load(dialect.sql().connection(), List.of());
        return look(given);
    }

    private void lookAgain(Flattener given) {
        Failures.run("load", () -> {
            Tables next = look(given);
            tables.filler().close();
            // Replacing the tables starts their ordinals again.
            endOfReserved = next.revision() == tables.revision() ? endOfReserved : nextOrdinal;
            tables = next;
        });
    }

    /** Flattens a source into the tables and commits, or returns false if the ledger has it already. */
    public boolean load(Source source) {
        return load(source, flattener).isPresent();
    }

    @Override
    public Optional<Report> load(Source source, Flattener reader) {
        if (!reader.equals(tables.given())) {
            lookAgain(reader);
        }
        if (contains(source)) {
            return Optional.empty();
        }
        Optional<Report> report = fits(source) ? loadUnchanged(source) : Optional.empty();
        if (report.isPresent()) {
            return report;
        }
        LoadReport whole = loader.forMessage(reader).load(dialect.sql().connection(), List.of(source));
        lookAgain(reader);
        return whole.alreadyLoaded().isEmpty() ? Optional.of(whole.flattened()) : Optional.empty();
    }

    private boolean fits(Source source) {
        try {
            if (tables.trial() != null) {
                tables.trial().flatten(source, batch -> {});
            }
            return true;
        } catch (EspalierException seenAgainByTheLoad) {
            return false;
        }
    }

    /** Returns nothing if the tables turn out to need a change, or to have had one. */
    private Optional<Report> loadUnchanged(Source source) {
        tables.filler().setCaution(Caution.NONE);
        try {
            return Optional.of(tables.current().startingAt(nextOrdinal()).flatten(source, this));
        } catch (Caution.Restart restart) {
            return Optional.empty();
        } finally {
            tables.filler().setCaution(Caution.LAST);
        }
    }

    /** Returns whether the ledger has a source of this name and content. */
    @SuppressWarnings("try") // The transaction is there only to be ended.
    @Override
    public boolean contains(Source source) {
        try (Transaction reading = new Transaction(dialect.sql().connection())) {
            return tables.filler().ledger().contains(fingerprintOf(source));
        } catch (SQLException e) {
            throw Failures.of("read the ledger", e);
        }
    }

    /** Returns the ordinal that the next source must have, for {@link Flattener#startingAt}. No other sink has it. */
    @SuppressWarnings("try") // The transaction and the lock are there only to be held.
    @Override
    public int nextOrdinal() {
        if (nextOrdinal == endOfReserved) {
            try (Transaction reserving = new Transaction(dialect.sql().connection());
                    Dialect.Held held = dialect.lock()) {
                int first = tables.filler().ledger().reserve(RESERVED_AT_ONCE);
                dialect.sql().commit();
                nextOrdinal = first;
                endOfReserved = first + RESERVED_AT_ONCE;
            } catch (SQLException e) {
                throw Failures.of("reserve source ordinals", e);
            }
        }
        return nextOrdinal;
    }

    private static Fingerprint fingerprintOf(Source source) {
        if (!source.isRepeatable()) {
            throw new IllegalArgumentException("A sink reads a source for its hash too, which a stream does not allow");
        }
        return Fingerprint.of(source);
    }

    @Override
    public void begin(Source source, int ordinal) {
        if (ordinal != nextOrdinal()) {
            throw new IllegalArgumentException(
                    source + " has the ordinal " + ordinal + ", which is not reserved for it."
                            + " Flatten each source with flattener.startingAt(sink.nextOrdinal()).");
        }
        nextOrdinal++;
        Fingerprint print = fingerprintOf(source);
        attempt(() -> {
            start();
            tables.filler().begin(source, ordinal);
        });
        underWay = new LoadedSource(print, ordinal, 0, Instant.now().truncatedTo(ChronoUnit.SECONDS));
        rows = 0;
    }

    private void start() throws SQLException {
        transaction = new Transaction(dialect.sql().connection());
        lock = dialect.lockForRows();
        if (new LoadCatalog(dialect).revisionOf(tables.load()) != tables.revision()) {
            tables.filler().restartIfPossible();
            throw new SQLException("another load has changed the tables since this sink was opened. Open another.");
        }
    }

    @Override
    public void accept(RowBatch batch) {
        if (underWay != null) {
            tables.filler().accept(batch);
            rows += batch.group().equals(Reject.GROUP) ? 0 : batch.size();
            return;
        }
        // The reject of a source that failed as a whole comes after its abort.
        attempt(() -> {
            start();
            tables.filler().accept(batch);
            tables.filler()
                    .forgetFailures(batch.stream()
                            .map(row -> Reject.of(row).location().source())
                            .collect(Collectors.toSet()));
            tables.filler().finish();
            dialect.sql().commit();
            end();
        });
    }

    @Override
    public void commit(Source source) {
        LoadedSource begun = requireNonNull(underWay);
        tables.filler().commit(source);
        tables.filler().finish();
        try {
            attempt(() -> {
                tables.filler()
                        .ledger()
                        .add(List.of(new LoadedSource(begun.fingerprint(), begun.ordinal(), rows, begun.loadedAt())));
                dialect.sql().commit();
                end();
            });
        } catch (EspalierException refusal) {
            // The ledger's key refuses a source that is there, which is no failure.
            if (!contains(source)) {
                throw refusal;
            }
        }
    }

    @Override
    public void abort(Source source) {
        Failures.run("load", this::discard);
    }

    private void discard() throws SQLException {
        try {
            tables.filler().reset();
        } finally {
            end();
        }
    }

    @SuppressWarnings("try") // They are there only to be closed, each even if another fails.
    private void end() throws SQLException {
        try (Transaction open = transaction;
                Dialect.Held held = lock) {
            transaction = null;
            lock = null;
            underWay = null;
            if (open != null) {
                dialect.sql().rollback();
            }
        }
    }

    /** Runs a step, after whose failure no transaction is left open. */
    private void attempt(Failures.Step step) {
        try {
            Failures.run("load", step);
        } catch (RuntimeException e) {
            try {
                discard();
            } catch (SQLException also) {
                e.addSuppressed(also);
            }
            throw e;
        }
    }

    @Override
    public boolean keepsBatches() {
        return tables.filler().keepsBatches();
    }

    /** Discards a source that is under way. */
    @Override
    public void close() {
        Failures.run("load", () -> {
            try {
                tables.filler().close();
            } finally {
                end();
            }
        });
    }
}
