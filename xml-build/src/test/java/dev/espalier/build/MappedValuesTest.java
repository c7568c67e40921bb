package dev.espalier.build;

import static dev.espalier.build.Mapping.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.OutputOptions;
import dev.espalier.Source;
import dev.espalier.ValidationException;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Formats, conditions, what a schema implies, trees and files. */
class MappedValuesTest {
    private static final OutputOptions BARE = OutputOptions.DEFAULT.withDeclaration(false);
    private static final HierarchicalSchema SCHEMA = schemaOf("""
            <element name="r"><complexType><sequence>
              <element name="id" type="string" minOccurs="0"/>
              <element name="note" type="string" minOccurs="0" maxOccurs="unbounded"/>
              <element name="n" type="Node" minOccurs="0" maxOccurs="unbounded"/>
            </sequence></complexType></element>
            <complexType name="Node">
              <sequence>
                <element name="v" type="string" minOccurs="0"/>
                <element name="d" type="decimal" minOccurs="0"/>
                <element name="n" type="Node" minOccurs="0" maxOccurs="unbounded"/>
              </sequence>
              <attribute name="id" type="string"/>
            </complexType>""");

    private static HierarchicalSchema schemaOf(String definitions) {
        String xsd = "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>"
                + definitions.replaceAll("<(/?)", "<$1xs:").replaceAll("type=\"([a-z])", "type=\"xs:$1")
                + "</xs:schema>";
        return HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString(xsd))).build();
    }

    /** Returns maps of text, with null for an empty cell. Semicolons end the header and each row. */
    private static List<Map<String, Object>> table(String text) {
        String[] lines = text.split(";", -1);
        String[] names = lines[0].split(",", -1);
        List<Map<String, Object>> rows = new ArrayList<>();
        for (int line = 1; line < lines.length; line++) {
            String[] cells = lines[line].split(",", -1);
            rows.add(new HashMap<>());
            for (int i = 0; i < names.length; i++) {
                rows.get(line - 1).put(names[i], cells[i].isEmpty() ? null : cells[i]);
            }
        }
        return rows;
    }

    private static Documents build(HierarchicalSchema schema, String lines, Map<String, List<?>> tables) {
        return HierarchyBuilder.builder(schema)
                .output(BARE)
                .validate(true)
                .build()
                .from(Mapping.parse("espalier-mapping 2\n" + lines.replace(';', '\n')), tables);
    }

    private static Documents build(String lines, String table) {
        return build(SCHEMA, lines, Map.of("t", table(table)));
    }

    private static Map<String, String> files(Documents documents) {
        Map<String, String> files = new LinkedHashMap<>();
        documents.forEach(document -> files.put(document.fileName(), document.asString()));
        return files;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            a as "0.00"                                 | 7.5        |      | 7.50
            a as "0.00 rounded"                         | 7.125      |      | 7.13
            a as "0.00"                                 |            |      |
            a from "dd.MM.yyyy" as "yyyyMMdd"           | 31.12.2024 |      | 20241231
            a or b or "none"                            |            | y    | y
            a or b or "none"                            | ~ ~        |      | none
            (a or b) as "0.0"                           |            | 2    | 2.0
            "big" when "$a > 100" or "small"            | 99         |      | small
            "late" when "$a > '2024-06-30'"             | 2024-07-01 |      | late
            "yes" when "$a"                             | FALSE      |      |
            xpath("$a * $b")                            | 3          | 1.10 | 3.30
            xpath("$a - $b")                            | 12345678901234567.10 | 0.01 | 12345678901234567.09
            xpath("$a * $b") or "0"                     | 3          |      | 0
            xpath("round($a div $b)")                   | 7          | 2    | 4
            xpath("concat($A, '-', substring($b, 2))")  | x          | abc  | x-bc
            xpath("$a = $b")                            | x          | x    | true
            """)
    void aValueIsWorkedOutFromItsRow(String value, String a, String b, String expected) {
        String row = Objects.toString(a, "") + "," + Objects.toString(b, "");

        assertThat(build("at /r/n from t;v = " + value, "a,b;" + row).asString())
                .isEqualTo(expected == null ? "<r><n/></r>" : "<r><n><v>" + expected + "</v></n></r>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            v = a as "0.00"        | Row 1 of "t", column "a": "7.125" has more digits than the format 0.00 shows
            v = xpath("$a * $b")   | Row 1 of "t", column "a": The expression "$a * $b" needs a number such as 1234.56, found "x"
            v = xpath("$a div 0")  | Row 1 of "t", column "a": The expression "$a div 0" divides by zero
            v = xpath("a * 2")     | mapping:3: The expression "a * 2" has a path
            v = xpath("$c")        | Row 1 of "t" has no column "c"
            v = a when $b          | mapping:3: Expected a condition in "double quotes"
            @id = a as cdata       | mapping:3: /r/n/@id is an attribute
            nest v on a = b        | mapping:3: Rows can only be nested at an element that is inside /r/n and has the same type
            file limit 0           | mapping:3: Expected a number of rows
            head colour "red"      | mapping:3: The head has no "colour"
            file limit 2;at /r/note from t | mapping:3: With this limit, the rows at /r/note would be in several files
            """)
    void aMistakeIsNamed(String lines, String message) {
        assertThatThrownBy(() -> build("at /r/n from t;" + lines, "a,b;7.125,x").asString())
                .isInstanceOf(EspalierException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void everyValueThatDoesNotFitIsOneFault() {
        Documents documents = build("at /r;id = sum(t, a);at /r/n from t;d = a;v = b as \"0\"", "a,b;x,1;1,0.5;y,1");

        assertThat(catchThrowableOfType(ValidationException.class, documents::asString)
                        .faults())
                .extracting(fault -> fault.location().source())
                .containsExactly(
                        "Row 1 of \"t\", column \"a\"", "Row 2 of \"t\", column \"b\"", "Row 3 of \"t\", column \"a\"");
    }

    @Test
    void columnsMatchWhateverTheirCaseUnlessThatIsAmbiguous() {
        assertThat(build("at /r/n from t;v = dueDate;@id = id", "DUE_DATE,id,ID;x,1,2")
                        .asString())
                .isEqualTo("<r><n id=\"1\"><v>x</v></n></r>");
        assertThatThrownBy(() -> build("at /r/n from t;v = Id", "id,ID;1,2").asString())
                .hasMessageContaining("could mean any of them");
    }

    @Test
    void codeAndFragmentsTakeTheSameValues() {
        Value price =
                Value.xpath("$a * 2").as("0.00").orElse(Value.constant("free")).asCData();
        List<Map<String, Object>> rows = table("a;1.5;");
        String expected = "<r><n><v><![CDATA[3.00]]></v></n><n><v><![CDATA[free]]></v></n></r>";

        assertThat(HierarchyBuilder.builder(SCHEMA)
                        .output(BARE)
                        .build()
                        .from(Mapping.of(at("/r/n").from("t").value("v", price)), Map.of("t", rows))
                        .asString())
                .isEqualTo(expected);
        assertThat(XmlComposer.root("r")
                        .output(BARE)
                        .join("/r", rows, Fragment.element("n").child("v", price))
                        .asString())
                .isEqualTo(expected);
    }

    @Test
    void whatTheSchemaDemandsIsWrittenOnlyWhereItsParentIs() {
        HierarchicalSchema schema = schemaOf("""
                <element name="r"><complexType><sequence>
                  <element name="empty"><complexType><sequence><element name="o" type="string" minOccurs="0"/></sequence></complexType></element>
                  <element name="n" maxOccurs="unbounded"><complexType><sequence>
                    <element name="party"><complexType><sequence><element name="name" type="string" minOccurs="0"/></sequence></complexType></element>
                    <element name="tax" minOccurs="0"><complexType>
                      <sequence><element name="kind" type="string" fixed="VAT"/><element name="rate" type="int"/></sequence>
                      <attribute name="list" use="required" fixed="5"/>
                    </complexType></element>
                  </sequence></complexType></element>
                </sequence></complexType></element>""");

        assertThat(build(schema, "at /r/n from t;party/name = a;tax/rate = b", Map.of("t", table("a,b;,7;x,")))
                        .asString())
                .isEqualTo(
                        "<r><empty/><n><party/><tax list=\"5\"><kind>VAT</kind><rate>7</rate></tax></n><n><party><name>x</name></party></n></r>");
    }

    @Test
    void aConstantGoesWithItsOptionalElementUnlessItHasACondition() {
        assertThat(build("at /r/n from t;n/v = \"c\";n/d = a", "a;").asString()).isEqualTo("<r><n/></r>");
        assertThat(build("at /r/n from t;n/v = \"c\" when \"true()\";n/d = a", "a;")
                        .asString())
                .isEqualTo("<r><n><n><v>c</v></n></n></r>");
    }

    @Test
    void neitherADefaultNorARequiredChoiceIsMadeUp() {
        HierarchicalSchema schema = schemaOf("""
                <element name="r"><complexType><sequence>
                  <element name="amount" type="int" default="0"/>
                  <element name="id"><complexType><choice><element name="a" type="int"/><element name="b" type="int"/></choice></complexType></element>
                </sequence></complexType></element>""");

        assertThat(catchThrowableOfType(ValidationException.class, build(schema, "at /r", Map.of())::asString)
                        .faults())
                .extracting(fault -> fault.location().path())
                .containsExactly("/r/amount", "/r/id");
    }

    @Test
    void aTreeComesInAnyOrderAndCountsWhatIsBelowEachRow() {
        String mapping = "at /r;id = sum(t, id);at /r/n from t;nest n on up = id;@id = id;v = count(t)";

        assertThat(build(mapping, "id,up;3,2;1,;4,;2,1;5,1").asString())
                .isEqualTo(
                        "<r><id>15</id><n id=\"1\"><v>3</v><n id=\"2\"><v>1</v><n id=\"3\"><v>0</v></n></n><n id=\"5\"><v>0</v></n></n>"
                                + "<n id=\"4\"><v>0</v></n></r>");
        assertThatThrownBy(() -> build(mapping, "id,up;1,;2,9").asString())
                .hasMessageContainingAll("Row 2", "no row of \"t\" has id \"9\"");
        assertThatThrownBy(() -> build(mapping, "id,up;1,;2,3;3,2").asString())
                .hasMessageContaining("lead in a circle");
        assertThatThrownBy(() -> build(mapping, "id,up;1,;1,").asString()).hasMessageContaining("and so has another");
    }

    @Test
    void eachFileHasTheParentsOfItsRowsWithTheirOwnSums() {
        Map<String, List<?>> tables =
                Map.of("p", table("id;a;empty;b"), "c", table("p,d;b,8;a,1;a,2;a,4"), "notes", table("x;N"));
        String mapping = "at /r;id = xpath(\"concat('F', $_file_number)\");at /r/note from notes;file repeat;. = x;"
                + "at /r/n from p;@id = id;d = sum(c, d);at /r/n/n from c on p = id;file limit 2;d = d";

        assertThat(files(build(SCHEMA, mapping, tables)))
                .containsExactly(
                        Map.entry(
                                "document-1.xml",
                                "<r><id>F1</id><note>N</note><n id=\"a\"><d>3</d><n><d>1</d></n><n><d>2</d></n></n></r>"),
                        Map.entry(
                                "document-2.xml",
                                "<r><id>F2</id><note>N</note><n id=\"a\"><d>4</d><n><d>4</d></n></n>"
                                        + "<n id=\"empty\"><d>0</d></n><n id=\"b\"><d>8</d><n><d>8</d></n></n></r>"));
        assertThatThrownBy(build(SCHEMA, mapping, tables)::asString).hasMessageContaining("write each by itself");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 7, 1_000})
    void everyRowIsInExactlyOneFile(int limit) {
        Random random = new Random(limit);
        String rows = IntStream.range(0, 200)
                .mapToObj(i -> ";k" + random.nextInt(3) + "," + random.nextInt(9) + "," + i)
                .collect(Collectors.joining("", "key,group,no", ""));
        String mapping =
                "at /r from t by key;file name key;id = count(t);at /r/n from t by group;at /r/n/n from t;file limit "
                        + limit + ";v = no";

        List<String> numbers = new ArrayList<>();
        files(build(mapping, rows)).forEach((name, xml) -> {
            List<String> own = Pattern.compile("<v>(\\d+)")
                    .matcher(xml)
                    .results()
                    .map(found -> found.group(1))
                    .toList();
            assertThat(name).matches("k[012]-\\d+\\.xml");
            assertThat(own).hasSizeBetween(1, limit);
            assertThat(xml).startsWith("<r><id>" + own.size() + "</id>").doesNotContain("<n/>");
            numbers.addAll(own);
        });
        assertThat(numbers).hasSize(200).doesNotHaveDuplicates();
    }

    @Test
    void aFileNameStaysInItsFolderAndIsNeverGivenTwice() {
        assertThat(files(build("at /r from t;file name a", "a;../x;acme.com;Sea;sea;"))
                        .keySet())
                .containsExactly("_._x.xml", "acme.com.xml", "Sea.xml", "sea-4.xml", "document.xml");
    }

    @Test
    void aTreeInCodeHasTotalsOverDescendants() {
        Mapping mapping = Mapping.of(Mapping.at("/r/n")
                .from("t")
                .nest("n", "parent", "id")
                .column("@id", "id")
                .value("v", Value.column("day").from("dd.MM.yyyy").when("$id != 'b'"))
                .sum("d", "t", "amount"));
        var rows = table("id,parent,day,amount;c,b,02.01.2024,1.5;a,,31.12.2023,9;b,a,01.01.2024,2");

        assertThat(inCode(mapping, Map.of("t", rows)).asString())
                .isEqualTo("<r><n id=\"a\"><v>2023-12-31</v><d>3.5</d><n id=\"b\"><d>1.5</d>"
                        + "<n id=\"c\"><v>2024-01-02</v><d>0</d></n></n></n></r>");
    }

    @Test
    void filesInCodeAreNamedLimitedAndRepeatTheirNotes() {
        Mapping mapping = Mapping.of(
                Mapping.at("/r").fileName(Value.constant("run")).value("id", Value.sum("t", Value.xpath("$d * 2"))),
                Mapping.at("/r/note").from("notes").fileRepeat().column(".", "text"),
                Mapping.at("/r/n").from("t").fileLimit(2).column("d", "d"));

        assertThat(files(inCode(mapping, Map.of("t", table("d;1;2;4"), "notes", table("text;hi")))))
                .containsExactly(
                        Map.entry("run-1.xml", "<r><id>6</id><note>hi</note><n><d>1</d></n><n><d>2</d></n></r>"),
                        Map.entry("run-2.xml", "<r><id>8</id><note>hi</note><n><d>4</d></n></r>"));
    }

    @ParameterizedTest
    @CsvSource({"2024-01-02 03:04,2024-01-02T03:04:00", "2024-01-02 03:04:05.6+01:00,2024-01-02T03:04:05.6+01:00"})
    void aTimestampAsDatabasesExportItIsRespelled(String given, String written) {
        HierarchicalSchema schema = schemaOf("<element name=\"r\" type=\"dateTime\"/>");

        assertThat(build(schema, "at /r from t;. = at", Map.of("t", table("at;" + given)))
                        .asString())
                .isEqualTo("<r>" + written + "</r>");
    }

    @Test
    void aTotalThatDoesNotFitItsPatternNamesItsPath() {
        assertThatThrownBy(() -> build("at /r;id = sum(t, d) as \"0.0\";at /r/n from t;d = d", "d;1.25")
                        .asString())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("/r/id", "1.25");
    }

    private static Documents inCode(Mapping mapping, Map<String, List<?>> tables) {
        return HierarchyBuilder.builder(SCHEMA)
                .output(BARE)
                .validate(true)
                .build()
                .from(mapping, tables);
    }
}
