package dev.espalier.jdbc;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Failures;
import dev.espalier.jdbc.internal.db.Transaction;
import dev.espalier.jdbc.internal.load.Filler;
import dev.espalier.jdbc.internal.load.Fingerprint;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Reject;
import dev.espalier.rows.LedgerSink;
import dev.espalier.rows.RowBatch;
import java.sql.SQLException;
import java.util.List;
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
 * <p>Not thread-safe: give each consumer a sink and a connection of its own. Closing leaves the connection open.
 */
public final class LoadSink implements LedgerSink, AutoCloseable {
    /** Reserving takes a commit, so it is done for several sources at once. */
    private static final int RESERVED_AT_ONCE = 64;

    @FunctionalInterface
    private interface Step {
        void run() throws SQLException;
    }

    private final Dialect dialect;
    private final Filler filler;
    private final Flattener flattener;
    private @Nullable Transaction transaction;
    private int nextOrdinal;
    private int endOfReserved;

    LoadSink(Dialect dialect, Filler filler, Flattener flattener) {
        this.dialect = dialect;
        this.filler = filler;
        this.flattener = flattener;
    }

    /** Flattens a source into the tables and commits, or returns false if the ledger has it already. */
    public boolean load(Source source) {
        if (contains(source)) {
            return false;
        }
        flattener.startingAt(nextOrdinal()).flatten(source, this);
        return true;
    }

    /** Returns whether the ledger has a source of this name and content. */
    @SuppressWarnings("try") // The transaction is there only to be ended.
    @Override
    public boolean contains(Source source) {
        try (Transaction reading = new Transaction(dialect.sql().connection())) {
            return filler.ledger().contains(fingerprintOf(source));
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
                    Dialect.Held lock = dialect.lock()) {
                int first = filler.reserve(RESERVED_AT_ONCE);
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
        filler.begin(fingerprintOf(source), ordinal);
        attempt(this::start);
    }

    private void start() throws SQLException {
        transaction = new Transaction(dialect.sql().connection());
    }

    @Override
    public void accept(RowBatch batch) {
        if (filler.isInSource()) {
            attempt(() -> filler.accept(batch));
            return;
        }
        // The reject of a source that failed as a whole comes after its abort.
        attempt(() -> {
            start();
            if (batch.group().equals(Reject.GROUP)) {
                filler.remove(
                        List.of(),
                        batch.stream()
                                .map(row -> Reject.of(row).location().source())
                                .collect(Collectors.toSet()));
            }
            filler.accept(batch);
            save();
        });
    }

    @Override
    public void commit(Source source) {
        filler.complete();
        try {
            attempt(this::save);
        } catch (EspalierException refusal) {
            // The ledger's key refuses a source that is there, which is no failure.
            if (!contains(source)) {
                endOfReserved = nextOrdinal;
                throw refusal;
            }
        }
    }

    private void save() throws SQLException {
        filler.finish();
        dialect.sql().commit();
        end();
    }

    @Override
    public void abort(Source source) {
        attempt(this::discard);
    }

    @SuppressWarnings("try") // The transaction is there only to be ended.
    private void discard() throws SQLException {
        try (Transaction open = transaction) {
            transaction = null;
            filler.reset();
        }
    }

    private void end() throws SQLException {
        Transaction open = requireNonNull(transaction);
        transaction = null;
        open.close();
    }

    private void attempt(Step step) {
        try {
            step.run();
        } catch (SQLException e) {
            try {
                discard();
            } catch (SQLException also) {
                e.addSuppressed(also);
            }
            throw Failures.of("load", e);
        }
    }

    @Override
    public boolean keepsBatches() {
        return filler.keepsBatches();
    }

    /** Discards a source that is under way. */
    @Override
    public void close() {
        attempt(() -> {
            try (filler) {
                discard();
            }
        });
    }
}
