package dev.espalier.jdbc;

import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A small schema and its documents. */
final class Shop {
    static final String XSD = """
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
              <xs:element name="shop"><xs:complexType><xs:sequence>
                <xs:element name="order" minOccurs="0" maxOccurs="unbounded"><xs:complexType>
                  <xs:sequence>
                    <xs:element name="line" minOccurs="0" maxOccurs="unbounded"><xs:complexType>
                      <xs:attribute name="price" type="xs:decimal">
                        <xs:annotation><xs:documentation>The buyer's price; {net} \\ ?</xs:documentation></xs:annotation>
                      </xs:attribute>
                    </xs:complexType></xs:element><!--children-->
                  </xs:sequence>
                  <xs:attribute name="id" type="xs:int"/><!--attributes-->
                </xs:complexType></xs:element>
              </xs:sequence></xs:complexType></xs:element>
            </xs:schema>
            """;
    static final HierarchicalSchema SCHEMA = schema(XSD);

    private Shop() {}

    static HierarchicalSchema schema(String xsd) {
        return HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString(xsd))).build();
    }

    /** Returns a document of so many orders, each with two lines. */
    static String xml(int firstId, int orders) {
        return IntStream.range(firstId, firstId + orders)
                .mapToObj(id -> "<order id=\"" + id + "\"><line price=\"4.50\"/><line price=\"" + id + "\"/></order>")
                .collect(Collectors.joining("", "<shop>", "</shop>"));
    }

    static Source source(String name, int firstId, int orders) {
        return Source.ofString(xml(firstId, orders)).named(name);
    }

    /** Returns a document that fails at its end, after it has given many rows. */
    static Source broken(String name, int orders) {
        return Source.ofString(xml(1, orders).replace("</shop>", "<order><line/>"))
                .named(name);
    }
}
