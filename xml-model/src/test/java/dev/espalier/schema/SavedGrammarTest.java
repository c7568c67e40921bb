package dev.espalier.schema;

import static dev.espalier.schema.Samples.CASES;
import static dev.espalier.schema.Samples.infer;
import static dev.espalier.schema.Samples.outline;
import static dev.espalier.schema.Samples.reloaded;
import static dev.espalier.schema.Samples.saved;
import static dev.espalier.schema.Samples.sources;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Saving, updating and pruning the schemas that come from an XSD or a DTD. */
class SavedGrammarTest {
    private static final String SHOP = """
            <xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>
              <xs:element name='order'><xs:complexType><xs:sequence>
                <xs:element name='from' type='Address'/>
                <xs:element name='to' type='Address'/>
                <xs:element name='qty' type='xs:int'/>
                <xs:element name='note' type='xs:string' minOccurs='0'/>
              </xs:sequence><xs:attribute name='id'/><xs:attribute name='rush'/></xs:complexType></xs:element>
              <xs:element name='label' type='Address'/>
              <xs:complexType name='Address'><xs:sequence>
                <xs:element name='city' minOccurs='0'>
                  <xs:simpleType><xs:restriction base='xs:string'><xs:maxLength value='35'/></xs:restriction></xs:simpleType>
                </xs:element>
                <xs:element name='zip' type='xs:string' minOccurs='0'/>
                <xs:element name='line' type='xs:string' minOccurs='0' maxOccurs='9'/>
              </xs:sequence></xs:complexType>
              <xs:complexType name='Depot'><xs:complexContent><xs:extension base='Address'>
                <xs:attribute name='gate'/>
              </xs:extension></xs:complexContent></xs:complexType>
            </xs:schema>""";

    @Test
    void holdsEveryFileByteForByte() throws IOException {
        Path folder = CASES.resolve("schema-split-across-folders");
        HierarchicalSchema schema =
                HierarchicalSchema.fromXsd(folder.resolve("schema.xsd")).build();

        HierarchicalSchema loaded = reloaded(schema);

        assertThat(loaded.groups()).isEqualTo(schema.groups());
        assertThat(loaded.sourceFiles()).hasSizeGreaterThan(1);
        for (Source file : loaded.sourceFiles()) {
            assertThat(file.open()).hasBinaryContent(Files.readAllBytes(folder.resolve(file.name())));
        }
    }

    @Test
    void anotherRootComesFromTheSavedFiles() {
        HierarchicalSchema order =
                reloaded(xsd(SHOP).root("order").exclude("/order/note").build());
        assertThat(order.toBuilder().root("label").build().groups())
                .isEqualTo(xsd(SHOP).root("label").build().groups());
    }

    @Test
    void aNewXsdReplacesTheModel() {
        HierarchicalSchema schema =
                reloaded(xsd(SHOP).root("order").rename("/order/note", "remark").build());

        SchemaUpdate update = schema.update(
                xsd(SHOP.replace("xs:int", "xs:long").replace("'35'", "'30'").replace("'note'", "'memo'")));

        assertThat(update).hasToString("""
                BREAKING: Column order.qty changes from int to long (/order/qty)
                BREAKING: Column order.remark is removed (/order/note)
                Column order.from_city changes from string(35) to string(30) (/order/from/city)
                Column order.to_city changes from string(35) to string(30) (/order/to/city)
                Column order.memo is added (/order/memo)
                Your choice to rename no longer applies (/order/note)""");
        assertThat(schema.update(xsd(SHOP.replace("'35'", "'70'"))).isBreaking())
                .isTrue();
        assertThatThrownBy(() -> schema.update(infer("<order/>")))
                .hasMessageStartingWith("The schema was made from an XSD, so it cannot be updated from XML samples.");
    }

    @Test
    void keepsByTypeWhatSamplesUse() {
        HierarchicalSchema used = xsd(SHOP)
                .root("order")
                .keepUsedBy(sources(
                        "<order id='1'><from><zip/></from></order>", "", "<order><to><city/><new/></to></order>"))
                .build();

        assertThat(outline(used)).containsExactly("order(@id from/city:string(35) from/zip to/city:string(35) to/zip)");
        assertThat(used.isPruned()).isFalse();
        assertThat(reloaded(used).groups()).isEqualTo(used.groups());
        assertThat(reloaded(used).update(xsd(SHOP))).hasToString("No changes");
    }

    @Test
    void keepsTheSubtypesThatSamplesUse() {
        String depot = "<label xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:type='Depot' gate='4'/>";
        assertThat(xsd(SHOP).root("label").keepUsedBy(sources(depot)).build())
                .hasToString("label(_id, _type, _source, gate, _shape)");
        assertThatThrownBy(
                        () -> xsd(SHOP).root("order").keepUsedBy(sources(depot)).build())
                .hasMessageContaining("The root element is \"label\", but the schema's is \"order\".");
    }

    /** These files are never regenerated: every later release must open them. */
    @ParameterizedTest
    @ValueSource(strings = {"xsd", "dtd", "xml-samples", "json-samples"})
    void filesOfVersion1AlwaysOpen(String kind) throws IOException {
        Path folder = CASES.resolveSibling("xml-model/src/test/resources/saved-version-1");

        HierarchicalSchema schema = HierarchicalSchema.load(folder.resolve(kind + ".json"));

        assertThat(schema.sourceKind().label()).isEqualTo(kind);
        assertThat(outline(schema)).isEqualTo(Files.readAllLines(folder.resolve(kind + ".txt")));
        assertThat(saved(schema))
                .isEqualToIgnoringNewLines(
                        Files.readString(folder.resolve(kind + ".json")).replace("\"version\":1", "\"version\":2"));
    }

    private static SchemaBuilder xsd(String text) {
        return HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString(text)));
    }
}
