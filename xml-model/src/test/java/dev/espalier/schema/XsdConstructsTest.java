package dev.espalier.schema;

import static dev.espalier.schema.Grammars.fromXsd;
import static dev.espalier.schema.Grammars.outline;
import static dev.espalier.schema.Grammars.root;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.LimitException;
import dev.espalier.SchemaException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XsdConstructsTest {
    @Test
    void groupsAndAttributeGroupsAreInlinedInSourceOrder() {
        assertThat(outline(fromXsd(
                        root("<xs:group ref='g'/><xs:attributeGroup ref='z'/><xs:attributeGroup ref='y'/>") + """
                <xs:group name='g'><xs:all><xs:element name='b' type='xs:int'/><xs:element name='a' type='xs:date'/></xs:all></xs:group>
                <xs:attributeGroup name='z'><xs:attribute name='q'/><xs:attribute ref='xml:lang'/></xs:attributeGroup>
                <xs:attributeGroup name='y'><xs:attribute name='p' type='xs:boolean'/></xs:attributeGroup>
                """)))
                .containsExactly("/r[@q string, @lang string, @p boolean, b int, a date]");
    }

    @Test
    void elementsRepeatThroughCompositorsAndByBeingNamedTwice() {
        assertThat(outline(fromXsd(root("""
                <xs:sequence>
                  <xs:element name='twice' type='xs:int'/>
                  <xs:choice><xs:element name='this' type='xs:int'/><xs:element name='that' type='xs:int'/></xs:choice>
                  <xs:element name='twice' type='xs:int'/>
                  <xs:element name='never' type='xs:int' minOccurs='0' maxOccurs='0'/>
                  <xs:sequence maxOccurs='99999999999'><xs:element name='key' type='xs:int'/></xs:sequence>
                </xs:sequence>"""))))
                .containsExactly("/r[this int, that int]", "/r/twice[. int]", "/r/key[. int]");
    }

    @Test
    void substitutionGroupsAreTransitiveAndMembersInheritTheirType() {
        assertThat(outline(fromXsd(
                        root("<xs:sequence><xs:element ref='head'/><xs:element ref='closed'/></xs:sequence>") + """
                <xs:element name='head' type='xs:decimal' abstract='true'/>
                <xs:element name='member' substitutionGroup='head'/>
                <xs:element name='grandchild' substitutionGroup='member' type='xs:int'/>
                <xs:element name='closed' type='xs:int' block='substitution'/>
                <xs:element name='barred' substitutionGroup='closed'/>
                """)))
                .containsExactly("/r[member decimal, grandchild int, closed int]");
    }

    @Test
    void restrictionDropsWhatItProhibitsAndKeepsOtherAttributes() {
        assertThat(outline(fromXsd("""
                <xs:element name='r' type='Narrow'/>
                <xs:complexType name='Wide'>
                  <xs:sequence><xs:element name='a' type='xs:int'/><xs:element name='b' type='xs:int' minOccurs='0'/></xs:sequence>
                  <xs:attribute name='kept'/><xs:attribute name='gone'/>
                </xs:complexType>
                <xs:complexType name='Narrow'><xs:complexContent><xs:restriction base='Wide'>
                  <xs:sequence><xs:element name='a' type='xs:int'/></xs:sequence>
                  <xs:attribute name='gone' use='prohibited'/>
                </xs:restriction></xs:complexContent></xs:complexType>
                """))).containsExactly("/r[@kept string, a int]");
    }

    @Test
    void aSubtypeThatOnlyNarrowsAddsNoColumn() {
        HierarchicalSchema schema = fromXsd("""
                <xs:element name='r' type='Wide'/>
                <xs:complexType name='Wide'>
                  <xs:sequence><xs:element name='n' type='xs:decimal'/><xs:element name='m' type='Money'/></xs:sequence>
                  <xs:attribute name='code' type='xs:string'/>
                </xs:complexType>
                <xs:complexType name='Narrow'><xs:complexContent><xs:restriction base='Wide'>
                  <xs:sequence><xs:element name='n' type='xs:int'/><xs:element name='m' type='Coins'/></xs:sequence>
                  <xs:attribute name='code'><xs:simpleType><xs:restriction base='xs:string'><xs:maxLength value='2'/></xs:restriction></xs:simpleType></xs:attribute>
                </xs:restriction></xs:complexContent></xs:complexType>
                <xs:complexType name='Money'><xs:simpleContent><xs:extension base='xs:decimal'><xs:attribute name='ccy'/></xs:extension></xs:simpleContent></xs:complexType>
                <xs:complexType name='Coins'><xs:simpleContent><xs:restriction base='Money'><xs:totalDigits value='2'/></xs:restriction></xs:simpleContent></xs:complexType>
                """);

        assertThat(outline(schema))
                .containsExactly("/r[@code string, n decimal, m/@xsi:type string, m decimal, m/@ccy string]");
        assertThat(schema.groups().get(0).indexOf(Column.Role.TYPE)).isNotNegative();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <xs:restriction base='xs:token'><xs:maxLength value='35'/></xs:restriction> | string(35)
            <xs:restriction base='Code'><xs:pattern value='A.*'/></xs:restriction> | string(3)
            <xs:restriction base='xs:decimal'><xs:totalDigits value='18'/><xs:fractionDigits value='5'/></xs:restriction> | decimal(18,5)
            <xs:restriction base='xs:integer'/> | big_integer
            <xs:restriction base='xs:unsignedInt'/> | long
            <xs:restriction base='xs:unsignedLong'/> | big_integer
            <xs:restriction base='xs:integer'><xs:maxInclusive value='9'/></xs:restriction> | big_integer
            <xs:restriction base='xs:positiveInteger'><xs:maxExclusive value='2147483648'/></xs:restriction> | int
            <xs:restriction base='xs:nonNegativeInteger'><xs:maxInclusive value='2147483648'/></xs:restriction> | long
            <xs:restriction base='xs:integer'><xs:totalDigits value='9'/></xs:restriction> | int(9)
            <xs:restriction base='xs:integer'><xs:totalDigits value='10'/></xs:restriction> | long(10)
            <xs:restriction base='xs:integer'><xs:totalDigits value='19'/></xs:restriction> | big_integer(19)
            <xs:restriction base='xs:integer'><xs:enumeration value='1'/><xs:enumeration value='-2'/></xs:restriction> | int
            <xs:restriction base='xs:hexBinary'><xs:length value='16'/></xs:restriction> | binary(16)
            <xs:restriction base='xs:gYearMonth'/> | string
            <xs:restriction base='xs:dateTimeStamp'><xs:explicitTimezone value='required'/></xs:restriction> | timestamp
            <xs:restriction base='xs:NMTOKENS'><xs:maxLength value='2'/></xs:restriction> | string
            <xs:list itemType='xs:int'/> | string
            <xs:union memberTypes='xs:int xs:long'/> | long
            <xs:union memberTypes='xs:date xs:dateTime'/> | string
            <xs:union memberTypes='Code xs:int'/> | string
            """)
    void simpleTypesBecomeColumnTypes(String definition, String expected) {
        HierarchicalSchema schema = fromXsd(
                "<xs:element name='r'><xs:simpleType>" + definition + "</xs:simpleType></xs:element>"
                        + "<xs:simpleType name='Code'><xs:restriction base='xs:string'><xs:length value='3'/></xs:restriction></xs:simpleType>");

        assertThat(schema.columnAt("/r").type()).hasToString(expected);
    }

    @Test
    void qualifiedNamesAndHexadecimalHaveTheirOwnForms() {
        HierarchicalSchema schema =
                fromXsd(root("<xs:attribute name='q' type='xs:QName'/><xs:attribute name='h' type='xs:hexBinary'/>"));

        assertThat(schema.columnAt("/r/@q").type().form()).isEqualTo(DataType.Form.QNAME);
        assertThat(schema.columnAt("/r/@h").type().form()).isEqualTo(DataType.Form.HEX);
    }

    @Test
    void wildcardsAndAnyTypeAreMarkup() {
        assertThat(outline(fromXsd(root("""
                <xs:sequence><xs:any namespace='urn:a'/><xs:element name='free'/><xs:any namespace='urn:b'/></xs:sequence>
                <xs:anyAttribute/>""")))).containsExactly("/r[@* xml, free xml, free/@* xml]", "/r/*[. xml]");
    }

    @Test
    void onlyMixedContentThatLeadsToRecursionIsMarkup() {
        assertThat(outline(fromXsd(root(
                                "<xs:sequence><xs:element name='title' type='Title'/><xs:element name='name' type='Name'/></xs:sequence>")
                        + """
                <xs:complexType name='Title' mixed='true'><xs:sequence><xs:element name='b' type='Bold'/></xs:sequence><xs:attribute name='id'/></xs:complexType>
                <xs:complexType name='Bold' mixed='true'><xs:sequence><xs:element name='b' type='Bold' minOccurs='0'/></xs:sequence></xs:complexType>
                <xs:complexType name='Name' mixed='true'><xs:sequence><xs:element name='given' type='xs:string'/></xs:sequence></xs:complexType>
                """)))
                .containsExactly("/r[title xml, title/@id string, name string, name/given string]");
    }

    @Test
    void theRootIsNeverOneCell() {
        assertThat(outline(fromXsd("""
                <xs:element name='r'><xs:complexType mixed='true'>
                  <xs:sequence><xs:element ref='r' minOccurs='0' maxOccurs='unbounded'/></xs:sequence>
                </xs:complexType></xs:element>"""))).containsExactly("/r[. string]", "/r/r[. xml]");
    }

    @Test
    void annotationsBecomeDescriptions() {
        HierarchicalSchema schema = fromXsd(root("""
                <xs:sequence>
                  <xs:element ref='a'><xs:annotation><xs:appinfo>no</xs:appinfo><xs:documentation>Said
                      <b>here</b>.</xs:documentation></xs:annotation></xs:element>
                  <xs:element name='b' type='B'/>
                </xs:sequence>
                <xs:attribute name='c'><xs:annotation><xs:documentation source='Name'>C</xs:documentation>
                  <xs:documentation source='Definition'>The third.</xs:documentation></xs:annotation></xs:attribute>""") + """
                <xs:element name='a' type='xs:int'><xs:annotation><xs:documentation>Said there.</xs:documentation></xs:annotation></xs:element>
                <xs:simpleType name='B'><xs:annotation><xs:documentation><Kind>BBIE</Kind><Definition>Of the type.</Definition></xs:documentation></xs:annotation>
                  <xs:restriction base='xs:int'/></xs:simpleType>
                """);

        assertThat(Stream.of("/r/a", "/r/b", "/r/@c")
                        .map(path -> schema.columnAt(path).description()))
                .containsExactly("Said here.", "Of the type.", "The third.");
    }

    @Test
    void aChoiceOfManyLargeMessagesIsSplitToFitADatabase() {
        String attributes = IntStream.range(0, 100)
                .mapToObj(n -> "<xs:attribute name='a" + n + "'/>")
                .collect(Collectors.joining());
        HierarchicalSchema schema = fromXsd(root(IntStream.range(0, 30)
                .mapToObj(n -> "<xs:element name='m" + n + "'><xs:complexType>" + attributes
                        + "</xs:complexType></xs:element>")
                .collect(Collectors.joining("", "<xs:choice>", "</xs:choice>"))));

        assertThat(schema.counts().fields()).isEqualTo(3_000);
        assertThat(schema.groups())
                .allMatch(group -> group.columns().stream()
                                .filter(column -> !column.isGenerated())
                                .count()
                        <= 1_000);
        assertThat(schema.toBuilder().build().groups()).isEqualTo(schema.groups());
    }

    @Test
    @Timeout(20)
    void thousandsOfTypesThatUseThousandsOfElementsAreRefused() {
        String everyoneHoldsEveryone = IntStream.range(0, 5_000)
                .mapToObj(
                        n -> "<xs:element name='e" + n
                                + "' substitutionGroup='head'><xs:complexType><xs:sequence><xs:element ref='head'/></xs:sequence></xs:complexType></xs:element>")
                .collect(Collectors.joining());

        assertThatThrownBy(() -> fromXsd(root("<xs:sequence><xs:element ref='head'/></xs:sequence>")
                        + "<xs:element name='head' abstract='true'/>" + everyoneHoldsEveryone))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("(setting maxFields)");
    }

    @Test
    void assertionsDoNotStopAnImport() {
        assertThat(outline(fromXsd(root(
                        "<xs:attribute name='min' type='xs:int' inheritable='true'/><xs:assert test='@min gt 0'/>"))))
                .containsExactly("/r[@min int]");
    }

    @Test
    @Timeout(20)
    void groupsThatDoubleAtEachLevelAreNotExpanded() {
        String doubling = IntStream.range(0, 60)
                .mapToObj(n ->
                        "<xs:group name='g%d'><xs:sequence><xs:group ref='g%d'/><xs:group ref='g%<d'/></xs:sequence></xs:group>"
                                .formatted(n, n + 1))
                .collect(Collectors.joining());

        assertThat(
                        outline(
                                fromXsd(
                                        root("<xs:group ref='g0'/>") + doubling
                                                + "<xs:group name='g60'><xs:sequence><xs:element name='a' type='xs:int'/></xs:sequence></xs:group>")))
                .containsExactly("/r[]", "/r/a[. int]");
    }

    @ParameterizedTest
    @Timeout(20)
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <xs:element name='r' type='Nope'/> | Nope
            <xs:element name='r' type='no:Such'/> | prefix
            <xs:element name='r'><xs:complexType><xs:simpleContent><xs:restriction base='Nope'/></xs:simpleContent></xs:complexType></xs:element> | Nope
            <xs:element name='r' substitutionGroup='nope'/> | names no element
            <xs:element name='r' substitutionGroup='r'/> | contains itself
            <xs:element name='r' type='T'/><xs:simpleType name='T'><xs:restriction base='T'/></xs:simpleType> | derives from itself
            <xs:element name='r' type='T'/><xs:simpleType name='T'><xs:union memberTypes='T'/></xs:simpleType> | contains itself
            <xs:element name='r' type='T'/><xs:complexType name='T'><xs:complexContent><xs:extension base='T'/></xs:complexContent></xs:complexType> | derives from itself
            <xs:element name='r'><xs:complexType><xs:group ref='g'/></xs:complexType></xs:element><xs:group name='g'><xs:sequence><xs:group ref='g'/></xs:sequence></xs:group> | contains itself
            <xs:element name='r'><xs:complexType><xs:sequence maxOccurs='many'/></xs:complexType></xs:element> | many
            <xs:element name='r'><xs:complexType><xs:anyAttribute processContents='odd'/></xs:complexType></xs:element> | cannot be understood
            <xs:elemnt name='r'/> | elemnt
            <xs:element name='a & b'/> | Not well-formed
            """)
    void aWrongSchemaIsRefusedWithFileAndLine(String body, String cause) {
        assertThatThrownBy(() -> fromXsd(body))
                .isInstanceOf(SchemaException.class)
                .hasMessageStartingWith("test.xsd:2:")
                .hasMessageContaining(cause);
    }
}
