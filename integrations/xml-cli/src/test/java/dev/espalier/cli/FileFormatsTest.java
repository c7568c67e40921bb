package dev.espalier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** JSON Lines and Parquet, and what all formats share. Parquet is read back by DuckDB. */
class FileFormatsTest {
    static final String XSD = """
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
              <xs:element name="r"><xs:complexType><xs:sequence>
                <xs:element name="v" minOccurs="0" maxOccurs="unbounded"><xs:complexType>
                  <xs:attribute name="s" type="xs:string"/>
                  <xs:attribute name="b" type="xs:boolean"/>
                  <xs:attribute name="i" type="xs:int"/>
                  <xs:attribute name="l" type="xs:long"/>
                  <xs:attribute name="n" type="xs:decimal"/>
                  <xs:attribute name="f" type="xs:float"/>
                  <xs:attribute name="d" type="xs:double"/>
                  <xs:attribute name="day" type="xs:date"/>
                  <xs:attribute name="t" type="xs:time"/>
                  <xs:attribute name="ts" type="xs:dateTime"/>
                  <xs:attribute name="bin" type="xs:hexBinary"/>
                </xs:complexType></xs:element>
                <xs:element name="w" type="xs:string" minOccurs="0" maxOccurs="unbounded"/>
              </xs:sequence></xs:complexType></xs:element>
            </xs:schema>""";

    private static final String EVERY_TYPE = """
            <r><v s="é&#10;&quot;😀" b="1" i="-7" l="9007199254740993" n="12345678901234567890.10" f="0.1" d="1E300"
                  day="1500-02-28" t="23:59:59.5Z" ts="2024-03-31T02:30:00.123456789+05:30" bin="00FF"/><v s=""/></r>""";

    @TempDir
    Path folder;

    private Cli flatten(String format, String document, Object... more) throws IOException {
        Path xsd = Files.writeString(folder.resolve("r.xsd"), XSD);
        Path input = Files.writeString(folder.resolve("in.xml"), document);
        return Cli.run(Stream.concat(
                        Stream.of("flatten", "--schema", xsd, "--out", out(), "--to", format, input), Stream.of(more))
                .toArray());
    }

    private Path out() {
        return folder.resolve("it's; out?x=1");
    }

    @Test
    void jsonLinesKeepEveryDigitAndOffset() throws IOException {
        flatten("jsonl", EVERY_TYPE).succeeded();

        assertThat(out().resolve("v.jsonl")).content(UTF_8).isEqualTo("""
                {"_id":2,"_parent_id":1,"_order":1,"s":"é\\n\\"😀","b":true,"i":-7,"l":9007199254740993,\
                "n":12345678901234567890.10,"f":0.1,"d":1E300,"day":"1500-02-28","t":"23:59:59.5Z",\
                "ts":"2024-03-31T02:30:00.123456789+05:30","bin":"00FF","_shape":"2|b;was;1"}
                {"_id":3,"_parent_id":1,"_order":2,"s":""}
                """);
    }

    @Test
    void numbersThatJsonSpellsOtherwiseStayValid() throws IOException {
        flatten(
                        "jsonl",
                        "<r><v n='+007.50' d='.5e-3'/><v n='-.5' d='5.E2'/><v n='100.' d='-INF'/><v n='0' d='NaN'/></r>")
                .succeeded();

        List<String> lines = Files.readAllLines(out().resolve("v.jsonl"));
        assertThat(lines)
                .map(line -> line.replaceAll(".*(\"n\".*?)(,\"_shape.*)?}", "$1"))
                .containsExactly(
                        "\"n\":7.50,\"d\":0.5e-3",
                        "\"n\":-0.5,\"d\":5E2",
                        "\"n\":100,\"d\":\"-INF\"",
                        "\"n\":0,\"d\":\"NaN\"");
        assertThat(lines)
                .map(line -> JsonMapper.shared().readTree(line).get("n").doubleValue())
                .containsExactly(7.5, -0.5, 100.0, 0.0);
    }

    @Test
    void parquetRefusesToRound() throws IOException {
        assertThat(flatten("parquet", "<r><v n='0." + "1234567890".repeat(4) + "1'/></r>")
                        .refusal())
                .contains("in.xml", "\"n\"", "0.1234567890123456789");
        assertThat(out()).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"jsonl", "parquet", "xlsx"})
    void failedRunLeavesNothing(String format) throws IOException {
        assertThat(flatten(format, "<r>" + "<v i='1'/>".repeat(20_000) + "<v").refusal())
                .contains("in.xml");
        assertThat(out()).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"jsonl", "parquet", "xlsx"})
    void skippedSourceLeavesOnlyItsReject(String format) throws IOException {
        Path bad = Files.writeString(
                folder.resolve("bad.xml"),
                "<r>" + "<v s='lost'/>".repeat(20_000) + "<w>lost</w>".repeat(20_000) + "<w");
        Path last = Files.writeString(folder.resolve("last.xml"), "<r><v s='last'/></r>");

        flatten(format, "<r><v s='first'/></r>", bad, last, "--bad-files", "reject")
                .succeeded();

        assertThat(column(format, "v", "s")).containsExactly("first", "last");
        assertThat(column(format, "_rejects", "source")).containsExactly(bad.toString());
        List<String> files = format.equals("xlsx") ? List.of("r") : List.of("r", "v", "_rejects");
        assertThat(out().toFile().list())
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                files.stream().map(name -> name + "." + format),
                                Stream.of("espalier-schema.json", ".espalier-files"))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"jsonl", "parquet", "xlsx"})
    void manyGroupsKeepTheirRowsInOrder(String format) throws IOException {
        String groups = IntStream.range(0, 80)
                .mapToObj(n -> "<g" + n + " s='a" + n + "'/><g" + n + " s='b#'/>")
                .collect(Collectors.joining("", "<r>", "</r>"));
        Path one = Files.writeString(folder.resolve("1.xml"), groups.replace('#', '1'));
        Path two = Files.writeString(folder.resolve("2.xml"), groups.replace('#', '2'));

        Path dtd = Files.writeString(
                folder.resolve("r.dtd"),
                IntStream.range(0, 80)
                                .mapToObj(n -> "g" + n + "*")
                                .collect(Collectors.joining(",", "<!ELEMENT r (", ")>"))
                        + IntStream.range(0, 80)
                                .mapToObj(n -> "<!ELEMENT g# EMPTY><!ATTLIST g# s CDATA ''>".replace("#", "" + n))
                                .collect(Collectors.joining()));

        Cli.run("flatten", one, two, "--schema", dtd, "--out", out(), "--to", format)
                .succeeded();

        assertThat(column(format, "g0", "s")).containsExactly("a0", "b1", "a0", "b2");
        assertThat(column(format, "g79", "s")).containsExactly("a79", "b1", "a79", "b2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jsonl", "parquet", "xlsx"})
    void halfASurrogatePairIsRefused(String format) throws IOException {
        Path input = Files.writeString(folder.resolve("in.json"), "{\"s\": \"a\\ud800b\"}");

        assertThat(Cli.run("flatten", input, "--out", out(), "--to", format).refusal())
                .contains("half a surrogate pair");
    }

    private List<String> column(String format, String group, String column) throws IOException {
        Path file = out().resolve(group + "." + format);
        return switch (format) {
            case "jsonl" ->
                Files.readAllLines(file).stream()
                        .map(line ->
                                JsonMapper.shared().readTree(line).get(column).asString())
                        .toList();
            case "parquet" -> readParquet(file, column);
            default ->
                WorkbookTest.column(WorkbookTest.read(out().resolve("r.xlsx")).getSheet(group), column).stream()
                        .map(cell -> cell.getStringCellValue())
                        .toList();
        };
    }

    private static List<String> readParquet(Path file, String column) throws IOException {
        // DuckDB would take the odd name of the folder for a pattern.
        Path copy = Files.copy(
                file, file.getParent().resolveSibling(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        List<String> values = new ArrayList<>();
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                ResultSet rows = duck.createStatement().executeQuery("SELECT " + column + " FROM '" + copy + "'")) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        } catch (SQLException e) {
            throw new IOException(e);
        }
        return values;
    }
}
