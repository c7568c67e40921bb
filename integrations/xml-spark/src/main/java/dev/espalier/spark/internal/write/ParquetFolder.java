package dev.espalier.spark.internal.write;

import dev.espalier.Column;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.parse.report.Reject;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.spark.internal.files.HadoopFiles;
import dev.espalier.spark.internal.input.Input;
import dev.espalier.spark.internal.input.Reading;
import dev.espalier.spark.internal.rows.SparkTypes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.functions;

/** A folder with a subfolder of Parquet files for each group, and the saved schema. */
public final class ParquetFolder {
    private static final String SCHEMA = "espalier-schema.json";

    private final Input input;
    private final Folder folder;

    public ParquetFolder(Input input, String folder) {
        this(input, Folder.of(folder, input.hadoop()));
    }

    ParquetFolder(Input input, Folder folder) {
        this.input = input;
        this.folder = folder;
    }

    /** Returns the schema that was saved in such a folder. */
    public static HierarchicalSchema schemaIn(Folder folder) {
        return HierarchicalSchema.load(new HadoopFiles(folder.configuration())
                .find(new Path(folder.path(), SCHEMA))
                .orElseThrow(() -> new EspalierException(folder.path() + " has no " + SCHEMA
                        + ", so it is not a folder of groups that Espalier wrote. Choose another folder.")));
    }

    /** Reads a group of such a folder. */
    public static Dataset<Row> read(SparkSession spark, Folder folder, Group group) {
        // Spark takes a path for a glob.
        String path = new Path(folder.path(), group.name()).toString().replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0");
        return spark.read()
                .schema(SparkTypes.structOf(SparkTypes.tableOf(group)))
                .parquet(path);
    }

    /** Returns the first source ordinal that no key of a root group has. */
    static int ordinalAfter(Dataset<Row> roots, Group group) {
        Row highest = roots.agg(functions.max(
                        group.findColumn(Column.Role.ID).orElseThrow().name()))
                .head();
        return highest.isNullAt(0) ? 0 : Math.toIntExact((highest.getLong(0) >> Integer.SIZE) + 1);
    }

    public Report write(SaveMode mode) {
        int first = input.options().firstOrdinal();
        if (folder.isEmpty()) {
            return writeFrom(first);
        }
        return switch (mode) {
            case ErrorIfExists ->
                throw new EspalierException(
                        folder.path() + " is not empty. Choose another folder, or the mode Append or Overwrite.");
            case Ignore -> Report.NOTHING;
            case Append -> append(first);
            case Overwrite -> replace(first);
        };
    }

    private Report append(int firstOrdinal) {
        List<Group> groups = schemaIn(folder).groups();
        if (!groups.equals(input.schema().groups())) {
            throw new SchemaException("The groups in " + folder.path()
                    + " have other columns than these. To append, set the option schema to "
                    + new Path(folder.path(), SCHEMA) + ".");
        }
        Group root = groups.get(0);
        Dataset<Row> roots = read(input.spark(), folder, root);
        Input fresh = ledger().newIn(input, roots, root);
        return fresh.files().isEmpty()
                ? Report.NOTHING
                : new ParquetFolder(fresh, folder).writeFrom(Math.max(firstOrdinal, ordinalAfter(roots, root)));
    }

    private WrittenFiles ledger() {
        return new WrittenFiles(new Folder(
                new Path(folder.path(), input.schema().groups().get(0).name()), folder.configuration()));
    }

    /** The old files go only once the new ones are there, and only those that such a job wrote. */
    private Report replace(int firstOrdinal) {
        try {
            List<Path> subfolders = new ArrayList<>();
            for (Group group : Stream.concat(schemaIn(folder).groups().stream(), Stream.of(Reject.GROUP))
                    .toList()) {
                Path subfolder = new Path(folder.path(), group.name());
                if (folder.fileSystem().exists(subfolder)) {
                    subfolders.add(subfolder);
                }
            }
            FileStatus[] old = folder.fileSystem()
                    .listStatus(
                            subfolders.toArray(Path[]::new),
                            file -> file.getName().endsWith(".parquet") || WrittenFiles.isList(file));
            Report report = writeFrom(firstOrdinal);
            for (FileStatus file : old) {
                folder.fileSystem().delete(file.getPath(), false);
            }
            subfolders.stream()
                    .map(subfolder -> new Folder(subfolder, folder.configuration()))
                    .filter(Folder::isEmpty)
                    .forEach(Folder::delete);
            input.spark().catalog().refreshByPath(folder.path().toString());
            return report;
        } catch (IOException e) {
            throw EspalierException.io("replace", folder.path(), e);
        }
    }

    Report writeFrom(int firstOrdinal) {
        Reading reading = input.groups();
        // This fails on a wrong option before anything is made.
        Group root = reading.flattener().get().groups().get(0);
        FolderJob job = new FolderJob(input.spark(), folder);
        OutputWriterFactory format = new ParquetFileFormat()
                .prepareWrite(
                        input.spark(),
                        job.job(),
                        scala.collection.immutable.Map$.MODULE$.empty(),
                        SparkTypes.structOf(SparkTypes.tableOf(root)));
        List<Report> reports = job.run(
                input.distribute(firstOrdinal), (runs, task) -> GroupWriters.write(reading, runs.next(), format, task));
        Path saved = new Path(folder.path(), SCHEMA);
        try (OutputStream out = folder.fileSystem().create(saved)) {
            input.schema().save(out);
        } catch (IOException e) {
            throw EspalierException.io("write", saved, e);
        }
        ledger().add(input);
        input.spark().catalog().refreshByPath(folder.path().toString());
        return reports.stream().reduce(Report.NOTHING, Report::plus);
    }
}
