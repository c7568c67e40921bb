package dev.espalier.parse.internal.views;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Xsi;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the values that a schema supplies. Only a path that can meet one pays for following the schema. */
final class SchemaDefaults {
    private final ElementGraph graph;

    private final DocumentReader reader;

    SchemaDefaults(ElementGraph graph, DocumentReader reader) {
        this.graph = graph;
        this.reader = reader;
    }

    /** Returns the value of a frame's element when it is empty. */
    @Nullable
    String ofElement(ElementFrame frame) {
        Child element = declaration(frame);
        return element == null
                        || graph.nodeOf(element).texts().stream()
                                .anyMatch(text -> text.shaping().excluded())
                ? null
                : element.defaultValue();
    }

    /** Returns the value of an attribute that the reader's start tag lacks. */
    @Nullable
    String ofAttribute(PathEdge edge, ElementFrame frame) {
        Child element = declaration(frame);
        if (element == null) {
            return null;
        }
        if (element.kind() == Child.Kind.ENTRY && graph.json() && edge.takes(Field.KEY.getLocalPart())) {
            return frame.localName;
        }
        if (element.kind() == Child.Kind.ENTRY
                && Field.ENTRY_NAME.getNamespaceURI().equals(edge.namespace)) {
            return edge.takes(Field.ENTRY_NAME.getLocalPart())
                    ? frame.localName
                    : frame.namespace.isEmpty() ? null : frame.namespace;
        }
        Node node = graph.nodeOf(element);
        for (Field field : node.attributes()) {
            if (edge.takes(field.name().getLocalPart())
                    && (edge.namespace == null
                            || edge.namespace.equals(field.name().getNamespaceURI()))) {
                String value = field.defaults().get(variant(node));
                if (value != null && !field.shaping().excluded()) {
                    return value;
                }
            }
        }
        return null;
    }

    private int variant(Node node) {
        return Xsi.variantOf(reader, node.subtypes());
    }

    private @Nullable Child declaration(ElementFrame frame) {
        List<ElementFrame> path = frame.path();
        Child element = frame.depth == 0 ? null : graph.root();
        for (int i = 2; i < path.size() && element != null; i++) {
            element = child(graph.nodeOf(element), path.get(i));
        }
        return element;
    }

    private static @Nullable Child child(Node parent, ElementFrame frame) {
        Child entry = null;
        for (Child child : parent.children()) {
            if (child.kind() == Child.Kind.ENTRY) {
                entry = child;
            } else if (child.name().getLocalPart().equals(frame.localName)
                    && child.name().getNamespaceURI().equals(frame.namespace)) {
                return child;
            }
        }
        return entry;
    }
}
