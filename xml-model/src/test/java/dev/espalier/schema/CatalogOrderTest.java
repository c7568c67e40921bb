package dev.espalier.schema;

import static dev.espalier.schema.Grammars.files;
import static dev.espalier.schema.Grammars.outline;
import static dev.espalier.schema.Grammars.root;
import static dev.espalier.schema.Grammars.xsd;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The order is that of section 7 of OASIS XML Catalogs 1.1. */
class CatalogOrderTest {
    private static final Map<String, String> ENTRIES = Map.of(
            "system", "<system systemId='http://x.example/v1/b.xsd' uri='%s/b.xsd'/>",
            "uri", "<uri name='http://x.example/v1/b.xsd' uri='%s/b.xsd'/>",
            "rewrite", "<rewriteSystem systemIdStartString='http://x.example/v1/' rewritePrefix='%s/'/>",
            "shortRewrite", "<rewriteSystem systemIdStartString='http://x.example/' rewritePrefix='%s/../'/>",
            "suffix", "<systemSuffix systemIdSuffix='/b.xsd' uri='%s/b.xsd'/>",
            "foreign", "<system xmlns='urn:other' systemId='http://x.example/v1/b.xsd' uri='%s/b.xsd'/>",
            "next", "<nextCatalog catalog='%s.xml'/>",
            "delegate", "<delegateSystem systemIdStartString='http://x.example/' catalog='%s.xml'/>",
            "delegateOther", "<delegateSystem systemIdStartString='http://y.example/' catalog='%s.xml'/>");

    /** Returns a catalog with entries such as {@code system=right}. */
    private static String catalog(String entries) {
        StringBuilder text = new StringBuilder("<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'>");
        for (String entry : entries.split(" ", -1)) {
            String[] parts = entry.split("=", -1);
            text.append(entry.isEmpty() ? "" : ENTRIES.get(parts[0]).replace("%s", parts[1]));
        }
        return text + "</catalog>";
    }

    private static HierarchicalSchema schema(String main, String one, String two, String second) {
        Map<String, byte[]> files = files(
                "a.xsd", xsd("", "<xs:include schemaLocation='http://x.example/v1/b.xsd'/>"),
                "right/b.xsd", xsd("", root("<xs:attribute name='right' type='xs:int'/>")),
                "wrong/b.xsd", xsd("", root("<xs:attribute name='wrong' type='xs:int'/>")),
                "v1/b.xsd", xsd("", root("<xs:attribute name='wrong' type='xs:int'/>")),
                "main.xml", catalog(main),
                "one.xml", catalog(one),
                "two.xml", catalog(two),
                "second.xml", catalog(second));
        return HierarchicalSchema.fromXsd(SchemaFiles.inMemory(files, "a.xsd")
                        .withCatalogEntry("main.xml")
                        .withCatalogEntry("second.xml"))
                .build();
    }

    @ParameterizedTest
    @CsvSource({
        "next=one rewrite=right,           system=wrong,  '',           ''",
        "next=one suffix=right,            uri=wrong,     '',           ''",
        "rewrite=right,                    '',            '',           system=wrong",
        "suffix=wrong rewrite=right,       '',            '',           ''",
        "rewrite=wrong system=right,       '',            '',           ''",
        "system=right system=wrong,        '',            '',           ''",
        "shortRewrite=wrong rewrite=right, '',            '',           ''",
        "foreign=wrong suffix=right,       '',            '',           ''",
        "next=one,                         suffix=right,  '',           system=wrong",
        "next=one next=second,             next=two,      suffix=right, system=wrong",
        "next=one,                         next=main,     '',           system=right",
        "next=two delegate=one,            suffix=right,  system=wrong, ''",
        "delegateOther=one,                system=wrong,  '',           suffix=right"
    })
    void theFirstMatchCounts(String main, String one, String two, String second) {
        assertThat(outline(schema(main, one, two, second))).containsExactly("/r[@right int]");
    }

    @Test
    void aSearchNeverComesBackFromADelegate() {
        assertThatThrownBy(() -> schema("delegate=one next=two", "", "system=wrong", "system=wrong"))
                .hasMessageContaining("is missing");
    }

    @ParameterizedTest
    @CsvSource({"public, byPublic", "system, bySystem"})
    void aPublicIdentifierCountsUnlessSystemOnesArePreferred(String prefer, String attribute) {
        Map<String, byte[]> files = files(
                "a.dtd", "<!ELEMENT r EMPTY><!ENTITY % m PUBLIC '-//X//ENTITIES M//EN' 'http://x.example/m.ent'>%m;",
                "public.ent", "<!ATTLIST r byPublic CDATA #IMPLIED>",
                "system.ent", "<!ATTLIST r bySystem CDATA #IMPLIED>",
                "next.xml", "<catalog><system systemId='http://x.example/m.ent' uri='system.ent'/></catalog>");
        files.put(
                "main.xml",
                ("<catalog><nextCatalog catalog='next.xml'/><group prefer='" + prefer + "'>"
                                + "<public publicId='-//X//ENTITIES  M//EN' uri='public.ent'/></group></catalog>")
                        .getBytes(UTF_8));

        assertThat(outline(HierarchicalSchema.fromDtd(
                                SchemaFiles.inMemory(files, "a.dtd").withCatalogEntry("main.xml"))
                        .build()))
                .containsExactly("/r[@" + attribute + " string]");
    }
}
