package dev.espalier.internal.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.internal.tokenizer.XmlInput;
import dev.espalier.internal.xml.DocumentReader;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import javax.xml.XMLConstants;

/**
 * An XSD that imports some files, so that the importer, the validator and a saved schema all see several files that do
 * not refer to each other as one schema.
 */
public final class ImportingSchema {
    private static final String FILE_NAME = "espalier-imports.xsd";

    /** What a file says of itself. */
    private record Head(String namespace, List<FileAddress> included) {}

    private final XmlInput input = new XmlInput(ReadLimits.DEFAULT);
    private final Map<FileAddress, Head> heads = new HashMap<>();

    private ImportingSchema() {}

    /** Returns where the XSD pretends to be: beside the first of the files. */
    public static FileAddress placeOf(List<Path> files) {
        return FileAddress.of(files.get(0).resolveSibling(FILE_NAME));
    }

    /** Returns the text of the XSD. */
    public static String over(List<Path> files) {
        ImportingSchema schema = new ImportingSchema();
        Map<FileAddress, Path> tops = new LinkedHashMap<>();
        for (Path file : files) {
            tops.put(FileAddress.of(file), file.toAbsolutePath().normalize());
        }
        // What another file includes may take that one's namespace or be redefined there, so it is not read by itself.
        for (FileAddress file : List.copyOf(tops.keySet())) {
            if (tops.containsKey(file)) {
                tops.keySet().removeAll(schema.includedBy(file));
            }
        }
        Path folder = files.get(0).toAbsolutePath().normalize().resolveSibling("");
        StringBuilder xsd = new StringBuilder("<schema xmlns=\"" + XMLConstants.W3C_XML_SCHEMA_NS_URI
                + "\" targetNamespace=\"urn:espalier:imports\">\n");
        tops.forEach((place, file) -> xsd.append(importOf(schema.headOf(place), folder.relativize(file))));
        return xsd.append("</schema>\n").toString();
    }

    private static String importOf(Head head, Path file) {
        StringJoiner location = new StringJoiner("/");
        file.forEach(
                step -> location.add(URLEncoder.encode(step.toString(), UTF_8).replace("+", "%20")));
        String namespace =
                head.namespace().replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
        return "  <import " + (namespace.isEmpty() ? "" : "namespace=\"" + namespace + "\" ") + "schemaLocation=\""
                + location + "\"/>\n";
    }

    /** Returns the other files that one includes or redefines, directly or not. */
    private Set<FileAddress> includedBy(FileAddress file) {
        Set<FileAddress> reached = new HashSet<>();
        Deque<FileAddress> pending = new ArrayDeque<>(List.of(file));
        while (!pending.isEmpty()) {
            headOf(pending.remove()).included().stream().filter(reached::add).forEach(pending::add);
        }
        reached.remove(file);
        return reached;
    }

    /** A file that is missing is reported when the schema is read. */
    private Head headOf(FileAddress file) {
        return heads.computeIfAbsent(
                file, unused -> file.source().map(source -> read(file, source)).orElse(new Head("", List.of())));
    }

    private Head read(FileAddress file, Source source) {
        try (DocumentReader reader = input.open(source)) {
            reader.next();
            Head head = new Head(reader.attribute("targetNamespace"), new ArrayList<>());
            for (; reader.nextNotBlank() == DocumentReader.START; reader.skipElement()) {
                if (List.of("include", "redefine").contains(reader.localName())) {
                    file.resolve(reader.attribute("schemaLocation")).ifPresent(head.included()::add);
                }
            }
            return head;
        } catch (SyntaxException e) {
            throw new SchemaException(e.location().orElse(null), e.reason(), e);
        }
    }
}
