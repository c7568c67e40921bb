package dev.espalier.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExactValuesTest {
    private static final Map<String, List<String>> VALUES = new TreeMap<>(Map.ofEntries(
            Map.entry(
                    "string",
                    List.of(
                            "",
                            " a\\N\\.&#9;&#10;&#13;'; DROP TABLE v; -- é😀 ",
                            "\\N",
                            "&quot;a&quot;,&quot;",
                            " ",
                            "\\.")),
            Map.entry("boolean", List.of("true", "false", "1", "0")),
            Map.entry("int", List.of("-2147483648", "+007")),
            Map.entry("long", List.of("9223372036854775807")),
            Map.entry("integer", List.of("-99999999999999999999999999999999999999")),
            Map.entry(
                    "decimal",
                    List.of(
                            "12.50",
                            "0",
                            "100",
                            "-0.0",
                            "10.0",
                            "4.00",
                            ".5",
                            "+1.",
                            "-99999999999999999999.999999999999999999",
                            "0.000000000000000001")),
            Map.entry("float", List.of("0.1", "1E3", "-0", "INF", "3.4028235E38", "0.123456789012")),
            Map.entry("double", List.of("0.1", "-INF", "4.9E-324", "1.7976931348623157E308")),
            Map.entry(
                    "date",
                    List.of(
                            "2024-02-29",
                            "2024-07-01+13:00",
                            "1582-10-10Z",
                            "0001-01-01",
                            "0000-02-29",
                            "2020-10-10",
                            "-0044-03-15",
                            "-0004-02-29",
                            "12345-01-01")),
            Map.entry("time", List.of("00:00:00", "10:20:30.100Z", "24:00:00", "23:59:59.999999999-08:00")),
            Map.entry(
                    "dateTime",
                    List.of(
                            "2024-03-31T02:30:00",
                            "2024-12-31T23:59:59.999999999999+14:00",
                            "1969-12-31T23:59:59.5Z",
                            "0001-01-01T00:00:00",
                            "-0004-02-29T12:00:00.5",
                            "9999-12-31T23:59:59.000-00:00")),
            Map.entry("base64Binary", List.of("AFwn/w==", "AA EC", "")),
            Map.entry("hexBinary", List.of("00ff", "5C"))));
    private static final HierarchicalSchema SCHEMA = Shop.schema(VALUES.keySet().stream()
            .map(type -> "<xs:attribute name='%1$s' type='xs:%1$s'/>".formatted(type))
            .collect(Collectors.joining(
                    "",
                    "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'><xs:element name='all'><xs:complexType><xs:sequence>"
                            + "<xs:element name='v' maxOccurs='unbounded'><xs:complexType>",
                    "</xs:complexType></xs:element></xs:sequence></xs:complexType></xs:element></xs:schema>")));

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HSQLDB")
    void everyValueComesBackAsItWasWritten(Engine engine) throws SQLException {
        String xml = VALUES.entrySet().stream()
                .flatMap(type -> type.getValue().stream().map(value -> "<v " + type.getKey() + "=\"" + value + "\"/>"))
                .filter(value -> engine != Engine.MARIADB || !value.matches(".*(INF|\"0000-|\"-0\\d{3}-|12345-).*"))
                .collect(Collectors.joining("", "<all>", "</all>"));
        try (TestDatabase db = engine.create(folder)) {
            Loader.of(SCHEMA).load(db.connection, List.of(Source.ofString(xml)));
            assertThat(db.documents()
                            .get(0)
                            .replace("&#xa;", "&#10;")
                            .replace("&#xd;", "&#13;")
                            .replace("&#x9;", "&#9;")
                            .replace("&apos;", "'"))
                    .isEqualTo(xml);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\\n", "\\u0000\\r"})
    void duckDbTakesTextOfAnySizeFromAnyTemporaryFolder(String inside) throws SQLException, IOException {
        String json = IntStream.range(0, 30_000)
                .mapToObj(n -> "{\"t\":\"" + ("1,\\\"" + inside).repeat(n == 20_000 ? 900_000 : n % 90) + "\"}")
                .collect(Collectors.joining(",", "{\"v\":[", "]}"));
        Source source = Source.ofString(json);
        HierarchicalSchema schema = HierarchicalSchema.fromSamples(source).build();
        Path odd = Files.createDirectory(folder.resolve("a=b [it's]"));
        try (TestDatabase db = Engine.DUCKDB.create(folder)) {
            Loader.builder(schema)
                    .flattener(Flattener.builder(schema).temporaryFolder(odd).build())
                    .build()
                    .load(db.connection, List.of(source));

            assertThat(db.documents().get(0).equals(json)).isTrue();
            assertThat(odd).isEmptyDirectory();
        }
    }

    @Test
    void aDuckDbThatMayReadNoFilesIsLoadedToo() throws SQLException {
        String xml = VALUES.entrySet().stream()
                .map(type -> "<v " + type.getKey() + "=\"" + type.getValue().get(0) + "\"/>")
                .collect(Collectors.joining("", "<all>", "</all>"));
        try (TestDatabase db = new TestDatabase("jdbc:duckdb:;enable_external_access=false", null)) {
            Loader.of(SCHEMA).load(db.connection, List.of(Source.ofString(xml)));

            assertThat(db.documents()).containsExactly(xml);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "DUCKDB", "POSTGRES"})
    void columnsHoldLocalValuesAndOffsets(Engine engine) throws SQLException {
        String xml = "<all><v dateTime='2024-03-31T02:30:00.25+05:30' decimal='12.50'/></all>";
        try (TestDatabase db = engine.create(folder)) {
            Loader.of(SCHEMA).load(db.connection, List.of(Source.ofString(xml)));
            assertThat(db.query(
                            "SELECT `date_time_offset` FROM `v` WHERE `date_time` = TIMESTAMP '2024-03-31 02:30:00.25'"
                                    + " AND `decimal` * 2 = 25"))
                    .containsExactly("+05:30");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aColumnGrowsForADecimalThatWouldBeRounded(Engine engine) throws SQLException {
        List<String> nights =
                List.of("{\"rate\":0.5}", "{\"rate\":0.0012345678901234567}", "{\"rate\":1234567890123456789.5}");
        try (TestDatabase db = engine.create(folder)) {
            nights.forEach(db::loadInferring);
            assertThat(db.documents()).isEqualTo(nights);
            if (engine != Engine.SQLITE) {
                assertThat(db.query("SELECT `rate` FROM `root` ORDER BY 1"))
                        .map(text -> new BigDecimal(text).stripTrailingZeros().toPlainString())
                        .containsExactly("0.0012345678901234567", "0.5", "1234567890123456789.5");
                String recorded =
                        db.query("SELECT `columns` FROM `_espalier_tables`").get(0);
                try (ResultSet none =
                        db.connection.createStatement().executeQuery(db.quoted("SELECT `rate` FROM `root`"))) {
                    int digits = none.getMetaData().getPrecision(1);
                    assertThat(recorded)
                            .contains("NUMERIC"
                                    + (digits == 0
                                            ? ""
                                            : "(" + digits + ","
                                                    + none.getMetaData().getScale(1) + ")") + "\trate");
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void noValueOfUpTo38DigitsIsRefusedEvenInOneColumn(Engine engine) throws SQLException {
        String digits = "12345678901234567890123456789012345678";
        String xml = "<all><v decimal=\"0." + digits + "\"/><v decimal=\"" + digits + "\"/><v decimal=\"2.50\"/></all>";
        try (TestDatabase db = engine.create(folder)) {
            Loader.of(SCHEMA).load(db.connection, List.of(Source.ofString(xml)));
            assertThat(db.documents()).containsExactly(xml);
        }
    }

    @ParameterizedTest
    @EnumSource
    void decimalsMultiplyAndCompareAsNumbers(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder)) {
            db.loadInferring("<r><l n='2.5' price='40000000.00' rate='0.25'/><l n='1' price='9.5' rate='0'/></r>");
            assertThat(db.query("SELECT MAX(`n` * `price` * `rate`) FROM `l`").get(0))
                    .matches("25000000(\\.0*)?|2\\.5E7");
            assertThat(new BigDecimal(db.query("SELECT MAX(`price`) FROM `l`").get(0)))
                    .isEqualByComparingTo("40000000");
        }
    }
}
