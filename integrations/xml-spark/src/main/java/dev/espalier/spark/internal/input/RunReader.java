package dev.espalier.spark.internal.input;

import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.Location;
import dev.espalier.Source;
import dev.espalier.parse.BatchReader;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RowBatch;
import dev.espalier.spark.internal.rows.SparkTypes;
import dev.espalier.sql.SqlRows;
import dev.espalier.sql.SqlTable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** Pulls the batches of one task's files, a file at a time. */
public final class RunReader implements AutoCloseable {
    private final Flattener flattener;
    private final List<Source> files;
    private final int firstOrdinal;
    private final boolean setsDataAside;
    private final Map<Group, SqlTable> tables = new HashMap<>();
    private final TaskContext task = TaskContext.get();

    private int opened;
    private @Nullable BatchReader reader;
    private Iterator<RowBatch> batches = Collections.emptyIterator();
    private Report report = Report.NOTHING;

    RunReader(Flattener flattener, List<Source> files, int firstOrdinal, boolean setsDataAside) {
        this.setsDataAside = setsDataAside;
        this.flattener = flattener;
        this.files = files;
        this.firstOrdinal = firstOrdinal;
    }

    /** Returns the next batch of any group, or null after the last. */
    public @Nullable RowBatch next() {
        // Spark looks for a cancellation only between the rows that it is given, and a rare group gives it none.
        task.killTaskIfInterrupted();
        while (!Advice.inSparksWords(batches::hasNext)) {
            if (reader != null) {
                report = report.plus(reader.report());
                close();
            }
            if (opened == files.size()) {
                return null;
            }
            reader = flattener.startingAt(firstOrdinal + opened).open(List.of(files.get(opened++)), this::check);
            batches = reader.iterator();
        }
        return batches.next();
    }

    /** What is set aside must not depend on which group is read, so the values of all groups are tried. */
    private void check(RowBatch batch) {
        if (setsDataAside) {
            tables.computeIfAbsent(batch.group(), SparkTypes::tableOf).rowsOf(batch);
        }
    }

    /** Returns the latest batch in the types of its table, or fails with the name of its file. */
    public SqlRows typed(RowBatch batch, SqlTable table) {
        try {
            return table.rowsOf(batch);
        } catch (DataException e) {
            throw new DataException(Location.of(files.get(opened - 1).name()), e.reason());
        }
    }

    /** Returns what was done with the files that are finished. */
    public Report report() {
        return report;
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
            reader = null;
            batches = Collections.emptyIterator();
        }
    }
}
