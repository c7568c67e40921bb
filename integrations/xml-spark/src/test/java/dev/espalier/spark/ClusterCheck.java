package dev.espalier.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.View;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/** Uses the bundle with executors in other JVMs, and with Kryo. {@code submit cluster} runs it in a scratch folder. */
public final class ClusterCheck {
    private static final int FILES = 40;

    private ClusterCheck() {}

    public static void main(String[] args) throws IOException {
        Path scratch = Path.of(args[0]);
        SparkSession spark = SparkSession.builder()
                .config("spark.executor.memory", "512m")
                .config("spark.scheduler.minRegisteredResourcesRatio", 1)
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .config("spark.sql.files.minPartitionNum", 8)
                .config("spark.sql.shuffle.partitions", 4)
                .config("spark.sql.datetime.java8API.enabled", true)
                .getOrCreate();
        try {
            List<Source> files = Local.writeOrders(scratch.resolve("in"), FILES);
            checkTheSetUp(spark);
            read(spark, scratch, files);
            writeAndBuild(spark, scratch, files);
            System.out.println("The bundle works with executors in JVMs of their own.");
        } finally {
            spark.stop();
        }
    }

    private static void checkTheSetUp(SparkSession spark) {
        List<Long> processes = JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(Collections.nCopies(8, 0), 8)
                .map(unused -> ProcessHandle.current().pid())
                .collect();
        assertThat(Set.copyOf(processes))
                .hasSize(2)
                .doesNotContain(ProcessHandle.current().pid());
        assertThat(Flattener.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .getPath())
                .endsWith("-bundle.jar");
    }

    private static void read(SparkSession spark, Path scratch, List<Source> files) throws IOException {
        String in = scratch + "/in";
        Path xsd = Files.copy(Local.ORDERS_XSD, scratch.resolve("orders.xsd"));
        Dataset<Row> lines = spark.read()
                .format("espalier")
                .option("schema", xsd.toString())
                .option("validate", true)
                .option("group", "line")
                .load(in);
        Files.delete(xsd);
        Oracle.assertSameRows(lines, Flattener.of(Local.ORDERS).flatten(files).group("line"));

        SparkGroups inferred = SparkFlattener.of(spark).load(in);
        Flattener.of(HierarchicalSchema.fromSamples(files).build())
                .flatten(files)
                .forEach(group ->
                        Oracle.assertSameRows(inferred.group(group.group().name()), group));

        View view = View.rows("//line").column("shop", "/orders/@shop").column("item", "item");
        Oracle.assertSameRows(
                inferred.view(view), Flattener.of(view).flatten(files).group("line"));

        String json = Local.write(scratch, "lines.json", "{\"n\":1}\n{\"n\":2}").toString();
        assertThat(spark.read().format("espalier").load(json, json).count()).isEqualTo(2);

        assertThatThrownBy(Local.orders()
                        .load(Local.write(scratch, "cut.xml", "<orders").toString())
                        .group("line")::count)
                .hasMessageContaining("cut.xml:1")
                .hasCauseInstanceOf(SyntaxException.class);
    }

    private static void writeAndBuild(SparkSession spark, Path scratch, List<Source> files) throws IOException {
        String tables = scratch + "/tables";
        Local.orders().load(scratch + "/in").writeParquet(tables, SaveMode.ErrorIfExists);
        SparkHierarchyBuilder.of(Local.ORDERS)
                .validating()
                .fromParquet(spark, tables)
                .writeTo(scratch + "/out");

        List<Path> built = Local.list(scratch.resolve("out"), ".xml");
        assertThat(built).hasSize(FILES);
        for (int i = 0; i < FILES; i++) {
            assertThat(Files.readString(built.get(i)))
                    .isEqualTo(HierarchyBuilder.of(Local.ORDERS)
                            .from(Flattener.of(Local.ORDERS).flatten(files.get(i)))
                            .asString());
        }
    }
}
