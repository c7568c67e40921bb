package dev.espalier.files.internal.parquet;

import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.files.internal.table.TableOutput;
import dev.espalier.rows.RowBatch;
import dev.espalier.sql.SqlRows;
import dev.espalier.sql.SqlTable;
import dev.espalier.sql.SqlType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * Drafts a Parquet file for each group with rows. All groups share one budget of memory. When it is used up, the group
 * that holds the most becomes a row group, which another thread encodes while reading goes on.
 */
public final class ParquetFiles implements TableOutput {
    private static final long BUDGET = Math.min(48 << 20, Runtime.getRuntime().maxMemory() / 8);
    private static final int MOST_ROWS = 1 << 20;

    private final Path folder;
    private final Map<Group, Table> tables = new LinkedHashMap<>();
    private final Set<Table> ofSource = new HashSet<>();
    private CompletableFuture<?> encoding = CompletableFuture.completedFuture(null);
    private long memory;

    public ParquetFiles(Path folder) {
        this.folder = folder;
    }

    /** Returns the columns and types that a group has in Parquet. */
    public static SqlTable tableOf(Group group) {
        return SqlTable.of(group).retyped(SqlType::within38Digits);
    }

    @Override
    public void begin(Source source, int ordinal) {
        ofSource.forEach(Table::keepAll);
        ofSource.clear();
    }

    @Override
    public void accept(RowBatch batch) {
        Table table = tables.computeIfAbsent(batch.group(), Table::new);
        SqlRows rows = table.columns.rowsOf(batch);
        ofSource.add(table);
        memory -= table.held.memory();
        table.held.add(rows);
        memory += table.held.memory();
        if (table.held.size() >= MOST_ROWS) {
            table.encode();
        }
        while (memory > BUDGET) {
            Collections.max(tables.values(), Comparator.comparingLong(each -> each.held.memory()))
                    .encode();
        }
    }

    @Override
    public void abort(Source source) {
        await();
        ofSource.forEach(Table::dropRowsOfSource);
    }

    @Override
    public Map<Group, Path> finish() {
        await();
        return tables.values().parallelStream()
                .flatMap(table -> table.finish().map(file -> Map.entry(table.columns.group(), file)).stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private void await() {
        try {
            encoding.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void close() {
        // A failure has been reported already, or the run ends for another reason.
        encoding.exceptionally(failure -> null).join();
    }

    /** No row group mixes rows of the current source with earlier ones, so that the source can still be taken back. */
    private final class Table {
        final SqlTable columns;
        private final MessageType schema;
        private final ParquetDraft file;
        HeldRows held;
        private int rowGroups;
        private int earlierRowGroups;
        private int earlierHeldRows;

        Table(Group group) {
            columns = tableOf(group);
            schema = new MessageType(
                    "schema",
                    columns.columns().stream().<Type>map(ParquetTypes::of).toList());
            file = new ParquetDraft(folder.resolve(tables.size() + ".part"), columns, schema);
            held = new HeldRows(schema);
        }

        void keepAll() {
            earlierRowGroups = rowGroups;
            earlierHeldRows = held.size();
        }

        void dropRowsOfSource() {
            file.drop(earlierRowGroups, rowGroups);
            held.splitAt(earlierHeldRows);
        }

        void encode() {
            HeldRows rows = held;
            held = rows.splitAt(earlierHeldRows > 0 ? earlierHeldRows : rows.size());
            memory += held.memory() - rows.memory();
            if (rows.size() > 0) {
                rowGroups++;
                earlierRowGroups = earlierHeldRows > 0 ? rowGroups : earlierRowGroups;
                earlierHeldRows = 0;
                await();
                encoding = CompletableFuture.runAsync(() -> write(rows));
            }
        }

        private void write(HeldRows rows) {
            try {
                file.write(rows);
            } catch (IOException e) {
                throw EspalierException.io("write", folder, e);
            }
        }

        Optional<Path> finish() {
            if (held.size() > 0) {
                write(held);
                held = new HeldRows(schema);
            }
            try {
                return file.finish();
            } catch (IOException e) {
                throw EspalierException.io("write", folder, e);
            }
        }
    }
}
