package dev.espalier.schema;

import static dev.espalier.schema.Grammars.files;
import static dev.espalier.schema.Grammars.fromDtd;
import static dev.espalier.schema.Grammars.outline;
import static dev.espalier.schema.Grammars.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.LimitException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.namespace.QName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DtdTest {
    @TempDir
    Path folder;

    @Test
    void contentModelsGiveCardinality() {
        assertThat(outline(fromDtd("""
                <!ELEMENT r (a, (b | c)?, (d, e?)+, any, undeclared)>
                <!ELEMENT a (#PCDATA)> <!ELEMENT b EMPTY> <!ATTLIST b id ID #REQUIRED>
                <!ELEMENT c (#PCDATA)> <!ELEMENT d (#PCDATA)> <!ELEMENT e (#PCDATA)> <!ELEMENT any ANY>
                """).build()))
                .containsExactly(
                        "/r[a string, b/@id string, c string, any xml, undeclared xml, undeclared/@* xml]",
                        "/r/d[. string]",
                        "/r/e[. string]");
    }

    @Test
    void onlyMixedContentThatLeadsToRecursionIsMarkup() {
        assertThat(outline(fromDtd("""
                <!ELEMENT r (title, name)> <!ELEMENT title (#PCDATA | i)*> <!ELEMENT i (#PCDATA | i)*>
                <!ELEMENT name (#PCDATA | given)*> <!ELEMENT given (#PCDATA)>
                """).build()))
                .containsExactly("/r[title xml, name string]", "/r/name/given[. string]");
    }

    @Test
    void modulesParameterEntitiesAndConditionalSectionsAreResolved() {
        SchemaFiles files = SchemaFiles.inMemory(
                files(
                        "dtd/main.dtd", """
                <!ENTITY % draft "IGNORE"> <!ENTITY % parts SYSTEM "../shared/parts.mod"> %parts;
                <![%draft;[ <!ELEMENT r (wrong)> ]]> <![INCLUDE[ <!ELEMENT r (%part;)> ]]> <!ELEMENT other (right)>""",
                        "shared/parts.mod",
                                "<!ENTITY % names PUBLIC 'names' 'http://dtds.invalid/names.ent'> %names; <!ELEMENT right (#PCDATA)>",
                        "shared/names.ent", "<!ENTITY % part 'right'>"),
                "dtd/main.dtd");

        assertThat(outline(HierarchicalSchema.fromDtd(files).root("r").build())).containsExactly("/r[right string]");
        assertThat(files.contents(ReadLimits.DEFAULT))
                .isEqualTo(new SchemaFiles.Contents(
                        List.of("r", "other"), List.of("dtd/main.dtd", "shared/parts.mod", "shared/names.ent")));
    }

    @Test
    void aDocumentsDoctypeIsADtdAndNamesTheRoot() {
        SchemaFiles files = SchemaFiles.inMemory(
                files(
                        "doc.xml",
                                "<!DOCTYPE b SYSTEM 'base.dtd' [<!ATTLIST b x:id CDATA #IMPLIED>]><b xmlns='urn:d' xmlns:x='urn:x'>not <well-formed",
                        "base.dtd", "<!ELEMENT a (b)> <!ELEMENT b (#PCDATA)>"),
                "doc.xml");
        HierarchicalSchema schema = HierarchicalSchema.fromDtd(files).build();

        assertThat(schema.root()).isEqualTo(new QName("urn:d", "b"));
        assertThat(outline(schema)).containsExactly("/b[. string, @id string]");
    }

    @Test
    void namespacesComeFromDefaultsAndUnboundPrefixesFallToWildcards() {
        HierarchicalSchema schema = fromDtd("""
                <!ELEMENT r (m:a, u:b)> <!ELEMENT m:a (#PCDATA)> <!ELEMENT u:b (#PCDATA)>
                <!ATTLIST r xmlns CDATA #FIXED "urn:r" xmlns:m CDATA "urn:m" xml:lang CDATA #IMPLIED u:c CDATA #IMPLIED>
                """).build();

        assertThat(schema.root()).isEqualTo(new QName("urn:r", "r"));
        assertThat(outline(schema)).containsExactly("/r[@lang string, @* xml, a string, * xml]");
    }

    @Test
    void theRootsNameCanBindWhatTheDtdLeavesOpen() {
        String dtd = "<!ELEMENT p:r (p:a)> <!ELEMENT p:a (#PCDATA)>";

        assertThatThrownBy(() -> fromDtd(dtd).build()).hasMessageContaining("Name the root as {namespace}r.");
        assertThat(outline(fromDtd(dtd).root("{urn:p}r").build())).containsExactly("/r[a string]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <!ELEMENT r (a,,b)> | test.dtd:1:16: Not a valid DTD
            <!ENTITY % m SYSTEM 'gone.mod'> %m; | "The file ""gone.mod"", which test.dtd wants, is missing"
            <!ELEMENT r (#PCDATA)> %undeclared; | %undeclared; is not declared
            <r/> | This document has no DOCTYPE
            <!-- nothing --> | No element is declared
            """)
    void aWrongDtdIsRefused(String dtd, String message) {
        assertThatThrownBy(() -> fromDtd(dtd).build())
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aDtdOpensOnlyItsOwnFiles() throws IOException {
        String copying = "<!ENTITY %% s SYSTEM '%s'> <!ENTITY copy '%%s;'> <!ELEMENT r EMPTY>";
        write(
                folder,
                files(
                        "secret.txt",
                        "secret",
                        "dtd/relative.dtd",
                        copying.formatted("../secret.txt"),
                        "dtd/absolute.dtd",
                        copying.formatted(folder.resolve("secret.txt").toUri()),
                        "dtd/.keys/secret.txt",
                        "secret",
                        "dtd/hidden.dtd",
                        copying.formatted(".keys/secret.txt"),
                        "dtd/climbing.dtd",
                        copying.formatted("http://dtds.invalid/../secret.txt"),
                        "catalog.xml",
                        "<catalog><rewriteSystem systemIdStartString='http://dtds.invalid/' rewritePrefix='dtd/'/></catalog>",
                        "dtd/general.dtd",
                        "<!ENTITY s SYSTEM '../secret.txt'> <!ELEMENT r EMPTY>",
                        "document.xml",
                        "<!DOCTYPE r [<!ENTITY % s SYSTEM 'secret.txt'> %s;]><r/>"));

        assertThat(List.of(
                        "dtd/relative.dtd", "dtd/absolute.dtd", "dtd/hidden.dtd", "dtd/climbing.dtd", "document.xml"))
                .allSatisfy(name -> assertThatThrownBy(() -> HierarchicalSchema.fromDtd(
                                        SchemaFiles.of(folder.resolve(name)).withCatalog(folder.resolve("catalog.xml")))
                                .build())
                        .isInstanceOf(SchemaException.class)
                        .hasMessageContaining("a DTD may open only its own files"));
        assertThat(SchemaFiles.of(folder.resolve("dtd/general.dtd"))
                        .contents(ReadLimits.DEFAULT)
                        .files())
                .containsExactly("general.dtd");
    }

    @ParameterizedTest
    @Timeout(20)
    @CsvSource({"'% ', %, ''", "'', &, <!ATTLIST r a CDATA \"&e20;\">"})
    void entitiesThatExplodeAreRefused(String kind, String sign, String use) {
        String dtd = "<!ELEMENT r EMPTY><!ENTITY " + kind + "e0 'boom'>"
                + IntStream.range(0, 20)
                        .mapToObj(n ->
                                "<!ENTITY " + kind + "e" + (n + 1) + " '" + (sign + "e" + n + ";").repeat(10) + "'>")
                        .collect(Collectors.joining())
                + use;

        assertThatThrownBy(() -> fromDtd(dtd).build())
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("maxAmplification");
    }
}
