package dev.espalier.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.Source;
import dev.espalier.rows.RowGroup;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the constructs of XSDs and DTDs do to documents. */
class GrammarFlatteningTest {
    private static final String XSI = " xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'";

    private static FlattenedRows flatten(String xsd, String document) {
        Source schema =
                Source.ofString("<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>" + xsd + "</xs:schema>");
        return Flattener.builder(HierarchicalSchema.fromXsd(SchemaFiles.of(schema))
                        .root("r")
                        .build())
                .validating()
                .build()
                .flatten(Source.ofString(document));
    }

    private static String root(String particles) {
        return "<xs:element name='r'><xs:complexType><xs:sequence>" + particles
                + "</xs:sequence></xs:complexType></xs:element>";
    }

    @Test
    void tooManyOccurrencesAreReportedEvenWhereTheJdkHasNoMessageForThem() {
        String xsd = root("""
                <xs:element name='a' type='xs:int' maxOccurs='2'/>
                <xs:sequence minOccurs='0'><xs:element name='b' type='xs:int'/><xs:element name='c' type='xs:int'/></xs:sequence>
                """);

        assertThatThrownBy(() -> flatten(xsd, "<r><a>1</a><a>2</a><a>3</a></r>"))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("Not valid against the XSD at /r", "cvc-complex-type.2.4");
    }

    @Test
    void defaultsFillEmptyElementsButNotNilOrMissingOnes() {
        RowGroup rows = flatten(root("""
                <xs:element name='empty' type='xs:int' default='1'/> <xs:element name='fixed' type='xs:int' fixed='2'/>
                <xs:element name='nil' type='xs:int' default='3' nillable='true'/>
                <xs:element name='missing' type='xs:int' default='4' minOccurs='0'/>"""), "<r" + XSI + "><empty/><fixed/><nil xsi:nil='true'/></r>")
                .at("/r");

        assertThat(Stream.of("empty", "fixed", "nil", "missing").map(rows.row(0)::get))
                .containsExactly(1, 2, null, null);
    }

    @Test
    void aDefaultInACellOfMarkupIsEscaped() {
        assertThat(flatten(root("<xs:element name='free' default='a &lt; b'/>"), "<r><free/></r>")
                        .valuesAt("/r/free"))
                .containsExactly("a &lt; b");
    }

    @Test
    void aCellOfMarkupKeepsTheDefaultNamespaceThatItsTextMayRestOn() {

        HierarchicalSchema inner =
                HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString("""
                <xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:d'><xs:element name='r'>
                  <xs:complexType><xs:sequence><xs:any processContents='skip'/></xs:sequence></xs:complexType>
                </xs:element></xs:schema>"""))).build();

        assertThat(Flattener.of(inner)
                        .flatten(Source.ofString("<r xmlns='urn:d' xmlns:p='urn:p'><p:code>Fault</p:code></r>"))
                        .valuesAt("/r/*"))
                .containsExactly("<p:code xmlns:p=\"urn:p\" xmlns=\"urn:d\">Fault</p:code>");
    }

    @Test
    void eachSubtypeHasItsOwnDefaults() {
        FlattenedRows rows = flatten(
                root("<xs:element name='a' type='Base' maxOccurs='2'/>") + """
                <xs:complexType name='Base'><xs:sequence><xs:element name='m' type='Money'/></xs:sequence><xs:attribute name='kind' default='base'/></xs:complexType>
                <xs:complexType name='Sub'><xs:complexContent><xs:restriction base='Base'>
                  <xs:sequence><xs:element name='m' type='Yen'/></xs:sequence><xs:attribute name='kind' fixed='sub'/>
                </xs:restriction></xs:complexContent></xs:complexType>
                <xs:complexType name='Money'><xs:attribute name='ccy' default='EUR'/></xs:complexType>
                <xs:complexType name='Yen'><xs:complexContent><xs:restriction base='Money'><xs:attribute name='ccy' fixed='JPY'/></xs:restriction></xs:complexContent></xs:complexType>
                """,
                "<r" + XSI + "><a><m/></a><a xsi:type='Sub'><m/></a></r>");
        RowGroup a = rows.at("/r/a");

        assertThat(a.values("kind")).containsExactly("base", "sub");
        assertThat(a.group().columns().stream()
                        .filter(column -> column.path().endsWith("@ccy"))
                        .map(column -> a.values(column.name())))
                .containsExactly(Arrays.asList("EUR", null), Arrays.asList(null, "JPY"));
    }

    @Test
    void subtypesMayOrderTheSameChildrenDifferently() {
        String subtype = "<xs:complexType name='%s'><xs:complexContent><xs:extension base='Base'><xs:sequence>"
                + "<xs:element name='%s' type='xs:int'/><xs:element name='%s' type='xs:int'/></xs:sequence></xs:extension></xs:complexContent></xs:complexType>";
        RowGroup rows = flatten(
                        root("<xs:element name='a' type='Base' maxOccurs='2'/>")
                                + "<xs:complexType name='Base' abstract='true'/>" + subtype.formatted("XY", "x", "y")
                                + subtype.formatted("YX", "y", "x"),
                        "<r" + XSI + "><a xsi:type='XY'><x>1</x><y>2</y></a><a xsi:type='YX'><y>3</y><x>4</x></a></r>")
                .at("/r/a");

        assertThat(rows.values("y")).containsExactly(2, 3);
        assertThat(rows.values("_shape")).containsOnlyNulls();
    }

    @Test
    void substitutesAndARepeatingChoiceAlternateWithoutNotes() {
        FlattenedRows rows = flatten(
                root(
                                "<xs:choice maxOccurs='unbounded'><xs:element ref='head'/><xs:element name='c' type='xs:int'/></xs:choice>")
                        + "<xs:element name='head' type='xs:int'/><xs:element name='member' substitutionGroup='head'/>",
                "<r><c>1</c><member>2</member><head>3</head><c>4</c></r>");

        assertThat(rows.valuesAt("/r/c")).containsExactly(1, 4);
        assertThat(rows.valuesAt("/r/member")).containsExactly(2);
        assertThat(rows.at("/r").values("_shape")).containsOnlyNulls();
    }

    @Test
    void aWildcardMayTakeTheNameOfADeclaredSibling() {
        FlattenedRows rows = flatten(
                root("<xs:element name='a' type='xs:int'/><xs:any processContents='skip'/>"),
                "<r><a>1</a><a>two</a></r>");

        assertThat(rows.valuesAt("/r/a")).containsExactly(1);
        assertThat(rows.valuesAt("/r/*")).containsExactly("<a>two</a>");
    }

    @Test
    void anyTypeAndSimpleTypesTakeXsiType() {
        FlattenedRows rows = flatten(
                root("<xs:element name='free'/><xs:element name='n' type='xs:decimal'/>"),
                "<r" + XSI
                        + " xmlns:xs='http://www.w3.org/2001/XMLSchema'><free xsi:type='xs:int'>1</free><n xsi:type='xs:int'>2</n></r>");

        assertThat(rows.valuesAt("/r/free")).containsExactly("1");
        assertThat(rows.valuesAt("/r/n")).containsExactly(new BigDecimal(2));
    }

    @Test
    void attributesThatXsiTypeAddsToASimpleTypeAreNotedInTheShape() {
        FlattenedRows rows = flatten(
                root("<xs:element name='code' type='Code'/>") + """
                <xs:simpleType name='Code'><xs:restriction base='xs:string'/></xs:simpleType>
                <xs:complexType name='Listed'><xs:simpleContent><xs:extension base='Code'><xs:attribute name='list'/></xs:extension></xs:simpleContent></xs:complexType>
                """,
                "<r" + XSI + "><code xsi:type='Listed' list='ISO'>DE</code></r>");

        assertThat(rows.valuesAt("/r/code")).containsExactly("DE");
        assertThat(rows.at("/r").values("_shape")).singleElement().asString().contains("code;attribute;;;list;ISO");
    }

    @Test
    void aDtdsEntitiesAndUnboundPrefixesLoseNothing() {
        Map<String, byte[]> files = Map.of(
                "r.dtd", """
                <!ENTITY % chars PUBLIC 'characters' 'http://dtds.invalid/latin.ent'> %chars; <!ENTITY legal SYSTEM 'legal.txt'>
                <!ELEMENT r (a, u:b)> <!ELEMENT a (#PCDATA)> <!ELEMENT u:b (#PCDATA)> <!ATTLIST r xmlns:u CDATA #IMPLIED>""".getBytes(UTF_8),
                "lib/local.ent", "<!ENTITY uuml '&#252;'>".getBytes(UTF_8),
                "legal.txt", "ber".getBytes(UTF_8),
                "catalog.xml",
                        "<catalog><public publicId='characters' uri='lib/local.ent'/></catalog>".getBytes(UTF_8));
        HierarchicalSchema schema = HierarchicalSchema.fromDtd(
                        SchemaFiles.inMemory(files, "r.dtd").withCatalogEntry("catalog.xml"))
                .build();
        FlattenedRows rows = Flattener.of(schema)
                .flatten(Source.ofString(
                        "<!DOCTYPE r SYSTEM 'r.dtd'><r xmlns:u='urn:u'><a>&uuml;&legal;</a><u:b>2</u:b></r>"));

        assertThat(rows.valuesAt("/r/a")).containsExactly("über");
        assertThat(rows.valuesAt("/r/*")).containsExactly("<u:b xmlns:u=\"urn:u\">2</u:b>");
    }

    @Test
    void aDocumentFlattensAgainstItsOwnDoctype() {
        Source document = Source.ofString(
                "<!DOCTYPE r [<!ELEMENT r (a*)><!ELEMENT a (#PCDATA)><!ENTITY e 'x'>]><r><a>&e;</a></r>");

        assertThat(Flattener.of(HierarchicalSchema.fromDtd(SchemaFiles.of(document))
                                .build())
                        .flatten(document)
                        .valuesAt("/r/a"))
                .containsExactly("x");
    }
}
