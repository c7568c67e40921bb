package dev.espalier.assertj;

import dev.espalier.Column;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Flattens and builds a document, and compares the two, allowing for what the schema says is the same. */
final class RoundTrip {
    private final HierarchicalSchema schema;
    private final RowGroups rows;
    private final Map<String, Optional<Column>> columns = new HashMap<>();
    private final Map<String, Set<String>> valuesRead = new HashMap<>();

    private RoundTrip(HierarchicalSchema schema, RowGroups rows) {
        this.schema = schema;
        this.rows = rows;
    }

    static Optional<String> difference(HierarchicalSchema schema, Source document) {
        RowGroups rows = Flattener.of(schema).flatten(document);
        String xml = HierarchyBuilder.builder(schema)
                .checkOccurrences(false)
                .build()
                .from(rows)
                .asString();
        Element original = Doms.parse(document, schema.sourceFiles());
        Element rebuilt = Doms.parse(Source.ofString(xml));
        new RoundTrip(schema, rows).align(original, rebuilt, "/" + original.getLocalName());
        return Equivalence.difference(original, rebuilt);
    }

    /** Takes normalized white space and defaults out of the rebuilt element. */
    private void align(Element original, Element rebuilt, String path) {
        for (Attr attribute : Doms.attributes(rebuilt)) {
            Attr before = original.getAttributeNodeNS(attribute.getNamespaceURI(), attribute.getLocalName());
            if (before != null) {
                respace(before, attribute, path + "/@" + attribute.getLocalName());
            } else if (isDefault(attribute)) {
                rebuilt.removeAttributeNode(attribute);
            }
        }
        Iterator<Node> others = Doms.children(rebuilt).iterator();
        for (Node before : Doms.children(original)) {
            Node after = others.hasNext() ? others.next() : null;
            if (after == null || !Objects.equals(before.getLocalName(), after.getLocalName())) {
                return;
            } else if (before instanceof Element one && after instanceof Element other) {
                align(one, other, path + "/" + one.getLocalName());
            } else {
                respace(before, after, path);
            }
        }
    }

    /** A column's type may do away with white space, and with nothing else. */
    private void respace(Node before, Node after, String path) {
        String was = before.getNodeValue();
        String is = after.getNodeValue();
        if (!was.equals(is) && words(was).equals(words(is))) {
            columnAt(path)
                    .filter(column -> Cells.spell(column, was).equals(Cells.spell(column, is)))
                    .ifPresent(column -> after.setNodeValue(was));
        }
    }

    private static List<String> words(String text) {
        return List.of(text.strip().split("\\s+"));
    }

    /** A value that flattening gave where the document has none can only have come from the schema. */
    private boolean isDefault(Attr attribute) {
        return valuesRead
                .computeIfAbsent(attribute.getLocalName(), this::valuesOfAttributes)
                .contains(attribute.getValue());
    }

    /** Goes by name, because subtypes can give one path several columns. */
    private Set<String> valuesOfAttributes(String name) {
        Pattern path = Pattern.compile("@([^/:]+:)?" + Pattern.quote(name) + "(\\[.*)?$");
        return rows.stream()
                .flatMap(group -> group.group().columns().stream()
                        .filter(column -> path.matcher(column.path()).find())
                        .flatMap(column -> group.stream().map(row -> row.getString(column.name()))))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    private Optional<Column> columnAt(String path) {
        return columns.computeIfAbsent(path, unused -> {
            try {
                return Optional.of(schema.columnAt(path));
            } catch (SchemaException e) {
                return Optional.empty(); // Such as within a cell of XML text, which must come back as it was.
            }
        });
    }
}
