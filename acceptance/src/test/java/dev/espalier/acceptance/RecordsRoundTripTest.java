package dev.espalier.acceptance;

import static dev.espalier.assertj.EspalierAssertions.assertThatDocument;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.build.Fragment;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.XmlComposer;
import dev.espalier.parse.RecordReader;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The records that are read from a document build it again. */
class RecordsRoundTripTest {
    private static final HierarchicalSchema SCHEMA =
            HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString("""
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:s" xmlns="urn:s" elementFormDefault="qualified">
              <xs:complexType name="Line"><xs:sequence>
                <xs:element name="price" type="xs:decimal"/>
                <xs:element name="line" type="Line" minOccurs="0" maxOccurs="unbounded"/>
              </xs:sequence></xs:complexType>
              <xs:element name="shop"><xs:complexType><xs:sequence>
                <xs:element name="name" type="xs:string"/>
                <xs:element name="order" maxOccurs="unbounded"><xs:complexType><xs:sequence>
                  <xs:element name="ref" minOccurs="0" maxOccurs="unbounded"><xs:complexType><xs:simpleContent>
                    <xs:extension base="xs:string"><xs:attribute name="kind" type="xs:string"/></xs:extension>
                  </xs:simpleContent></xs:complexType></xs:element>
                  <xs:element name="to" minOccurs="0"><xs:complexType><xs:attribute name="city" type="xs:string"/></xs:complexType></xs:element>
                  <xs:element name="day" type="xs:date" nillable="true" minOccurs="0" maxOccurs="unbounded"/>
                  <xs:element name="line" type="Line" minOccurs="0" maxOccurs="unbounded"/>
                </xs:sequence><xs:attribute name="id" type="xs:int"/></xs:complexType></xs:element>
              </xs:sequence></xs:complexType></xs:element>
            </xs:schema>"""))).build();
    private static final HierarchyBuilder BUILDER =
            HierarchyBuilder.builder(SCHEMA).validate(true).build();

    record Address(String city) {}

    record Line(BigDecimal price, List<Line> lines) {}

    record Order(
            int id,
            List<Line> lines,
            Optional<Address> to,
            List<LocalDate> days,
            @At("ref[@kind='ours']") String ours,
            @At("ref[@kind='theirs']") String theirs) {}

    record Shop(List<Order> orders, String name) {}

    @At("/shop/order/line")
    record Sale(
            BigDecimal price,
            @At("../@id") int order,
            @At("/shop/name") String shop) {}

    @Test
    void nestedRecordsComeBackEqual() {
        Line kit = new Line(new BigDecimal("9.90"), List.of(new Line(BigDecimal.ONE, List.of())));
        Shop shop = new Shop(
                List.of(
                        new Order(
                                1,
                                List.of(kit, kit),
                                Optional.of(new Address("Oslo")),
                                Arrays.asList(LocalDate.of(2024, 1, 2), null),
                                "a",
                                "b"),
                        new Order(2, List.of(), Optional.of(new Address(null)), List.of(), null, "c"),
                        new Order(3, List.of(), Optional.empty(), List.of(), null, null)),
                "<Fish & Chips>");

        String xml = BUILDER.fromRecords(List.of(shop)).asString();

        assertThat(RecordReader.of(Shop.class, SCHEMA).list(Source.ofString(xml)))
                .containsExactly(shop);
    }

    @Test
    void flatRecordsShareTheAncestorsThatTheyAgreeOn() {
        List<Sale> sales = List.of(
                new Sale(BigDecimal.ONE, 1, "S"), new Sale(BigDecimal.TEN, 1, "S"), new Sale(BigDecimal.ZERO, 2, "S"));

        String xml = BUILDER.fromRecords(sales).asString();

        assertThatDocument(xml)
                .hasXPathValue("/shop/name", "S")
                .hasXPathValues("//order/@id", "1", "2")
                .hasXPathValues("//order[1]/line/price", "1", "10");
        assertThat(RecordReader.of(Sale.class, SCHEMA).list(Source.ofString(xml)))
                .isEqualTo(sales);
    }

    @Test
    void membersWithoutAPlaceAreRefused() {
        record Misspelt(String nmae) {}
        record Anywhere(@At(".//price") String price) {}
        record Many(@At("name") List<String> names) {}

        assertThatThrownBy(() -> BUILDER.fromRecords(List.of(new Misspelt("x"))))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("Did you mean \"name\"?");
        assertThatThrownBy(() -> BUILDER.fromRecords(List.of(new Anywhere("1"))))
                .hasMessageContaining("without //");
        assertThatThrownBy(() -> BUILDER.fromRecords(List.of(new Many(List.of("a", "b"))))
                        .asString())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("room for one");
    }

    public static class Shelf {
        public String name = "S";
        private final List<Order> order = new ArrayList<>();

        public List<Order> getOrder() {
            return order;
        }
    }

    @At("/notes")
    public static class Notes {
        private final List<String> items = new ArrayList<>(List.of("a", "b"));

        public List<String> getNote() {
            return items;
        }
    }

    @Test
    void aListWithOnlyAGetterIsBuiltAndComposed() {
        Shelf shop = new Shelf();
        shop.getOrder().add(new Order(7, List.of(), Optional.empty(), List.of(), null, null));

        assertThatDocument(BUILDER.fromRecords(List.of(shop)).asString()).hasXPathValues("/shop/order/@id", "7");
        assertThatDocument(XmlComposer.root("r")
                        .join("/r", List.of(new Notes()), Fragment.of(Notes.class))
                        .asString())
                .hasXPathValues("/r/notes/note", "a", "b");
    }
}
