package dev.espalier.schema;

import static dev.espalier.schema.Grammars.files;
import static dev.espalier.schema.Grammars.outline;
import static dev.espalier.schema.Grammars.root;
import static dev.espalier.schema.Grammars.write;
import static dev.espalier.schema.Grammars.xsd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.ValidationException;
import dev.espalier.internal.xml.DocumentValidator;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.xml.namespace.QName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaFilesTest {
    private static final String REMOTE = "http://schemas.invalid/v1/b.xsd";
    private static final String B = xsd("targetNamespace='urn:b'", "<xs:element name='b' type='xs:int'/>");

    /** A chameleon include with a space in its name, and imports that form a circle. */
    private static final Map<String, byte[]> SPLIT = files(
            "main/a.xsd",
            xsd(
                    "targetNamespace='urn:a' xmlns='urn:a' xmlns:b='urn:b'",
                    "<xs:include schemaLocation='..\\common/my%20types.xsd'/><xs:import namespace='urn:b' schemaLocation='../common/b.xsd'/>"
                            + root(
                                    "<xs:sequence><xs:element ref='area'/><xs:element ref='b:b'/></xs:sequence><xs:attribute ref='xml:lang'/><xs:assert test='false()'/>")),
            "common/my types.xsd",
            xsd(
                    "",
                    "<xs:element name='area' type='Area'/><xs:element name='acres' substitutionGroup='area'/><xs:simpleType name='Area'><xs:restriction base='xs:float'/></xs:simpleType>"),
            "common/b.xsd",
            xsd(
                    "targetNamespace='urn:b' xmlns:a='urn:a'",
                    "<xs:import namespace='urn:a' schemaLocation='../main/a.xsd'/><xs:element name='b' type='a:Area'/>"));

    @TempDir
    Path folder;

    @Test
    void filesComeFromDiskClassPathZipOrMemory() throws IOException {
        write(folder, SPLIT);
        Path zip = folder.resolve("all.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (Map.Entry<String, byte[]> file : SPLIT.entrySet()) {
                out.putNextEntry(new ZipEntry(file.getKey()));
                out.write(file.getValue());
            }
        }
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            assertThat(List.of(
                            SchemaFiles.of(folder.resolve("main/a.xsd")),
                            SchemaFiles.onClassPath(loader, "/main/a.xsd"),
                            SchemaFiles.inZip(zip, "main/a.xsd"),
                            SchemaFiles.inMemory(SPLIT, "main/a.xsd")))
                    .allSatisfy(files -> {
                        assertThat(outline(HierarchicalSchema.fromXsd(files).build()))
                                .containsExactly("/r[@lang string, area float, acres float, b float]");
                        assertThat(files.contents(ReadLimits.DEFAULT))
                                .isEqualTo(new SchemaFiles.Contents(
                                        List.of("r"), List.of("main/a.xsd", "common/my types.xsd", "common/b.xsd")));
                    });
        }
        assertThatThrownBy(() -> SchemaFiles.inZip(zip, "main/b.xsd"))
                .hasMessageContaining("Did you mean \"main/a.xsd\"?");
    }

    @Test
    void theValidatorNeedsNoFilesAndIgnoresAssertions() throws Exception {
        write(folder, SPLIT);
        HierarchicalSchema schema =
                HierarchicalSchema.fromXsd(folder.resolve("main/a.xsd")).build();
        for (String name : SPLIT.keySet()) {
            Files.delete(folder.resolve(name));
        }
        DocumentValidator validator =
                schema.plan().origin().validator().orElseThrow().create(9, "%s: ");
        DocumentValidator.Place nowhere = attribute -> Location.of("test");

        validator.start(new DocumentValidator.Tag(new QName("urn:a", "r"), List.of(), Map.of(), nowhere));
        for (QName name : List.of(new QName("urn:a", "acres"), new QName("urn:b", "b"))) {
            validator.start(new DocumentValidator.Tag(name, List.of(), Map.of(), nowhere));
            validator.text(new char[] {name.getLocalPart().equals("b") ? 'x' : '1'}, 0, 1);
            validator.end();
        }
        validator.end();

        assertThatThrownBy(validator::requireValid)
                .isInstanceOfSatisfying(
                        ValidationException.class,
                        invalid -> assertThat(invalid.faults()).hasSize(1))
                .hasMessageContaining("/r/b: 'x' is not a valid value");
    }

    @Test
    void redefineChangesEveryUseOfAType() {
        Map<String, byte[]> files = files(
                "new.xsd", xsd("", """
                <xs:redefine schemaLocation='old.xsd'>
                  <xs:complexType name='T'><xs:complexContent><xs:extension base='T'><xs:attribute name='added'/></xs:extension></xs:complexContent></xs:complexType>
                  <xs:group name='g'><xs:sequence><xs:group ref='g'/><xs:element name='second' type='xs:int'/></xs:sequence></xs:group>
                  <xs:attributeGroup name='ag'><xs:attributeGroup ref='ag'/><xs:attribute name='y'/></xs:attributeGroup>
                  <xs:simpleType name='S'><xs:restriction base='S'><xs:maxLength value='4'/></xs:restriction></xs:simpleType>
                </xs:redefine>"""),
                "old.xsd", xsd("", """
                <xs:element name='r' type='T'/>
                <xs:complexType name='T'><xs:group ref='g'/><xs:attributeGroup ref='ag'/></xs:complexType>
                <xs:group name='g'><xs:sequence><xs:element name='first' type='S'/></xs:sequence></xs:group>
                <xs:attributeGroup name='ag'><xs:attribute name='x'/></xs:attributeGroup>
                <xs:simpleType name='S'><xs:restriction base='xs:string'/></xs:simpleType>"""));

        assertThat(outline(HierarchicalSchema.fromXsd(SchemaFiles.inMemory(files, "new.xsd"))
                        .build()))
                .containsExactly("/r[@y string, @x string, @added string, first string(4), second int]");
    }

    @Test
    void aRemoteLocationResolvesToAFileOfThatNameBesideTheSchema() {
        SchemaFiles files = SchemaFiles.inMemory(files("a.xsd", importing(REMOTE), "b.xsd", B), "a.xsd");

        assertThat(outline(HierarchicalSchema.fromXsd(files).build())).containsExactly("/r[b int]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<system systemId='" + REMOTE + "' uri='lib/v1/b.xsd'/>",
                "<group xml:base='lib/'><uri name='urn:b' uri='v1/b.xsd'/></group>",
                "<rewriteURI uriStartString='http://' rewritePrefix='wrong/'/><rewriteSystem systemIdStartString='http://schemas.invalid/' rewritePrefix='lib/'/>",
                "<nextCatalog catalog='absent.xml'/><nextCatalog catalog='catalog.xml'/><nextCatalog catalog='lib/next.xml'/>"
            })
    void aRemoteLocationResolvesThroughACatalog(String entries) throws IOException {
        String catalog = "<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'>%s</catalog>";
        Map<String, byte[]> files = files(
                "a.xsd", importing(REMOTE),
                "lib/v1/b.xsd", B,
                "catalog.xml", catalog.formatted(entries),
                "lib/next.xml", catalog.formatted("<uriSuffix uriSuffix='/b.xsd' uri='v1/b.xsd'/>"));
        write(folder, files);

        assertThat(List.of(
                        SchemaFiles.of(folder.resolve("a.xsd")).withCatalog(folder.resolve("catalog.xml")),
                        SchemaFiles.inMemory(files, "a.xsd").withCatalogEntry("catalog.xml")))
                .allSatisfy(mapped -> {
                    HierarchicalSchema schema =
                            HierarchicalSchema.fromXsd(mapped).build();
                    assertThat(outline(schema)).containsExactly("/r[b int]");
                    assertThat(schema.plan().origin().validator()).isPresent();
                });
    }

    @Test
    void aMissingFileIsNamedWithTheFileThatWantsIt() {
        SchemaFiles files = SchemaFiles.inMemory(files("a.xsd", importing(REMOTE)), "a.xsd");

        assertThatThrownBy(() -> HierarchicalSchema.fromXsd(files).build())
                .isInstanceOf(SchemaException.class)
                .hasMessage("a.xsd:2:1: The file \"" + REMOTE
                        + "\", which a.xsd wants, is missing. Nothing is fetched from a"
                        + " network: put a copy named \"b.xsd\" beside the schema, or map it in an XML catalog.");
    }

    @Test
    void aSecondCopyOfAnImportedSchemaDefinesNothingTwice() {
        String both = importing("b.xsd")
                .replace("\n<xs:import", "<xs:import namespace='urn:b' schemaLocation='copy/b.xsd'/><xs:import");
        HierarchicalSchema schema = HierarchicalSchema.fromXsd(
                        SchemaFiles.inMemory(files("a.xsd", both, "b.xsd", B, "copy/b.xsd", B), "a.xsd"))
                .build();

        assertThat(outline(schema)).containsExactly("/r[b int]");
        assertThat(schema.plan().origin().validator()).isPresent();
    }

    @Test
    void theSchemasInAWsdlAreReadWithItsPrefixes() {
        String wsdl = """
                <definitions xmlns='http://schemas.xmlsoap.org/wsdl/' xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:b='urn:b'><types>
                  <xs:schema targetNamespace='urn:b'><xs:element name='b' type='xs:int'/></xs:schema>
                  <xs:schema><xs:import namespace='urn:b'/>%s</xs:schema>
                </types></definitions>""".formatted(root("<xs:sequence><xs:element ref='b:b'/></xs:sequence>"));
        HierarchicalSchema schema = HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString(wsdl)))
                .build();

        assertThat(outline(schema)).containsExactly("/r[b int]");
        assertThat(schema.plan().origin().validator()).isPresent();
    }

    @Test
    void theRootMustBeNamedIfThereAreSeveralCandidates() {
        SchemaFiles files = SchemaFiles.of(Source.ofString(xsd(
                "xmlns:t='urn:t' targetNamespace='urn:t'",
                "<xs:element name='order' type='xs:int'/><xs:element name='part' type='xs:int'/>"
                        + root("<xs:sequence><xs:element ref='t:part'/></xs:sequence>"))));

        assertThatThrownBy(() -> HierarchicalSchema.fromXsd(files).build())
                .hasMessageContaining("Several elements could be the root: order, r.");
        assertThatThrownBy(() -> HierarchicalSchema.fromXsd(files).root("ordr").build())
                .hasMessageContaining("Did you mean \"order\"?");
        assertThatThrownBy(() -> HierarchicalSchema.fromXsd(files)
                        .root("{urn:other}order")
                        .build())
                .hasMessageContaining("The schema has {urn:t}order");
        assertThat(Stream.of("part", "t:part", "{urn:t}part")
                        .map(name -> HierarchicalSchema.fromXsd(files)
                                .root(name)
                                .build()
                                .root()))
                .containsOnly(new QName("urn:t", "part"));
    }

    @Test
    void aSchemaOpensNoExternalEntity() throws IOException {
        write(
                folder,
                files(
                        "secret.txt",
                        "secret",
                        "a.xsd",
                        "<!DOCTYPE xs:schema [<!ENTITY s SYSTEM 'secret.txt'>]>"
                                + xsd(
                                        "",
                                        "<xs:element name='r' type='xs:int'><xs:annotation><xs:documentation>&s;</xs:documentation></xs:annotation></xs:element>")));

        assertThatThrownBy(() ->
                        HierarchicalSchema.fromXsd(folder.resolve("a.xsd")).build())
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("The external entity \"secret.txt\" is not read");
    }

    @Test
    void aSchemaObeysTheReadLimits() {
        SchemaFiles deep = SchemaFiles.of(
                Source.ofString(xsd("", root("<xs:sequence>".repeat(2_000) + "</xs:sequence>".repeat(2_000)))));

        assertThatThrownBy(() -> HierarchicalSchema.fromXsd(deep).build())
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("maxNesting");
        assertThatThrownBy(() -> HierarchicalSchema.fromXsd(deep)
                        .readLimits(ReadLimits.DEFAULT.withMaxValueSize(1_000))
                        .build())
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("maxValueSize");
    }

    @Test
    void aStringIsReadWhateverEncodingItDeclares() {
        String schema =
                "<?xml version='1.0' encoding='ISO-8859-1'?>" + xsd("", "<xs:element name='größe' type='xs:int'/>");

        assertThat(HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString(schema)))
                        .build()
                        .root())
                .isEqualTo(new QName("größe"));
    }

    private static String importing(String location) {
        return xsd(
                "xmlns:b='urn:b'",
                "<xs:import namespace='urn:b' schemaLocation='" + location + "'/>"
                        + root("<xs:sequence><xs:element ref='b:b'/></xs:sequence>"));
    }
}
