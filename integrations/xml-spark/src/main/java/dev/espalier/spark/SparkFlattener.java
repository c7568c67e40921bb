package dev.espalier.spark;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Setting;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.spark.internal.input.Input;
import dev.espalier.spark.internal.input.Options;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Flattens files on Spark into all their groups, which are listed and numbered once. Not thread-safe.
 *
 * <pre>{@code
 * SparkGroups orders = SparkFlattener.of(spark).option("schema", "orders.xsd").load("s3a://bucket/orders");
 * Dataset<Row> lines = orders.group("line");
 * orders.writeParquet("s3a://bucket/tables", SaveMode.ErrorIfExists);
 * }</pre>
 */
public final class SparkFlattener {
    private static final List<String> OF_ONE_TABLE = List.of("group", "columns", "path", "paths");

    private final SparkSession spark;
    private final Map<String, String> options = new LinkedHashMap<>();
    private @Nullable HierarchicalSchema schema;

    private SparkFlattener(SparkSession spark) {
        this.spark = spark;
    }

    /** Starts with the default options and a schema that will be inferred from the files. */
    public static SparkFlattener of(SparkSession spark) {
        return new SparkFlattener(requireNonNull(spark, "spark"));
    }

    /** Sets an option of the format {@code espalier}, other than those that choose one table or the files. */
    public SparkFlattener option(String name, String value) {
        if (OF_ONE_TABLE.stream().anyMatch(name::equalsIgnoreCase)
                || Setting.find(name)
                        .filter(Setting.in(Setting.Scope.VIEW)::contains)
                        .isPresent()) {
            throw new IllegalArgumentException("The option " + name
                    + " is for spark.read(). Pass paths to load, and ask its result for a group or view.");
        }
        options.put(name, requireNonNull(value, "value"));
        return this;
    }

    /** Uses a schema that you have made, instead of the option {@code schema}. */
    public SparkFlattener schema(HierarchicalSchema schema) {
        this.schema = requireNonNull(schema, "schema");
        return this;
    }

    /** Lists a file, a folder or a glob; see {@link #load(List)}. */
    public SparkGroups load(String path) {
        return load(List.of(path));
    }

    /**
     * Lists files, folders and globs on any of Hadoop's file systems. Documents are read when their rows are needed.
     *
     * @throws EspalierException if an option is unknown, or a path gives no document
     */
    public SparkGroups load(List<String> paths) {
        return new SparkGroups(new Input(spark, new Options(options), paths, schema));
    }
}
