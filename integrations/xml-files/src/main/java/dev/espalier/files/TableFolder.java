package dev.espalier.files;

import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A folder with a table for each group, and the schema beside them. The methods that choose something return a copy,
 * so it is immutable.
 */
public final class TableFolder {
    static final String SCHEMA = "espalier-schema.json";

    private final Path path;
    private final TableFormat format;
    private final TableOptions options;
    private final boolean overwrite;

    private TableFolder(Path path, TableFormat format, TableOptions options, boolean overwrite) {
        this.path = path;
        this.format = format;
        this.options = options;
        this.overwrite = overwrite;
    }

    /** Returns the folder at a path, which need not exist yet. */
    public static TableFolder at(Path path) {
        return new TableFolder(path, TableFormat.CSV, TableOptions.DEFAULT, false);
    }

    /** Chooses the format to write, CSV by default. */
    public TableFolder format(TableFormat format) {
        return new TableFolder(path, format, options, overwrite);
    }

    /** Chooses the separator and encoding of CSV, and the limits for reading. */
    public TableFolder with(TableOptions options) {
        return new TableFolder(path, format, options, overwrite);
    }

    /** Chooses whether a run may replace the files of an earlier one. Other files are never replaced. */
    public TableFolder overwrite(boolean overwrite) {
        return new TableFolder(path, format, options, overwrite);
    }

    /** Starts a run that writes the groups of a flattener. The schema is saved with them, so that they build back. */
    public FolderSink sink(HierarchicalSchema schema, List<Group> groups) {
        return open(groups, schema);
    }

    /** Starts a run that writes tables which no document is built from, such as those of views. */
    public FolderSink sink(List<Group> groups) {
        return open(groups, null);
    }

    private FolderSink open(List<Group> groups, @Nullable HierarchicalSchema schema) {
        return new FolderSink(
                OutputFolder.open(path, overwrite),
                format,
                options,
                groups,
                group -> group.name() + format.extension(),
                schema);
    }

    /** Returns the schema that was saved with the tables. */
    public HierarchicalSchema schema() {
        requireFolder();
        if (!Files.exists(path.resolve(SCHEMA))) {
            throw notOurs(" has no " + SCHEMA);
        }
        return HierarchicalSchema.load(path.resolve(SCHEMA));
    }

    /**
     * Returns the rows of a schema's groups, from files in any format but xlsx, and warns of files that belong to none.
     *
     * @throws EspalierException if a file that was written here is missing; reading one that is cut short fails too
     */
    public RowSource rows(HierarchicalSchema schema, Consumer<String> warnings) {
        requireFolder();
        return new FolderRows(FolderContents.filesByGroup(path, schema, warnings), options);
    }

    /** Returns the rows of the schema that was saved with them. */
    public RowSource rows() {
        return rows(schema(), warning -> {});
    }

    /** Returns the files that earlier runs wrote here, which are those that overwriting removes. */
    public List<Path> writtenFiles() {
        try {
            return FileList.read(path).keySet().stream()
                    .sorted()
                    .map(path::resolve)
                    .toList();
        } catch (IOException e) {
            throw EspalierException.io("read", path, e);
        }
    }

    private void requireFolder() {
        if (!Files.isDirectory(path)) {
            throw notOurs(" is no folder");
        }
        OutputFolder.completeCommits(path);
    }

    private EspalierException notOurs(String problem) {
        return new EspalierException(
                path + problem + ". Name the folder that flatten wrote, or build from your own tables with --map.");
    }
}
