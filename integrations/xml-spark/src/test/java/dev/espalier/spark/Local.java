package dev.espalier.spark;

import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** The one Spark session that all tests share, and their files. */
final class Local {
    static final Path HOME = Path.of(System.getProperty("espalier.home", "../.."));
    static final Path ORDERS_XSD = HOME.resolve("examples/orders.xsd");
    static final HierarchicalSchema ORDERS =
            HierarchicalSchema.fromXsd(ORDERS_XSD).build();

    private Local() {}

    /** Returns the session, with two threads and two attempts at each task. */
    static SparkSession spark() {
        return SparkSession.getDefaultSession().getOrElse(Local::start);
    }

    private static SparkSession start() {
        return SparkSession.builder()
                .master("local[2,2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.shuffle.partitions", 3)
                .config("spark.sql.adaptive.enabled", false)
                .config("spark.sql.datetime.java8API.enabled", true)
                .config(
                        "spark.sql.warehouse.dir",
                        Path.of("target/warehouse-" + UUID.randomUUID())
                                .toAbsolutePath()
                                .toString())
                .config("spark.hadoop.fs.watched.impl", WatchedFileSystem.class.getName())
                .getOrCreate();
    }

    /** Runs something with other settings. */
    static void with(Map<String, String> settings, Runnable action) {
        settings.forEach(spark().conf()::set);
        try {
            action.run();
        } finally {
            settings.keySet().forEach(spark().conf()::unset);
        }
    }

    static org.apache.spark.sql.DataFrameReader read() {
        return spark().read().format("espalier");
    }

    static SparkFlattener orders() {
        return SparkFlattener.of(spark()).option("schema", ORDERS_XSD.toString());
    }

    static Path write(Path folder, String name, String text) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes files of orders, whose names sort as they are numbered. */
    static List<Source> writeOrders(Path folder, int files) {
        return IntStream.range(0, files)
                .mapToObj(file -> Source.of(write(folder, "shop" + (1000 + file) + ".xml", orders(file))))
                .toList();
    }

    static String orders(int seed) {
        Random random = new Random(seed);
        StringBuilder xml = new StringBuilder("<orders xmlns='urn:example:orders' shop='shop " + seed + "'>");
        for (int order = 0; order <= seed % 3; order++) {
            xml.append("<order id='" + (seed * 10 + order) + "'><placed>2026-03-29T02:30:00")
                    .append(List.of("", "Z", ".123456789+02:00").get(random.nextInt(3)))
                    .append("</placed><customer><name>Zoë &amp; 𝄞</name><postcode>007</postcode></customer>");
            for (int line = random.nextInt(3); line >= 0; line--) {
                xml.append("<line qty='" + line + "'><item>item " + random.nextInt(100)
                                + "</item><price currency='EUR'>")
                        .append(BigDecimal.valueOf(random.nextInt(1000) * 10L, 2))
                        .append("</price></line>");
            }
            xml.append("</order>");
        }
        return xml + "</orders>";
    }

    static List<Path> list(Path folder, String ending) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
