package dev.espalier.files;

import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A schema with a column of each type, and the two ways through a folder. */
final class Values {
    static final HierarchicalSchema SCHEMA =
            HierarchicalSchema.fromXsd(Path.of("src/test/resources/values.xsd")).build();

    private Values() {}

    static Report write(TableFolder folder, String... documents) {
        return write(folder, SCHEMA, Flattener.of(SCHEMA), documents);
    }

    static Report write(TableFolder folder, HierarchicalSchema schema, Flattener flattener, String... documents) {
        List<Source> sources = IntStream.range(0, documents.length)
                .mapToObj(i -> Source.ofString(documents[i]).named("in-" + i))
                .toList();
        try (FolderSink sink = folder.sink(schema, flattener.groups())) {
            Report report = flattener.flatten(sources, sink);
            sink.finish();
            return report;
        }
    }

    /** Returns the documents without their declarations. */
    static List<String> build(TableFolder folder) {
        List<String> documents = new ArrayList<>();
        HierarchyBuilder.of(folder.schema())
                .from(folder.rows())
                .forEach(document -> documents.add(document.asString()
                        .replaceFirst("^<\\?xml.*?\\?>\\s*", "")
                        .strip()));
        return documents;
    }
}
