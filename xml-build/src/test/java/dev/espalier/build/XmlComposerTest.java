package dev.espalier.build;

import static dev.espalier.build.Fragment.element;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.OutputOptions;
import dev.espalier.Source;
import dev.espalier.build.JoinOptions.Placement;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XmlComposerTest {
    record Category(String category) {}

    record Lens(String category, String brand, int focallength) {}

    private static final List<Map<String, String>> ONE = List.of(Map.of("k", "1"));

    private static XmlComposer into(String xml) {
        return XmlComposer.into(Source.ofString(xml));
    }

    @Test
    void lensesComposeIntoACatalog() {
        var categories = List.of(new Category("tele"), new Category("wide-angle"));
        var lenses = List.of(
                new Lens("tele", "Zuiko", 135),
                new Lens("tele", "Zuiko", 50),
                new Lens("wide-angle", "Zeiss", 25),
                new Lens("wide-angle", "Zeiss", 21));
        var out = new StringWriter();

        XmlComposer.root("catalog")
                .join("/catalog", categories, element("category").attribute("name", "category"))
                .join(
                        "/catalog/category[@name=$category]",
                        lenses,
                        element("lens").attribute("brand").attribute("focallength"))
                .output(OutputOptions.DEFAULT.withIndent(2))
                .writeTo(out);

        assertThat(out).hasToString("""
                <?xml version="1.0" encoding="UTF-8"?>
                <catalog>
                  <category name="tele">
                    <lens brand="Zuiko" focallength="135"/>
                    <lens brand="Zuiko" focallength="50"/>
                  </category>
                  <category name="wide-angle">
                    <lens brand="Zeiss" focallength="25"/>
                    <lens brand="Zeiss" focallength="21"/>
                  </category>
                </catalog>
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/p:a/b[@id=$k]", "//node()[@id=$k]", "id($k)"})
    void targetKeepsAllThatItHas(String path) {
        String before = """
                <!--top-->
                <!DOCTYPE p:a SYSTEM "a.dtd" [<!ATTLIST b id ID #IMPLIED>]>
                <?style x?>
                <p:a xmlns:p="urn:p">
                  <!-- - in - --><b id="1">t<![CDATA[<]]><?pi?>%s</b>
                </p:a>
                <!--end-->""";

        assertThat(Dom.xml(into(before.formatted("")).join(path, ONE, element("p:c"))))
                .isEqualTo(before.formatted("<p:c/>"));
    }

    @Test
    void indentingATargetReplacesItsLayoutAndSparesItsText() {
        String target =
                "<a>\n\t<b>\n\t</b>\n\t<m><i>x</i>\n<i>y</i>!</m><s xml:space='preserve'>\n<i/></s><w>\n</w></a>";

        assertThat(into(target)
                        .join("/a/b", ONE, element("c"))
                        .output(OutputOptions.DEFAULT.withIndent(1).withDeclaration(false))
                        .asString())
                .isEqualTo(
                        "<a>\n <b>\n  <c/>\n </b>\n <m><i>x</i>\n<i>y</i>!</m>\n <s xml:space=\"preserve\">\n<i/></s>\n <w>\n</w>\n</a>\n");
    }

    @Test
    void prependedRowsKeepTheirOrder() {
        assertThat(Dom.xml(into("<a><z/></a>")
                        .join(
                                "/a",
                                List.of(1, 2),
                                element("n").text(Value.row()),
                                JoinOptions.DEFAULT.withPlacement(Placement.PREPEND))))
                .isEqualTo("<a><n>1</n><n>2</n><z/></a>");
    }

    @Test
    void elementsTakeTheDefaultNamespaceOfTheirParentAndXmlTextKeepsItsOwn() {
        assertThat(Dom.xml(XmlComposer.root("a")
                        .namespace("", "urn:a")
                        .join(
                                "/a",
                                ONE,
                                element("b")
                                        .attribute("k")
                                        .child(element("none").namespace("")))
                        .join("/a/b[@k=$k]", ONE, Fragment.xml(Value.constant("<c/>")))
                        .join(
                                "/a/b[@k=$k]",
                                ONE,
                                Fragment.xml(Value.constant("<d/>")).namespace("urn:a"))))
                .isEqualTo("<a xmlns=\"urn:a\"><b k=\"1\"><none xmlns=\"\"/><c xmlns=\"\"/><d/></b></a>");
    }

    @Test
    void schemaPlacesXmlTextAndGivesNamespacesAndSpellings() {
        HierarchicalSchema schema =
                HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString("""
                <schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:s">
                  <element name="r"><complexType><sequence>
                    <element name="hex" type="hexBinary"/>
                    <choice maxOccurs="unbounded"><element name="x" type="decimal"/><element name="y" type="string"/></choice>
                    <element name="last" type="string"/>
                  </sequence></complexType></element>
                </schema>"""))).build();
        XmlComposer composer = XmlComposer.root("r")
                .schema(schema)
                .join("/*", List.of("<last/>", "<y/>"), Fragment.xml(Value.row()))
                .join("/*", List.of(2.5e7), element("x").text(Value.row()))
                .join("/*", ONE, element("hex").text(Value.constant(new byte[] {10})));

        assertThat(Dom.xml(composer).replace(" xmlns=\"\"", ""))
                .isEqualTo("<r xmlns=\"urn:s\"><hex>0A</hex><y/><x>25000000</x><last/></r>");
        assertThatThrownBy(composer.join("/*", ONE, element("lsat"))::compose)
                .hasMessage("The schema has no <lsat> in <r>. Did you mean \"last\"?");
    }

    @Test
    void explainSaysWhichPredicatesAreIndexed() {
        assertThat(XmlComposer.root("a")
                        .join("/a", ONE, element("b"))
                        .join("/a/b[@x=$x]/c[@from <= $day and id='?']", "the key", ONE, element("d"))
                        .explain())
                .isEqualTo("""
                        join 1 (<b>) at /a
                          evaluated once: no column is used
                        join 2 (<d>) at /a/b[@x=$x]/c[@from <= $day and id='?']
                          indexed: @x = $x
                          indexed: id = $the key
                          evaluated for each row: @from <= $day
                        """);
    }

    @Test
    void writesIntoACallersDocument() throws XMLStreamException {
        var text = new StringWriter();
        XMLStreamWriter out = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
        out.writeStartElement("", "body", "urn:soap");
        out.writeDefaultNamespace("urn:soap");

        XmlComposer.root("a")
                .join("/a", ONE, element("b").attribute("k").cdata(Value.constant("]]>")))
                .writeTo(out);

        out.writeEndDocument();
        assertThat(text)
                .hasToString(
                        "<body xmlns=\"urn:soap\"><a xmlns=\"\"><b k=\"1\"><![CDATA[]]]]><![CDATA[>]]></b></a></body>");
    }

    @Test
    void fileCanBeItsOwnTargetAndSurvivesAFailure(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("a.xml.gz");
        XmlComposer.root("a").writeTo(file);
        XmlComposer.into(file).join("/a", ONE, element("b")).writeTo(file);

        assertThatThrownBy(() -> XmlComposer.into(file)
                        .join("/a", List.of("<c>"), Fragment.xml(Value.row()))
                        .writeTo(file))
                .isInstanceOf(DataException.class);
        assertThat(Dom.xml(XmlComposer.into(file))).isEqualTo("<a><b/></a>");
        assertThat(folder.toFile().list()).containsExactly("a.xml.gz");
    }
}
