package dev.espalier.build;

import static dev.espalier.build.Mapping.at;
import static dev.espalier.schema.ElementSpec.element;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.OutputOptions;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingTest {
    private static final Path HOME = Path.of(System.getProperty("espalier.home"));
    private static final Path EXAMPLE = HOME.resolve("examples/payments");
    private static final OutputOptions BARE = OutputOptions.DEFAULT.withDeclaration(false);
    private static final HierarchicalSchema PAYMENTS =
            HierarchicalSchema.fromXsd(EXAMPLE.resolve("payments.xsd")).build();
    private static final HierarchicalSchema SHOP = HierarchicalSchema.define(element("shop")
                    .attribute("orders", ValueType.INT)
                    .child(element("head").child("lines", ValueType.INT).child("name", ValueType.STRING))
                    .child(element("order")
                            .repeating()
                            .attribute("no", ValueType.INT)
                            .child("who", ValueType.STRING)
                            .child(element("line").repeating().text(ValueType.STRING))))
            .build();
    private static final Mapping.Section ORDERS =
            at("/shop/order").from("orders").column("@no", "no");
    private static final Mapping.Section LINES =
            at("/shop/order/line").from("lines").column(".", "item");

    @SuppressWarnings("UnusedVariable") // The mapping reads them.
    record Payment(String id, LocalDate due, String debtor) {}

    @TempDir
    Path folder;

    /** Returns maps, for which the first values name the columns. */
    private static List<Map<String, Object>> table(String header, Object... values) {
        String[] names = header.split(",", -1);
        List<Map<String, Object>> rows = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            if (i % names.length == 0) {
                rows.add(new HashMap<>());
            }
            rows.get(rows.size() - 1).put(names[i % names.length], values[i]);
        }
        return rows;
    }

    private static String shop(Map<String, List<?>> tables, Mapping.Section... sections) {
        return HierarchyBuilder.builder(SHOP)
                .output(BARE)
                .build()
                .from(Mapping.of(sections), tables)
                .asString();
    }

    @Test
    void keysAndValuesOfAnyScriptComeThroughTheSortUnchanged() {
        List<String> texts =
                List.of("plain", "þ", "ÿ", "Āÿ", "aÿ\u00FEb", "\uFF00", "Łódź", "東京 🌊", "é".repeat(9_000) + "€");
        List<Object> orders = new ArrayList<>();
        List<Object> lines = new ArrayList<>();
        StringBuilder expected = new StringBuilder();
        for (int no = 0; no < texts.size(); no++) {
            orders.addAll(List.of(no, texts.get(no)));
            lines.addAll(0, List.of(texts.get(no), texts.get(no) + no));
            expected.append("<order no=\"" + no + "\"><line>" + texts.get(no) + no + "</line></order>");
        }

        String built = shop(
                Map.of("orders", table("no,key", orders.toArray()), "lines", table("key,item", lines.toArray())),
                ORDERS,
                LINES.on("key", "key"));

        assertThat(built).isEqualTo("<shop>" + expected + "</shop>");
    }

    private static String payments(Object... transfers) {
        return HierarchyBuilder.builder(PAYMENTS)
                .output(BARE)
                .validate(true)
                .build()
                .from(
                        Mapping.load(EXAMPLE.resolve("payments.map")),
                        Map.of(
                                "payments", List.of(new Payment("P", LocalDate.of(2025, 3, 3), "D")),
                                "transfers", table("payment_id,amount,creditor,street,town,urgent", transfers)))
                .asString();
    }

    @Test
    void twoTablesGiveADocumentWithExactTotals() {
        assertThat(payments(
                        "P", 0.1, "A", null, "Town", "TRUE", "P", new BigDecimal("0.20"), "B", "1 Road", "City", null))
                .isEqualTo("<run xmlns=\"urn:example:payments\"><header><reference>RUN-7</reference><count>2</count>"
                        + "<total>0.30</total></header><payment id=\"P\"><due>2025-03-03</due><debtor><name>D</name></debtor>"
                        + "<transfer><amount currency=\"EUR\">0.1</amount><creditor><name>A</name><addressLine>Town</addressLine>"
                        + "</creditor><urgent>true</urgent></transfer><transfer><amount currency=\"EUR\">0.20</amount><creditor>"
                        + "<name>B</name><addressLine>1 Road</addressLine><addressLine>City</addressLine></creditor></transfer>"
                        + "<total>0.30</total></payment></run>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            P |       | A | Row 1 of "transfers", column "amount": At /run/payment/transfer/amount: This element is required
            P | 1     |   | Row 1 of "transfers", column "creditor": At /run/payment/transfer/creditor/name: This element is required
            P | 1,50  | A | Row 1 of "transfers", column "amount": /run/payment/transfer/amount needs a decimal (such as 1234.56), found "1,50". Write a decimal point
            P | 1.005 | A | Row 1 of "transfers", column "amount": At /run/payment/transfer/amount: The document would not be valid. Value '1.005' has 3 fraction digits
            Q | 1     | A | Row 1 of "transfers": The row for /run/payment/transfer has no parent: no row of "payments" has id "Q".
              | 1     | A | Row 1 of "transfers", column "payment_id": The key is null
            """)
    void aBadRowIsNamedWithItsPath(String key, String amount, String creditor, String message) {
        assertThatThrownBy(() -> payments(key, amount, creditor, null, null, null))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void aParentWithoutARequiredChildRowIsNamed() {
        assertThatThrownBy(MappingTest::payments)
                .hasMessageStartingWith("Row 1 of \"payments\": At /run/payment/transfer: This element is required");
    }

    @Test
    void compositeKeysOfAnyTypeLinkUnsortedRows() {
        LocalDate day = LocalDate.of(2025, 1, 2);
        Map<String, List<?>> tables = Map.of(
                "orders", table("no,day", 2, day, 1, day, 1, day.plusDays(1)),
                "lines", table("o,d,item", 1L, "2025-01-03", "c", new BigDecimal("1.0"), day, "b", "2", day, "a"));

        assertThat(shop(tables, ORDERS, LINES.on("o", "no").on("d", "day")))
                .isEqualTo("<shop><order no=\"2\"><line>a</line></order><order no=\"1\"><line>b</line></order>"
                        + "<order no=\"1\"><line>c</line></order></shop>");
        assertThatThrownBy(() -> shop(tables, ORDERS, LINES.on("o", "no")))
                .hasMessageStartingWith(
                        "Row 3 of \"orders\": The row has no \"1\", and so has another (Row 2 of \"orders\")");
        assertThatThrownBy(() -> shop(tables, ORDERS, LINES))
                .hasMessageContaining("several rows for /shop/order, and no key");
    }

    private static String denormalized(Object... values) {
        return shop(
                Map.of("all", table("no,who,item", values)),
                at("/shop").count("@orders", "order").count("head/lines", "all"),
                at("/shop/order").from("all").by("no").column("@no", "no").column("who", "who"),
                at("/shop/order/line").from("all").column(".", "item"));
    }

    @Test
    void oneDenormalizedTableGivesEveryLevel() {
        assertThat(denormalized(7, "x", "a", 3, "y", null, 7, "x", "b"))
                .isEqualTo("<shop orders=\"2\"><head><lines>2</lines></head><order no=\"7\"><who>x</who><line>a</line>"
                        + "<line>b</line></order><order no=\"3\"><who>y</who></order></shop>");
    }

    @Test
    void rowsOfOneElementMustAgree() {
        assertThatThrownBy(() -> denormalized(7, "x", "a", 7, "z", "b"))
                .hasMessageStartingWith(
                        "Row 2 of \"all\": The row has the same no as row 1, so both make one /shop/order,"
                                + " but they differ in column \"who\".");
    }

    @Test
    void aHeaderTableCountsRowsBesideItAndOccursOnce() {
        Mapping.Section head = at("/shop/head").from("head").column("name", "n").count("lines", "orders");

        assertThat(shop(Map.of("head", table("n", "N"), "orders", table("no", 1, 2)), head, ORDERS))
                .isEqualTo(
                        "<shop><head><lines>2</lines><name>N</name></head><order no=\"1\"/><order no=\"2\"/></shop>");
        assertThatThrownBy(() -> shop(Map.of("head", table("n", "N", "M"), "orders", table("no")), head, ORDERS))
                .hasMessageStartingWith(
                        "Row 2 of \"head\": At /shop/head: The schema allows this element at most once");
    }

    @Test
    void aTableAtTheRootGivesADocumentForEachRow() {
        List<String> documents = new ArrayList<>();
        Mapping mapping = Mapping.of(
                at("/shop").from("shops").column("head/name", "name").count("@orders", "orders"),
                ORDERS.on("shop", "name"));

        HierarchyBuilder.builder(SHOP)
                .format(DocumentFormat.JSON)
                .build()
                .from(mapping, Map.of("shops", table("name", "a", "b"), "orders", table("shop,no", "b", 1)))
                .forEach(document -> documents.add(document.asString()));

        assertThat(documents)
                .containsExactly(
                        "{\"shop\":{\"@orders\":0,\"head\":{\"name\":\"a\"}}}\n",
                        "{\"shop\":{\"@orders\":1,\"head\":{\"name\":\"b\"},\"order\":[{\"@no\":1}]}}\n");
    }

    @Test
    void aLargeDenormalizedTableIsSortedOnDisk() {
        Iterable<Map<String, Object>> rows = () -> IntStream.range(0, 30_000)
                .mapToObj(n -> Map.<String, Object>of("no", n % 10_000, "item", "i" + n))
                .iterator();
        Mapping mapping = Mapping.of(at("/shop/order").from("lines").by("no"), LINES);

        String xml = HierarchyBuilder.builder(SHOP)
                .output(BARE)
                .memoryBudget(1 << 17)
                .temporaryFolder(folder)
                .build()
                .from(mapping, Map.of("lines", rows))
                .asString();

        assertThat(xml)
                .isEqualTo(IntStream.range(0, 10_000)
                        .mapToObj(n -> "<order><line>i" + n + "</line><line>i" + (n + 10_000) + "</line><line>i"
                                + (n + 20_000) + "</line></order>")
                        .collect(Collectors.joining("", "<shop>", "</shop>")));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aRequiredNillableElementIsNilForNull() {
        String xsd = """
                <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType><sequence>
                <element name="a" type="int" nillable="true"/><element name="b" type="int" nillable="true" minOccurs="0"/>
                </sequence></complexType></element></schema>""";
        HierarchicalSchema schema =
                HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString(xsd))).build();
        Mapping mapping = Mapping.of(at("/r").from("t").column("a", "v").column("b", "v"));

        assertThat(HierarchyBuilder.builder(schema)
                        .output(BARE)
                        .validate(true)
                        .build()
                        .from(mapping, Map.of("t", table("v", (Object) null)))
                        .asString())
                .isEqualTo("<r><a xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" xsi:nil=\"true\"/></r>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            at /shop/ordr from orders                    | mapping:2: Cannot use the path "/shop/ordr": the schema has no ordr there. Did you mean "order"?
            at /store from orders                        | mapping:2: Cannot use the path "/store": the schema has no store there. Known: shop.
            at /shop/order from orders;who[2] = no       | mapping:3: Cannot use the path "who[2]": the schema allows at most 1
            at /shop/order from orders;. = no            | mapping:3: Cannot use the path "/shop/order": it holds no text.
            at /shop/order from orders;who = no;who = no | mapping:4: /shop/order/who is given twice.
            at /shop/order from orders;@no = "x"         | mapping:3: Constant "x": /shop/order/@no needs an int, found "x"
            at /shop/order from orders;who = "x          | mapping:3: A quote is not closed.
            at /shop/order from orders;who = first name  | mapping:3: Expected the end of the line, found "name".
            at /shop/order from orders;who = max(no)     | mapping:3: There is no function "max".
            at /shop/order from orders;who = count(x)    | mapping:3: The mapping has no table "x".
            at /shop/order from orders;who = nr          | Row 1 of "orders" has no column "nr", nor has any other row.
            at /shop/order from orders on no             | mapping:2: No table is above /shop/order
            at /shop/order from order                    | mapping:2: No rows were given for the table "order". Did you mean "orders"?
            at /shop;head/name = no                      | mapping:3: No table gives /shop/head/name the column "no".
            at /shop                                     | The mapping has no section for orders
            who = no                                     | mapping:2: A value needs an "at" line
            """)
    void aMistakeInAMappingIsNamedWithItsLine(String lines, String message) {
        String text = "espalier-mapping 1\n" + lines.replace(';', '\n');

        assertThatThrownBy(() -> HierarchyBuilder.of(SHOP)
                        .from(Mapping.parse(text), Map.of("orders", table("no", 1)))
                        .asString())
                .isInstanceOf(EspalierException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void aFileMayHaveAByteOrderMarkQuotedNamesAndComments() {
        String text =
                "\uFEFF# about\r\nespalier-mapping 1\r\nat /shop/order from t\r\n\twho=`full name` # c\r\nline = \"#\"\"\"";

        assertThat(HierarchyBuilder.of(SHOP)
                        .from(Mapping.parse(text), Map.of("t", table("full name", "N")))
                        .asString())
                .endsWith("<shop><order><who>N</who><line>#\"</line></order></shop>");
        assertThatThrownBy(() -> Mapping.parse("espalier-mapping 3\nat /shop"))
                .hasMessageContaining("espalier-mapping 2");
    }

    @Test
    void typedValuesAreWrittenInXmlFormInAnyLocale() throws IOException {
        Path files = HOME.resolve("cases/build-typed-values-in-xml-form");
        HierarchicalSchema schema =
                HierarchicalSchema.fromXsd(files.resolve("schema.xsd")).build();
        String columns = "active,budget,ceiling,started,token";
        Mapping.Section probe = at("/probe").from("values");
        for (String column : columns.split(",", -1)) {
            probe = probe.column(column, column);
        }
        var values = table(
                columns,
                true,
                new BigDecimal("2.5E+7"),
                Double.POSITIVE_INFINITY,
                LocalDateTime.of(2024, 5, 6, 7, 0),
                HexFormat.of().parseHex("CAFE01"));
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("ar-EG"));
            TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));

            assertThat(HierarchyBuilder.builder(schema)
                            .output(OutputOptions.DEFAULT.withIndent(2))
                            .validate(true)
                            .build()
                            .from(Mapping.of(probe), Map.of("values", values))
                            .asString())
                    .isEqualTo(Files.readString(files.resolve("expected.xml")).strip() + "\n");
        } finally {
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
        }
    }
}
