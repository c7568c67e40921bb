package dev.espalier.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What the tests of flattening share. */
final class Documents {
    private Documents() {}

    static Path caseFile(String name) {
        return Path.of(System.getProperty("espalier.home"), "cases", name);
    }

    /** Returns the files of the corpus that match a glob, and skips the test if there is no corpus. */
    static List<Source> corpus(String glob) {
        Path corpus = Path.of(System.getProperty("espalier.corpus"));
        assumeTrue(Files.isDirectory(corpus), "The corpus is absent: " + corpus);
        try (Sources sources = Sources.find(corpus + "/" + glob)) {
            return sources.list();
        }
    }

    static Source bytes(String xml) {
        return Source.of(xml.getBytes(UTF_8)).named("in.xml");
    }

    static HierarchicalSchema inferred(String... samples) {
        return HierarchicalSchema.fromSamples(
                        Stream.of(samples).map(Documents::bytes).toList())
                .build();
    }

    /** Flattens a document with the schema inferred from it. */
    static FlattenedRows flatten(String xml) {
        return Flattener.of(inferred(xml)).flatten(bytes(xml));
    }

    /** Returns a schema of the given top-level declarations, whose root is {@code r}. */
    static HierarchicalSchema xsd(String declarations) {
        String xsd = "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>" + declarations + "</xs:schema>";
        return HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString(xsd)))
                .root("r")
                .build();
    }

    /** Returns every cell of every row, to compare whole results. */
    static List<String> cells(RowGroups groups) {
        return groups.stream().flatMap(RowGroup::stream).map(Row::toString).toList();
    }
}
