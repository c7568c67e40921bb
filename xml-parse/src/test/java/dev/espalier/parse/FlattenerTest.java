package dev.espalier.parse;

import static dev.espalier.parse.Documents.bytes;
import static dev.espalier.parse.Documents.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.OffsetDate;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import dev.espalier.rows.RowSink;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlattenerTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("espalier.home"), "examples");
    private static final Path ORDERS = EXAMPLES.resolve("orders.xml");
    private static final HierarchicalSchema SCHEMA =
            HierarchicalSchema.fromXsd(EXAMPLES.resolve("orders.xsd")).build();
    private static final Flattener FLATTENER = Flattener.of(SCHEMA);

    @Test
    void rowsAreTypedAndKeyed() {
        RowGroups rows = FLATTENER.flatten(ORDERS);

        assertThat(rows.at("/orders/order/line")).hasToString("""
                line (3 rows)
                | _id | _parent_id | _order | qty | item               | price  | price_currency |
                | 3   | 2          | 1      | 2   | Lens cap, 49 mm    | 4.50   | EUR            |
                | 4   | 2          | 2      | 1   | Tele lens, 135 mm  | 189.00 | EUR            |
                | 6   | 5          | 1      | 3   | Film, 36 exposures | 11.90  | EUR            |""");
        Row order = rows.group("order").row(0);
        assertThat(order.getLong("@id")).isEqualTo(1001);
        assertThat(order.getString("customer/postcode"))
                .isEqualTo(order.getString("customer_postcode"))
                .isEqualTo("01420");
        assertThat(order.get("placed")).isEqualTo(OffsetDateTime.parse("2026-03-02T09:15:00+01:00"));
        assertThat(rows.group("line").childrenOf(order).values("price"))
                .containsExactly(new BigDecimal("4.50"), new BigDecimal("189.00"));
        assertThat(rows.valuesAt("/orders/order/note")).containsExactly("Leave at the side door", null);
    }

    @Test
    void everyKindOfSourceGivesTheSameRows() throws IOException {
        List<String> expected = cells(FLATTENER.flatten(Source.of(ORDERS).named("x")));
        String declaringAnotherEncoding = Files.readString(ORDERS).replace("UTF-8", "UTF-16");

        try (InputStream stream = Files.newInputStream(ORDERS)) {
            assertThat(List.of(
                            Source.of(stream),
                            Source.of(Files.readAllBytes(ORDERS)),
                            Source.ofString(declaringAnotherEncoding)))
                    .allSatisfy(source -> assertThat(cells(FLATTENER.flatten(source.named("x"))))
                            .isEqualTo(expected));
            assertThat(stream.read()).as("still open").isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 1024})
    void pullingAndPushingGiveTheRowsThatAreInMemory(int batchRows) {
        Flattener flattener = Flattener.builder(SCHEMA)
                .batchRows(batchRows)
                .batchBytes(batchRows * 300L)
                .build();
        List<String> expected = cells(FLATTENER.flatten(ORDERS));
        List<String> pushed = new ArrayList<>();

        Report report = flattener.flatten(ORDERS, new RowSink() {
            @Override
            public void accept(RowBatch lent) {
                lent.forEach(row -> pushed.add(row.toString()));
            }

            @Override
            public boolean keepsBatches() {
                return false;
            }
        });

        assertThat(pushed).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(report.rows())
                .containsExactly(Map.entry("orders", 1L), Map.entry("order", 2L), Map.entry("line", 3L));
        try (BatchReader batches = flattener.open(ORDERS)) {
            assertThat(cells(RowGroups.of(SCHEMA.groups(), batches.stream().toList())))
                    .isEqualTo(expected);
        }
    }

    @Test
    void keysTellTheSource() {
        RowGroup roots = FLATTENER
                .startingAt(7)
                .flatten(List.of(
                        Source.of(ORDERS), bytes(" \n"), Source.of(ORDERS).named("again")))
                .group("orders");

        assertThat(roots.values("_id")).containsExactly((7L << 32) + 1, (9L << 32) + 1);
        assertThat(roots.values("_source")).containsExactly(ORDERS.toString(), "again");
    }

    @Test
    void aPathGivesOneUseOfASharedGroup() {
        HierarchicalSchema schema = Documents.xsd("""
                <xs:element name='r'><xs:complexType><xs:sequence>
                  <xs:element name='from' type='Party'/><xs:element name='to' type='Party'/>
                </xs:sequence></xs:complexType></xs:element>
                <xs:complexType name='Party'><xs:sequence><xs:element name='line' type='xs:string' maxOccurs='7'/></xs:sequence></xs:complexType>""");

        RowGroups rows = Flattener.of(schema)
                .flatten(bytes("<r><from><line>a</line></from><to><line>b</line><line>c</line></to></r>"));

        assertThat(rows.group("line").values("_path")).containsExactly("from/line", "to/line", "to/line");
        assertThat(rows.at("/r/to/line").values("_order")).containsExactly(1, 2);
        assertThat(rows.valuesAt("/r/to/line")).containsExactly("b", "c");
    }

    @Test
    void anErrorSaysWhereWhatWasExpectedAndWhatWasFound() throws IOException {
        Source bad = bytes(Files.readString(ORDERS).replace("qty=\"3\"", "qty=\"two\""));

        DataException error = catchThrowableOfType(DataException.class, () -> FLATTENER.flatten(bad));

        assertThat(error)
                .hasMessageStartingWith(
                        "in.xml:25:5: Field \"qty\" at /orders/order[2]/line[1]/@qty needs an int, found \"two\".");
        assertThat(error.location()).contains(new Location("in.xml", 25, 5, "/orders/order[2]/line[1]/@qty"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <order><not/></order>            | Unknown element at /orders/order[1]/not. Expected one of placed, customer, line, note. Did you mean "note"?
            <order xmlns=''/>                | The schema has it in the namespace "urn:example:orders", but it is in no namespace.
            <order idd='1'/>                 | Unknown attribute at /orders/order[1]/@idd, with the value "1". Expected @id.
            <order><note/><note/></order>    | The element at /orders/order[1]/note occurs again
            <order>stray<note/></order>      | Unexpected text "stray" at /orders/order[1]/text()
            <order><note>a<b/></note></order>| Unknown element at /orders/order[1]/note/b. Expected none here.
            """)
    void unknownContentFails(String content, String message) {
        assertThatThrownBy(
                        () -> FLATTENER.flatten(bytes("<orders xmlns='urn:example:orders'>" + content + "</orders>")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aGetterThatDoesNotSuitSaysSo() {
        Row order = FLATTENER.flatten(ORDERS).group("order").row(1);

        assertThatThrownBy(() -> order.getInt("note"))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("holds string values, not an integer");
        assertThatThrownBy(() -> order.get("customer/nmae")).hasMessageContaining("Did you mean \"name\"?");
    }

    private static Row valueOf(String type, String text) {
        return Flattener.of(Documents.xsd("<xs:element name='r' type='xs:" + type + "'/>"))
                .flatten(bytes("<r>" + text + "</r>"))
                .group("r")
                .row(0);
    }

    static Stream<Arguments> values() {
        String huge = "123456789012345678901234567890";
        return Stream.of(
                Arguments.of("int", " +5 ", 5, "5"),
                Arguments.of("long", "-9223372036854775808", Long.MIN_VALUE, "-9223372036854775808"),
                Arguments.of("integer", huge, new BigInteger(huge), huge),
                Arguments.of("decimal", "-.50", new BigDecimal("-0.50"), "-0.50"),
                Arguments.of("decimal", huge + ".10", new BigDecimal(huge + ".10"), huge + ".10"),
                Arguments.of("boolean", "1", true, "true"),
                Arguments.of("double", "-INF", Double.NEGATIVE_INFINITY, "-INF"),
                Arguments.of("float", "3.14159265358979E0", 3.1415927f, "3.14159265358979E0"),
                Arguments.of(
                        "date",
                        "2024-02-29-03:30",
                        new OffsetDate(LocalDate.of(2024, 2, 29), ZoneOffset.of("-03:30")),
                        "2024-02-29-03:30"),
                Arguments.of("time", "07:00:00.120", LocalTime.parse("07:00:00.12"), "07:00:00.120"),
                Arguments.of(
                        "dateTime",
                        "2024-12-31T24:00:00",
                        LocalDateTime.parse("2025-01-01T00:00"),
                        "2024-12-31T24:00:00"),
                Arguments.of(
                        "dateTime",
                        "2024-01-01T00:00:00.1234567891Z",
                        OffsetDateTime.parse("2024-01-01T00:00:00.123456789Z"),
                        "2024-01-01T00:00:00.1234567891Z"),
                Arguments.of("hexBinary", "CAfe", new byte[] {(byte) 0xCA, (byte) 0xFE}, "CAfe"),
                Arguments.of("base64Binary", "yv\n4B", new byte[] {(byte) 0xCA, (byte) 0xFE, 1}, "yv\n4B"),
                Arguments.of("string", "a<!-- -->&amp;<![CDATA[<b>]]>", "a&<b>", "a&<b>"));
    }

    @ParameterizedTest
    @MethodSource("values")
    void valuesKeepAllTheySay(String type, String text, Object value, String spelling) {
        Row row = valueOf(type, text);

        assertThat(row.get(".")).isEqualTo(value);
        assertThat(row.getString(".")).isEqualTo(spelling);
    }

    @ParameterizedTest
    @CsvSource({
        "int, 2147483648",
        "long, 9223372036854775808",
        "int, 1.0",
        "decimal, 1e3",
        "decimal, '1,5'",
        "decimal, .",
        "boolean, yes",
        "double, 1e",
        "double, 0x1p3",
        "double, Infinity",
        "date, 2023-02-29",
        "date, 24-01-01",
        "time, 24:00:01",
        "dateTime, 2024-01-01 00:00:00",
        "dateTime, 2024-01-01T00:00:00+15:00",
        "hexBinary, ABC",
        "base64Binary, y=4B"
    })
    void valuesThatDoNotFitFail(String type, String text) {
        assertThatThrownBy(() -> valueOf(type, text))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("found \"" + text + "\"");
    }

    @Test
    void randomNumbersAndTimesAgreeWithTheJdk() {
        Random random = new Random(1);
        List<Object> decimals = Stream.<Object>generate(() -> new BigDecimal(
                        new BigInteger(random.nextInt(90), random).subtract(BigInteger.TEN), random.nextInt(22)))
                .limit(2_000)
                .toList();
        List<Object> times = Stream.<Object>generate(() -> Instant.ofEpochSecond(
                                random.nextLong(-60_000_000_000L, 250_000_000_000L), random.nextInt(1_000_000_000))
                        .atOffset(ZoneOffset.ofTotalSeconds(random.nextInt(-56, 57) * 900)))
                .limit(2_000)
                .toList();
        String xml = IntStream.range(0, 2_000)
                .mapToObj(i -> "<v t='" + times.get(i) + "'>" + ((BigDecimal) decimals.get(i)).toPlainString() + "</v>")
                .collect(Collectors.joining("", "<r>", "</r>"));

        // Together the samples need over 38 digits, so inference would choose text.
        HierarchicalSchema schema = HierarchicalSchema.fromSamples(bytes(xml))
                .type("/r/v", ValueType.DECIMAL)
                .build();
        RowGroup rows = Flattener.of(schema).flatten(bytes(xml)).group("v");

        assertThat(rows.values(".")).isEqualTo(decimals);
        assertThat(rows.values("@t")).isEqualTo(times);
    }

    @Test
    void aParentKeepsFieldsFromBeforeAndAfterManyBatchesOfChildren() {
        String xml = "<n a='1'><head>h</head>" + "<n a='2'><n a='3'/></n>".repeat(3_000) + "<tail>t</tail></n>";

        RowGroup rows = Flattener.builder(Documents.inferred(xml))
                .batchRows(7)
                .build()
                .flatten(bytes(xml))
                .group("n");

        assertThat(rows.size()).isEqualTo(6_001);
        assertThat(rows.row(0))
                .extracting(row -> row.get("head"), row -> row.get("tail"), row -> row.get("a"))
                .containsExactly("h", "t", 1L);
        assertThat(rows.stream().skip(1)).allMatch(row -> row.isNull("head") && row.getLong("a") == 2 + row.id() % 2);
    }
}
