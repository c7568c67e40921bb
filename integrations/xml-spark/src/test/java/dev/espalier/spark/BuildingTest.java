package dev.espalier.spark;

import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.OutputOptions;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.build.Mapping;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xmlunit.assertj3.XmlAssert;

class BuildingTest {
    private static final HierarchicalSchema TREE = HierarchicalSchema.fromXsd(
                    SchemaFiles.of(Source.ofString(Typed.schema("""
            <xs:element name='n' type='N'/>
            <xs:complexType name='N'>
              <xs:sequence><xs:element name='n' type='N' minOccurs='0' maxOccurs='unbounded'/></xs:sequence>
              <xs:attribute name='v' type='xs:string'/>
            </xs:complexType>"""))))
            .build();

    private static final Mapping MAPPING = Mapping.of(
            Mapping.at("/orders").from("shops").column("@shop", "name"),
            Mapping.at("/orders/order")
                    .from("orders")
                    .on("shop", "name")
                    .column("@id", "no")
                    .column("placed", "placed")
                    .constant("customer/name", "N")
                    .constant("customer/postcode", "P"),
            Mapping.at("/orders/order/line")
                    .from("lines")
                    .on("order.no", "no")
                    .column("item", "item")
                    .column("price", "price")
                    .constant("price/@currency", "EUR"));

    @TempDir
    Path folder;

    @Test
    void filesGoToParquetAndBack() {
        Local.writeOrders(folder.resolve("in"), 12);
        String tables = folder.resolve("tables").toString();
        Local.orders().load(folder + "/in").writeParquet(tables, SaveMode.ErrorIfExists);

        long count = SparkHierarchyBuilder.ofSchemaIn(Local.spark(), tables)
                .validating()
                .fromParquet(Local.spark(), tables)
                .writeTo(folder + "/out");

        List<Path> built = Local.list(folder.resolve("out"), ".xml");
        assertThat(built).hasSize((int) count).hasSize(12);
        assertThat(built.get(1)).hasFileName("shop1001-4294967297.xml");
        for (int i = 0; i < built.size(); i++) {
            XmlAssert.assertThat(built.get(i).toFile()).and(Local.orders(i)).areSimilar();
        }
    }

    @Test
    void everyTypeKeepsItsSpelling() {
        SparkGroups groups = SparkFlattener.of(Local.spark())
                .option("schema", Typed.writeSchema(folder))
                .load(Typed.writeDocument(folder));

        assertThat(texts(plain(groups.schema()).from(Map.of("r", groups.group("r")))))
                .containsExactly(Typed.DOCUMENT);
    }

    @Test
    void anyWholeNumbersLinkRowsAtAnyDepth() {
        Dataset<Row> nodes = nodes(
                "(6, 5, 'f'), (1, null, 'a'), (5, 4, 'e'), (2, null, 'b'), (4, 3, 'd'), (3, 1, 'c'), (null, 2, 'h'), (-9000000000, 2, 'g')");

        assertThat(texts(plain(TREE).from(Map.of("n", nodes))))
                .containsExactlyInAnyOrder(
                        "<n v=\"a\"><n v=\"c\"><n v=\"d\"><n v=\"e\"><n v=\"f\"/></n></n></n></n>",
                        "<n v=\"b\"><n v=\"g\"/><n v=\"h\"/></n>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            (1, null, 'a'), (2, 7, 'orphan')                      | with the key 2
            (1, null, 'a'), (2, null, 'b'), (3, 1, 'c'), (3, 2, 'c') | and so has another
            (1, null, 'a'), (2, 3, 'b'), (3, 2, 'c')              | The row of "n" with the key
            """)
    void noRowIsLeftOutAndAFailedJobLeavesNoFiles(String rows, String message) {
        assertThatThrownBy(() -> plain(TREE).from(Map.of("n", nodes(rows))).writeTo(folder.toString()))
                .cause()
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
        assertThat(Local.list(folder, ".xml")).isEmpty();
    }

    @Test
    void noRowsMakeNoDocuments() {
        assertThat(texts(plain(TREE).from(Map.of("n", nodes("(1, null, 'a')").limit(0)))))
                .isEmpty();
    }

    @Test
    void columnsWithoutAPlaceAreRefused() {
        Dataset<Row> nodes = nodes("(1, null, 'a')");

        assertThatThrownBy(() -> texts(plain(TREE).from(Map.of("n", nodes.withColumnRenamed("v", "w")))))
                .hasMessageContaining("has no column \"w\"");
        assertThatThrownBy(() -> texts(plain(TREE).from(Map.of("n", nodes.withColumn("_id", lit("x"))))))
                .hasMessageContaining("with a mapping");
        assertThatThrownBy(() -> plain(TREE).from(Map.of("m", nodes))).isInstanceOf(SchemaException.class);
    }

    @Test
    void aMappingLinksOwnKeys() {
        assertThat(texts(plain(Local.ORDERS).validating().from(MAPPING, ownTables("('b'), ('a')"))))
                .containsExactlyInAnyOrder(
                        order("a", 1, line("z", "1.50") + line("y", "3.00")), order("b", 2, line("x", "2.00")));
        assertThatThrownBy(() -> texts(plain(Local.ORDERS).from(MAPPING, ownTables("('a')"))))
                .hasCauseInstanceOf(DataException.class);
    }

    @Test
    void aMappingMatchesColumnsLooselyAndDividesFiles() {
        Mapping.Section shops = Mapping.at("/orders").from("shops").column("@shop", "NAME");
        Mapping.Section orders = Mapping.at("/orders/order")
                .from("orders")
                .on("shopName", "name")
                .column("@id", "no");
        Map<String, Dataset<Row>> tables =
                Map.of("shops", values("('a')", "name"), "orders", values("(1, 'a'), (2, 'a')", "no, shop_name"));
        SparkHierarchyBuilder builder =
                SparkHierarchyBuilder.of(Local.ORDERS).with(options -> options.checkOccurrences(false));

        assertThat(texts(builder.from(Mapping.of(shops, orders), tables)))
                .singleElement()
                .asString()
                .contains("id=\"1\"", "id=\"2\"");
        assertThat(texts(builder.from(Mapping.of(shops, orders.fileLimit(1)), tables)))
                .hasSize(2)
                .allSatisfy(document -> assertThat(document).containsOnlyOnce("<order "));
    }

    @Test
    void parentsInDifferentDocumentsCannotShareAKey() {
        Map<String, Dataset<Row>> tables = new HashMap<>(ownTables("('a'), ('b')"));
        tables.compute("orders", (name, orders) -> orders.withColumn("no", lit(1)));

        assertThatThrownBy(() -> texts(plain(Local.ORDERS).from(MAPPING, tables)))
                .hasMessageContaining("Several rows of \"orders\" have the same no");
    }

    @Test
    void aMappingWithoutATableForTheRootMakesOneDocument() {
        Mapping mapping = Mapping.of(
                Mapping.at("/n").count("@v", "rows"),
                Mapping.at("/n/n").from("rows").column("@v", "id"));

        assertThat(texts(plain(TREE)
                        .from(
                                mapping,
                                Map.of("rows", Local.spark().range(0, 3, 1, 3).toDF()))))
                .containsExactly("<n v=\"3\"><n v=\"0\"/><n v=\"1\"/><n v=\"2\"/></n>");
    }

    private static Map<String, Dataset<Row>> ownTables(String shops) {
        return Map.of(
                "shops", values(shops, "name"),
                "orders",
                        values(
                                "(2, 'b', TIMESTAMP'2026-01-02 03:04:05Z'), (1, 'a', TIMESTAMP'2026-01-02 03:04:05Z')",
                                "no, shop, placed"),
                "lines", values("('1', 'z', 1.50), ('2', 'x', 2.00), ('1', 'y', 3.00)", "`order.no`, item, price"));
    }

    private static String order(String shop, int id, String lines) {
        return "<orders xmlns=\"urn:example:orders\" shop=\"" + shop + "\"><order id=\"" + id
                + "\"><placed>2026-01-02T03:04:05Z</placed>"
                + "<customer><name>N</name><postcode>P</postcode></customer>" + lines + "</order></orders>";
    }

    private static String line(String item, String price) {
        return "<line><item>" + item + "</item><price currency=\"EUR\">" + price + "</price></line>";
    }

    private static Dataset<Row> nodes(String rows) {
        return values(rows, "_id, _parent_id, v");
    }

    private static Dataset<Row> values(String rows, String columns) {
        return Local.spark().sql("SELECT * FROM VALUES " + rows + " AS t(" + columns + ")");
    }

    private static SparkHierarchyBuilder plain(HierarchicalSchema schema) {
        return SparkHierarchyBuilder.of(schema)
                .with(builder -> builder.output(OutputOptions.DEFAULT.withDeclaration(false)));
    }

    private static List<String> texts(SparkDocuments documents) {
        return documents.toDataFrame().collectAsList().stream()
                .map(row -> row.<String>getAs("document").strip())
                .toList();
    }
}
