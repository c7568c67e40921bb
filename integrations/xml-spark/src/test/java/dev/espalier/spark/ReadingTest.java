package dev.espalier.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.parse.FlattenedRows;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.View;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.rows.RowGroup;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.spark.SparkException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingTest {
    private static final String XSD = Local.ORDERS_XSD.toString();

    @TempDir
    Path folder;

    @Test
    void groupsReadSeparatelyOverManyPartitionsEqualTheLibrarysEvenIfATaskFailsOnce() {
        FlattenedRows expected = Flattener.of(Local.ORDERS).flatten(Local.writeOrders(folder, 120));

        Local.with(Map.of("spark.sql.files.minPartitionNum", "12"), () -> {
            for (RowGroup group : expected) {
                WatchedFileSystem.FAIL_ONCE.add("shop1055.xml");
                Dataset<Row> frame = Local.read()
                        .option("schema", XSD)
                        .option("root", "orders")
                        .option("group", group.group().name())
                        .load(WatchedFileSystem.url(folder));

                assertThat(frame.rdd().getNumPartitions()).isEqualTo(12);
                Oracle.assertSameRows(
                        group.group().findColumn("_source").isEmpty()
                                ? frame
                                : frame.withColumn(
                                        "_source", functions.regexp_replace(col("_source"), "^watched:", "")),
                        group);
                assertThat(WatchedFileSystem.FAIL_ONCE).isEmpty();
            }
        });
    }

    @Test
    void everyTypeArrivesTyped() {
        Dataset<Row> frame =
                Local.read().option("schema", Typed.writeSchema(folder)).load(Typed.writeDocument(folder));

        assertThat(frame.drop("_id", "_source", "_shape").schema().catalogString())
                .isEqualTo("struct<boolean:boolean,int:int,long:bigint,integer:decimal(38,0),decimal:decimal(38,18),"
                        + "float:float,double:double,date:date,date_offset:string,time:string,time_offset:string,"
                        + "date_time:timestamp_ntz,date_time_offset:string,hex_binary:binary,string:string>");
        Oracle.assertSameRows(
                frame,
                Flattener.of(HierarchicalSchema.fromXsd(folder.resolve("typed.xsd"))
                                .build())
                        .flatten(folder.resolve("typed.xml"))
                        .at("/r"));
    }

    @Test
    void onlyTheSelectedColumnsAreScannedAndInColumnarBatches() {
        List<Source> files = Local.writeOrders(folder, 3);
        Dataset<Row> lines = Local.orders().load(folder.toString()).group("line");

        assertThat(lines.select("item").queryExecution().executedPlan().toString())
                .contains("ColumnarToRow")
                .containsPattern("BatchScan espalier line\\[item#\\d+]");
        assertThat(lines.count())
                .isEqualTo(
                        Flattener.of(Local.ORDERS).flatten(files).group("line").size());
    }

    @Test
    void aSchemaInferredOnTheExecutorsIsTheLibrarys() {
        List<Source> files = List.of(
                Source.of(Local.write(folder, "a.xml", "<r><n>1</n><x>a</x></r>")),
                Source.of(Local.write(folder, "b.xml", "")),
                Source.of(Local.write(folder, "c.xml", "<r><n>2.5</n><x>b</x><x>c</x><late on='2026-01-02'/></r>")));
        HierarchicalSchema inferred = HierarchicalSchema.fromSamples(files).build();
        WatchedFileSystem.OPENED_BY_TASKS.clear();

        Local.with(Map.of("spark.sql.files.minPartitionNum", "3"), () -> {
            assertThat(SparkFlattener.of(Local.spark())
                            .load(WatchedFileSystem.url(folder))
                            .schema()
                            .groups())
                    .isEqualTo(inferred.groups());
            assertThat(WatchedFileSystem.OPENED_BY_TASKS).containsKeys("a.xml", "c.xml");
            Oracle.assertSameRows(
                    Local.read().option("group", "x").load(folder.toString()),
                    Flattener.of(inferred).flatten(files).group("x"));
        });
    }

    @Test
    void theSchemaTravelsWithTheJob() throws IOException {
        Local.write(folder, "xsd/parts/a b.xsd", Typed.schema("<xs:element name='n' type='xs:int'/>"));
        Path main = Local.write(
                folder,
                "xsd/main.xsd",
                Typed.schema(
                        "<xs:include schemaLocation='parts/a b.xsd'/>"
                                + "<xs:element name='r'><xs:complexType><xs:sequence><xs:element ref='n'/></xs:sequence></xs:complexType></xs:element>"));
        Dataset<Row> frame = Local.read()
                .option("schema", WatchedFileSystem.url(main))
                .option("validate", true)
                .load(Local.write(folder, "r.xml", "<r><n>7</n></r>").toString());
        for (Path file : Local.list(folder, ".xsd")) {
            Files.delete(file);
        }

        assertThat(frame.select("n").head().get(0)).isEqualTo(7);
    }

    @Test
    void keysFollowTheSortedPathsAndAListingIsKept() {
        Local.writeOrders(folder, 3);
        SparkGroups listed = Local.orders().load(folder.toString());
        Dataset<Row> shuffled = Local.read()
                .option("schema", XSD)
                .option("group", "orders")
                .load(folder + "/shop1002.xml", folder + "/shop100[01].xml", folder + "/shop1000.xml");
        Local.write(folder, "earlier.xml", Local.orders(9));

        assertThat(shuffled.select("_id", "shop").collectAsList())
                .containsExactly(
                        RowFactory.create(1L, "shop 0"),
                        RowFactory.create((1L << 32) + 1, "shop 1"),
                        RowFactory.create((2L << 32) + 1, "shop 2"))
                .isEqualTo(listed.group("orders").select("_id", "shop").collectAsList());
    }

    @Test
    void foldersGiveTheirDocumentsCompressedOrNot() throws IOException {
        Local.write(folder, "deep/[odd] name%20.xml", Local.orders(0));
        Local.write(folder, "a-no-extension", Local.orders(1));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("z.xml.gz")))) {
            out.write(Local.orders(2).getBytes(UTF_8));
        }
        try (OutputStream out = new org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream(
                Files.newOutputStream(folder.resolve("zz.xml.bz2")))) {
            out.write(Local.orders(3).getBytes(UTF_8));
        }
        List.of("_SUCCESS", ".hidden.xml", "_temporary/0/a.xml", "notes.txt")
                .forEach(name -> Local.write(folder, name, "no document"));

        assertThat(Local.orders()
                        .load(folder.toString())
                        .group("orders")
                        .select("shop")
                        .as(Encoders.STRING())
                        .collectAsList())
                .containsExactly("shop 1", "shop 0", "shop 2", "shop 3");
    }

    @Test
    void viewsWorkWithAndWithoutASchema() {
        List<Source> files = Local.writeOrders(folder, 7);
        View view = View.rows("/orders/order/line")
                .column("order_id", "../@id")
                .column("euros", "price[@currency='EUR']")
                .column("none", "price[@currency='a,b']");

        Oracle.assertSameRows(
                Local.orders().load(folder.toString()).view(view),
                Flattener.of(Local.ORDERS, view).flatten(files).group("line"));
        Oracle.assertSameRows(
                Local.read()
                        .option("row", "/orders/order/line")
                        .option(
                                "columns",
                                "order_id=../@id, euros=price[@currency='EUR'],\n none=price[@currency='a,b']\n")
                        .load(folder.toString()),
                Flattener.of(view).flatten(files).group("line"));
    }

    @Test
    void aViewWithoutASchemaIsShapedToo() {
        Local.writeOrders(folder, 3);
        var rows = Local.read()
                .option("row", "/orders/order")
                .option("columns", "id=@id")
                .option("exclude", "/orders/order/@id")
                .load(folder.toString())
                .collectAsList();

        assertThat(rows).isNotEmpty().allMatch(row -> row.isNullAt(0));
    }

    @Test
    void sqlCanNameTheFormat() {
        Local.writeOrders(folder, 3);
        Local.spark()
                .sql("CREATE OR REPLACE TEMPORARY VIEW placed USING espalier OPTIONS (path '" + folder + "', schema '"
                        + XSD + "', group 'order')");

        assertThat(Local.spark().sql("SELECT max(id) FROM placed").head().getLong(0))
                .isEqualTo(22);
    }

    @Test
    void rejectsAndEmptyFilesAreAsInTheLibrary() {
        List<Source> files = Stream.of(
                        Local.orders(1).replaceFirst("qty='\\d'", "qty='two'"),
                        " \n",
                        Local.orders(2).replace("</orders>", ""),
                        Local.orders(3).replace("</orders>", "<odd/></orders>"))
                .map(xml -> Source.of(
                        Local.write(folder, "f" + Local.list(folder, ".xml").size() + ".xml", xml)))
                .toList();
        FlattenedRows expected = Flattener.builder(Local.ORDERS)
                .badValues(OnProblem.REJECT)
                .unknownContent(OnProblem.REJECT)
                .badSources(OnProblem.REJECT)
                .build()
                .flatten(files);
        SparkGroups groups = Local.orders()
                .option("badValues", "reject")
                .option("unknownContent", "REJECT")
                .option("badfiles", "reject")
                .load(folder.toString());

        assertThat(expected.group("_rejects").size()).isEqualTo(3);
        assertThat(groups.rejectsOf(View.rows("/orders/order/line").column("qty", "@qty"))
                        .count())
                .isEqualTo(2);
        expected.forEach(
                group -> Oracle.assertSameRows(groups.group(group.group().name()), group));
        assertThatThrownBy(
                        Local.orders().load(folder.resolve("f0.xml").toString()).group("order")::count)
                .isInstanceOf(SparkException.class)
                .cause()
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("f0.xml:1:", "two");
        assertThat(SparkFlattener.of(Local.spark())
                        .option("badFiles", "ignore")
                        .load(folder.toString())
                        .group("orders")
                        .count())
                .isEqualTo(2);
    }

    @Test
    void aNumberThatSparkCannotHoldFailsRatherThanRounds() {
        Path file = Local.write(
                folder, "fine.xml", Local.orders(0).replaceFirst("EUR'>[\\d.]+", "EUR'>0.1234567890123456789"));

        assertThatThrownBy(Local.orders().load(file.toString()).group("line")::collectAsList)
                .cause()
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("fine.xml", "0.1234567890123456789");
    }

    @Test
    void aNumberThatSparkCannotHoldFollowsThePolicies() {
        Local.write(folder, "a.xml", "<r><v n='1'/><v n='" + "9".repeat(39) + "'/></r>");
        Local.write(folder, "b.xml", "<r><v n='2'/></r>");
        SparkFlattener typed = SparkFlattener.of(Local.spark()).option("type", "//@n=big_integer");
        SparkGroups values = typed.option("badValues", "reject").load(folder.toString());
        SparkGroups files =
                typed.option("badValues", "fail").option("badFiles", "reject").load(folder.toString());

        assertThat(values.group("v").collectAsList())
                .map(row -> String.valueOf(row.<Object>getAs("n")))
                .containsExactly("1", "null", "2");
        assertThat(values.group("_rejects").head().<String>getAs("text")).isEqualTo("9".repeat(39));
        assertThat(List.of("r", "v", "_rejects"))
                .allMatch(group -> files.group(group).count() == 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            group     | lines     | line
            group     | _rejects  | There are no rejects unless
            root      | orders    | Set the option group to one of: orders, order, line.
            badValue  | reject    | There is no option "badValue"
            badValues | skip      | The setting badValues needs one of fail, reject, ignore, found "skip"
            validate  | yes       | The setting validate needs true or false
            maxGroups | 0         | The setting maxGroups needs a whole number from 1
            maxGroups | 2         | groups
            schema    | none.xsd  | There is no schema file
            row       | /orders   | both of the options row and columns
            """)
    void aWrongOptionIsRefusedOnTheDriver(String name, String value, String message) {
        Local.writeOrders(folder, 1);

        assertThatThrownBy(() ->
                        Local.read().option("schema", XSD).option(name, value).load(folder.toString()))
                .isInstanceOf(EspalierException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aPathWithoutDocumentsIsRefused() {
        assertThatThrownBy(() -> Local.orders().load(folder + "/*.xml")).hasMessageStartingWith("No document matches");
    }

    @Test
    void theDocumentsOfArchivesGetKeysOfTheirOwn() throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("a.zip")))) {
            for (int n = 0; n < 2; n++) {
                zip.putNextEntry(new ZipEntry(n + ".xml"));
                zip.write(Local.orders(n).getBytes(UTF_8));
            }
        }
        try (var archive = new org.apache.commons.compress.archivers.sevenz.SevenZOutputFile(
                folder.resolve("b.7z").toFile())) {
            Local.write(folder, "c.xml", Local.orders(2));
            archive.putArchiveEntry(archive.createArchiveEntry(folder.resolve("c.xml"), "2.xml"));
            archive.write(folder.resolve("c.xml"));
            archive.closeArchiveEntry();
        }

        assertThat(Local.orders()
                        .load(folder.toString())
                        .group("orders")
                        .selectExpr("concat(shiftright(_id, 32), substring(_source, "
                                + (folder.toString().length() + 1) + "))")
                        .as(Encoders.STRING())
                        .collectAsList())
                .containsExactlyInAnyOrder("0/a.zip!/0.xml", "1/a.zip!/1.xml", "2/b.7z!/2.xml", "3/c.xml");
    }
}
