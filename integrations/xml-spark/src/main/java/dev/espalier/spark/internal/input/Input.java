package dev.espalier.spark.internal.input;

import dev.espalier.Framing;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.FlattenerBuilder;
import dev.espalier.parse.View;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SampleSummary;
import dev.espalier.spark.internal.files.FileRun;
import dev.espalier.spark.internal.files.HadoopFiles;
import dev.espalier.spark.internal.files.Listing;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/** Files that were listed once, and the schema that they are read with. It lives on the driver. Thread-safe. */
public final class Input {
    private final SparkSession spark;
    private final Options options;
    private final HadoopFiles hadoop;
    private final Shipped<HadoopFiles> shippedHadoop;
    private final Listing listing;
    private final @Nullable HierarchicalSchema given;

    private @Nullable HierarchicalSchema schema;
    private @Nullable Reading groupReading;

    public Input(SparkSession spark, Options options, List<String> paths, @Nullable HierarchicalSchema given) {
        this.spark = spark;
        this.options = options;
        Configuration settings = spark.sessionState().newHadoopConf();
        options.hadoopSettings().forEach(settings::set);
        this.hadoop = new HadoopFiles(settings);
        this.listing = Listing.of(paths, hadoop, options.settings());
        this.shippedHadoop = Shipped.of(spark, hadoop);
        this.given = given;
    }

    private Input(Input all, Listing some) {
        this.spark = all.spark;
        this.options = all.options;
        this.hadoop = all.hadoop;
        this.shippedHadoop = all.shippedHadoop;
        this.listing = some;
        this.given = all.given;
        this.schema = all.schema();
    }

    /** Returns some of the files, with the schema of all. */
    public Input only(Predicate<FileStatus> wanted) {
        return new Input(this, listing.only(wanted));
    }

    public Collection<FileStatus> files() {
        return listing.files();
    }

    public SparkSession spark() {
        return spark;
    }

    public Options options() {
        return options;
    }

    public HadoopFiles hadoop() {
        return hadoop;
    }

    /** Returns the work of each task, with the files numbered from an ordinal. */
    public List<FileRun> runs(int firstOrdinal) {
        SQLConf settings = spark.sessionState().conf();
        int tasks = settings.filesMinPartitionNum().isDefined()
                ? (Integer) settings.filesMinPartitionNum().get()
                : spark.sparkContext().defaultParallelism();
        return listing.pack(settings.filesMaxPartitionBytes(), tasks, firstOrdinal);
    }

    /** Returns {@link #runs} with one in each partition. */
    public JavaRDD<FileRun> distribute(int firstOrdinal) {
        // Spark's serializer for data may be Kryo, which cannot make records.
        List<byte[]> runs = runs(firstOrdinal).stream().map(Utils::serialize).toList();
        return JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(runs, runs.size())
                .map(run -> Utils.<FileRun>deserialize(run, FileRun.class.getClassLoader()));
    }

    /** Returns the schema, which is loaded or inferred when it is first needed. */
    public synchronized HierarchicalSchema schema() {
        if (schema == null) {
            SchemaLoader loader = new SchemaLoader(options, hadoop);
            List<String> files = options.settings().all(Setting.SCHEMA);
            if (given != null) {
                schema = loader.build(given.toBuilder());
            } else if (!files.isEmpty()) {
                schema = listing.withSources(documents -> loader.fromFiles(files, documents));
            } else {
                schema = loader.fromSamples(summarize(distribute(0), shippedHadoop, options));
            }
        }
        return schema;
    }

    private static SampleSummary summarize(JavaRDD<FileRun> runs, Shipped<HadoopFiles> hadoop, Options options) {
        boolean skipsBadFiles = options.settings().skipsBadFiles();
        Framing framing = Framing.NONE.with(options.settings());
        return SampleSummary.fromBytes(runs.map(run -> {
                    List<Source> samples = run.sources(hadoop.get()).stream()
                            .map(source -> source.framedByDefault(framing))
                            .toList();
                    return Advice.inSparksWords(() -> skipsBadFiles
                                    ? SampleSummary.ofSound(samples, options.readLimits())
                                    : SampleSummary.of(samples, options.readLimits()))
                            .toBytes();
                })
                .treeReduce((a, b) -> Advice.inSparksWords(() ->
                                SampleSummary.fromBytes(a).merge(SampleSummary.fromBytes(b), options.readLimits()))
                        .toBytes()));
    }

    /** Returns how executors flatten the files into all groups. */
    public synchronized Reading groups() {
        if (groupReading == null) {
            Shipped.Recipe<HierarchicalSchema> recipe = Shipped.recipeOf(schema());
            groupReading = reading(() -> Flattener.builder(recipe.make()));
        }
        return groupReading;
    }

    /** Returns how executors read a view: with a schema if one was given or shaped, since it needs none otherwise. */
    public Reading view(View view) {
        if (given == null
                && Setting.in(Setting.Scope.SHAPE).stream()
                        .allMatch(setting -> setting == Setting.ROOT
                                || options.settings().all(setting).isEmpty())) {
            return reading(() -> Flattener.builder(view));
        }
        Shipped.Recipe<HierarchicalSchema> recipe = Shipped.recipeOf(schema());
        return reading(() -> Flattener.builder(recipe.make(), view));
    }

    private Reading reading(Shipped.Recipe<FlattenerBuilder> builder) {
        Settings chosen = options.settings();
        int threads = coresOfATask();
        return new Reading(
                shippedHadoop,
                new Shipped<>(
                        spark,
                        () -> builder.make().threads(threads).settings(chosen).build()),
                chosen.skipsBadFiles() || chosen.choice(Setting.BAD_VALUES, OnProblem.FAIL) != OnProblem.FAIL);
    }

    /** On a cluster other jobs may have the other cores. On one machine, those that get no file would stand idle. */
    private int coresOfATask() {
        int own = spark.sparkContext().getConf().getInt("spark.task.cpus", 1);
        if (!spark.sparkContext().isLocal()) {
            return own;
        }
        int cores = Math.min(
                spark.sparkContext().defaultParallelism(), Runtime.getRuntime().availableProcessors());
        return Math.max(own, cores / runs(0).size());
    }
}
