package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Framing;
import dev.espalier.LimitException;
import dev.espalier.OutputOptions;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.FlattenedRows;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.RecordReader;
import dev.espalier.parse.View;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Documents in envelopes, in bulk files and in other namespaces. */
class FramingTest {
    private static final Path SOAP = Cli.HOME.resolve("cases/soap-envelope-with-payload-xsd");
    private static final Framing BODY = Framing.NONE.documentsAt("/Envelope/Body/*");
    private static final Framing BULK = Framing.NONE.multiDocument();

    @TempDir
    Path folder;

    private static Source bytes(String xml) {
        return Source.of(xml.getBytes(UTF_8));
    }

    private static HierarchicalSchema infer(Framing framing, Source... samples) {
        return HierarchicalSchema.fromSamples(samples).framing(framing).build();
    }

    private static FlattenedRows flatten(Framing framing, Source source) {
        return Flattener.builder(infer(framing, source))
                .framing(framing)
                .build()
                .flatten(source);
    }

    private static List<Object> values(Framing framing, Source source, String rows, String column) {
        return Flattener.builder(View.rows(rows).column("c", column))
                .framing(framing)
                .build()
                .flatten(source)
                .iterator()
                .next()
                .values("c");
    }

    /** Returns the documents as they are built back, in a wrapper that is cut off again. */
    private static String rebuilt(HierarchicalSchema schema, Framing framing, Source... sources) {
        FlattenedRows rows = Flattener.builder(schema).framing(framing).build().flatten(List.of(sources));
        return HierarchyBuilder.builder(schema)
                .output(OutputOptions.DEFAULT.withDeclaration(false))
                .wrapper("w")
                .build()
                .from(rows)
                .asString()
                .replaceAll("</?w>", "");
    }

    @Test
    void aPayloadIsFlattenedValidatedAndBuiltByItsOwnXsd() throws IOException {
        Path in = SOAP.resolve("in.xml");
        Path xsd = SOAP.resolve("stock.xsd");
        assertThat(Cli.run("check", in, "--schema", xsd).refusal()).contains("--documents-at");
        assertThat(Cli.run("check", in, "--schema", xsd, "--root", "Stock").refusal())
                .contains("--documents-at");

        Cli.run(
                        "flatten",
                        in,
                        "--schema",
                        xsd,
                        "--validate",
                        "--documents-at",
                        "//Stock",
                        "--envelope-column",
                        "id=//Id",
                        "--out",
                        folder)
                .succeeded();

        assertThat(Files.readString(folder.resolve("bin.csv"))).contains(",A,4", ",B,9");
        assertThat(Cli.run("build", folder, "--out", "-", "--indent", 0)
                        .succeeded()
                        .out())
                .contains("<Stock ", "<bin><code>A</code><qty>4</qty></bin>")
                .doesNotContain("Envelope");
    }

    @Test
    void aPayloadHasTheNamespacesOfItsEnvelopeAndItsTrueLines() {
        String xml = """
                <Envelope xmlns:t="urn:t" xmlns:k="urn:kinds"><Body>
                <t:Reply><t:kind>k:good</t:kind><t:n>1</t:n></t:Reply>
                <t:Reply><t:kind>k:bad</t:kind><t:n>%s</t:n></t:Reply>
                </Body></Envelope>""";
        HierarchicalSchema schema = infer(BODY, bytes(xml.formatted(2)));

        assertThat(rebuilt(schema, BODY, bytes(xml.formatted(2))))
                .startsWith(
                        "<t:Reply xmlns:t=\"urn:t\" xmlns:k=\"urn:kinds\"><t:kind>k:good</t:kind><t:n>1</t:n></t:Reply><t:Reply ");
        assertThatThrownBy(() -> rebuilt(schema, BODY, bytes(xml.formatted("x"))))
                .hasMessageContainingAll("bytes:3:", "/Reply/n");
    }

    @ParameterizedTest
    @CsvSource({
        "/Envelope/Bdy/*, /Envelope/Body/a",
        "/soap:Envelope/soap:Body/*, the prefix soap",
        "//Body/a[2], by names alone"
    })
    void aPathThatFindsNothingIsAnError(String path, String message) {
        Source source = bytes("<s:Envelope xmlns:s='urn:s'><s:Body><a/></s:Body></s:Envelope>");

        assertThatThrownBy(() -> flatten(Framing.NONE.documentsAt(path), source))
                .hasMessageContaining(message);
    }

    @Test
    void aPrefixMeansWhatTheEnvelopeDeclaresAndOneKindCanBePicked() {
        Source source = bytes("<e xmlns:a='urn:a' xmlns:b='urn:b'><a:D>1</a:D><b:D>2</b:D><D xmlns='urn:a'>3</D></e>");

        assertThat(values(Framing.NONE.documentsAt("//a:D"), source, "/D", ".")).containsExactly("1", "3");
        assertThat(values(Framing.NONE.documentsAt("/e/*").only(new QName("urn:b", "D")), source, "/D", "."))
                .containsExactly("2");
        assertThatThrownBy(() -> flatten(Framing.NONE.documentsAt("//D"), source))
                .hasMessageContaining("aliasNamespace");
    }

    @Test
    void anEnvelopeValueGoesOnlyToTheDocumentsThatItIsAbout() {
        Framing framing = Framing.NONE
                .documentsAt("/File/Msg/Doc")
                .envelopeColumn("message", "../Hdr/Id")
                .envelopeColumn("sender", "/File/@from");
        Source source = bytes("""
                <File from="bank"><Msg><Hdr><Id>A</Id></Hdr><Doc n="1"/><Doc n="2"/></Msg><Msg><Doc n="3"/></Msg>
                <Msg><Hdr><Id>B</Id></Hdr></Msg><Msg><Doc n="4"/></Msg><Msg><Hdr><Id>C</Id></Hdr><Doc n="5"/></Msg></File>""");
        HierarchicalSchema schema = infer(framing, source);
        schema.save(folder.resolve("saved.json"));
        FlattenedRows rows = Flattener.builder(HierarchicalSchema.load(folder.resolve("saved.json")))
                .framing(framing)
                .build()
                .flatten(source);

        assertThat(rows.group("doc").values("message")).containsExactly("A", "A", null, null, "C");
        assertThat(rows.group("doc").values("sender")).containsOnly("bank");
        assertThat(values(framing, source, "/Doc", "@message")).containsExactly("A", "A", null, null, "C");
        assertThat(rebuilt(schema, framing, source)).startsWith("<Doc n=\"1\"/><Doc n=\"2\"/>");
    }

    @ParameterizedTest
    @CsvSource({
        "<e><d/><id>1</id></e>, stands after its document",
        "<e><id>1</id><id>2</id><d/></e>, has two values",
        "<e><id><a/></id><d/></e>, with children"
    })
    void anEnvelopeValueIsNeverDroppedOrGuessed(String xml, String message) {
        Framing framing = Framing.NONE.documentsAt("//d").envelopeColumn("id", "//id");

        assertThatThrownBy(() -> flatten(framing, bytes(xml))).hasMessageContaining(message);
    }

    @Test
    void theLimitsApplyToTheEnvelope() {
        String names = IntStream.range(0, 200).mapToObj(i -> "<n" + i + "/>").collect(Collectors.joining());
        Flattener flattener = Flattener.builder(infer(Framing.NONE, bytes("<a/>")))
                .framing(BODY)
                .limits(ReadLimits.DEFAULT.withMaxNames(100))
                .build();

        assertThatThrownBy(() -> flattener.flatten(bytes("<Envelope><Body><a/></Body>" + names + "</Envelope>")))
                .isInstanceOf(LimitException.class);
    }

    @Test
    void aLaterLoadGrowsTheTablesOfPayloadsAndTheDriverQueriesThem() throws IOException {
        String envelope = "<e><id>%s</id><d xmlns='urn:%s'>%s</d></e>";
        Path first = Files.writeString(folder.resolve("1.xml"), envelope.formatted("A", "one", "<x>1</x>"));
        Path second = Files.writeString(folder.resolve("2.xml"), envelope.formatted("B", "two", "<x>2</x><y>3</y>"));
        String database = "jdbc:h2:" + folder.resolve("db");
        for (Path file : List.of(first, second)) {
            Cli.run(
                            "load",
                            file,
                            "--db",
                            database,
                            "--documents-at",
                            "/e/d",
                            "--envelope-column",
                            "message=/e/id",
                            "--alias-namespace",
                            "urn:two=urn:one")
                    .succeeded();
        }
        Cli.run("build", "--db", database, "--each", "--out", folder.resolve("back"))
                .succeeded();

        assertThat(folder.resolve("back/2.xml")).content().endsWith("<d xmlns=\"urn:two\"><x>2</x><y>3</y></d>");
        assertThat(Cli.run(
                                "sql",
                                second,
                                "--documents-at",
                                "/e/d",
                                "--envelope-column",
                                "message=/e/id",
                                "--query",
                                "select message || y from d")
                        .succeeded()
                        .out())
                .contains("B3");
    }

    record Bin(String code, int qty) {}

    @Test
    void recordsAreReadFromAPayload() {
        assertThat(RecordReader.of(
                                Bin.class,
                                View.rows("/Stock/bin").column("code", "code").column("qty", "qty"))
                        .list(Source.of(SOAP.resolve("in.xml")).framed(BODY)))
                .containsExactly(new Bin("A", 4), new Bin("B", 9));
    }

    @Test
    void aBulkFileIsReadOnlyOnRequest() throws IOException {
        Path in = Cli.HOME.resolve("cases/concatenated-documents/in.xml");
        assertThat(Cli.run("check", in).refusal()).contains("--multi-document");

        Cli.run("flatten", in, "--multi-document", "--out", folder).succeeded();

        assertThat(Files.readAllLines(folder.resolve("permit.csv")))
                .hasSize(4)
                .last()
                .asString()
                .contains("P3,Quay 3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\n",
                "\r\n<!-- next -->\r\n",
                "\uFEFF",
                "\n<?xml version='1.0'?>",
                "\uFEFF<?xml version='1.0'?>\n",
                "<!DOCTYPE r>",
                "<?xml version='1.1'?>",
                "<?xml version='1.0'?><!DOCTYPE r [<!ENTITY e 'x'>]>"
            })
    void anyHeadMayStandBetweenDocumentsWhereverABufferEnds(String head) {
        List<Object> texts =
                IntStream.range(0, 3_000).<Object>mapToObj(i -> "é<?xml " + i).toList();
        String xml = texts.stream()
                        .map(text -> head + "<r><![CDATA[" + text + "]]></r>")
                        .collect(Collectors.joining()) + "\n<!-- end -->\n";

        assertThat(values(BULK, bytes(xml), "/r", ".")).isEqualTo(texts);
        assertThat(values(BULK, Source.of(new ByteArrayInputStream(xml.getBytes(UTF_8))), "/r", "."))
                .isEqualTo(texts);
    }

    @Test
    void eachDocumentHasItsOwnEncodingEntitiesDefaultsAndNamespaces() {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.writeBytes("<!DOCTYPE r [<!ENTITY e 'one'><!ATTLIST r d CDATA 'x'>]><r>&e;</r>\n".getBytes(UTF_8));
        file.writeBytes("<?xml version='1.0' encoding='ISO-8859-1'?><r>é</r><r>ö</r>\n".getBytes(ISO_8859_1));
        file.writeBytes("<?xml version='1.0'?><r xmlns:p='urn:p'>ü</r><!DOCTYPE r [<!ENTITY e 'two'>]><r>&e;</r>"
                .getBytes(UTF_8));
        Source source = Source.of(file.toByteArray());

        assertThat(values(BULK, source, "/r", ".")).containsExactly("one", "é", "ö", "ü", "two");
        assertThat(values(BULK, source, "/r", "@d")).containsExactly("x", null, null, null, null);
        assertThat(values(BULK, Source.of("<r>1</r>\n<?xml version='1.0'?><r>2</r>".getBytes(UTF_16)), "/r", "."))
                .containsExactly("1", "2");
        assertThatThrownBy(() -> flatten(BULK, bytes("<r xmlns:p='urn:p'/><r><p:a/></r>")))
                .isInstanceOf(SyntaxException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<?xml version='1.0'?>", "<?xml version='1.0' encoding='ISO-8859-1'?>"})
    void aFaultInABulkFileHasItsLine(String head) {
        String sound = (head + "<r>\n1</r>\n").repeat(500);

        for (String fault : List.of(
                "junk" + head + "<r>2</r>",
                "</r>",
                head + "<r>2",
                head + "<r><a></r>",
                head + "<r><a>" + head + "<r>3</r>")) {
            assertThatThrownBy(() -> flatten(BULK, bytes(sound + fault)))
                    .as(fault)
                    .isInstanceOf(SyntaxException.class)
                    .hasMessageMatching("(?s)bytes:100[01]:.*");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|%s|''|",
                "''|<?xml version=\"1.0\"?><!DOCTYPE d><?next?>%s<!-- </d> -->|''|",
                "<e xmlns:k=\"urn:k\"><b>|%s|</b></e>|/e/b/*",
                "<e>|<m><h><d/></h>%s</m>|</e>|/e/m/d",
                "<e>|<m xmlns:k=\"urn:%2$d\">%1$s</m>|</e>|//d",
                "''|<?xml version=\"1.0\"?><e>%s</e>|''|/e/d",
                "<e><d xmlns=\"urn:old\">|%s|</d></e>|/e/d"
            })
    void threadsChangeNoRowAndNoLine(String before, String each, String after, String path) {
        Framing framing = (path == null ? BULK : BULK.documentsAt(path))
                .aliasNamespace("urn:old", "urn:new")
                .aliasNamespace("", "urn:new");
        String documents = IntStream.range(0, 4_000)
                .mapToObj(i -> each.formatted(
                        "<d n='" + i + "'>" + "<v>1</v>".repeat(i % 4) + (i % 7 == 0 ? "<d n='0'/>" : "") + "</d>\n",
                        i / 900))
                .collect(Collectors.joining());
        Source source = bytes(before + documents + after);
        AtomicInteger chunks = new AtomicInteger();
        Flattener one =
                Flattener.builder(infer(framing, source)).framing(framing).build();
        Flattener several = one.toBuilder()
                .chunkBytes(5_000)
                .executor(
                        chunk -> {
                            chunks.incrementAndGet();
                            chunk.run();
                        },
                        3)
                .build();

        assertThat(cells(several.flatten(source))).isEqualTo(cells(one.flatten(source)));
        assertThat(chunks).hasValueGreaterThan(3);
        assertThatThrownBy(
                        () -> several.flatten(bytes(before + documents + each.formatted("<d><v>x</v></d>", 0) + after)))
                .hasMessageStartingWith("bytes:4001:");
    }

    private static List<List<Object>> cells(FlattenedRows rows) {
        return rows.stream()
                .flatMap(group -> group.group().columns().stream().map(column -> group.values(column.name())))
                .toList();
    }

    @Test
    void eachDocumentKeepsItsOwnHead() {
        String declaration = "<?xml version='1.0' standalone='yes'?>";
        Source source = bytes(declaration + "<r/>" + declaration + "<r/><r/>" + declaration
                + "<?p?><r/><!DOCTYPE r><r/>" + declaration + "<r/>");

        assertThat(flatten(BULK, source).group("r").values("_shape"))
                .map(shape -> Stream.of("yes", ";p;", "doctype")
                        .filter(String.valueOf(shape)::contains)
                        .collect(Collectors.joining()))
                .containsExactly("yes", "yes", "", "yes;p;", "doctype", "yes");
    }

    @Test
    void envelopesMayFollowEachOther() {
        String envelope = "<?xml version='1.0'?><Envelope><Body><a>%d</a></Body></Envelope>\n";

        assertThat(values(BODY.multiDocument(), bytes(envelope.formatted(1) + envelope.formatted(2)), "/a", "."))
                .containsExactly("1", "2");
    }

    @Test
    void twoVersionsShareTablesAndEachComesBackInItsOwn() throws IOException {
        Path in = Cli.HOME.resolve("cases/two-namespace-versions-in-a-folder/in");
        Path tables = folder.resolve("tables");
        Cli.run("flatten", in, "--alias-namespace", "urn:example:stmt.02=urn:example:stmt.08", "--out", tables)
                .succeeded();
        Cli.run("build", tables, "--each", "--indent", 0, "--out", folder.resolve("back"))
                .succeeded();

        assertThat(Files.readString(tables.resolve("ntry.csv"))).contains("1.00", "2.00", "3.00", "4.00");
        for (String name : List.of("02.xml", "08.xml")) {
            assertThat(Files.readString(folder.resolve("back").resolve(name)))
                    .contains(Files.readString(in.resolve(name)).strip());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"qualified", "unqualified"})
    void aSenderMayOmitOrChangeTheNamespace(String form) {
        HierarchicalSchema schema = HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString("""
                <xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:new' xmlns:n='urn:new' elementFormDefault='%s'>
                  <xs:element name='r'><xs:complexType><xs:sequence><xs:element name='a' type='xs:int'/><xs:element ref='n:g'/>
                    <xs:any processContents='skip'/></xs:sequence><xs:attribute name='id'/></xs:complexType></xs:element>
                  <xs:element name='g' type='xs:int'/>
                </xs:schema>""".formatted(form))))
                .root("r")
                .build();
        Framing framing = Framing.NONE.aliasNamespace("", "urn:new").aliasNamespace("urn:old", "urn:new");
        String a = form.equals("qualified") ? "o:a" : "a";
        String old = "<o:r xmlns:o=\"urn:old\" id=\"1\"><" + a + ">1</" + a + "><o:g>2</o:g><o:x/></o:r>";
        String bare = "<r id=\"1\"><a>1</a><g>2</g><x/></r>";

        assertThat(Flattener.builder(schema)
                        .framing(framing)
                        .validating()
                        .build()
                        .flatten(List.of(bytes(old), bytes(bare)))
                        .group("r")
                        .values("g"))
                .containsExactly(2, 2);
        assertThat(rebuilt(schema, framing, bytes(old), bytes(bare), bytes(old.replace("old", "new")))
                        .replaceAll("x xmlns(:o)?=\"[^\"]*\"/", "x/")
                        .replace("a xmlns=\"\"", "a"))
                .isEqualTo(old + bare + old.replace("old", "new"));
        assertThatThrownBy(() -> Flattener.of(schema).flatten(bytes(bare))).hasMessageContaining("aliasNamespace");
    }
}
