package dev.espalier.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.DataType;
import dev.espalier.Source;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes schemas from documents that are written in a test, and shows them. */
public final class Samples {
    public static final Path CASES = Path.of(System.getProperty("espalier.home"), "cases");

    private Samples() {}

    /** Takes single quotes for double ones, which keeps JSON in tests readable. */
    public static List<Source> sources(String... documents) {
        return IntStream.range(0, documents.length)
                .mapToObj(i -> Source.ofString(documents[i].replace('\'', '"')).named("sample-" + (i + 1)))
                .toList();
    }

    public static SchemaBuilder infer(String... documents) {
        return HierarchicalSchema.fromSamples(sources(documents));
    }

    /** Returns a line for each group: its name and the paths of its data, with their types unless they are text. */
    static List<String> outline(HierarchicalSchema schema) {
        return schema.groups().stream()
                .map(group -> group.columns().stream()
                        .filter(column -> !column.isGenerated())
                        .map(column ->
                                column.path() + (column.type().equals(DataType.STRING) ? "" : ":" + column.type()))
                        .collect(Collectors.joining(" ", group.name() + "(", ")")))
                .toList();
    }

    static List<String> outline(String... documents) {
        return outline(infer(documents).build());
    }

    static String saved(HierarchicalSchema schema) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        schema.save(out);
        return out.toString(UTF_8);
    }

    static HierarchicalSchema reloaded(HierarchicalSchema schema) {
        return HierarchicalSchema.load(Source.ofString(saved(schema)));
    }
}
