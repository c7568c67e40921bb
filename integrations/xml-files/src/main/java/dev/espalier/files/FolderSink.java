package dev.espalier.files;

import dev.espalier.Column;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.files.FileList.Count;
import dev.espalier.files.internal.table.TableOutput;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One run into a {@link TableFolder}. Nothing shows in the folder before {@link #finish}, and a run that is closed
 * without it leaves nothing behind. A value that the format cannot hold follows the flattener's policies for bad data.
 * Not thread-safe.
 */
public final class FolderSink implements RowSink, AutoCloseable {
    private static final Count NOTHING = new Count(0, 0);

    private final OutputFolder folder;
    private final TableOutput output;
    private final Function<Group, String> fileNames;
    private final @Nullable HierarchicalSchema schema;
    private final Map<Group, Count> counts = new HashMap<>();
    private final Map<Group, Count> countsBeforeSource = new HashMap<>();

    FolderSink(
            OutputFolder folder,
            TableOutput output,
            Function<Group, String> fileNames,
            @Nullable HierarchicalSchema schema) {
        this.folder = folder;
        this.output = output;
        this.fileNames = fileNames;
        this.schema = schema;
    }

    @Override
    public void begin(Source source, int ordinal) {
        countsBeforeSource.clear();
        output.begin(source, ordinal);
    }

    @Override
    public void accept(RowBatch batch) {
        output.accept(batch);
        Group group = batch.group();
        Count before = counts.getOrDefault(group, NOTHING);
        int key = group.indexOf(Column.Role.ID);
        long lastKey = key < 0 || batch.size() == 0 || batch.isNull(batch.size() - 1, key)
                ? before.lastKey()
                : batch.getLong(batch.size() - 1, key);
        countsBeforeSource.putIfAbsent(group, before);
        counts.put(group, new Count(before.rows() + batch.size(), lastKey));
    }

    @Override
    public void abort(Source source) {
        counts.putAll(countsBeforeSource);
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

    /** Completes the files, and returns them by their group's name. The root's is last, so that no row shows before its children. */
    Map<String, Part> draft() {
        Map<String, Part> parts = new HashMap<>();
        try {
            Map<Group, Path> files = output.finish();
            for (Group group : files.keySet().stream()
                    .sorted(Comparator.comparing(FolderSink::isRoot).thenComparing(Group::name))
                    .toList()) {
                String name = fileNames.apply(group);
                Count count = TableFormat.ofFile(name) == TableFormat.XLSX
                        ? FileList.UNCOUNTED
                        : counts.getOrDefault(group, NOTHING);
                Path draft =
                        Files.move(files.get(group), folder.draft(name, count), StandardCopyOption.REPLACE_EXISTING);
                parts.put(group.name(), Part.of(draft, folder.target(name), count));
            }
        } catch (IOException e) {
            throw EspalierException.io("write", folder.target(""), e);
        }
        return parts;
    }

    private static boolean isRoot(Group group) {
        return group.places().stream().anyMatch(place -> place.parent() == null);
    }

    /** Deletes the working files. */
    @Override
    public void close() {
        try (folder) {
            output.close();
        }
    }
}
