package dev.espalier.files.internal.parquet;

import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.files.internal.table.TableOutput;
import dev.espalier.jdbc.ParquetSink;
import dev.espalier.rows.RowBatch;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Drafts a Parquet file for each group with rows. */
public final class ParquetFiles implements TableOutput {
    private final Path folder;
    private final ParquetSink sink;

    public ParquetFiles(Path folder) {
        this.folder = folder;
        this.sink = ParquetSink.open(folder);
    }

    @Override
    public void begin(Source source, int ordinal) {
        sink.begin(source, ordinal);
    }

    @Override
    public void accept(RowBatch batch) {
        sink.accept(batch);
    }

    @Override
    public void commit(Source source) {
        sink.commit(source);
    }

    @Override
    public void abort(Source source) {
        sink.abort(source);
    }

    @Override
    public boolean keepsBatches() {
        return sink.keepsBatches();
    }

    @Override
    public Map<Group, Path> finish() {
        Map<Group, Path> files = new LinkedHashMap<>();
        sink.groups().forEach(group -> files.put(group, folder.resolve(files.size() + ".part")));
        files.forEach(sink::write);
        return files;
    }

    @Override
    public void close() {
        sink.close();
    }
}
