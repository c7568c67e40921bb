package dev.espalier.spark;

import static java.util.stream.Collectors.groupingBy;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ScratchSpace;
import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Times two jobs beside Spark's own XML source, and prints a table. {@code submit benchmark} runs it with a folder, a
 * schema or {@code -}, and the path of the records, for each input. Neither side is timed inferring a schema.
 *
 * <p><i>One table</i> sends those values of the records that do not repeat to Spark's {@code noop} sink, and the peer's
 * schema has nothing else. <i>Everything</i> writes Parquet: all groups, or the records as nested rows.
 */
public final class XmlSourceComparison {
    private static final int RUNS = Integer.getInteger("runs", 3);
    private static final String JOBS = System.getProperty("jobs", ".*");

    private final SparkSession spark;
    private final String folder;
    private final String schema;
    private final String record;
    private final Group group;
    private final Path scratch;

    private XmlSourceComparison(SparkSession spark, String folder, String schema, String record, Path scratch) {
        this.spark = spark;
        this.folder = folder;
        this.record = record;
        this.scratch = scratch;
        this.schema = schema.equals("-") ? scratch.resolve("schema.json").toString() : schema;
        if (schema.equals("-")) {
            HierarchicalSchema.fromSamples(files().stream().map(Source::of).toList())
                    .build()
                    .save(Path.of(this.schema));
        }
        this.group = groups().schema().groupAt(record);
    }

    public static void main(String[] args) throws IOException {
        // With Spark's default of 4 MB, the peer would start a task for every 32 small files.
        SparkSession spark = SparkSession.builder()
                .config("spark.sql.files.openCostInBytes", 64 << 10)
                .getOrCreate();
        System.out.println("| Input | Job | Espalier, MB/s | Spark's source | Ratio |\n|---|---|--:|--:|--:|");
        for (int i = 0; i < args.length; i += 3) {
            Path scratch = Files.createTempDirectory("espalier-spark");
            try {
                XmlSourceComparison input = new XmlSourceComparison(spark, args[i], args[i + 1], args[i + 2], scratch);
                if ("one table".matches(JOBS)) {
                    input.oneTable();
                }
                if ("everything".matches(JOBS)) {
                    input.everything();
                }
            } finally {
                ScratchSpace.deleteTree(scratch);
            }
        }
        spark.stop();
    }

    private List<Path> files() {
        return Local.list(Path.of(folder), "").stream()
                .filter(Files::isRegularFile)
                .toList();
    }

    private SparkGroups groups() {
        return SparkFlattener.of(spark).option("schema", schema).load(folder);
    }

    private DataFrameReader peer() {
        return spark.read()
                .format("xml")
                .option("rowTag", record.replaceAll(".*/", ""))
                .option("ignoreNamespace", true)
                .option("recursiveFileLookup", true);
    }

    private void oneTable() {
        Dataset<Row> all = groups().group(group.name());
        Function<Column, org.apache.spark.sql.types.DataType> types =
                column -> column.type().valueType().isTemporal()
                        ? DataTypes.StringType
                        : all.schema().apply(column.name()).dataType();
        List<Column> filled = filled(all);
        Row ours = digest(all, filled, Column::name);
        Row theirs = digest(
                peer().schema(structOf(filled, 0, types)).load(folder), filled, column -> fieldOf(column, filled));
        assertThat(ours.getLong(0)).isPositive().isEqualTo(theirs.getLong(0));
        List<Column> columns = new ArrayList<>();
        for (Column column : filled) {
            Row our = ours.getAs(column.name());
            Row their = theirs.getAs(column.name());
            // The peer does not know the defaults of attributes.
            if (!column.path().contains("@") || our.getLong(0) <= their.getLong(0)) {
                assertThat(our).as(column.name()).isEqualTo(their);
                columns.add(column);
            }
        }
        StructType struct = structOf(columns, 0, types);
        var wanted = columns.stream().map(column -> col(column.name())).toArray(org.apache.spark.sql.Column[]::new);
        compare(
                "one table",
                () -> discard(groups().group(group.name()).select(wanted)),
                () -> discard(peer().schema(struct).load(folder)));
    }

    private static void discard(Dataset<Row> rows) {
        rows.write().format("noop").mode(SaveMode.Overwrite).save();
    }

    private void everything() {
        StructType struct = peer().load(folder).schema();
        String ours = scratch.resolve("ours").toString();
        String theirs = scratch.resolve("theirs").toString();
        compare(
                "everything",
                () -> groups().writeParquet(ours, SaveMode.Overwrite),
                () -> peer().schema(struct)
                        .load(folder)
                        .write()
                        .mode(SaveMode.Overwrite)
                        .parquet(theirs));
        assertThat(spark.read().parquet(theirs).count())
                .isPositive()
                .isEqualTo(spark.read().parquet(ours + "/" + group.name()).count());
    }

    /** Returns the columns that have values. Spark's source has no counterpart to markup, and takes no bytes. */
    private List<Column> filled(Dataset<Row> rows) {
        List<Column> data = group.columns().stream()
                .filter(column -> !column.isGenerated() && column.type().form() != DataType.Form.MARKUP)
                .filter(column -> column.type().valueType() != dev.espalier.ValueType.BINARY)
                .toList();
        List<Row> sample = rows.takeAsList(2_000);
        return data.stream()
                .filter(column -> sample.stream().anyMatch(row -> row.getAs(column.name()) != null))
                .toList();
    }

    private static List<String> stepsOf(Column column) {
        return List.of(column.path().replaceAll("\\w+:", "").replace('@', '_').split("/", -1));
    }

    private static StructType structOf(
            List<Column> columns, int depth, Function<Column, org.apache.spark.sql.types.DataType> types) {
        Map<String, List<Column>> byStep = columns.stream()
                .collect(groupingBy(
                        column ->
                                stepsOf(column).size() > depth ? stepsOf(column).get(depth) : "_VALUE",
                        LinkedHashMap::new,
                        Collectors.toList()));
        StructType struct = new StructType();
        for (Map.Entry<String, List<Column>> step : byStep.entrySet()) {
            List<Column> below = step.getValue();
            boolean isLeaf = below.size() == 1 && stepsOf(below.get(0)).size() <= depth + 1;
            struct = struct.add(step.getKey(), isLeaf ? types.apply(below.get(0)) : structOf(below, depth + 1, types));
        }
        return struct;
    }

    private static String fieldOf(Column column, List<Column> all) {
        boolean hasMore = all.stream().anyMatch(other -> other.path().startsWith(column.path() + "/"));
        return String.join(".", stepsOf(column)) + (hasMore ? "._VALUE" : "");
    }

    /** Returns the number of rows, and for each column that of its values and a sum of their hashes. */
    private static Row digest(Dataset<Row> rows, List<Column> columns, Function<Column, String> names) {
        Stream<org.apache.spark.sql.Column> sums = columns.stream().map(column -> {
            // The two sides differ in white space, and in how they show dates and times.
            var text = functions.translate(col(names.apply(column)).cast("string"), " \t\r\n", "");
            var value = functions.when(functions.length(text).gt(0), text);
            var hash = column.type().valueType().isTemporal() ? lit(0) : functions.hash(value);
            return functions
                    .struct(functions.count(value), functions.sum(hash.cast("long")))
                    .as(column.name());
        });
        return rows.agg(functions.count(lit(1)), sums.toArray(org.apache.spark.sql.Column[]::new))
                .head();
    }

    private void compare(String job, Runnable ours, Runnable theirs) {
        double megabytes =
                files().stream().mapToLong(file -> file.toFile().length()).sum() / 1e6;
        double ourBest = Double.MAX_VALUE;
        double theirBest = Double.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            ourBest = Math.min(ourBest, seconds(ours));
            theirBest = Math.min(theirBest, seconds(theirs));
        }
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.0f | %.0f | %.1f |%n",
                Path.of(folder).getFileName(),
                job,
                megabytes / ourBest,
                megabytes / theirBest,
                theirBest / ourBest);
    }

    private static double seconds(Runnable job) {
        long start = System.nanoTime();
        job.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
