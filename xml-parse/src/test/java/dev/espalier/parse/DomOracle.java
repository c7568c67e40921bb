package dev.espalier.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/** Walks a DOM beside the rows, and checks that each value is in the right row under the right parent, and no other is. */
final class DomOracle {
    private final RowGroups groups;
    private final Map<Long, Row> rowsById = new HashMap<>();
    private long lastId;
    private long values;

    private DomOracle(RowGroups groups) {
        this.groups = groups;
        groups.stream().flatMap(RowGroup::stream).forEach(row -> rowsById.put(row.id(), row));
    }

    static void check(Source source, RowGroups groups) {
        DomOracle oracle = new DomOracle(groups);
        oracle.walk(parse(source), oracle.rowsById.get(++oracle.lastId), "");
        long cells = oracle.rowsById.values().stream()
                .mapToLong(row -> row.group().columns().stream()
                        .filter(column -> !column.isGenerated() && !row.isNull(column.name()))
                        .count())
                .sum();
        assertThat(oracle.lastId).as("rows of %s", source).isEqualTo(oracle.rowsById.size());
        assertThat(oracle.values).as("values of %s", source).isPositive().isEqualTo(cells);
    }

    private static Element parse(Source source) {
        try (InputStream in = source.open()) {
            return DocumentBuilderFactory.newDefaultNSInstance()
                    .newDocumentBuilder()
                    .parse(in)
                    .getDocumentElement();
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw new AssertionError(e);
        }
    }

    private void walk(Element element, Row row, String prefix) {
        for (int i = 0; i < element.getAttributes().getLength(); i++) {
            Attr attribute = (Attr) element.getAttributes().item(i);
            if (XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(attribute.getNamespaceURI())) {
                assertThat(row.getString("_shape")).contains(attribute.getValue());
            } else if (!XMLConstants.XMLNS_ATTRIBUTE_NS_URI.equals(attribute.getNamespaceURI())) {
                expect(row, "./" + prefix + "@" + attribute.getLocalName(), attribute.getValue());
            }
        }
        Map<String, Integer> positions = new HashMap<>();
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child) {
                walkChild(
                        child,
                        row,
                        prefix + child.getLocalName(),
                        positions.merge(child.getLocalName(), 1, Integer::sum));
            }
        }
        String own = prefix.isEmpty() ? "." : "./" + prefix.substring(0, prefix.length() - 1);
        if (positions.isEmpty()
                && (!element.getTextContent().isBlank()
                        || row.group().findColumn(own).isPresent())) {
            expect(row, own, element.getTextContent());
        }
    }

    private void walkChild(Element child, Row parent, String path, int position) {
        Group.Place place = new Group.Place(parent.group().name(), path);
        if (groups.groups().stream().noneMatch(group -> group.places().contains(place))) {
            walk(child, parent, path + "/");
            return;
        }
        Row row = rowsById.get(++lastId);
        assertThat(row.group().places()).contains(place);
        assertThat(row.parentId()).hasValue(parent.id());
        assertThat(row.getInt("_order")).isEqualTo(position);
        row.group()
                .findColumn("_path")
                .ifPresent(column -> assertThat(row.getString("_path")).isEqualTo(path));
        walk(child, row, "");
    }

    private void expect(Row row, String path, String text) {
        values++;
        Object cell = row.get(path);
        if (cell instanceof Number) {
            assertThat(new BigDecimal(cell.toString())).as(path).isEqualTo(new BigDecimal(text.strip()));
        } else if (cell instanceof Boolean) {
            assertThat(cell).as(path).isEqualTo(List.of("true", "1").contains(text.strip()));
        } else {
            assertThat(row.getString(path)).as(path).isEqualTo(cell instanceof String ? text : text.strip());
        }
    }
}
