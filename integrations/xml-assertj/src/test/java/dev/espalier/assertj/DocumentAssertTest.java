package dev.espalier.assertj;

import static dev.espalier.assertj.EspalierAssertions.assertThat;
import static dev.espalier.assertj.EspalierAssertions.assertThatDocument;
import static dev.espalier.assertj.Orders.ROWS;
import static dev.espalier.assertj.Orders.SCHEMA;
import static dev.espalier.assertj.Orders.XML;
import static dev.espalier.assertj.Orders.fails;
import static dev.espalier.assertj.Orders.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.build.HierarchyBuilder;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentAssertTest {
    private static final String TWO = "<a><b>1</b><b>2</b></a>";

    @Test
    void whatIsTruePasses() {
        assertThat(HierarchyBuilder.of(SCHEMA).from(ROWS))
                .isEquivalentTo(XML)
                .survivesRoundTrip(SCHEMA)
                .hasXPath("/orders/order[note]")
                .doesNotHaveXPath("//order[2]/note")
                .hasXPathValue("/orders/@shop", "Lens & Light")
                .hasXPathValue("count(//line)", "3")
                .hasXPathValues("//price", "4.50", "189.00", "11.90")
                .withNamespace("o", "urn:example:orders")
                .hasXPath("/o:orders")
                .doesNotHaveXPath("/o:orders/o:refund")
                .doesNotHaveXPath("//*[namespace-uri() = '']");
    }

    @ParameterizedTest
    @CsvSource({
        "urn:basic, /Invoice/cbc:ID, a name without a prefix is in no namespace",
        "urn:basic, //ID, a name without a prefix is in no namespace",
        "urn:basic-2, //cbc:ID, 'the prefix cbc is bound to urn:basic-2, where the document has urn:basic'",
        "urn:basic, /Invoce/cbc:Note, the root element is not /Invoce but Invoice"
    })
    void aNegativeAssertionDoesNotPassThroughASlip(String namespace, String xpath, String reason) {
        DocumentAssert invoice = assertThatDocument(
                        "<Invoice xmlns='urn:invoice' xmlns:b='urn:basic'><b:ID/></Invoice>")
                .withNamespace("cbc", namespace);

        assertThatThrownBy(() -> invoice.doesNotHaveXPath(xpath))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(reason);
        invoice.withNamespace("ds", "urn:signature").doesNotHaveXPath("//ds:Signature");
    }

    @Test
    void anInvalidDocumentFailsWithEveryFault(@TempDir Path folder) throws IOException {
        Path xsd = Files.writeString(folder.resolve("a.xsd"), """
                <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a"><complexType><sequence>
                  <element name="n" type="positiveInteger" maxOccurs="9"/>
                </sequence></complexType></element></schema>""");

        assertThatDocument("<a><n>1</n></a>").isValidAgainst(xsd);
        assertThatThrownBy(() ->
                        assertThatDocument("<a><n>-1</n>\n<n>x</n><other/></a>").isValidAgainst(xsd))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("'-1'", "'x'", "other");
    }

    @Test
    void anUnboundPrefixIsRefused() {
        assertThatThrownBy(() -> assertThatDocument(TWO).doesNotHaveXPath("/a/x:b"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("the prefix x is not bound");
    }

    @Test
    void aSpaceBetweenWordsCounts() {
        String prose = "<p><b>Hello</b> <i>world</i></p>";

        assertThatDocument(prose).hasXPathValue("/p", "Hello world");
        assertThatThrownBy(() -> assertThatDocument(prose).isEquivalentTo(prose.replace(" ", "")))
                .isInstanceOf(AssertionError.class);
    }

    @Test
    void aRoundTripMayNormalizeWhiteSpace(@TempDir Path folder) throws IOException {
        Path xsd = Files.writeString(folder.resolve("a.xsd"), """
                <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a"><complexType><sequence>
                  <element name="code" type="token"/><element name="n" type="int"/>
                </sequence></complexType></element></schema>""");

        assertThatDocument("<a><code> x  y </code><n> +07 </n></a>")
                .survivesRoundTrip(HierarchicalSchema.fromXsd(xsd).build());
    }

    /** Java 25 would stop at 100 levels and 2,500 entity references. */
    @Test
    void deepAndEntityHeavyDocumentsAreRead() {
        assertThatDocument(
                        "<!DOCTYPE a [<!ENTITY e 'x'>]>" + "<a>".repeat(150) + "&e;".repeat(5_000) + "</a>".repeat(150))
                .hasXPathValue("string-length(/a)", "5000");
    }

    @Test
    void xpathFails() {
        fails(
                () -> assertThatDocument(TWO).hasXPath("//c"),
                "Expected //c to match, but it does not in:\n<a>\n  <b>1</b>\n  <b>2</b>\n</a>");
        fails(() -> assertThatDocument(TWO).doesNotHaveXPath("//b"), "Expected //b not to match, but it gives [1, 2]");
        fails(
                () -> assertThatDocument(TWO).hasXPathValue("//b", "1"),
                "The values of //b differ (- expected, + actual):\n  1\n+ 2");
        fails(
                () -> assertThatDocument(TWO).hasXPathValues("//c", ""),
                "The values of //c differ (- expected, + actual):\n- \"\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"//b[", "//unbound:b"})
    void anXPathThatCannotMatchIsAMistake(String xpath) {
        assertThatThrownBy(() -> assertThatDocument(TWO).doesNotHaveXPath(xpath))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(xpath);
    }

    @Test
    void howADocumentIsWrittenDoesNotCount() {
        assertThatDocument(
                        "<?xml version='1.0' encoding='UTF-16'?><p:a xmlns:p='u' y='2' x='é'>\n <!-- c --><p:b>1<?pi?><![CDATA[<]]></p:b>\n</p:a>")
                .isEquivalentTo("<a xmlns='u' x='é' y='2'><b>1&lt;</b></a>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <a><b/><c/></a>        | <a><c/><b/></a>
            <a>x<b/></a>           | <a><b/>x</a>
            <a> </a>               | <a/>
            <a>x </a>              | <a>x</a>
            <a>x<b/> <b/></a>      | <a>x<b/><b/></a>
            <a x="1"/>             | <a/>
            <a x="1"/>             | <a x="01"/>
            <a xmlns="u"/>         | <a/>
            """)
    void contentDoes(String one, String other) {
        assertThat(failureOf(() -> assertThatDocument(one).isEquivalentTo(other)))
                .startsWith("The document differs at /a[1]");
        assertThat(failureOf(() -> assertThatDocument(other).isEquivalentTo(one)))
                .startsWith("The document differs at /a[1]");
    }

    @Test
    void equivalenceFailsWithADiff() {
        fails(() -> assertThatDocument(TWO).isEquivalentTo("<a><b>1</b><b>3</b></a>"), """
                The document differs at /a[1]/b[2]/text()[1]: expected text value 3, but found 2
                (- expected, + actual):
                  <a>
                    <b>1</b>
                -   <b>3</b>
                +   <b>2</b>
                  </a>""");
        assertThat(failureOf(() -> assertThatDocument(TWO).isEquivalentTo(XML))).contains("- <orders shop=");
    }

    @Test
    void aRoundTripMayRespellValuesButLoseNone() throws IOException {
        String xml = Files.readString(XML);
        assertThatDocument(xml.replace("qty=\"2\"", "qty=\"+02\"").replace(" qty=\"1\"", ""))
                .survivesRoundTrip(SCHEMA);

        HierarchicalSchema pruned =
                SCHEMA.toBuilder().exclude("/orders/order/note").build();
        assertThat(failureOf(() -> assertThatDocument(XML).survivesRoundTrip(pruned)))
                .startsWith("The rebuilt document differs at /orders[1]/order[1]")
                .contains("\n-     <note>Leave at the side door</note>\n");
        assertThat(failureOf(
                        () -> assertThatDocument(xml.replace("note>", "memo>")).survivesRoundTrip(SCHEMA)))
                .contains("memo");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<a>Andr&eacute;</a>", "<a by='Andr&eacute;'/>"})
    void anEntityIsNeverLeftOut(String root, @TempDir Path folder) throws IOException {
        Path dtd = Files.writeString(
                folder.resolve("a.dtd"),
                "<!ENTITY eacute '&#233;'><!ELEMENT a (#PCDATA)><!ATTLIST a by CDATA #IMPLIED>");
        String xml = "<!DOCTYPE a SYSTEM 'a.dtd'>" + root;
        assertThat(failureOf(() -> assertThatDocument(xml).isEquivalentTo(root.replace("&eacute;", ""))))
                .contains("\"eacute\" was referenced, but not declared");
        assertThatDocument(xml)
                .survivesRoundTrip(HierarchicalSchema.fromDtd(dtd).build());
    }

    @Test
    void brokenXmlFailsAndNoOtherFileIsRead(@TempDir Path folder) throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "secret");
        String entity = "<!DOCTYPE a [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><a>&e;</a>";
        assertThat(failureOf(() -> assertThatDocument(entity).hasXPathValue("/a", "secret")))
                .startsWith("The XML cannot be read at line 1");
        assertThat(failureOf(() -> assertThatDocument("<a>").doesNotHaveXPath("/b")))
                .startsWith("The XML cannot be read at line 1");
        assertThatDocument("<!DOCTYPE a SYSTEM 'absent.dtd'><a/>").isEquivalentTo("<a/>");
        assertThatThrownBy(() -> assertThatDocument(TWO).isEquivalentTo("<a>"))
                .isInstanceOf(IllegalArgumentException.class);
    }
}
