package dev.espalier.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import javax.xml.validation.Schema;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

/** Records for each XSD and DTD of the corpus compile, read its documents, and write them back with the same
 * values and no new fault. (The JDK finds faults in two documents that other validators accept.) */
class GeneratedCorpusTest {
    private static final Path CORPUS = Path.of(System.getProperty("espalier.corpus", "no corpus"));

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> documentsComeBack() throws IOException {
        assumeTrue(Files.exists(CORPUS.resolve("cases.tsv")), "The corpus is absent");
        return Files.readAllLines(CORPUS.resolve("cases.tsv")).stream()
                .map(line -> line.split("\t", -1))
                .filter(row -> row[1].equals("xsd") || row[1].equals("dtd"))
                .filter(row -> row[0].matches(System.getProperty("espalier.case", ".*")))
                .map(row ->
                        DynamicTest.dynamicTest(row[0], () -> check(row[0], CORPUS.resolve(row[2]), row[3], row[4])));
    }

    private void check(String name, Path grammar, String root, String pattern) throws Exception {
        Generated records =
                new Generated(HierarchicalSchema.fromFile(grammar).root(root).build(), folder.resolve(name));
        Schema xsd = grammar.toString().endsWith(".xsd") ? DocumentValues.compile(grammar) : null;

        List<Path> documents = matching(pattern);

        assertThat(documents).isNotEmpty();
        for (Path document : documents) {
            String rebuilt = records.rebuild(Source.of(document));
            InputSource before = new InputSource(document.toUri().toString());
            if (xsd != null) {
                DocumentValues.assertSame(
                        document,
                        DocumentValues.underXsd(xsd, new InputSource(new StringReader(rebuilt))),
                        DocumentValues.underXsd(xsd, before));
            } else {
                String typed = rebuilt.replaceFirst("\\?>", "?><!DOCTYPE " + root + " SYSTEM 'any.dtd'>");
                InputSource after = new InputSource(new StringReader(typed));
                after.setSystemId(before.getSystemId());
                DocumentValues.assertSame(
                        document, DocumentValues.underDtd(grammar, after), DocumentValues.underDtd(grammar, before));
            }
        }
    }

    private static List<Path> matching(String pattern) throws IOException {
        int slash = pattern.lastIndexOf('/');
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(CORPUS.resolve(pattern.substring(0, slash)), pattern.substring(slash + 1))) {
            return StreamSupport.stream(files.spliterator(), false).sorted().toList();
        }
    }
}
