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
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One run into a {@link TableFolder}. Nothing shows in the folder before {@link #finish}, and a run that is closed
 * without it leaves nothing behind. A value that the format cannot hold follows the flattener's policies for bad data.
 * Not thread-safe.
 */
public final class FolderSink implements RowSink, AutoCloseable {
    private final OutputFolder folder;
    private final TableFormat format;
    private final List<Group> groups;
    private final Function<Group, String> fileNames;
    private final @Nullable HierarchicalSchema schema;
    private final TableOutput output;
    private final Map<Group, Long> rows = new HashMap<>();
    private final Map<Group, Long> rowsOfSource = new HashMap<>();

    FolderSink(
            OutputFolder folder,
            TableFormat format,
            TableOptions options,
            List<Group> groups,
            Function<Group, String> fileNames,
            @Nullable HierarchicalSchema schema) {
        this.folder = folder;
        this.format = format;
        this.groups = groups;
        this.fileNames = fileNames;
        this.schema = schema;
        try {
            groups.stream()
                    .limit(format == TableFormat.XLSX ? 1 : groups.size())
                    .forEach(group -> folder.requireFree(fileNames.apply(group)));
            Path scratch = folder.workingFolder();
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

    @Override
    public void begin(Source source, int ordinal) {
        rowsOfSource.clear();
        output.begin(source, ordinal);
    }

    @Override
    public void accept(RowBatch batch) {
        output.accept(batch);
        rows.merge(batch.group(), (long) batch.size(), Long::sum);
        rowsOfSource.merge(batch.group(), (long) batch.size(), Long::sum);
    }

    @Override
    public void abort(Source source) {
        rowsOfSource.forEach((group, count) -> rows.merge(group, -count, Long::sum));
        output.abort(source);
    }

    @Override
    public boolean keepsBatches() {
        return false;
    }

    /** Completes the files and puts them all in place. */
    public void finish() {
        draft();
        if (schema != null) {
            schema.save(folder.draft(TableFolder.SCHEMA));
        }
        folder.commit();
    }

    /** Completes the files. The root's is drafted last, so that no row ever shows before its children. */
    void draft() {
        try {
            Map<Group, Path> files = output.finish();
            for (Group group : files.keySet().stream()
                    .sorted(Comparator.comparing((Group group) -> group.equals(groups.get(0)))
                            .thenComparing(Group::name))
                    .toList()) {
                long count = format == TableFormat.XLSX ? FileList.UNCOUNTED : rows.getOrDefault(group, 0L);
                Files.move(
                        files.get(group),
                        folder.draft(fileNames.apply(group), count),
                        StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException e) {
            throw EspalierException.io("write", folder.target(""), e);
        }
    }

    /** Deletes the working files. */
    @Override
    public void close() {
        try (folder) {
            output.close();
        }
    }
}
