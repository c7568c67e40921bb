package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.espalier.DocumentHead;
import dev.espalier.OutputOptions;
import dev.espalier.Source;
import dev.espalier.build.Fragment;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.Value;
import dev.espalier.build.XmlComposer;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A document has the head that its receiver demands, and otherwise the one that it came with. */
class DocumentHeadTest {
    private static final Path CASES = Cli.HOME.resolve("cases");
    private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    private static final String XSI = "xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\"";

    @TempDir
    Path folder;

    private static String roundTrip(String xml, DocumentHead head) {
        Source source = Source.of(xml.getBytes(UTF_8));
        HierarchicalSchema schema =
                HierarchicalSchema.fromSamples(List.of(source)).build();
        return HierarchyBuilder.builder(schema)
                .output(OutputOptions.DEFAULT.withHead(head))
                .threads(2)
                .build()
                .from(Flattener.of(schema).flatten(source))
                .asString();
    }

    private static String mapped(String name, String schema, Path mapping, String... options) {
        Path of = CASES.resolve(name);
        Stream<Object> usual = Stream.of(
                "build",
                "--schema",
                of.resolve(schema),
                "--map",
                mapping,
                "--rows",
                "t=" + of.resolve("t.csv"),
                "--out",
                "-");
        return Cli.run(Stream.concat(usual, Stream.of(options)).toArray())
                .succeeded()
                .out();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n<r>1</r>",
                DECLARATION + "<?a b|c;d?>\n<!DOCTYPE r PUBLIC \"-//R//EN\" \"r.dtd\">\n<?e?>\n<r><v>1</v></r>",
                DECLARATION + "<!DOCTYPE other SYSTEM 'say \"r\".dtd'>\n<p:r xmlns:p=\"urn:p\"/>",
                "<?xml version=\"1.1\" encoding=\"UTF-8\"?>\n<r a=\"&#x1;&#xA;&quot;\"><v>&#x85;&lt;&#x2028;&#xD;😀</v></r>"
            })
    void aRoundTripKeepsTheHead(String xml) {
        assertThat(roundTrip(xml, DocumentHead.NONE)).isEqualTo(xml);
    }

    @Test
    void theDeclarationsInADoctypeAreAppliedAndLeftOut() {
        assertThat(roundTrip("<!DOCTYPE r SYSTEM 'r.dtd' [<!ENTITY e 'x'>]><r>&e;</r>", DocumentHead.NONE))
                .isEqualTo(DECLARATION + "<!DOCTYPE r SYSTEM \"r.dtd\">\n<r>x</r>");
    }

    @Test
    void whatIsDemandedReplacesOnlyItsOwnPart() {
        String xml = "<?xml version='1.0' standalone='no'?><?keep a?><?style old?><!DOCTYPE r SYSTEM 'old.dtd'><r "
                + XSI + " xsi:noNamespaceSchemaLocation='old.xsd'>one\ntwo</r>";
        DocumentHead head = DocumentHead.NONE
                .withInstruction("style", "new")
                .withDoctype("", "new.dtd")
                .withSchemaLocation("", "new file.xsd")
                .withLineEnd(DocumentHead.LineEnd.CRLF);

        assertThat(roundTrip(xml, head)).isEqualTo("""
                <?xml version="1.0" encoding="UTF-8" standalone="no"?>\r
                <?keep a?>\r
                <?style new?>\r
                <!DOCTYPE r SYSTEM "new.dtd">\r
                <r %s xsi:noNamespaceSchemaLocation="new%%20file.xsd">one\r
                two</r>""".formatted(XSI));
    }

    @Test
    void demandedPrefixesReplaceTheDocumentsOwnButNotThoseInValues() {
        String xml =
                "<r xmlns='urn:r' xmlns:a='urn:a' xmlns:b='urn:b'><a:v a:k='1'>a:x</a:v><b:v>2</b:v><a:w>3</a:w></r>";
        DocumentHead head = DocumentHead.NONE.withPrefix("r", "urn:r").withPrefix("b", "urn:a");

        assertThat(roundTrip(xml, head))
                .isEqualTo(DECLARATION
                        + "<r:r xmlns:r=\"urn:r\" xmlns:b=\"urn:a\"><b:v b:k=\"1\" xmlns:a=\"urn:a\">a:x</b:v>"
                        + "<b:v xmlns:b=\"urn:b\">2</b:v><b:w>3</b:w></r:r>");
    }

    @Test
    void aQualifiedNameKeepsItsNamespaceWhenTheDefaultGetsAPrefix() {
        HierarchicalSchema schema =
                HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString("""
<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:r'>
<xs:element name='r' type='xs:QName'/></xs:schema>"""))).build();
        OutputOptions options = OutputOptions.DEFAULT.withHead(DocumentHead.NONE.withPrefix("p", "urn:r"));

        assertThat(HierarchyBuilder.builder(schema)
                        .output(options)
                        .build()
                        .from(Flattener.of(schema).flatten(Source.ofString("<r xmlns='urn:r'>name</r>")))
                        .asString())
                .endsWith("<p:r xmlns:p=\"urn:r\">p:name</p:r>");
    }

    @Test
    void threadsWriteTheSamePrefixesAndVersion() {
        String declaration = DECLARATION.replace("1.0", "1.1");
        String rows = "<v>&#x1B;</v>".repeat(60_000);

        assertThat(roundTrip(
                                declaration + "<p:r xmlns:p='urn:r'>" + rows.replace("v>", "p:v>") + "</p:r>",
                                DocumentHead.NONE.withPrefix("", "urn:r"))
                        .equals(declaration + "<r xmlns=\"urn:r\">" + rows + "</r>"))
                .isTrue();
    }

    @Test
    void aMappingGetsTheSchemasPrefixesDeclaredOnce() throws IOException {
        Path of = CASES.resolve("build-receiver-prefixes");
        String expected = Files.readString(of.resolve("in.xml")).strip();

        assertThat(mapped("build-receiver-prefixes", "s.xsd", of.resolve("m.map")))
                .contains(expected);
        assertThat(roundTrip(expected, DocumentHead.NONE)).endsWith(expected);
    }

    @Test
    void theCommandSetsEachPart() throws IOException {
        Path mapping = Files.writeString(
                folder.resolve("m.map"),
                Files.readString(CASES.resolve("build-schema-location/m.map"))
                        .replaceAll(".*@xsi.*|at /Document\n", ""));

        assertThat(mapped(
                        "build-schema-location",
                        "s.xsd",
                        mapping,
                        "--schema-location=pay.xsd",
                        "--prefix=p=urn:example:pay",
                        "--standalone=yes",
                        "--xml-version=1.1",
                        "--line-end=crlf",
                        "--instruction=xml-stylesheet href='a.xsl'"))
                .startsWith(
                        "<?xml version=\"1.1\" encoding=\"UTF-8\" standalone=\"yes\"?>\r\n<?xml-stylesheet href='a.xsl'?>\r\n"
                                + "<p:Document xmlns:p=\"urn:example:pay\" " + XSI
                                + " xsi:schemaLocation=\"urn:example:pay pay.xsd\"><p:Hdr>");
    }

    @Test
    void aDocumentFromADtdCanNameIt() {
        assertThat(mapped(
                        "build-with-doctype",
                        "shelf.dtd",
                        CASES.resolve("build-with-doctype/m.map"),
                        "--doctype=shelf.dtd"))
                .startsWith(DECLARATION + "<!DOCTYPE shelf SYSTEM \"shelf.dtd\">\n<shelf><book>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "parquet"})
    void controlCharactersComeBackInXml11(String format) throws IOException {
        Path in = CASES.resolve("xml-1-1-control-characters/in.xml");
        Cli.run("flatten", in, "--to", format, "--out", folder.resolve("rows")).succeeded();

        assertThat(Cli.run("build", folder.resolve("rows"), "--out", "-")
                        .succeeded()
                        .out()
                        .strip())
                .isEqualTo(Files.readString(in).strip());
    }

    @Test
    void xmlTextCanHoldControlCharactersInXml11() {
        String xml = DECLARATION.replace("1.0", "1.1") + "<r><a k=\"&#x1;\">&#x1B;&#x85;</a></r>";
        HierarchicalSchema schema =
                HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString("""
<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'><xs:element name='r'><xs:complexType>
<xs:sequence><xs:any processContents='skip'/></xs:sequence></xs:complexType></xs:element></xs:schema>"""))).build();

        assertThat(HierarchyBuilder.of(schema)
                        .from(Flattener.of(schema).flatten(Source.ofString(xml)))
                        .asString())
                .isEqualTo(xml);
    }

    record Shelf(List<Book> book) {}

    record Book(String title) {}

    @Test
    void recordsAndTheComposerTakeTheSameHead() {
        OutputOptions options = OutputOptions.DEFAULT.withHead(DocumentHead.NONE.withDoctype("", "new.dtd"));
        HierarchicalSchema schema = HierarchicalSchema.fromDtd(CASES.resolve("build-with-doctype/shelf.dtd"))
                .build();
        String expected =
                DECLARATION + "<!DOCTYPE shelf SYSTEM \"new.dtd\">\n<shelf><book><title>Tide</title></book></shelf>";

        assertThat(HierarchyBuilder.builder(schema)
                        .output(options)
                        .build()
                        .fromRecords(List.of(new Shelf(List.of(new Book("Tide")))))
                        .asString())
                .isEqualTo(expected);
        assertThat(XmlComposer.into(Source.of(CASES.resolve("build-with-doctype/frame.xml")))
                        .join(
                                "/shelf",
                                List.of("Tide"),
                                Fragment.element("book")
                                        .child(Fragment.element("title").text(Value.row())))
                        .output(options)
                        .asString())
                .isEqualTo(expected + "\n");
    }

    @Test
    void theComposerDeclaresEachNewPrefixOnce() {
        Fragment row = Fragment.element("v").child("p:a", Value.row()).child("q:b", Value.row());

        assertThat(XmlComposer.into(Source.ofString("<r><in xmlns:q='urn:q'/></r>"))
                        .namespace("p", "urn:p")
                        .join("/r/in", List.of(1, 2), row)
                        .asString())
                .endsWith(
                        "<r xmlns:p=\"urn:p\"><in xmlns:q=\"urn:q\"><v><p:a>1</p:a><q:b>1</q:b></v><v><p:a>2</p:a><q:b>2</q:b></v></in></r>");
    }

    @Test
    void aHeadCannotHoldWhatWouldBreakTheDocument() {
        DocumentHead head = DocumentHead.NONE;

        assertThatIllegalArgumentException().isThrownBy(() -> head.withInstruction("a", "b?><c/>"));
        assertThatIllegalArgumentException().isThrownBy(() -> head.withInstruction("XML", ""));
        assertThatIllegalArgumentException().isThrownBy(() -> head.withDoctype("a\"b", "c"));
        assertThatIllegalArgumentException().isThrownBy(() -> head.withDoctype("", "'\">"));
        assertThatIllegalArgumentException().isThrownBy(() -> head.withPrefix("a b", "urn:a"));
        assertThatIllegalArgumentException().isThrownBy(() -> head.withPrefix("xml", "urn:a"));
        assertThatIllegalArgumentException().isThrownBy(() -> head.withVersion("2.0"));
    }
}
