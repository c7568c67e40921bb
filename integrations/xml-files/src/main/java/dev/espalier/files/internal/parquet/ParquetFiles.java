package dev.espalier.files.internal.parquet;

import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.files.internal.table.TableOutput;
import dev.espalier.ledger.DecimalDigits;
import dev.espalier.rows.RefusedRowsException;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.Utf8Cells;
import dev.espalier.sql.SqlRows;
import dev.espalier.sql.SqlTable;
import dev.espalier.sql.SqlType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Drafts a Parquet file for each group with rows. All groups share one budget of memory. When it is used up, the group
 * that holds the most becomes a row group, which another thread encodes while reading goes on.
 *
 * <p>A column of decimals starts with few digits after the point, so that products of them do not overflow. When a
 * value needs more, the group goes on in a new draft with wider types, and the drafts are joined at the end.
 */
public final class ParquetFiles implements TableOutput {
    /** The most digits of a decimal that readers of Parquet take. */
    public static final int MOST_DIGITS = 38;

    static final long BUDGET = Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 8);

    private static final int MOST_ROWS = 1 << 20;

    private final Path folder;
    private final Function<Group, SqlTable> firstTypes;
    private final DecimalDigits digits = new DecimalDigits(MOST_DIGITS);
    private final Map<Group, Table> tables = new LinkedHashMap<>();
    private final Blocks blocks = new Blocks();
    private final Utf8Cells texts = new Utf8Cells();
    private final Set<Table> ofSource = new HashSet<>();
    private CompletableFuture<?> encoding = CompletableFuture.completedFuture(null);
    private long memory;
    private int draftCount;

    /** @param firstTypes gives the types that a group has unless its decimals need more digits */
    public ParquetFiles(Path folder, Function<Group, SqlTable> firstTypes) {
        this.folder = folder;
        this.firstTypes = firstTypes;
    }

    /** Returns the columns of a group, in the types that they usually start with. */
    public static SqlTable tableOf(Group group) {
        return SqlTable.of(group).retyped(SqlType::forArithmetic);
    }

    /** Returns a table whose decimals are wide enough for the values that were measured. */
    public static SqlTable fitted(SqlTable table, DecimalDigits digits) {
        return table.withTypes(column -> digits.fit(table.group(), column.source(), column.type()));
    }

    /** Returns whether the files of two groups have the same columns. */
    public static boolean haveSameColumns(Group one, Group other) {
        return ParquetTypes.of(tableOf(one)).equals(ParquetTypes.of(tableOf(other)));
    }

    private synchronized ParquetDraft newDraft(SqlTable table) {
        return new ParquetDraft(folder.resolve(draftCount++ + ".part"), table, blocks);
    }

    @Override
    public void begin(Source source, int ordinal) {
        ofSource.forEach(Table::keepAll);
        ofSource.clear();
    }

    @Override
    public void accept(RowBatch batch) {
        Table table = tables.computeIfAbsent(batch.group(), Table::new);
        SqlRows rows = table.rowsOf(batch);
        ofSource.add(table);
        memory -= table.held.memory();
        table.held.add(rows, texts);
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
                .flatMap(table -> table.finish().map(file -> Map.entry(table.first.group(), file)).stream())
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
        final SqlTable first;
        HeldRows held;
        private final boolean hasDecimals;
        private final List<ParquetDraft> narrower = new ArrayList<>();
        private ParquetDraft draft;
        private int rowGroups;

        /** How many of the held rows belong to earlier sources. */
        private int earlierRows;

        /** Each takes back a row group of the current source. */
        private final List<Runnable> undo = new ArrayList<>();

        Table(Group group) {
            first = firstTypes.apply(group);
            hasDecimals =
                    first.columns().stream().anyMatch(column -> column.type().isDecimal());
            draft = newDraft(first);
            held = draft.newRows();
        }

        SqlRows rowsOf(RowBatch batch) {
            if (hasDecimals) {
                digits.accept(batch);
            }
            try {
                return draft.table().rowsOf(batch);
            } catch (RefusedRowsException e) {
                SqlTable wider = fitted(first, digits);
                if (wider.columns().equals(draft.table().columns())) {
                    throw e;
                }
                while (held.size() > 0) {
                    encode();
                }
                memory -= held.memory();
                narrower.add(draft);
                draft = newDraft(wider);
                held = draft.newRows();
                rowGroups = 0;
                return wider.rowsOf(batch);
            }
        }

        void keepAll() {
            undo.clear();
            earlierRows = held.size();
        }

        void dropRowsOfSource() {
            undo.forEach(Runnable::run);
            memory -= held.memory();
            held.splitAt(earlierRows).clear();
            memory += held.memory();
        }

        void encode() {
            HeldRows rows = held;
            memory -= rows.memory();
            held = rows.splitAt(earlierRows > 0 ? earlierRows : rows.size());
            memory += held.memory();
            if (rows.size() == 0) {
                return;
            }
            ParquetDraft target = draft;
            int rowGroup = rowGroups++;
            if (earlierRows == 0) {
                undo.add(() -> target.drop(rowGroup));
            }
            earlierRows = 0;
            await();
            encoding = CompletableFuture.runAsync(() -> {
                try {
                    target.write(rows);
                } catch (IOException e) {
                    throw failure(e);
                }
            });
        }

        Optional<Path> finish() {
            try {
                draft.write(held);
                if (narrower.stream().allMatch(ParquetDraft::isEmpty)) {
                    return draft.finish();
                }
                ParquetDraft joined = newDraft(draft.table());
                for (ParquetDraft earlier : narrower) {
                    joined.takeRowsOf(earlier);
                }
                joined.takeRowsOf(draft);
                return joined.finish();
            } catch (IOException e) {
                throw failure(e);
            }
        }

        private EspalierException failure(IOException cause) {
            return EspalierException.io(
                    "write", "the rows of \"" + first.group().name() + "\"", cause);
        }
    }
}
