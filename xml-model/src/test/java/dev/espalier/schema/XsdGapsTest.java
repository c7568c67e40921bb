package dev.espalier.schema;

import static dev.espalier.schema.Grammars.fromXsd;
import static dev.espalier.schema.Grammars.outline;
import static dev.espalier.schema.Grammars.root;
import static dev.espalier.schema.Grammars.xsd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.SchemaException;
import dev.espalier.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What XSOM leaves undone or unsaid. */
class XsdGapsTest {
    private static final String GROUPS = """
            <xs:attributeGroup name='outer'><xs:attributeGroup ref='middle'/></xs:attributeGroup>
            <xs:attributeGroup name='middle'><xs:attributeGroup ref='inner'/></xs:attributeGroup>
            <xs:attributeGroup name='inner'><xs:anyAttribute/></xs:attributeGroup>
            <xs:complexType name='Base'><xs:attributeGroup ref='outer'/></xs:complexType>
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<xs:attributeGroup ref='outer'/>",
                "<xs:complexContent><xs:extension base='Base'/></xs:complexContent>"
            })
    void anAttributeWildcardCountsHoweverDeepItsGroupIs(String content) {
        assertThat(outline(fromXsd(root(content) + GROUPS)))
                .isEqualTo(outline(fromXsd(root("<xs:anyAttribute/>"))))
                .singleElement()
                .asString()
                .contains("@*");
    }

    @Test
    void aRestrictionDoesNotInheritIt() {
        assertThat(outline(
                        fromXsd(root("<xs:complexContent><xs:restriction base='Base'/></xs:complexContent>") + GROUPS)))
                .isEqualTo(outline(fromXsd(root(""))));
    }

    private static HierarchicalSchema importing(String body) {
        return HierarchicalSchema.fromXsd(SchemaFiles.of(
                        Source.ofString(xsd("xmlns:b='urn:parts'", "<xs:import namespace='urn:parts'/>" + body))))
                .build();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<xs:element name='r' type='b:T'/>",
                "<xs:element name='r' substitutionGroup='b:head'/>",
                "<xs:element name='r'><xs:complexType><xs:attribute ref='b:a'/></xs:complexType></xs:element>",
                "<xs:element name='r'><xs:complexType><xs:all><xs:element ref='b:e'/></xs:all></xs:complexType></xs:element>",
                "<xs:element name='r'><xs:simpleType><xs:restriction base='b:T'/></xs:simpleType></xs:element>"
            })
    void anImportWithoutALocationNamesTheMissingNamespace(String body) {
        assertThatThrownBy(() -> importing(body))
                .isInstanceOf(SchemaException.class)
                .hasMessageContainingAll("urn:parts", "Give its XSD as well");
    }

    @Test
    void suchAnImportIsHarmlessIfNothingUsesIt() {
        assertThat(outline(importing(root("<xs:attribute name='a' type='xs:int'/>"))))
                .containsExactly("/r[@a int]");
    }
}
