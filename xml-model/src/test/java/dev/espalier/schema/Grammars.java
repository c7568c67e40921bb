package dev.espalier.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Small schemas for tests, and their layouts as text. */
final class Grammars {
    private Grammars() {}

    static String xsd(String attributes, String body) {
        return "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' " + attributes + ">\n" + body + "</xs:schema>";
    }

    static HierarchicalSchema fromXsd(String body) {
        return HierarchicalSchema.fromXsd(
                        SchemaFiles.of(Source.ofString(xsd("", body)).named("test.xsd")))
                .build();
    }

    static SchemaBuilder fromDtd(String dtd) {
        return HierarchicalSchema.fromDtd(SchemaFiles.of(Source.ofString(dtd).named("test.dtd")));
    }

    /** Returns a root {@code r} with this content. */
    static String root(String content) {
        return "<xs:element name='r'><xs:complexType>" + content + "</xs:complexType></xs:element>\n";
    }

    /** Returns names and texts in turn as files. */
    static Map<String, byte[]> files(String... namesAndTexts) {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            files.put(namesAndTexts[i], namesAndTexts[i + 1].getBytes(UTF_8));
        }
        return files;
    }

    static void write(Path folder, Map<String, byte[]> files) throws IOException {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Files.createDirectories(folder.resolve(file.getKey()).getParent());
            Files.write(folder.resolve(file.getKey()), file.getValue());
        }
    }

    /** Returns each group with the paths and types of its data columns. */
    static List<String> outline(HierarchicalSchema schema) {
        return schema.groups().stream()
                .map(group -> group.columns().stream()
                        .filter(column -> !column.isGenerated())
                        .map(column -> column.path() + " " + column.type())
                        .collect(Collectors.joining(", ", group.path() + "[", "]")))
                .toList();
    }
}
