package dev.espalier.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Compares what {@code build --each} wrote with the XML or JSON files that went in. */
final class BuiltBack {
    private BuiltBack() {}

    /** Takes the XSD or DTD that the documents were read with, or null. */
    static void assertHolds(Path folder, List<Path> documents, Path schema) throws IOException {
        List<Path> built = Stream.of(folder.toFile().listFiles(file -> !file.isHidden()))
                .map(File::toPath)
                .toList();
        if (documents.get(0).toString().endsWith(".json")) {
            assertThat(recordsOf(built)).containsExactlyInAnyOrderElementsOf(recordsOf(documents));
            return;
        }
        assertThat(built).hasSameSizeAs(documents);
        RoundTripOracle oracle = RoundTripOracle.of(schema != null ? schema : dtdBeside(documents.get(0)));
        for (Path document : documents) {
            oracle.assertSame(
                    Files.readAllBytes(document),
                    Files.readAllBytes(folder.resolve(document.getFileName())),
                    document.toString());
        }
    }

    private static Path dtdBeside(Path document) {
        File[] found = document.getParent().toFile().listFiles((folder, name) -> name.endsWith(".dtd"));
        return found.length == 0 ? null : found[0].toPath();
    }

    /** Returns the records of some files, whether they are in an array or not. */
    private static List<JsonNode> recordsOf(List<Path> files) {
        return files.stream()
                .flatMap(file ->
                        JsonMapper.shared().readerFor(JsonNode.class).<JsonNode>readValues(file).readAll().stream())
                .toList();
    }
}
