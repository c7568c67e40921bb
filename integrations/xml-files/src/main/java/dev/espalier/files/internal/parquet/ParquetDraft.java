package dev.espalier.files.internal.parquet;

import dev.espalier.Column;
import dev.espalier.files.internal.table.DraftFile;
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

    private final Path path;
    private final SqlTable table;
    private final MessageType schema;
    private final BitSet dropped = new BitSet();
    private @Nullable ParquetFileWriter file;

    ParquetDraft(Path path, SqlTable table, MessageType schema) {
        this.path = path;
        this.table = table;
        this.schema = schema;
    }

    /** Adds a row group. */
    void write(HeldRows rows) throws IOException {
        if (file == null) {
            file = start(path);
        }
        file.startBlock(rows.size());
        RowGroupWriter writer = new RowGroupWriter(file, rows.size());
        List<ColumnDescriptor> columns = schema.getColumns();
        for (int column = 0; column < columns.size(); column++) {
            boolean isKey = table.columns().get(column).source().role() == Column.Role.ID;
            writer.write(columns.get(column), rows.column(column), isKey);
        }
        file.endBlock();
    }

    /** Leaves some row groups out of the finished file. */
    void drop(int from, int to) {
        dropped.set(from, to);
    }

    /** Completes the file and returns it, unless it has no rows. */
    Optional<Path> finish() throws IOException {
        if (file == null) {
            return Optional.empty();
        }
        file.end(Map.of());
        List<BlockMetaData> all = file.getFooter().getBlocks();
        file = null;
        if (dropped.isEmpty()) {
            return Optional.of(path);
        }
        List<BlockMetaData> kept = IntStream.range(0, all.size())
                .filter(block -> !dropped.get(block))
                .mapToObj(all::get)
                .toList();
        return kept.isEmpty() ? Optional.empty() : Optional.of(copy(kept));
    }

    /** A writer cannot take a row group back, so the others are copied to a new file, without being decoded. */
    private Path copy(List<BlockMetaData> rowGroups) throws IOException {
        Path copy = path.resolveSibling(path.getFileName() + ".kept");
        try (SeekableInputStream in = new LocalInputFile(path).newStream()) {
            ParquetFileWriter out = start(copy);
            out.appendRowGroups(in, rowGroups, false);
            out.end(Map.of());
        }
        return copy;
    }

    private ParquetFileWriter start(Path target) throws IOException {
        ParquetFileWriter writer = new ParquetFileWriter(
                new Target(new DraftFile(target)), schema, ParquetFileWriter.Mode.CREATE, 0, 0, null, PROPERTIES);
        writer.start();
        return writer;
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
