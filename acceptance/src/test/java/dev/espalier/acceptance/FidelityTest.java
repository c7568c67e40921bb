package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.OutputOptions;
import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.cli.Main;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowGroups;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** White space, spellings and prefixes come back as they were written. */
class FidelityTest {
    private static final Path PATTERNS = Cli.HOME.resolve("cases/pattern-on-boolean-and-integer");
    private static final String INLINE = """
            <xs:choice minOccurs='0' maxOccurs='unbounded'>
              <xs:element name='b' type='xs:string'/><xs:element name='i' type='xs:string'/>
            </xs:choice>""";

    @TempDir
    Path folder;

    private static HierarchicalSchema xsd(String declarations) {
        String xsd = "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>" + declarations + "</xs:schema>";
        return HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString(xsd))).build();
    }

    private static HierarchicalSchema inferred(String xml) {
        return HierarchicalSchema.fromSamples(List.of(Source.ofString(xml))).build();
    }

    private static RowGroups flatten(HierarchicalSchema schema, String xml) {
        return Flattener.of(schema).flatten(Source.ofString(xml));
    }

    private static HierarchyBuilder builder(HierarchicalSchema schema) {
        return HierarchyBuilder.builder(schema)
                .output(OutputOptions.DEFAULT.withDeclaration(false))
                .build();
    }

    private static String roundTrip(HierarchicalSchema schema, String xml) {
        return builder(schema).from(flatten(schema, xml)).asString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<p><b>Hello</b> <i>world</i></p>",
                "<p>\n  <b>a</b>\n  <b>b</b>\n  <i>c</i>\n  <b>d</b>\n</p>",
                "<p> <b>a</b> <b>b</b> <b>c</b>, and <i>d</i> <i>e</i></p>"
            })
    void declaredMixedContentKeepsAllWhiteSpace(String xml) throws IOException {
        Path dtd = Files.writeString(
                folder.resolve("p.dtd"), "<!ELEMENT p (#PCDATA|b|i)*><!ELEMENT b (#PCDATA)><!ELEMENT i (#PCDATA)>");

        assertThat(roundTrip(
                        xsd("<xs:element name='p'><xs:complexType mixed='true'>" + INLINE
                                + "</xs:complexType></xs:element>"),
                        xml))
                .isEqualTo(xml);
        assertThat(roundTrip(HierarchicalSchema.fromDtd(dtd).root("p").build(), xml))
                .isEqualTo(xml);
    }

    @Test
    void withoutAGrammarOnlyWhiteSpaceWithALineBreakIsIndentation() {
        String xml = "<r>\n  <p><b>Hello</b> <i>world</i></p> <!-- next -->\n  <p><b>a</b>\n<i>b</i></p>\n</r>";

        assertThat(roundTrip(inferred(xml), xml))
                .isEqualTo("<r><p><b>Hello</b> <i>world</i></p><p><b>a</b><i>b</i></p></r>");
        assertThat(flatten(inferred(xml), xml).group("p").values("_shape"))
                .containsExactly("2|.;present; |.;order;<b;#1;<i", null);
    }

    @Test
    void xmlSpaceReachesDownUntilItIsTakenBack() {
        String kept = "<r xml:space=\"preserve\">\n <a>\n  <b>1</b>\n </a>\n <c xml:space=\"default\">";
        String xml = kept + "\n  <b>2</b>\n </c>\n</r>";

        assertThat(roundTrip(inferred(xml), xml)).isEqualTo(kept + "<b>2</b></c>\n</r>");
    }

    @Test
    void xmlSpaceAppliesWhereAnXsdAllowsOnlyElements() {
        HierarchicalSchema schema = xsd("""
                <xs:element name='r'><xs:complexType><xs:sequence><xs:element name='b' type='xs:int'/></xs:sequence>
                <xs:anyAttribute processContents='skip'/></xs:complexType></xs:element>""");
        String xml = "<r xml:space=\"preserve\">\n <b>1</b>\n</r>";

        assertThat(roundTrip(schema, xml)).isEqualTo(xml);
        assertThat(roundTrip(schema, "<r>\n <b>1</b> </r>")).isEqualTo("<r><b>1</b></r>");
    }

    @Test
    void aSimpleElementKeepsTheAttributesThatItsXsiTypeAdds() {
        HierarchicalSchema schema = xsd("""
                <xs:element name='r'><xs:complexType><xs:sequence>
                  <xs:element name='one' type='xs:decimal'/><xs:element name='many' type='xs:decimal' maxOccurs='9'/>
                </xs:sequence></xs:complexType></xs:element>
                <xs:complexType name='Money'><xs:simpleContent><xs:extension base='xs:decimal'>
                  <xs:attribute name='unit'/>
                </xs:extension></xs:simpleContent></xs:complexType>""");
        String xml = "<r xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\">"
                + "<one xsi:type=\"Money\" unit=\"EUR\">1.5</one>"
                + "<many>2</many><many xsi:type=\"Money\" unit=\"a;b|c\">3</many></r>";

        assertThat(roundTrip(schema, xml)).isEqualTo(xml);
        assertThatThrownBy(() -> flatten(schema, "<r><one unit='EUR'>1</one><many>2</many></r>"))
                .hasMessageContaining("/r/one/@unit");
    }

    @Test
    void anXsiTypeWhosePrefixIsNotDeclaredIsKeptAsItIsWritten() {
        String xml = "<r xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\">"
                + "<one xsi:type=\"xsd:string\">a</one>"
                + "<many xsi:type=\"Wagon\" axles=\"4\"/><many xsi:type=\"lost:Wagon\" axles=\"2\"/></r>";

        assertThat(roundTrip(inferred(xml), xml)).isEqualTo(xml);
    }

    @Test
    void aStrayCharacterDoesNotMakeTheIndentationOfALongListData() {
        String rows = "\n  <v><n>1</n></v>".repeat(5_000);
        String xml = "<r>" + rows + ";" + rows + "\n</r>";
        RowGroups flattened = flatten(inferred(xml), xml);

        assertThat(flattened.group("r").values("_shape"))
                .containsExactly("2|.;order;#3;*4999;+5000;#4;+5001;#3;*9999;+10000;#1");
        assertThat(builder(inferred(xml)).from(flattened).asString()).isEqualTo(xml);
    }

    @Test
    void aStrayCharacterAmongAMillionRowsNeedsNoLargeHeap() throws IOException, InterruptedException {
        String half = "\n  <v><n>1</n></v>".repeat(500_000);
        Path file = Files.writeString(folder.resolve("in.xml"), "<r>" + half + ";" + half + "\n</r>");

        runIn64Megabytes("flatten", "in.xml", "--out", "rows");
        runIn64Megabytes("build", "rows", "--no-declaration", "--out", "back.xml");

        assertThat(Files.readString(folder.resolve("back.xml")).strip().equals(Files.readString(file)))
                .as("builds back as it was")
                .isTrue();
    }

    private void runIn64Megabytes(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    @Test
    void threadsKeepGapsAndPrefixes() {
        String rows = "\n<a:v><n>1</n></a:v>".repeat(150_000);
        String xml = "<r xmlns:a=\"urn:a\" xmlns:b=\"urn:a\">" + rows + " <b:v><n>2</n></b:v>" + rows + "</r>";
        HierarchicalSchema schema = inferred(xml);
        RowGroups flattened = Flattener.builder(schema).threads(2).build().flatten(Source.of(xml.getBytes(UTF_8)));

        assertThat(builder(schema).from(flattened).asString().equals(xml.replace("\n", "")))
                .isTrue();
    }

    @Test
    void aCellHoldsTheNormalizedValueAndTheDocumentGetsItsOwnBack() throws IOException {
        HierarchicalSchema schema = xsd("""
                <xs:element name='r'><xs:complexType><xs:sequence>
                  <xs:element name='code' type='xs:token'/><xs:element name='line' type='xs:normalizedString'/>
                  <xs:element name='own'><xs:simpleType><xs:restriction base='xs:string'>
                    <xs:whiteSpace value='collapse'/></xs:restriction></xs:simpleType></xs:element>
                  <xs:element name='text' type='xs:string'/>
                </xs:sequence><xs:attribute name='list' type='xs:NMTOKENS'/></xs:complexType></xs:element>""");
        schema.save(folder.resolve("saved.json"));
        String xml = "<r list=\" a  b\"><code>\n  EUR\n</code><line> a\tb</line><own>a \n b</own><text> a\n</text></r>";
        RowGroups rows = flatten(HierarchicalSchema.load(folder.resolve("saved.json")), xml);

        assertThat(List.of("list", "code", "line", "own", "text"))
                .map(column -> rows.group("r").values(column).get(0))
                .containsExactly("a b", "EUR", " a b", "a b", " a\n");
        assertThat(builder(schema).from(rows).asString()).isEqualTo(xml);
    }

    @Test
    void anEditedCellWinsOverItsSpellingAndIsWrittenAsGiven() {
        HierarchicalSchema schema =
                HierarchicalSchema.fromXsd(PATTERNS.resolve("s.xsd")).build();
        RowBatch root = RowBatch.builder(schema.group("r")).row(1L).build();
        var rows = RowBatch.builder(schema.group("v"));
        for (String seq : List.of("42", "43", "0044")) {
            rows.row()
                    .set("_parent_id", 1L)
                    .set("seq", seq)
                    .set("on", !seq.equals("43"))
                    .set("_shape", "2|on;was;1|seq;was;0042");
        }

        assertThat(builder(schema)
                        .from(RowSource.of(List.of(root, rows.build())))
                        .asString())
                .isEqualTo(
                        "<r><v><on>1</on><seq>0042</seq></v><v><on>false</on><seq>43</seq></v><v><on>1</on><seq>0044</seq></v></r>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "parquet", "jdbc:h2:", "jdbc:duckdb:"})
    void everySpellingSurvivesEveryOutput(String output) {
        Path in = Cli.HOME.resolve("cases/spellings-of-every-type/input.xml");
        Path xsd = in.resolveSibling("schema.xsd");
        Path rows = folder.resolve("rows");
        Path back = folder.resolve("back.xml");
        if (output.startsWith("jdbc:")) {
            Cli.run("load", in, "--schema", xsd, "--db", output + rows).succeeded();
            Cli.run("build", "--db", output + rows, "--out", back).succeeded();
        } else {
            Cli.run("flatten", in, "--schema", xsd, "--to", output, "--out", rows)
                    .succeeded();
            Cli.run("build", rows, "--out", back).succeeded();
        }

        assertThat(back).hasSameTextualContentAs(in);
    }

    @Test
    void aMappingWritesValuesAsGiven() throws IOException {
        Cli built = Cli.run(
                "build",
                "--schema",
                PATTERNS.resolve("s.xsd"),
                "--map",
                PATTERNS.resolve("m.map"),
                "--rows",
                "t=" + PATTERNS.resolve("t.csv"),
                "--out",
                "-");

        assertThat(built.succeeded().out())
                .contains(Files.readString(PATTERNS.resolve("in.xml")).strip());
    }

    @Test
    void aPrefixThatOnlyValuesUseStaysDeclared() throws IOException {
        String xml = Files.readString(Cli.HOME.resolve("cases/prefix-used-only-in-values/in.xml"))
                .strip();

        assertThat(roundTrip(inferred(xml), xml)).isEqualTo(xml);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<r><a xmlns:p=\"urn:1\" k=\"p:x\"/><a xmlns:p=\"urn:2\" k=\"x p:y\"/></r>",
                "<p:r xmlns:p=\"urn:1\" xmlns=\"urn:1\"><a>1</a><p:a>2</p:a><b xmlns=\"\"><p:c>3</p:c></b></p:r>",
                "<r xmlns=\"urn:1\"><a xmlns=\"urn:2\"><b>1</b></a><q:a xmlns:q=\"urn:2\"><q:b>2</q:b></q:a></r>",
                "<r><p:a xmlns:p=\"urn:1\">1</p:a></r>"
            })
    void declarationsStayWhereTheyWere(String xml) {
        assertThat(roundTrip(inferred(xml), xml)).isEqualTo(xml);
    }

    @Test
    void aDeclarationDoesNotKeepAnElementWhoseValueIsDeleted() {
        HierarchicalSchema schema = inferred("<r><p:a xmlns:p='urn:1'>1</p:a></r>");
        RowBatch root = RowBatch.builder(schema.group("r"))
                .row(1L)
                .set("_shape", "2|.;xmlns|a;xmlns;p;urn:1")
                .build();

        assertThat(builder(schema).from(RowSource.of(List.of(root))).asString()).isEqualTo("<r/>");
    }

    @Test
    void aShapeOfVersion1StillBuilds() {
        HierarchicalSchema schema = inferred("<r xmlns='urn:r'><a>p:x</a><b/></r>");
        RowBatch root = RowBatch.builder(schema.group("r"))
                .row(1L)
                .set("a", "p:x")
                .set("_shape", "1|a;xmlns;p;urn:p|b;present|.;order;<b;<a")
                .build();

        assertThat(builder(schema).from(RowSource.of(List.of(root))).asString())
                .isEqualTo("<r xmlns=\"urn:r\"><b/><a xmlns:p=\"urn:p\">p:x</a></r>");
    }

    @Test
    void thousandsOfNamespacesComeBack() {
        String xml = IntStream.range(0, 3_000)
                .mapToObj(i -> "<e" + i + " xmlns=\"urn:" + i + "\">x</e" + i + ">")
                .collect(Collectors.joining("", "<r>", "</r>"));

        assertThat(roundTrip(inferred(xml), xml)).isEqualTo(xml);
    }

    @Test
    void notationsAndUnparsedEntitiesStayDeclared() throws IOException {
        String declarations = """
                <!NOTATION gif PUBLIC "-//GIF//EN"><!NOTATION png SYSTEM 'say "png"'>\
                <!ENTITY logo PUBLIC "-//Logo//EN" "img/a b.gif" NDATA gif>""";
        String xml = "<!DOCTYPE p SYSTEM \"p.dtd\" [" + declarations + "]>\n<p src=\"logo\">Mill</p>";
        String withEntity = xml.replace("]>", "<!ENTITY name 'Mill'>]>").replace(">Mill<", ">&name;<");
        Path dtd = Files.writeString(folder.resolve("p.dtd"), """
                <!ELEMENT p (#PCDATA)><!ATTLIST p src ENTITY #IMPLIED>
                <!NOTATION svg SYSTEM "svg"><!ENTITY mark SYSTEM "mark.svg" NDATA svg>""");
        HierarchicalSchema typed = xsd("""
                <xs:element name='p'><xs:complexType mixed='true'>
                  <xs:attribute name='src' type='xs:ENTITY'/>
                </xs:complexType></xs:element>""");

        assertThat(List.of(inferred(xml), HierarchicalSchema.fromDtd(dtd).build(), typed))
                .allSatisfy(schema -> assertThat(roundTrip(schema, withEntity)).isEqualTo(xml));
    }

    @Test
    void commentsComeBackOnRequest() {
        String xml = """
                <!-- head -->
                <r>
                  <!-- a|b;c -->
                  <?mark one?>
                  <a>1<!-- one --></a>
                  <e><!-- nothing --></e>
                  <v>
                    <n>2</n>
                    <!-- last -->
                  </v>
                  <!-- second -->
                  <v>
                    <n>3</n>
                  </v>
                </r>
                <!-- end -->
                """;
        HierarchyBuilder indenting = HierarchyBuilder.builder(inferred(xml))
                .output(OutputOptions.DEFAULT.withDeclaration(false).withIndent(2))
                .build();
        HierarchicalSchema pruned = inferred(xml).toBuilder().exclude("/r/a").build();

        assertThat(indenting.from(withComments(inferred(xml), xml)).asString()).isEqualTo(xml);
        assertThat(roundTrip(inferred(xml), xml)).doesNotContain("<!--");
        assertThat(builder(pruned).from(withComments(pruned, xml)).asString()).doesNotContain("<!--");
    }

    private static RowGroups withComments(HierarchicalSchema schema, String xml) {
        return Flattener.builder(schema).keepingComments().build().flatten(Source.ofString(xml));
    }
}
