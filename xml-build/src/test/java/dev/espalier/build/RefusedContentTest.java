package dev.espalier.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.OutputOptions;
import dev.espalier.Source;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rows and objects that give what their schema has no place for, or lack what it needs. */
class RefusedContentTest {
    private static HierarchicalSchema schemaOf(String definitions) {
        String xsd = "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='urn:t' targetNamespace='urn:t'>"
                + definitions + "</schema>";
        return HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString(xsd))).build();
    }

    private static HierarchyBuilder builderOf(HierarchicalSchema schema) {
        return HierarchyBuilder.builder(schema)
                .output(OutputOptions.DEFAULT.withDeclaration(false))
                .build();
    }

    private static String build(HierarchicalSchema schema, RowBatchBuilder... rows) {
        return builderOf(schema)
                .from(RowSource.of(Stream.of(rows).map(RowBatchBuilder::build).toList()))
                .asString();
    }

    private static RowBatchBuilder rootOf(HierarchicalSchema schema) {
        return RowBatch.builder(schema.groups().get(0)).row(1L);
    }

    record Trip(@At("id") String id, @At("stop") List<String> stops) {}

    @Test
    void anObjectMustGiveEachChildAsOftenAsItIsNeeded() {
        HierarchyBuilder trips = builderOf(schemaOf("""
                <element name='trip'><complexType><sequence>
                  <element name='id' type='string'/><element name='stop' type='string' minOccurs='2' maxOccurs='3'/>
                </sequence></complexType></element>"""));

        assertThatThrownBy(trips.fromRecords(List.of(new Trip(null, List.of("a", "b"))))::asString)
                .hasMessage("Record 1, at /trip: The element id is required, but no member gives it.");
        assertThatThrownBy(trips.fromRecords(List.of(new Trip("1", List.of("a"))))::asString)
                .hasMessage("Record 1, at /trip: The schema needs 2 of stop, found 1.");
        assertThatThrownBy(trips.fromRecords(List.of(new Trip("1", List.of("a", "b", "c", "d"))))::asString)
                .hasMessage("Record 1, at /trip: The schema has room for 3 of stop, but there are more.");
    }

    @Test
    void aMemberOfASubtypeNeedsThatType() {
        HierarchicalSchema schema = schemaOf("""
                <element name='r'><complexType><sequence><element name='v' type='t:Vehicle'/></sequence></complexType></element>
                <complexType name='Vehicle'/>
                <complexType name='Wagon'><complexContent><extension base='t:Vehicle'>
                  <sequence><element name='load' type='int' minOccurs='0'/></sequence><attribute name='axles' type='int'/>
                </extension></complexContent></complexType>""");

        for (String path : List.of("v/load", "v/@axles")) {
            assertThatThrownBy(() -> build(schema, rootOf(schema).set(path, 2)))
                    .isInstanceOf(DataException.class)
                    .hasMessageEndingWith(
                            "does not belong to this element's xsi:type. Leave it out, or set the type to: Wagon.");
        }
        assertThat(build(schema, rootOf(schema).set("v/load", 2).set("v/@xsi:type", "Wagon")))
                .contains("Wagon\"><load>2</load></v>");
    }

    @Test
    void aRowOfASharedGroupMustSayWhereItGoes() {
        HierarchicalSchema schema = schemaOf("""
                <element name='r'><complexType><sequence>
                  <element name='from' type='t:Place' minOccurs='0' maxOccurs='9'/>
                  <element name='to' type='t:Place' minOccurs='0' maxOccurs='9'/>
                </sequence></complexType></element>
                <complexType name='Place'><attribute name='code' type='string'/></complexType>""");
        Group places = schema.groups().get(1);

        assertThatThrownBy(() ->
                        build(schema, rootOf(schema), RowBatch.builder(places).row(2L, 1L)))
                .hasMessageContaining("The row could belong to several places. Set _parent_group and _path to one of");
        assertThatThrownBy(() -> build(
                        schema,
                        rootOf(schema),
                        RowBatch.builder(places).row(2L, 1L).set("_path", "./via")))
                .hasMessageContaining("The schema has no place \"./via\"");
    }

    @Test
    void theCellOfAWildcardHoldsOneElement() {
        HierarchicalSchema schema = schemaOf(
                "<element name='r'><complexType><sequence><any processContents='skip'/></sequence></complexType></element>");

        for (String notOne : List.of("<a/><b/>", "text", "<a/>text")) {
            assertThatThrownBy(() -> build(schema, rootOf(schema).set("*", notOne)))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("one element");
        }
    }
}
