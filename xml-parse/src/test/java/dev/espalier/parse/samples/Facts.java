package dev.espalier.parse.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SourceKind;
import java.io.InputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.Text;
import org.xml.sax.InputSource;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Lists every value of a document with its exact position, as in {@code /a[1]/b[2]/@c=7}: from rows, and independently
 * from a Jackson tree or a DOM. Empty values are left out, and so is the white space in XML.
 */
final class Facts {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final List<String> facts = new ArrayList<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Set<String> prose = new HashSet<>();
    private final boolean json;

    private Facts(boolean json) {
        this.json = json;
    }

    static void assertAllInPlace(HierarchicalSchema schema, Source document) throws Exception {
        boolean json = schema.sourceKind() == SourceKind.JSON_SAMPLES;
        Facts found = new Facts(json);
        found.addRows(Flattener.of(schema).flatten(document));
        Facts expected = new Facts(json);
        expected.prose.addAll(found.prose);
        try (InputStream in = document.open()) {
            if (json) {
                MAPPER.readerFor(JsonNode.class)
                        .<JsonNode>readValues(MAPPER.createParser(in))
                        .forEachRemaining(value -> expected.addMember("", "root", value));
            } else {
                expected.addElement("", parse(new InputSource(in)));
            }
        }
        assertThat(found.facts.stream().sorted().toList())
                .as(document.name())
                .isEqualTo(expected.facts.stream().sorted().toList());
    }

    private void addRows(RowGroups groups) throws Exception {
        Map<Long, String> places = new HashMap<>();
        for (Row row : groups.stream()
                .flatMap(RowGroup::stream)
                .sorted(Comparator.comparing(Row::id))
                .toList()) {
            List<Group.Place> known = row.group().places();
            String path = row.parentId().isEmpty()
                    ? known.get(0).path()
                    : row.group().indexOf(Column.Role.PATH) < 0
                            ? known.get(known.size() - 1).path()
                            : row.getString("_path");
            String parent =
                    row.parentId().isEmpty() ? "" : places.get(row.parentId().getAsLong());
            int last = path.lastIndexOf('/') + 1;
            String label = path.substring(last);
            String name = json && label.equals("*") ? row.getString("@key") : nameOf(label);
            String place = step(folded(parent, path.substring(0, last)), name, json ? name : label);
            places.put(row.id(), place);
            for (Column column : row.group().columns()) {
                boolean aboutJson = json && column.path().matches("(.*/)?@(key|json_type|in_array)");
                if (!column.isGenerated()
                        && !aboutJson
                        && !column.path().endsWith("@xsi:type")
                        && !row.isNull(column.name())) {
                    addCell(folded(place, column.path()), column.type(), row.getString(column.name()));
                }
            }
        }
    }

    private void addCell(String place, DataType type, String value) throws Exception {
        if (type.equals(DataType.MARKUP)) {
            prose.add(place);
            add(
                    place,
                    parse(new InputSource(new StringReader("<x>" + value + "</x>")))
                            .getTextContent());
        } else {
            add(place, type.valueType() == ValueType.DOUBLE ? new BigDecimal(value).toPlainString() : value);
        }
    }

    private String folded(String place, String path) {
        return Stream.of(path.split("/"))
                .filter(label -> !label.isEmpty() && !label.equals("."))
                .map(label -> "/" + nameOf(label) + (label.startsWith("@") && !json ? "" : "[1]"))
                .collect(Collectors.joining("", place, ""));
    }

    private String nameOf(String label) {
        return json ? label : label.replaceFirst("[^@:]+:", "");
    }

    private String step(String parent, String name, String identity) {
        return parent + "/" + name + "[" + counts.merge(parent + "/" + identity, 1, Integer::sum) + "]";
    }

    private void addMember(String parent, String key, JsonNode value) {
        for (JsonNode item : value.isArray() ? value : List.of(value)) {
            String place = step(parent, key, key);
            if (item.isArray()) {
                addMember(place, "item", item);
            } else if (item.isObject()) {
                item.properties().forEach(member -> addMember(place, member.getKey(), member.getValue()));
            } else if (!item.isNull()) {
                add(place, item.isNumber() ? item.decimalValue().toPlainString() : item.asString());
            }
        }
    }

    private void addElement(String parent, Element element) {
        String place = step(parent, element.getLocalName(), element.getNamespaceURI() + " " + element.getLocalName());
        for (int i = 0; i < element.getAttributes().getLength(); i++) {
            Node attribute = element.getAttributes().item(i);
            if (!XMLConstants.XMLNS_ATTRIBUTE_NS_URI.equals(attribute.getNamespaceURI())
                    && !XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(attribute.getNamespaceURI())) {
                add(place + "/@" + attribute.getLocalName(), attribute.getNodeValue());
            }
        }
        StringBuilder text = new StringBuilder();
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element inner && !prose.contains(place)) {
                addElement(place, inner);
            } else if (child instanceof Text || child instanceof Element) {
                text.append(child.getTextContent());
            }
        }
        add(place, text.toString());
    }

    private void add(String place, String value) {
        String compared = json ? value : value.replaceAll("\\s", "");
        if (!compared.isEmpty()) {
            facts.add(place + "=" + compared);
        }
    }

    private static Element parse(InputSource xml) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
        factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
        return factory.newDocumentBuilder().parse(xml).getDocumentElement();
    }
}
