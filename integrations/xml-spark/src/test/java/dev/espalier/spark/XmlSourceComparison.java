package dev.espalier.spark;

import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Group;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/**
 * Times reading the transfers of generated payment files, beside Spark's own XML source. {@code submit benchmark} runs
 * it with the XSD and some folders. A timing covers {@code load} and a write of every cell to Spark's {@code noop} sink.
 */
public final class XmlSourceComparison {
    private static final int RUNS = Integer.getInteger("runs", 6);
    private static final String GROUP = "/payments/pmtInf/cdtTrfTxInf";

    /** The peer infers nothing, and is spared the lists, which are other groups. */
    private static final String PEER_SCHEMA = """
            pmtId STRUCT<instrId: STRING, endToEndId: STRING>,
            instdAmt STRUCT<_VALUE: DECIMAL(38, 18), _ccy: STRING>,
            chrgBr STRING,
            cdtrAgt STRUCT<finInstnId: STRUCT<bic: STRING>>,
            cdtr STRUCT<nm: STRING, pstlAdr: STRUCT<pstCd: STRING, twnNm: STRING, ctry: STRING>>,
            cdtrAcct STRUCT<id: STRUCT<iban: STRING>>""";

    private XmlSourceComparison() {}

    public static void main(String[] args) {
        // With Spark's default of 4 MB, the peer would start a task for every 32 small files.
        SparkSession spark = SparkSession.builder()
                .config("spark.sql.files.openCostInBytes", 64 << 10)
                .getOrCreate();
        Group group = HierarchicalSchema.fromXsd(Path.of(args[0])).build().groupAt(GROUP);
        for (String folder : List.of(args).subList(1, args.length)) {
            Supplier<Dataset<Row>> ours = () -> spark.read()
                    .format("espalier")
                    .option("schema", args[0])
                    .option("group", group.name())
                    .load(folder);
            Supplier<Dataset<Row>> peer = () -> spark.read()
                    .format("xml")
                    .option("rowTag", "cdtTrfTxInf")
                    .schema(PEER_SCHEMA)
                    .load(folder);
            assertSameData(group, ours.get(), peer.get());
            compare(Path.of(folder), ours, peer);
        }
        spark.stop();
    }

    private static void compare(Path folder, Supplier<Dataset<Row>> ours, Supplier<Dataset<Row>> peer) {
        double megabytes = Local.list(folder, ".xml").stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum()
                / 1e6;
        Map<String, List<Double>> seconds = new LinkedHashMap<>();
        for (int run = 0; run < RUNS; run++) {
            seconds.computeIfAbsent("Espalier", side -> new ArrayList<>()).add(time(ours));
            seconds.computeIfAbsent("Spark", side -> new ArrayList<>()).add(time(peer));
        }
        System.out.printf(Locale.ROOT, "%s, %.0f MB, best of %d%n", folder.getFileName(), megabytes, RUNS);
        seconds.forEach((side, times) -> System.out.printf(
                Locale.ROOT,
                "  %-8s %6.0f MB/s  %4.1f times Espalier's time  (seconds: %s)%n",
                side,
                megabytes / Collections.min(times),
                Collections.min(times) / Collections.min(seconds.get("Espalier")),
                times));
    }

    private static double time(Supplier<Dataset<Row>> side) {
        long start = System.nanoTime();
        side.get().write().format("noop").mode(SaveMode.Overwrite).save();
        return Duration.ofNanos(System.nanoTime() - start).toMillis() / 1e3;
    }

    /** Compares the number of rows and a sum of hashes over every data column, which also warms both sides up. */
    private static void assertSameData(Group group, Dataset<Row> ours, Dataset<Row> peer) {
        List<dev.espalier.Column> data =
                group.columns().stream().filter(column -> !column.isGenerated()).toList();
        Row found = digest(ours, data.stream().map(dev.espalier.Column::name));
        assertThat(found.getLong(0)).isPositive();
        assertThat(found)
                .isEqualTo(digest(
                        peer,
                        data.stream()
                                .map(column -> column.path()
                                        .replace('/', '.')
                                        .replace('@', '_')
                                        .replaceFirst("^instdAmt$", "$0._VALUE"))));
    }

    private static Row digest(Dataset<Row> rows, Stream<String> columns) {
        Column hash = functions.xxhash64(columns.map(functions::col).toArray(Column[]::new));
        return rows.agg(functions.count(lit(1)), functions.sum(hash.cast("decimal(38,0)")))
                .head();
    }
}
