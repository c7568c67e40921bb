package dev.espalier.files;

import dev.espalier.EspalierException;
import dev.espalier.FolderLock;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.files.internal.parquet.ParquetFiles;
import dev.espalier.ledger.LoadOptions;
import dev.espalier.ledger.LoadPlan;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A folder with a table for each group, and the schema beside them. It is written in one run through a {@link #sink},
 * or grows run by run through {@link #append}, and gives its {@link #rows} back. The methods that choose something
 * return a copy, so it is immutable.
 *
 * <pre>{@code
 * TableFolder folder = TableFolder.at(Path.of("tables")).format(TableFormat.PARQUET);
 * folder.append(Flattener.of(schema), sources);
 * Documents documents = HierarchyBuilder.of(folder.schema()).from(folder.rows());
 * }</pre>
 */
public final class TableFolder {
    static final String LOCK = ".espalier-lock";

    static final String SCHEMA = "espalier-schema.json";

    private final Path path;
    private final @Nullable TableFormat format;
    private final TableOptions options;
    private final boolean overwrite;
    private final Partition partition;

    private TableFolder(
            Path path, @Nullable TableFormat format, TableOptions options, boolean overwrite, Partition partition) {
        this.path = path;
        this.format = format;
        this.options = options;
        this.overwrite = overwrite;
        this.partition = partition;
    }

    /** Returns the folder at a path, which need not exist yet. */
    public static TableFolder at(Path path) {
        return new TableFolder(path, null, TableOptions.DEFAULT, false, Partition.NONE);
    }

    /** Chooses the format to write. The default is CSV or, for appending, the format that the folder has. */
    public TableFolder format(TableFormat format) {
        return new TableFolder(path, format, options, overwrite, partition);
    }

    /** Chooses the separator and encoding of CSV, and the limits for reading. */
    public TableFolder with(TableOptions options) {
        return new TableFolder(path, format, options, overwrite, partition);
    }

    /** Chooses whether a {@link #sink} may replace the files of earlier runs. Other files are never replaced. */
    public TableFolder overwrite(boolean overwrite) {
        return new TableFolder(path, format, options, overwrite, partition);
    }

    /**
     * Has {@link #append} put its files into {@code <group>/<name>=<value>/}, which Hive, Spark and DuckDB read as one
     * more column. Call it again for a further level. Every run into a folder must give the same names.
     *
     * @throws IllegalArgumentException if the name is no identifier or was given before, or the value is empty
     */
    public TableFolder partition(String name, String value) {
        return new TableFolder(path, format, options, overwrite, partition.with(name, value));
    }

    /** Appends with the default options: changed sources are refused, and tables evolve as their schema suggests. */
    public AppendReport append(Flattener flattener, List<Source> sources) {
        return append(flattener, sources, LoadOptions.DEFAULT);
    }

    /**
     * Adds the sources that the folder does not have yet, as a new part file in the folder of each group, with keys
     * that no other row has. It is all or nothing, and waits for any other append to end.
     *
     * @param flattener has the schema as it would be for an empty folder; the folder's own evolves towards it
     */
    public AppendReport append(Flattener flattener, List<Source> sources, LoadOptions load) {
        try (Sources repeatable = Sources.repeatable(sources, flattener.temporaryFolder())) {
            return FolderLock.holding(path, LOCK, () -> {
                try (OutputFolder output = OutputFolder.open(path, true)) {
                    return storeFor(flattener).append(output, flattener, repeatable.list(), load);
                }
            });
        }
    }

    /** Returns what {@link #append} would do, and changes nothing. */
    public LoadPlan planAppend(Flattener flattener, List<Source> sources, LoadOptions load) {
        try (Sources repeatable = Sources.repeatable(sources, flattener.temporaryFolder())) {
            return storeFor(flattener).plan(flattener, repeatable.list(), load);
        }
    }

    private FolderStore storeFor(Flattener flattener) {
        if (flattener.schema().isEmpty()) {
            throw new EspalierException("Only the groups of a schema can be appended, since views and denormalized"
                    + " rows have no keys to tell their sources by.");
        }
        return new FolderStore(path, format, options, partition);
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
        if (!partition.equals(Partition.NONE)) {
            throw new IllegalStateException("Only append writes partitions");
        }
        TableFormat chosen = format == null ? TableFormat.CSV : format;
        Function<Group, String> names =
                group -> (chosen == TableFormat.XLSX ? groups.get(0) : group).name() + chosen.extension();
        OutputFolder folder = output();
        try {
            groups.stream().map(names).forEach(folder::requireFree);
            return new FolderSink(
                    folder,
                    chosen.output(folder.workingFolder(), options, groups, ParquetFiles::tableOf),
                    names,
                    schema);
        } catch (RuntimeException e) {
            folder.close();
            throw e;
        }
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

    Path path() {
        return path;
    }

    TableFolder below(String name) {
        return new TableFolder(path.resolve(name), format, options, overwrite, partition);
    }

    /** Takes the format and the separator, where none is chosen, from another folder that grows. */
    TableFolder inFormatOf(TableFolder other) {
        Path file = other.path.resolve(FolderLedger.NAME);
        if (!Files.exists(file)) {
            return this;
        }
        FolderLedger ledger = FolderLedger.read(file);
        return format(format == null ? ledger.format() : format)
                .with(options.separator() == null ? options.withSeparator(ledger.separator()) : options);
    }

    OutputFolder output() {
        return OutputFolder.open(path, overwrite);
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
