package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Framing;
import dev.espalier.LimitException;
import dev.espalier.OutputOptions;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamReader;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.sax.SAXSource;
import javax.xml.transform.stax.StAXSource;
import javax.xml.transform.stream.StreamSource;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

/** XML that another framework has opened or parsed gives the same rows as its bytes. */
class SourceKindsTest {
    private static final String XML =
            "<o:order xmlns:o=\"urn:o\" id=\"7\" xml:lang=\"de\"><o:line o:n=\"1\">Süd 😀 &amp; <![CDATA[<b>]]></o:line><!-- c -->"
                    + "<o:line o:n=\"2\"/><note xmlns=\"urn:n\">a<i>b</i>c</note></o:order>";
    private static final String ENVELOPE =
            "<e xmlns:o='urn:o' xmlns:k='urn:k'><o:item><o:kind>k:a</o:kind></o:item><o:item><o:kind>k:b</o:kind></o:item><z/></e>";

    private static Document dom(String xml, boolean namespaceAware) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
        factory.setNamespaceAware(namespaceAware);
        return factory.newDocumentBuilder().parse(new InputSource(new StringReader(xml)));
    }

    private static XMLStreamReader stax(String xml) throws Exception {
        return XMLInputFactory.newDefaultFactory().createXMLStreamReader(new StringReader(xml));
    }

    private static String rebuilt(HierarchicalSchema schema, Source source) {
        return HierarchyBuilder.builder(schema)
                .output(OutputOptions.DEFAULT.withDeclaration(false))
                .build()
                .from(Flattener.of(schema).flatten(source))
                .asString();
    }

    static Stream<Named<Callable<Source>>> sources() {
        return Stream.of(
                Named.of(
                        "reader",
                        () -> Source.of(new StringReader("<?xml version='1.0' encoding='ISO-8859-1'?>" + XML))),
                Named.of("StAX", () -> Source.of(stax(XML))),
                Named.of("DOM", () -> Source.of(dom(XML, true))),
                Named.of("DOM without namespaces", () -> Source.of(dom(XML, false))),
                Named.of("DOMSource", () -> Source.of(new DOMSource(dom(XML, true)))),
                Named.of("StAXSource", () -> Source.of(new StAXSource(stax(XML)))),
                Named.of(
                        "StAXSource of events",
                        () -> Source.of(new StAXSource(
                                XMLInputFactory.newDefaultFactory().createXMLEventReader(stax(XML))))),
                Named.of(
                        "StreamSource of bytes",
                        () -> Source.of(new StreamSource(new ByteArrayInputStream(XML.getBytes(UTF_8))))),
                Named.of("StreamSource of text", () -> Source.of(new StreamSource(new StringReader(XML)))),
                Named.of(
                        "SAXSource",
                        () -> Source.of(new SAXSource(
                                SAXParserFactory.newDefaultNSInstance()
                                        .newSAXParser()
                                        .getXMLReader(),
                                new InputSource(new StringReader(XML))))));
    }

    @ParameterizedTest
    @MethodSource("sources")
    void eachIsInferredFlattenedAndBuiltAsItsBytesAre(Callable<Source> source) throws Exception {
        HierarchicalSchema schema =
                HierarchicalSchema.fromSamples(source.call()).build();

        assertThat(rebuilt(schema, source.call()))
                .isEqualTo(rebuilt(
                        HierarchicalSchema.fromSamples(Source.ofString(XML)).build(), Source.ofString(XML)))
                .contains("Süd 😀 &amp; &lt;b");
    }

    @Test
    void anElementBringsTheNamespacesAroundItAndItsReaderIsLeftAtItsEnd() throws Exception {
        HierarchicalSchema schema = HierarchicalSchema.fromSamples(Source.of(dom(ENVELOPE, true)))
                .framing(Framing.NONE.documentsAt("//item"))
                .build();
        XMLStreamReader reader = stax(ENVELOPE);
        reader.nextTag();
        reader.nextTag();

        assertThat(rebuilt(schema, Source.of(reader))).contains(">k:a<", "xmlns:k=\"urn:k\"");
        assertThat(reader.isEndElement() && reader.getLocalName().equals("item"))
                .isTrue();
        reader.nextTag();
        assertThat(rebuilt(schema, Source.of(reader))).contains(">k:b<");
        assertThat(rebuilt(
                        schema,
                        Source.of(dom(ENVELOPE, false).getDocumentElement().getFirstChild())))
                .contains(">k:a<", "xmlns:k=\"urn:k\"")
                .doesNotContain("k:b");
    }

    @Test
    void aDomThatWasMadeInCodeNeedsNoDeclarations() throws Exception {
        Document document = DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .newDocument();
        Element root = document.createElementNS("urn:a", "r");
        root.setAttributeNS("urn:b", "id", "1");
        root.appendChild(document.createElement("plain")).setTextContent("x");

        assertThat(rebuilt(HierarchicalSchema.fromSamples(Source.of(root)).build(), Source.of(root)))
                .contains("xmlns=\"urn:a\"", "xmlns:ns1=\"urn:b\"", "ns1:id=\"1\"", "<plain xmlns=\"\">x</plain>");
    }

    @Test
    void aStreamSourceMayNameAFile(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("an order.xml"), XML);

        assertThat(Source.of(new StreamSource(file.toFile())).file()).contains(file);
    }

    @Test
    void theLimitsApplyToATreeToo() throws Exception {
        Source deep = Source.of(dom("<a><a><a><a/></a></a></a>", true));

        assertThatThrownBy(() -> HierarchicalSchema.fromSamples(deep)
                        .readLimits(ReadLimits.DEFAULT.withMaxNesting(3))
                        .build())
                .isInstanceOf(LimitException.class);
    }
}
