package dev.espalier.jdbc.internal.load;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.RowWriter;
import dev.espalier.jdbc.internal.db.Target;
import dev.espalier.parse.report.Reject;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the rows of sources to their tables and the sources to the ledger, and leaves committing to its caller. */
public final class Filler implements AutoCloseable {
    private final Map<String, Target> targets;
    private final List<Entry> tables;
    private final Ledger ledger;
    private final Dialect dialect;
    private final List<Ledger.Line> complete = new ArrayList<>();
    private final List<Integer> abandoned = new ArrayList<>();
    private final List<Map.Entry<RowBatch, Integer>> failures = new ArrayList<>();
    private RowWriter writer;
    private @Nullable Fingerprint source;
    private int ordinal;
    private long rows;

    Filler(Dialect dialect, Map<String, Target> targets, List<Entry> tables, Ledger ledger) {
        this.dialect = dialect;
        this.targets = targets;
        this.tables = tables;
        this.ledger = ledger;
        this.writer = dialect.writer(List.copyOf(targets.values()));
    }

    /** Returns a filler of the same tables as they are once their load has committed. */
    public Filler published() {
        Map<String, Entry> byName = tables.stream().collect(Collectors.toMap(Entry::currentName, table -> table));
        Map<String, Target> renamed = new LinkedHashMap<>();
        targets.forEach((group, target) -> {
            Entry table = requireNonNull(byName.get(target.name()));
            renamed.put(
                    group,
                    new Target(table.name(), target.table(), !table.parent().isEmpty()));
        });
        return new Filler(
                dialect,
                renamed,
                tables.stream().map(table -> table.withDraft("")).toList(),
                ledger);
    }

    public Ledger ledger() {
        return ledger;
    }

    /** See {@link Ledger#reserve}. */
    public int reserve(int count) throws SQLException {
        return ledger.reserve(count);
    }

    /** Deletes earlier sources, and what says that those with these names failed. */
    public void remove(List<Integer> ordinals, Set<String> retried) throws SQLException {
        ledger.remove(ordinals, tables);
        ledger.forgetFailures(retried, tables);
    }

    public boolean keepsBatches() {
        return writer.keepsBatches();
    }

    public boolean isInSource() {
        return source != null;
    }

    public void begin(Fingerprint source, int ordinal) {
        this.source = source;
        this.ordinal = ordinal;
        this.rows = 0;
    }

    public void accept(RowBatch batch) throws SQLException {
        Target target = targets.get(batch.group().name());
        if (target == null) {
            throw new SchemaException("The loader has no table for \""
                    + batch.group().name() + "\". Give it the flattener that these rows come from.");
        }
        if (source == null) {
            // The reject of an abandoned source must outlive the deletion of that source's rows.
            RowBatchBuilder copy = RowBatch.builder(batch.group());
            batch.forEach(row ->
                    copy.row(IntStream.range(0, batch.group().columns().size())
                            .mapToObj(column -> batch.get(row.index(), column))
                            .toArray()));
            failures.add(Map.entry(copy.build(), ordinal));
            return;
        }
        try {
            writer.write(target, batch, ordinal);
        } catch (DataException misfit) {
            throw new DataException(Location.of(source.name()), misfit.reason());
        }
        rows += batch.group().equals(Reject.GROUP) ? 0 : batch.size();
    }

    public void complete() {
        complete.add(new Ledger.Line(ordinal, requireNonNull(source), rows, Instant.now()));
        source = null;
    }

    /** Gives the source up. Its rows are deleted by {@link #finish}. */
    public void abandon() {
        abandoned.add(ordinal);
        source = null;
    }

    /** Brings the tables and the ledger up to date. */
    public void finish() throws SQLException {
        writer.flush(abandoned);
        ledger.remove(abandoned, tables);
        for (Map.Entry<RowBatch, Integer> failure : failures) {
            writer.write(
                    requireNonNull(targets.get(failure.getKey().group().name())), failure.getKey(), failure.getValue());
        }
        writer.flush(List.of());
        ledger.add(complete);
        if (!complete.isEmpty()) {
            ledger.claim(ordinal);
        }
        forget();
    }

    /** Drops whatever is not written yet, ahead of a rollback. */
    public void reset() throws SQLException {
        forget();
        writer.close();
        writer = dialect.writer(List.copyOf(targets.values()));
    }

    private void forget() {
        complete.clear();
        abandoned.clear();
        failures.clear();
        source = null;
    }

    @Override
    public void close() throws SQLException {
        writer.close();
    }
}
