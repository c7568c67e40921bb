package dev.espalier.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.Location;
import dev.espalier.files.internal.parquet.ParquetFiles;
import dev.espalier.files.internal.table.BatchAssembler;
import dev.espalier.files.internal.table.TableInput;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows in the files of a folder, as people may have edited and saved them again. */
final class FolderRows implements RowSource {
    /** What the batches of all groups may take together, and as much again for those that are read ahead. */
    private static final long BATCHES_BYTES = 8 << 20;

    private static final long LARGEST_BATCH = 256 << 10;

    private final Map<String, List<Part>> parts;
    private final TableOptions options;
    private final long batchBytes;
    private final Executor thread = ReadAhead.newThread();

    FolderRows(Map<String, List<Part>> parts, TableOptions options) {
        this.parts = parts;
        this.options = options;
        long filled = parts.values().stream().filter(files -> !files.isEmpty()).count();
        this.batchBytes = Math.min(LARGEST_BATCH, BATCHES_BYTES / Math.max(filled, 1));
    }

    @Override
    public Cursor open(Group group) {
        return open(group, column -> true);
    }

    @Override
    public Cursor openKeys(Group group) {
        return open(group, Column::isGenerated);
    }

    private Cursor open(Group group, Predicate<Column> wanted) {
        return partsOf(group).isEmpty() ? Cursor.of(List.of()) : new ReadAhead(new PartsCursor(group, wanted), thread);
    }

    private List<Part> partsOf(Group group) {
        return parts.getOrDefault(group.name(), List.of());
    }

    private TableInput open(Part part, Group group) {
        return TableFile.of(part.source())
                .with(options)
                .open(() -> group.columns().stream().map(Column::name).toList());
    }

    // Lines are not kept for rows, so the one in an error is looked up again.
    @Override
    public String describe(Group group, long row) {
        long before = row;
        for (Part part : partsOf(group)) {
            try (TableInput input = open(part, group)) {
                while (input.next() != null) {
                    if (--before == 0) {
                        return input.location().toString();
                    }
                }
            }
        }
        return RowSource.super.describe(group, row);
    }

    /** Reads a group's files one after another. */
    private final class PartsCursor implements Cursor {
        private final Group group;
        private final Predicate<Column> wanted;
        private final Iterator<Part> rest;
        private @Nullable Part part;
        private @Nullable TableInput input;
        private @Nullable BatchAssembler batches;

        PartsCursor(Group group, Predicate<Column> wanted) {
            this.group = group;
            this.wanted = wanted;
            this.rest = partsOf(group).iterator();
        }

        @Override
        public @Nullable RowBatch next() {
            while (batches != null || openNext()) {
                RowBatch batch = requireNonNull(batches).next(batchBytes);
                if (batch != null) {
                    return batch;
                }
                requireWhole(requireNonNull(part), batches.rowCount());
                close();
            }
            return null;
        }

        private boolean openNext() {
            if (rest.hasNext()) {
                part = rest.next();
                input = open(part, group);
                batches = part.isParquet()
                        ? BatchAssembler.ofTyped(ParquetFiles.tableOf(group), input, wanted)
                        : BatchAssembler.ofText(group, input, wanted);
            }
            return batches != null;
        }

        @Override
        public void close() {
            batches = null;
            if (input != null) {
                input.close();
                input = null;
            }
        }
    }

    /** Rows may be deleted by hand, but that leaves whole lines. A Parquet file that is cut does not open at all. */
    private static void requireWhole(Part part, long rows) {
        if (rows < part.rows() && !part.isParquet() && !endsWithLineBreak(part.file())) {
            throw new DataException(
                    Location.of(part.place().toString()),
                    "The file is cut short: it has " + rows + " of the " + part.rows() + " rows that were written, and"
                            + " ends within a line. Restore it or, if you deleted the rows, end it with a line break.");
        }
    }

    private static boolean endsWithLineBreak(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(Files.size(file) - 2, 0));
            // In UTF-16, a zero may follow.
            return new String(in.readAllBytes(), ISO_8859_1).matches("(?s).?[\r\n]\0?");
        } catch (IOException e) {
            throw EspalierException.io("read", file, e);
        }
    }
}
