package dev.espalier.cli;

import dev.espalier.Source;
import dev.espalier.jdbc.ParquetSink;
import dev.espalier.rows.RowBatch;

/** Drafts a Parquet file for each group with rows. */
final class ParquetFiles implements TableFormat.Output {
    private final OutputFolder folder;
    private final ParquetSink sink;

    ParquetFiles(OutputFolder folder) {
        this.folder = folder;
        this.sink = ParquetSink.open(folder.scratch());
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
    public void finish() {
        sink.groups().forEach(group -> sink.write(group, folder.draft(TableFormat.PARQUET.fileName(group))));
    }

    @Override
    public void close() {
        sink.close();
    }
}
