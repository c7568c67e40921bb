package dev.espalier.files;

import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.files.internal.csv.CsvEncoder;
import dev.espalier.files.internal.jsonl.JsonLinesEncoder;
import dev.espalier.files.internal.parquet.ParquetFiles;
import dev.espalier.files.internal.table.GroupFiles;
import dev.espalier.files.internal.table.TableOutput;
import dev.espalier.files.internal.xlsx.WorkbookFile;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run into a {@link TableFolder}. Nothing shows in the folder before {@link #finish}, and a run that is closed
 * without it leaves nothing behind. Not thread-safe.
 */
public final class FolderSink implements RowSink, AutoCloseable {
    private final OutputFolder folder;
    private final TableFormat format;
    private final @Nullable HierarchicalSchema schema;
    private final TableOutput output;

    FolderSink(
            OutputFolder folder,
            TableFormat format,
            TableOptions options,
            List<Group> groups,
            @Nullable HierarchicalSchema schema) {
        this.folder = folder;
        this.format = format;
        this.schema = schema;
        try {
            groups.stream()
                    .limit(format == TableFormat.XLSX ? 1 : groups.size())
                    .forEach(group -> folder.requireFree(nameOf(group)));
            Path scratch = folder.scratch();
            this.output = switch (format) {
                case CSV -> new GroupFiles(scratch, out -> new CsvEncoder(out, options.separatorToWrite()));
                case JSONL -> new GroupFiles(scratch, JsonLinesEncoder::new);
                case PARQUET -> new ParquetFiles(scratch);
                case XLSX -> new WorkbookFile(scratch, groups);
            };
        } catch (RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    private String nameOf(Group group) {
        return group.name() + format.extension();
    }

    @Override
    public void begin(Source source, int ordinal) {
        output.begin(source, ordinal);
    }

    @Override
    public void accept(RowBatch batch) {
        output.accept(batch);
    }

    @Override
    public void commit(Source source) {
        output.commit(source);
    }

    @Override
    public void abort(Source source) {
        output.abort(source);
    }

    @Override
    public boolean keepsBatches() {
        return output.keepsBatches();
    }

    /** Completes the files and puts them all in place. */
    public void finish() {
        output.finish().forEach((group, file) -> {
            try {
                Files.move(file, folder.draft(nameOf(group)));
            } catch (IOException e) {
                throw EspalierException.io("write", folder.target(nameOf(group)), e);
            }
        });
        if (schema != null) {
            schema.save(folder.draft(OutputFolder.SCHEMA));
        }
        folder.commit();
    }

    /** Deletes the working files. */
    @Override
    public void close() {
        try (folder) {
            output.close();
        }
    }
}
