package dev.espalier.files.internal.parquet;

import dev.espalier.Column;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.files.internal.table.BatchAssembler;
import dev.espalier.files.internal.table.DraftFile;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.Utf8Cells;
import dev.espalier.sql.SqlTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** A Parquet file while it is written. One thread at a time may use it. */
final class ParquetDraft {
    private static final ParquetProperties PROPERTIES =
            ParquetProperties.builder().withPageWriteChecksumEnabled(true).build();

    private static final ReadLimits ANY_SIZE = ReadLimits.DEFAULT.withMaxValueSize(1 << 30);
    private static final int BATCH_BYTES = 256 << 10;

    private final Path path;
    private final SqlTable table;
    private final MessageType schema;
    private final Blocks blocks;
    private final BitSet dropped = new BitSet();
    private @Nullable ParquetFileWriter file;

    ParquetDraft(Path path, SqlTable table, Blocks blocks) {
        this.blocks = blocks;
        this.path = path;
        this.table = table;
        this.schema = ParquetTypes.of(table);
    }

    SqlTable table() {
        return table;
    }

    /** Returns room for rows of this file. */
    HeldRows newRows() {
        return new HeldRows(schema, blocks);
    }

    /** Moves rows into a row group, unless there are none. */
    void write(HeldRows rows) throws IOException {
        if (rows.size() == 0) {
            return;
        }
        ParquetFileWriter out = writer();
        out.startBlock(rows.size());
        RowGroupWriter writer = new RowGroupWriter(out, rows.size());
        List<ColumnDescriptor> columns = schema.getColumns();
        for (int column = 0; column < columns.size(); column++) {
            Column.Role role = table.columns().get(column).source().role();
            boolean isKey = role == Column.Role.ID || role == Column.Role.PARENT_ID;
            writer.write(columns.get(column), rows.column(column), isKey);
        }
        out.endBlock();
        rows.clear();
    }

    boolean isEmpty() {
        return file == null;
    }

    /** Leaves a row group out of the finished file. */
    void drop(int rowGroup) {
        dropped.set(rowGroup);
    }

    /** Completes the file and returns it, unless it has no rows. */
    Optional<Path> finish() throws IOException {
        if (dropped.isEmpty()) {
            return end().isEmpty() ? Optional.empty() : Optional.of(path);
        }
        // A writer cannot take a row group back.
        ParquetDraft kept = new ParquetDraft(path.resolveSibling(path.getFileName() + ".kept"), table, blocks);
        kept.takeRowsOf(this);
        return kept.finish();
    }

    /** Ends another file of the same group, and adds its rows. They are decoded only if their types differ. */
    void takeRowsOf(ParquetDraft other) throws IOException {
        if (!other.schema.equals(schema)) {
            Optional<Path> finished = other.finish();
            if (finished.isPresent()) {
                convert(finished.get());
            }
            return;
        }
        List<BlockMetaData> rowGroups = other.end();
        if (!rowGroups.isEmpty()) {
            try (SeekableInputStream in = new LocalInputFile(other.path).newStream()) {
                writer().appendRowGroups(in, rowGroups, false);
            }
        }
    }

    private void convert(Path other) throws IOException {
        try (ParquetInput input = new ParquetInput(Source.of(other), ANY_SIZE)) {
            BatchAssembler batches = BatchAssembler.ofTyped(table, input, column -> true);
            HeldRows rows = newRows();
            Utf8Cells texts = new Utf8Cells();
            for (RowBatch batch; (batch = batches.next(BATCH_BYTES)) != null; ) {
                rows.add(table.rowsOf(batch), texts);
                if (rows.memory() > ParquetFiles.BUDGET / 2) {
                    write(rows);
                }
            }
            write(rows);
        }
    }

    /** Writes the footer, and returns the row groups that are not dropped. */
    private List<BlockMetaData> end() throws IOException {
        if (file == null) {
            return List.of();
        }
        file.end(Map.of());
        List<BlockMetaData> all = file.getFooter().getBlocks();
        file = null;
        return IntStream.range(0, all.size())
                .filter(block -> !dropped.get(block))
                .mapToObj(all::get)
                .toList();
    }

    private ParquetFileWriter writer() throws IOException {
        if (file == null) {
            file = new ParquetFileWriter(
                    new Target(new DraftFile(path)), schema, ParquetFileWriter.Mode.CREATE, 0, 0, null, PROPERTIES);
            file.start();
        }
        return file;
    }

    /** A draft, as Parquet's library wants a file. */
    private static final class Target extends PositionOutputStream implements OutputFile {
        private final DraftFile draft;

        Target(DraftFile draft) {
            this.draft = draft;
        }

        @Override
        public PositionOutputStream create(long blockSize) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }

        @Override
        public long getPos() {
            return draft.size();
        }

        @Override
        public void write(int oneByte) throws IOException {
            draft.write(oneByte);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            draft.write(bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
            draft.close();
        }
    }
}
