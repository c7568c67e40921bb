package dev.espalier.internal.shaping;

import dev.espalier.DataType;
import dev.espalier.Framing;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Shaping;
import java.util.ArrayList;
import java.util.List;
import javax.xml.namespace.QName;

/** Gives the root of a graph the attributes as which the values of an envelope arrive. */
final class EnvelopeFields {
    private EnvelopeFields() {}

    /** Applies the edits that ask for one. Each is text, unless samples have already shown its type. */
    static ElementGraph addTo(ElementGraph graph, List<Edit> edits) {
        ElementGraph widened = graph;
        for (Edit edit : edits) {
            widened = edit.action() == Edit.Action.ENVELOPE_COLUMN ? add(widened, edit.argument()) : widened;
        }
        return widened;
    }

    private static ElementGraph add(ElementGraph graph, String column) {
        QName name = new QName(Framing.ENVELOPE_NAMESPACE, column);
        Node root = graph.nodeOf(graph.root());
        List<Field> attributes = new ArrayList<>(root.attributes());
        Field field = attributes.stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElse(Field.attribute(name, DataType.STRING));
        attributes.remove(field);
        attributes.add(0, field.withShaping(Shaping.NONE.named(column)));
        // A copy, since elements below may have the root's type.
        List<Node> nodes = new ArrayList<>(graph.nodes());
        nodes.add(root.with(attributes, root.texts(), root.children()));
        return graph.with(graph.root().withNode(nodes.size() - 1), nodes);
    }
}
