package dev.espalier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No one of these files leads to all the others. */
class SeveralXsdsTest {
    private static final String ZOO = """
            <zoo xmlns="urn:zoo" xmlns:b="urn:birds&amp;co" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
              <animal xsi:type="b:Bird"><name>Tui</name><b:span>40</b:span></animal>
              <animal xsi:type="Fish"><name>Koi</name><fins>7</fins></animal>
            </zoo>""";

    @TempDir
    Path folder;

    private final List<Path> xsds = new ArrayList<>();

    @BeforeEach
    void writeSchemas() throws IOException {
        xsd("names.xsd", ">", """
                <xs:complexType name="Named"><xs:sequence>
                  <xs:element name="name" type="xs:string"/>
                </xs:sequence></xs:complexType>""");
        xsd("zoo.xsd", "targetNamespace='urn:zoo' xmlns='urn:zoo'>", """
                <xs:include schemaLocation="names.xsd"/>
                <xs:element name="zoo"><xs:complexType><xs:sequence>
                  <xs:element name="animal" type="Named" maxOccurs="unbounded"/>
                </xs:sequence></xs:complexType></xs:element>""");
        xsd("fish.xsd", "targetNamespace='urn:zoo' xmlns='urn:zoo'>", """
                <xs:complexType name="Fish"><xs:complexContent><xs:extension base="Named"><xs:sequence>
                  <xs:element name="fins" type="xs:int"/>
                </xs:sequence></xs:extension></xs:complexContent></xs:complexType>""");
        xsd("more é+100%/birds.xsd", "targetNamespace='urn:birds&amp;co' xmlns:z='urn:zoo'>", """
                <xs:import namespace="urn:zoo"/>
                <xs:complexType name="Bird"><xs:complexContent><xs:extension base="z:Named"><xs:sequence>
                  <xs:element name="span">
                    <xs:simpleType><xs:restriction base="xs:int"><xs:maxInclusive value="400"/></xs:restriction></xs:simpleType>
                  </xs:element>
                </xs:sequence></xs:extension></xs:complexContent></xs:complexType>""");
    }

    private void xsd(String name, String head, String body) throws IOException {
        Path file = folder.resolve(name.replace("é", "e"));
        Files.createDirectories(file.getParent());
        String start = "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' elementFormDefault='qualified' ";
        xsds.add(Files.writeString(file, start + head + body + "</xs:schema>"));
    }

    private Cli run(Stream<?> first, Stream<?> rest) {
        return Cli.run(Stream.concat(first, rest).toArray());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void theyMakeOneSchemaThatCanBeSavedAndValidates(int rotation) throws IOException {
        Collections.rotate(xsds, rotation);
        Path saved = folder.resolve("zoo.json");

        String map = run(Stream.of("schema", "--format", "map", "--save", saved), xsds.stream())
                .succeeded()
                .out();
        assertThat(map).contains("/zoo/animal/name,", "/zoo/animal/fins,", "/zoo/animal/span,");
        assertThat(Files.readString(saved)).doesNotContain(folder.toString());

        for (Path xsd : xsds) {
            Files.delete(xsd);
        }
        Cli.withInput(ZOO.getBytes(UTF_8), "check", "-", "--schema", saved, "--validate")
                .succeeded();
        assertThat(Cli.withInput(
                                ZOO.replace("40", "401").getBytes(UTF_8), "check", "-", "--schema", saved, "--validate")
                        .refusal())
                .contains("maxInclusive");
    }

    @Test
    void theOptionCanBeRepeatedAndDocumentsTellTheRoot() throws IOException {
        xsd("note.xsd", ">", "<xs:element name='note' type='xs:string'/>");
        Path zoo = Files.writeString(folder.resolve("zoo.xml"), ZOO);

        assertThat(run(Stream.of("schema"), xsds.stream()).refusal()).contains("Several elements", "zoo", "note");
        assertThat(run(Stream.of("check", zoo), xsds.stream().map(xsd -> "--schema=" + xsd))
                        .succeeded()
                        .out())
                .isEqualTo("zoo     1\nanimal  2\n");
    }

    @Test
    void aFileThatAnotherRedefinesIsReadOnlyThroughThatOne() throws IOException {
        xsds.clear();
        xsd("base.xsd", ">", """
                <xs:element name="item" type="Item"/>
                <xs:complexType name="Item"><xs:attribute name="a"/></xs:complexType>""");
        xsd("ours.xsd", ">", """
                <xs:redefine schemaLocation="base.xsd"><xs:complexType name="Item"><xs:complexContent>
                  <xs:extension base="Item"><xs:attribute name="b"/></xs:extension>
                </xs:complexContent></xs:complexType></xs:redefine>""");

        assertThat(run(Stream.of("schema"), xsds.stream()).succeeded().out()).contains("@a", "@b");
    }

    @Test
    void onlyXsdsGoTogether() throws IOException {
        Path dtd = Files.writeString(folder.resolve("note.dtd"), "<!ELEMENT note (#PCDATA)>");

        assertThat(run(Stream.of("schema", dtd), xsds.stream()).refusal()).contains("note.dtd", "only XSDs");
        assertThat(run(Stream.of("schema", folder.resolve("gone.xsd")), xsds.stream())
                        .refusal())
                .contains("gone.xsd");
    }
}
