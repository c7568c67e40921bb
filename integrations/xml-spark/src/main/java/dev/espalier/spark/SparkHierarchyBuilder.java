package dev.espalier.spark;

import static java.util.Objects.requireNonNull;

import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.Mapping;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SourceKind;
import dev.espalier.spark.internal.build.Assembly;
import dev.espalier.spark.internal.files.HadoopFiles;
import dev.espalier.spark.internal.input.Shipped;
import dev.espalier.spark.internal.write.Folder;
import dev.espalier.spark.internal.write.ParquetFolder;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Builds documents from DataFrames, as a {@link HierarchyBuilder} does from rows. Spark brings the rows of each
 * document to one task and sorts them, and the task streams it out. Immutable.
 *
 * <pre>{@code
 * SparkHierarchyBuilder.of(schema)
 *         .from(Map.of("orders", shops, "order", orders, "line", lines))
 *         .writeTo("s3a://bucket/outbox");
 * }</pre>
 *
 * <p>A DataFrame may be computed more than once, so it must give the same keys each time.
 */
public final class SparkHierarchyBuilder {
    /** Chooses options of the library's builder. It runs on each executor. */
    @FunctionalInterface
    public interface Setup extends Serializable {
        /** Sets options, other than the format and a wrapper. */
        void apply(HierarchyBuilder.Builder builder);
    }

    private final HierarchicalSchema schema;
    private final DocumentFormat format;
    private final Setup setup;
    private final Settings settings;

    private SparkHierarchyBuilder(HierarchicalSchema schema, DocumentFormat format, Setup setup, Settings settings) {
        this.schema = schema;
        this.format = format;
        this.setup = setup;
        this.settings = settings;
    }

    /** Returns a builder with the library's default options. */
    public static SparkHierarchyBuilder of(HierarchicalSchema schema) {
        boolean json = schema.sourceKind() == SourceKind.JSON_SAMPLES;
        return new SparkHierarchyBuilder(
                schema, json ? DocumentFormat.JSON : DocumentFormat.XML, builder -> {}, Settings.NONE);
    }

    /** Returns a builder for the schema that {@link SparkGroups#writeParquet} saved in a folder. */
    public static SparkHierarchyBuilder ofSchemaIn(SparkSession spark, String folder) {
        return of(ParquetFolder.schemaIn(folderOf(spark, folder)));
    }

    /** Returns this builder for XML or for JSON. The default is what the schema describes. */
    public SparkHierarchyBuilder format(DocumentFormat format) {
        return new SparkHierarchyBuilder(schema, requireNonNull(format, "format"), setup, settings);
    }

    /** Returns this builder checking each document against the schema's XSD. */
    public SparkHierarchyBuilder validating() {
        return with(builder -> builder.validate(true));
    }

    /** Returns this builder with a {@link Setting} for building or output, such as {@code indent}. */
    public SparkHierarchyBuilder option(String name, String value) {
        List<Setting> offered = Setting.in(Setting.Scope.READ, Setting.Scope.OUTPUT, Setting.Scope.BUILD).stream()
                .filter(setting -> setting != Setting.WRAPPER)
                .toList();
        Setting setting = Setting.find(name)
                .filter(offered::contains)
                .orElseThrow(() -> new EspalierException(
                        "There is no option \"" + name + "\" for building. The options are " + offered + "."));
        return new SparkHierarchyBuilder(
                schema, format, setup, settings.with(setting, setting.type().split(value)));
    }

    /** Returns this builder with more options, such as the encoding or the indentation. */
    public SparkHierarchyBuilder with(Setup more) {
        Setup earlier = setup;
        return new SparkHierarchyBuilder(
                schema,
                format,
                builder -> {
                    earlier.apply(builder);
                    more.apply(builder);
                },
                settings);
    }

    /**
     * Returns the documents of some groups, by their names. Rows are linked by {@code _id} and {@code _parent_id},
     * which may be any whole numbers. A group or column that is left out has no values.
     *
     * @throws SchemaException if the schema has no such group
     */
    public SparkDocuments from(Map<String, Dataset<Row>> groups) {
        return new SparkDocuments(Assembly.ofGroups(recipe(), groups), format);
    }

    /**
     * Returns the documents that a mapping makes of your own tables. They are spread over tasks if the root has a table
     * and every other table is joined in one place by {@link Mapping.Section#on}. Otherwise one task builds them all.
     *
     * @throws SchemaException if the mapping does not fit the schema, or does not name exactly these tables
     */
    public SparkDocuments from(Mapping mapping, Map<String, Dataset<Row>> tables) {
        return new SparkDocuments(Assembly.ofMapped(recipe(), mapping, tables), format);
    }

    /** Returns the documents of the groups that {@link SparkGroups#writeParquet} wrote with this schema. */
    public SparkDocuments fromParquet(SparkSession spark, String path) {
        Folder folder = folderOf(spark, path);
        Map<String, Dataset<Row>> groups = new LinkedHashMap<>();
        ParquetFolder.schemaIn(folder)
                .groups()
                .forEach(group -> groups.put(group.name(), ParquetFolder.read(spark, folder, group)));
        return from(groups);
    }

    private static Folder folderOf(SparkSession spark, String path) {
        return Folder.of(path, new HadoopFiles(spark.sessionState().newHadoopConf()));
    }

    private Shipped.Recipe<Assembly.Tools> recipe() {
        Shipped.Recipe<HierarchicalSchema> saved = Shipped.recipeOf(schema);
        Setup options = setup;
        DocumentFormat chosen = format;
        Settings named = settings;
        return () -> {
            HierarchicalSchema loaded = saved.make();
            HierarchyBuilder.Builder builder = HierarchyBuilder.builder(loaded);
            options.apply(builder);
            return new Assembly.Tools(
                    loaded, builder.settings(named).format(chosen).build(), named.temporaryFolder());
        };
    }
}
