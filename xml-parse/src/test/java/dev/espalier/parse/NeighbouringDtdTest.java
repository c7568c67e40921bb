package dev.espalier.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Framing;
import dev.espalier.LimitException;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.SyntaxException;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A document gets the entities of the DTD beside it, and nothing else from the disk. */
class NeighbouringDtdTest {
    private static final HierarchicalSchema SCHEMA = HierarchicalSchema.fromSamples(
                    Source.ofString("<r><v a='x'>x<b>x</b></v><v>x</v></r>"))
            .build();
    private static final String ENTITIES = "<!ENTITY uuml '&#252;'><!ENTITY name 'M&uuml;ller and sons'>";

    private final Flattener flattener = Flattener.builder(SCHEMA).threads(2).build();

    @TempDir
    Path above;

    private Path write(String name, String text) throws IOException {
        Path file = above.resolve("in").resolve(name).normalize();
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private Source document(String systemId, String content) throws IOException {
        return Source.of(write("r.xml", "<!DOCTYPE r SYSTEM '" + systemId + "'><r>" + content + "</r>"));
    }

    /** Returns the attribute and the content of each {@code v}. */
    private List<String> values(Source source) {
        List<String> values = new ArrayList<>();
        flattener.flatten(source, batch -> {
            if (batch.group().name().equals("v")) {
                batch.forEach(row -> values.add(row.getString("a") + " " + row.getString("v")));
            }
        });
        return values;
    }

    @ParameterizedTest
    @ValueSource(strings = {"r.dtd", "./r.dtd", "https://example.invalid/2/r.dtd", "../dtds/r.dtd", "C:\\dtds\\r.dtd"})
    void itsEntitiesResolveAndItsDefaultsDoNot(String systemId) throws IOException {
        write("r.dtd", ENTITIES + "<!ENTITY bold '<b>&uuml;</b>'><!ATTLIST v a CDATA 'default'>");

        assertThat(values(document(systemId, "<v>&uuml;</v><v a='&name;'>&name;</v><v>x&bold;</v>")))
                .containsExactly("null ü", "Müller and sons Müller and sons", "null x<b>ü</b>");
    }

    @Test
    void itsPartsAreReadAndTheDocumentsOwnDeclarationsComeFirst() throws IOException {
        write("dtd/r.dtd", "<!ENTITY % more SYSTEM 'sets/latin.ent'>%more;");
        write("dtd/sets/latin.ent", ENTITIES);
        Path file = write("r.xml", "<!DOCTYPE r SYSTEM 'dtd/r.dtd' [<!ENTITY uuml 'ue'>]><r><v>&name;</v></r>");

        assertThat(values(Source.of(file))).containsExactly("null Mueller and sons");
    }

    @Test
    void itServesInferenceAndCompressedFiles() throws IOException {
        write("r.dtd", ENTITIES);
        Path packed = above.resolve("in/r.xml.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            out.write("<!DOCTYPE r SYSTEM 'r.dtd'><r><v>&name;</v></r>".getBytes(UTF_8));
        }
        List<String> values = new ArrayList<>();
        Flattener.of(HierarchicalSchema.fromSamples(packed).build())
                .flatten(Source.of(packed), batch -> batch.forEach(row -> values.add(row.getString("v"))));

        assertThat(values).containsExactly("Müller and sons");
    }

    @Test
    void aLargeFileGivesTheSameOnSeveralThreads() throws IOException {
        write("r.dtd", ENTITIES);

        assertThat(values(document("r.dtd", "<v>Gr&uuml;n and other words</v>\n".repeat(300_000))))
                .hasSize(300_000)
                .containsOnly("null Grün and other words");
    }

    @Test
    void eachDocumentOfABulkFileHasItsOwn() throws IOException {
        write("one.dtd", "<!ENTITY e '1'>");
        write("two.dtd", "<!ENTITY e '2'>");
        String document = "<?xml version='1.0'?>\n<!DOCTYPE r SYSTEM '%s.dtd'>\n<r><v>&e;</v></r>\n";
        Path bulk =
                write("bulk.xml", document.formatted("one") + document.formatted("two") + document.formatted("one"));

        assertThat(values(Source.of(bulk).framed(Framing.NONE.multiDocument())))
                .containsExactly("null 1", "null 2", "null 1");
    }

    @Test
    void aChangedOneIsReadAgain() throws IOException {
        Files.setLastModifiedTime(write("r.dtd", "<!ENTITY e '1'>"), FileTime.fromMillis(0));
        assertThat(values(document("r.dtd", "<v>&e;</v>"))).containsExactly("null 1");
        write("r.dtd", "<!ENTITY e '2'>");
        assertThat(values(document("r.dtd", "<v>&e;</v>"))).containsExactly("null 2");
    }

    @Test
    void aBrokenOneMattersOnlyToADocumentThatNeedsIt() throws IOException {
        write("r.dtd", "<!ENTITY % more SYSTEM 'absent.ent'>%more;" + ENTITIES);

        assertThat(values(document("r.dtd", "<v>&lt;</v>"))).containsExactly("null &lt;");
        assertThatThrownBy(() -> values(document("r.dtd", "<v>&uuml;</v>")))
                .isInstanceOf(SyntaxException.class)
                .hasMessageContainingAll("r.dtd", "absent.ent");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<!ENTITY e SYSTEM 'secret.txt'>",
                "<!ENTITY % p SYSTEM 'secret.txt'><!ENTITY e '%p;'>",
                "<!ENTITY % p SYSTEM 'to-text.ent'><!ENTITY e '%p;'>",
                "<!ENTITY % p SYSTEM '../outside.dtd'>%p;",
                "<!ENTITY % p SYSTEM 'to-outside.dtd'>%p;"
            })
    void itReachesNoOtherFile(String dtd) throws IOException {
        Files.createSymbolicLink(write("r.dtd", dtd).resolveSibling("to-text.ent"), write("secret.txt", "hidden"));
        Path outside = write("../outside.dtd", "<!ENTITY e 'hidden'>");
        Files.createSymbolicLink(above.resolve("in/to-outside.dtd"), outside);

        for (String systemId : List.of("r.dtd", "../outside.dtd", "to-outside.dtd", outside.toString())) {
            assertThatThrownBy(() -> values(document(systemId, "<v>&e;</v>")))
                    .isInstanceOf(SyntaxException.class)
                    .hasMessageNotContaining("hidden");
        }
    }

    @Test
    void theCopyOfAStreamHasNoNeighbours() throws IOException {
        Path temporary = write("r.dtd", ENTITIES).getParent();
        Source stream =
                Source.of(new ByteArrayInputStream("<!DOCTYPE r SYSTEM 'r.dtd'><r><v>&uuml;</v></r>".getBytes(UTF_8)));
        try (Sources copy = Sources.repeatable(List.of(stream), temporary)) {
            assertThatThrownBy(() -> values(copy.list().get(0))).hasMessageContaining("entity is not declared");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"<!ENTITY e%d '%s'>|&e%d;", "<!ENTITY %% e%d '%s'>|%%e%d;"})
    void itCannotExplode(String forms) throws IOException {
        String[] form = forms.split("\\|", 2);
        StringBuilder dtd = new StringBuilder(form[0].formatted(0, "x".repeat(10_000)));
        for (int level = 1; level < 10; level++) {
            dtd.append(form[0].formatted(level, form[1].formatted(level - 1).repeat(10)));
        }
        write("r.dtd", dtd + "<!ENTITY all '" + form[1].formatted(9) + "'>");

        for (String content : List.of("<v>&all;</v>", "<v a='&all;'/>")) {
            assertThatThrownBy(() -> values(document("r.dtd", content))).isInstanceOf(LimitException.class);
        }
    }

    @Test
    void anEntityThatContainsItselfIsAnError() throws IOException {
        write("r.dtd", "<!ENTITY e 'x&e;'>");

        assertThatThrownBy(() -> values(document("r.dtd", "<v>&e;</v>")))
                .isInstanceOfAny(SyntaxException.class, LimitException.class);
    }
}
