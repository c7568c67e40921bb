package dev.espalier.spark.internal.build;

import dev.espalier.EspalierException;
import dev.espalier.build.Document;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.Mapping;
import dev.espalier.parse.report.Reject;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.spark.internal.files.HadoopFiles;
import dev.espalier.spark.internal.input.Shipped;
import dev.espalier.spark.internal.write.Folder;
import dev.espalier.spark.internal.write.FolderJob;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.Utils;

/** Documents that are yet to be built: the shuffled rows, and how a task turns its share into documents. */
@SuppressWarnings("serial") // Spark's tasks are serializable lambdas.
public final class Assembly {
    /** The columns of {@link #toDataFrame}. */
    private static final StructType DOCUMENTS = new StructType()
            .add("key", DataTypes.LongType)
            .add("source", DataTypes.StringType)
            .add("document", DataTypes.StringType);

    /** A schema with the builder of its documents, and the folder where a task keeps their rows. */
    public record Tools(HierarchicalSchema schema, HierarchyBuilder builder, Path temporaryFolder) {}

    private record Task(Shipped<Tools> tools, Feed feed) implements Serializable {
        long build(Iterator<InternalRow> partition, BiConsumer<Long, Document> action) {
            // Without this, a mapping that has no table for the root would make a document in every task.
            if (!partition.hasNext()) {
                return 0;
            }
            try (SectionedFile rows = new SectionedFile(tools.get().temporaryFolder())) {
                Shuffle.receive(partition, rows);
                Iterator<Long> keys = feed.keys(tools.get().schema(), rows).iterator();
                AtomicLong count = new AtomicLong();
                feed.documents(tools.get().schema(), tools.get().builder(), rows)
                        .forEach(document -> {
                            TaskContext.get().killTaskIfInterrupted();
                            action.accept(keys.next(), document);
                            count.incrementAndGet();
                        });
                return count.get();
            }
        }
    }

    private final SparkSession spark;
    private final Supplier<List<UserTable>> tables;
    private final Task task;

    private Assembly(SparkSession spark, Supplier<List<UserTable>> tables, Task task) {
        this.spark = spark;
        this.tables = tables;
        this.task = task;
    }

    /** Takes the rows of a schema's groups, by their names. */
    public static Assembly ofGroups(Shipped.Recipe<Tools> recipe, Map<String, Dataset<Row>> groups) {
        SparkSession spark = sessionOf(groups);
        Shipped<Tools> tools = new Shipped<>(spark, recipe);
        HierarchicalSchema schema = tools.get().schema();
        List<UserTable> tables = tablesOf(groups).stream()
                .filter(table -> !table.name().equals(Reject.GROUP.name()))
                .toList();
        tables.forEach(table -> schema.group(table.name()));
        Feed feed = new KeyedFeed(namesOf(tables), structsOf(tables));
        return new Assembly(spark, () -> KeyedUnits.assign(schema, tables), new Task(tools, feed));
    }

    /** Takes the tables that a mapping names. */
    public static Assembly ofMapped(Shipped.Recipe<Tools> recipe, Mapping mapping, Map<String, Dataset<Row>> given) {
        SparkSession spark = sessionOf(given);
        Shipped<Tools> tools = new Shipped<>(spark, recipe);
        List<UserTable> tables = tablesOf(given);
        // This checks the mapping against the schema before any task starts.
        tools.get()
                .builder()
                .from(mapping, given.keySet().stream().collect(Collectors.toMap(name -> name, name -> List.of())));
        Feed feed = new MappedFeed(mapping, namesOf(tables), structsOf(tables));
        return new Assembly(
                spark, () -> MappedUnits.assign(tools.get().schema(), mapping, tables), new Task(tools, feed));
    }

    private static SparkSession sessionOf(Map<String, Dataset<Row>> tables) {
        return tables.values().stream()
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Give at least one DataFrame"))
                .sparkSession();
    }

    private static List<UserTable> tablesOf(Map<String, Dataset<Row>> given) {
        return given.entrySet().stream()
                .map(table -> UserTable.of(table.getKey(), table.getValue()))
                .toList();
    }

    private static List<String> namesOf(List<UserTable> tables) {
        return tables.stream().map(UserTable::name).toList();
    }

    private static List<StructType> structsOf(List<UserTable> tables) {
        return tables.stream().map(UserTable::struct).toList();
    }

    /** Returns a row for each document. */
    public Dataset<Row> toDataFrame() {
        Task work = task;
        return spark.createDataFrame(
                Shuffle.of(spark, tables.get(), task.feed().tables())
                        .mapPartitions(partition -> texts(work, partition)),
                DOCUMENTS);
    }

    /** The builder pushes and Spark pulls, so the documents wait in a file between them. */
    private static Iterator<Row> texts(Task task, Iterator<InternalRow> partition) {
        SectionedFile built = new SectionedFile(task.tools().get().temporaryFolder());
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) done -> built.close());
        task.build(
                partition,
                (key, document) -> built.add(
                        0, Utils.serialize(new Object[] {key, document.source().orElse(null), document.asString()})));
        return built.read(0)
                .map(bytes -> RowFactory.create(Utils.<Object[]>deserialize(bytes)))
                .iterator();
    }

    /** Writes a file for each document, and returns how many there are. */
    public long writeTo(String path, String extension) {
        Folder folder = Folder.of(path, new HadoopFiles(spark.sessionState().newHadoopConf()));
        if (!folder.isEmpty()) {
            throw new EspalierException(folder.path() + " is not empty. Choose another folder.");
        }
        Task work = task;
        List<Long> counts = new FolderJob(spark, folder)
                .run(
                        Shuffle.of(spark, tables.get(), task.feed().tables()),
                        (partition, files) -> work.build(partition, (key, document) -> {
                            String name = stemOf(document) + "-" + key + extension;
                            try (OutputStream out = files.create(name)) {
                                document.writeTo(out);
                            } catch (IOException e) {
                                throw EspalierException.io("write", name, e);
                            }
                        }));
        return counts.stream().mapToLong(Long::longValue).sum();
    }

    /** A source's name is data, so only its harmless characters go into the name of a file. */
    private static String stemOf(Document document) {
        String source = document.source().orElse("");
        String stem = source.substring(Math.max(source.lastIndexOf('/'), source.lastIndexOf('\\')) + 1)
                .replaceFirst("(?i)\\.(xml|json|jsonl|ndjson)(\\.\\w+)?$", "")
                .replaceAll("[^\\w.-]", "_")
                .replaceFirst("^[._]+", "");
        return stem.isEmpty() ? "document" : stem.substring(0, Math.min(stem.length(), 200));
    }
}
