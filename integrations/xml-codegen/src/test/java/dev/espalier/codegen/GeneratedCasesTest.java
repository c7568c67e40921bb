package dev.espalier.codegen;

import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.validation.Schema;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.InputSource;

/** The folders of {@code cases/} whose documents are valid under their XSD come back from generated records. */
class GeneratedCasesTest {
    private static final Path CASES = Path.of(System.getProperty("espalier.home"), "cases");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "derived-types-by-xsi-type",
                "recursive-schema",
                "schema-split-across-folders",
                "spellings-of-every-type",
                "wildcard-payload"
            })
    void valuesComeBack(String name, @TempDir Path folder) throws Exception {
        Path xsd = CASES.resolve(name).resolve("schema.xsd");
        // Records refuse a time with digits past the nanosecond.
        Path input = Files.writeString(
                folder.resolve("input.xml"),
                Files.readString(xsd.resolveSibling("input.xml")).replaceAll("(:\\d\\d\\.\\d{9})\\d+", "$1"));
        Source document = Source.of(input);
        Schema oracle = DocumentValues.compile(xsd);

        String rebuilt = new Generated(
                        HierarchicalSchema.fromXsd(xsd)
                                .rootOf(List.of(document))
                                .build(),
                        folder)
                .rebuild(document);

        DocumentValues.assertSame(
                input,
                DocumentValues.underXsd(oracle, new InputSource(new StringReader(rebuilt))),
                DocumentValues.underXsd(oracle, new InputSource(input.toUri().toString())));
    }
}
