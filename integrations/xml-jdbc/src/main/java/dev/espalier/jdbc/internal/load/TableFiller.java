package dev.espalier.jdbc.internal.load;

import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Failures;
import dev.espalier.jdbc.internal.db.RowWriter;
import dev.espalier.jdbc.internal.db.Target;
import dev.espalier.parse.report.Reject;
import dev.espalier.rows.RefusedRowsException;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.rows.RowSink;
import dev.espalier.sql.SqlRows;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the rows of sources to their tables, and leaves committing to its caller. */
public final class TableFiller implements RowSink, AutoCloseable {
    /** The rows that say why a source failed. */
    private record Failure(List<Target> tables, SqlRows rows, int ordinal) {}

    private final Dialect dialect;
    private final Connection connection;
    private final String action;
    private final List<Target> targets;
    private final Map<String, List<Target>> byGroup;
    private final List<OwnedTable> tables;
    private final LedgerTable ledger;
    private final Path temporaryFolder;
    private final List<Integer> abandoned = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();
    private Caution caution;
    private RowWriter writer;
    private @Nullable Savepoint beforeSource;
    private boolean inSource;
    private int ordinal;

    TableFiller(
            Dialect dialect,
            String load,
            List<Target> targets,
            List<OwnedTable> tables,
            Caution caution,
            Path temporaryFolder) {
        this.temporaryFolder = temporaryFolder;
        this.dialect = dialect;
        this.connection = dialect.sql().connection();
        this.action = "load \"" + load + "\"";
        this.targets = targets;
        this.byGroup = targets.stream()
                .collect(Collectors.groupingBy(target -> target.table().group().name()));
        this.tables = tables;
        this.ledger = new LedgerTable(dialect.sql(), load);
        this.caution = caution;
        this.writer = Failures.attempt(action, () -> dialect.writer(targets, temporaryFolder));
    }

    public LedgerTable ledger() {
        return ledger;
    }

    public void setCaution(Caution caution) {
        this.caution = caution;
    }

    /** Ends the attempt, if a load of its own can take the source over. */
    public void restartIfPossible() {
        caution.restartWith(caution.isolatingSources());
    }

    /** Deletes what says that sources with these names failed. */
    public void forgetFailures(Set<String> names) throws SQLException {
        ledger.forgetFailures(names, tables);
    }

    @Override
    public boolean keepsBatches() {
        return writer.keepsBatches();
    }

    @Override
    public void begin(Source source, int ordinal) {
        this.inSource = true;
        this.ordinal = ordinal;
        attempt(() -> beforeSource =
                caution.isolatesSources() && connection.getMetaData().supportsSavepoints()
                        ? connection.setSavepoint()
                        : null);
    }

    @Override
    public void accept(RowBatch batch) {
        List<Target> parts = byGroup.get(batch.group().name());
        if (parts == null) {
            throw new SchemaException("The loader has no table for \""
                    + batch.group().name() + "\". Give it the flattener that these rows come from.");
        }
        if (inSource) {
            SqlRows rows = checked(parts.get(0), batch);
            attempt(() -> write(parts, rows, ordinal));
        } else {
            // The reject of an abandoned source must outlive the deletion of that source's rows.
            RowBatchBuilder copy = RowBatch.builder(Reject.GROUP);
            batch.forEach(copy::copyOf);
            failures.add(new Failure(parts, checked(parts.get(0), copy.build()), ordinal));
        }
    }

    private SqlRows checked(Target target, RowBatch batch) {
        try {
            SqlRows rows = target.table().rowsOf(batch);
            dialect.check(rows);
            return rows;
        } catch (RefusedRowsException refusal) {
            if (refusal.values().stream()
                    .map(value ->
                            batch.group().columns().get(value.column()).type().valueType())
                    .anyMatch(type -> type == ValueType.DECIMAL || type == ValueType.BIG_INTEGER)) {
                caution.restartWith(caution.measuringDecimals());
            }
            throw refusal;
        }
    }

    private void write(List<Target> parts, SqlRows rows, int source) throws SQLException {
        for (Target part : parts) {
            writer.write(part, rows, source);
        }
    }

    @Override
    public void commit(Source source) {
        Savepoint savepoint = beforeSource;
        if (savepoint != null) {
            attempt(() -> {
                writer.flush(List.of());
                connection.releaseSavepoint(savepoint);
            });
        }
        inSource = false;
    }

    @Override
    public void abort(Source source) {
        inSource = false;
        Savepoint savepoint = beforeSource;
        if (savepoint == null) {
            abandoned.add(ordinal);
            return;
        }
        Failures.run(action, () -> {
            renewWriter();
            connection.rollback(savepoint);
        });
    }

    /** Waits until the tables have the rows of the sources that were committed, and of no others. */
    public void finish() {
        beforeSource = null;
        attempt(() -> {
            writer.flush(abandoned);
            ledger.deleteRows(abandoned, tables);
            for (Failure failure : failures) {
                write(failure.tables(), failure.rows(), failure.ordinal());
            }
            writer.flush(List.of());
        });
        abandoned.clear();
        failures.clear();
    }

    /** Tells rows that the database refuses from a database that fails. */
    private void attempt(Failures.Step step) {
        try {
            step.run();
        } catch (RowWriter.Refusal refusal) {
            boolean tooLarge = dialect.isRowTooLarge(refusal);
            // The standard's classes for bad data and broken constraints.
            if (!tooLarge && !Objects.toString(refusal.getSQLState()).matches("2[23]...")) {
                throw Failures.of(action, refusal);
            }
            caution.restartWith(tooLarge ? caution.splitting(refusal.group()) : caution);
            caution.restartWith(caution.isolatingSources());
            if (beforeSource == null) {
                throw Failures.of(action, refusal);
            }
            throw new RefusedRowsException(
                    "The database refuses a row of \"" + refusal.group() + "\": " + Failures.reasonOf(refusal)
                            + (tooLarge ? ". Let the table be split" + Setting.EVOLVE.hint("all") + "." : ""),
                    refusal);
        } catch (SQLException e) {
            throw Failures.of(action, e);
        }
    }

    /** Drops whatever is not written yet, ahead of a rollback. */
    public void reset() throws SQLException {
        abandoned.clear();
        failures.clear();
        inSource = false;
        renewWriter();
    }

    private void renewWriter() throws SQLException {
        writer.close();
        writer = dialect.writer(targets, temporaryFolder);
    }

    @Override
    public void close() throws SQLException {
        writer.close();
    }
}
