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
                requireWhole(requireNonNull(part), group, batches.rowCount());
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

    /**
     * Tells a file that was cut from one whose rows were deleted by hand. A cut takes the last row, and leaves part of
     * a line or else just the line end that we wrote. A Parquet file that is cut does not open at all.
     */
    private void requireWhole(Part part, Group group, long rows) {
        if (rows >= part.written().rows() || part.isParquet()) {
            return;
        }
        String end = endOf(part.file());
        String ourLineEnd = TableFormat.ofFile(part.place().toString()) == TableFormat.CSV ? "\r\n?" : "\n";
        boolean mayBeCut = !end.matches("(?s).*[\r\n]\0?") || end.matches("(?s).*[^\r\n]" + ourLineEnd);
        if (mayBeCut && !hasLastRow(part, group, end)) {
            throw new DataException(
                    Location.of(part.place().toString()),
                    "The file may be cut short: it has " + rows + " of the "
                            + part.written().rows()
                            + " rows that were written, and not the last. Restore it or, if you deleted the rows,"
                            + " end it with an empty line.");
        }
    }

    /** A list that has no last key gives the benefit of the doubt to whole lines. */
    private boolean hasLastRow(Part part, Group group, String end) {
        long lastKey = part.written().lastKey();
        if (lastKey == 0) {
            return end.endsWith("\n");
        }
        int key = group.indexOf(Column.Role.ID);
        try (TableInput input = open(part, group)) {
            BatchAssembler keys = BatchAssembler.ofText(group, input, Column::isGenerated);
            for (RowBatch batch; (batch = keys.next(batchBytes)) != null; ) {
                for (int row = 0; row < batch.size(); row++) {
                    if (!batch.isNull(row, key) && batch.getLong(row, key) == lastKey) {
                        return true;
                    }
                }
            }
            return false;
        }
    }

    /** Returns the last bytes of a file. In UTF-16, a zero may follow a line end. */
    private static String endOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(Files.size(file) - "_\r\n".length(), 0));
            return new String(in.readAllBytes(), ISO_8859_1);
        } catch (IOException e) {
            throw EspalierException.io("read", file, e);
        }
    }
}
