package dev.espalier.internal.sample;

import dev.espalier.DataType;
import dev.espalier.ReadLimits;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.text.Chars;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Infers types for the values that a grammar calls strings. It goes by the members of each type rather than by path, so
 * groups stay shared. The result is kept as edits, whose argument is the new type and the member.
 */
public final class InferredTypes {
    /** The edit that asks for inference. */
    public static final Edit WANTED = new Edit(Edit.Action.INFER_TYPES, "", "");

    private final ValueTypes inference;
    private final @Nullable Map<String, ValueType> earlier;
    private final Map<String, SampledContent> byMember = new TreeMap<>();
    private final IdentityHashMap<Object, SampledContent> byFieldOrChild = new IdentityHashMap<>();

    /** @param earlierEdits those of a schema with rows, whose types can only widen if they were inferred */
    public InferredTypes(List<Edit> earlierEdits, ReadLimits limits) {
        this.inference = new ValueTypes(limits);
        this.earlier = earlierEdits.contains(WANTED) ? typesIn(earlierEdits) : null;
    }

    void addAttribute(Node owner, QName name, Chars value) {
        for (Field attribute : owner.attributes()) {
            if (attribute.name().equals(name) && isString(attribute)) {
                inference.addXml(
                        byFieldOrChild.computeIfAbsent(
                                attribute,
                                first -> start(
                                        nameOf(owner, attribute),
                                        attribute.defaults().values())),
                        value);
            }
        }
    }

    void addText(Node parent, Child element, Node type, Chars value) {
        if (type.children().isEmpty()
                && type.texts().size() == 1
                && isString(type.texts().get(0))) {
            inference.addXml(
                    byFieldOrChild.computeIfAbsent(
                            element,
                            first -> start(
                                    nameOf(parent, element),
                                    element.defaultValue() == null ? List.of() : List.of(element.defaultValue()))),
                    value);
        }
    }

    private static boolean isString(Field field) {
        return field.type().valueType() == ValueType.STRING && field.type().form() == DataType.Form.STANDARD;
    }

    private SampledContent start(String member, Iterable<String> defaults) {
        SampledContent content = byMember.computeIfAbsent(member, first -> new SampledContent());
        if (earlier != null) {
            content.type = ValueTypes.join(content.type, earlier.getOrDefault(member, ValueType.STRING));
        }
        defaults.forEach(value -> inference.addXml(content, new Chars().set(value)));
        return content;
    }

    /** Returns an edit for each member whose type is not what it was. */
    public List<Edit> edits() {
        List<Edit> edits = new ArrayList<>();
        byMember.forEach((member, content) -> {
            // A decimal column without sizes could not hold so fine a number.
            ValueType type =
                    content.type == null || !ValueTypes.fitsUsualColumn(content) ? ValueType.STRING : content.type;
            if (type != (earlier == null ? ValueType.STRING : earlier.getOrDefault(member, ValueType.STRING))) {
                edits.add(new Edit(Edit.Action.INFER_TYPES, "", DataType.of(type) + " " + member));
            }
        });
        return edits;
    }

    /** Returns a graph with the types that some edits hold. */
    public static ElementGraph apply(ElementGraph graph, List<Edit> edits) {
        Map<String, ValueType> types = typesIn(edits);
        if (types.isEmpty()) {
            return graph;
        }
        List<Node> nodes = new ArrayList<>(graph.nodes());
        nodes.replaceAll(node -> node.with(
                node.attributes().stream()
                        .map(field -> typed(field, types.get(nameOf(node, field))))
                        .toList(),
                node.texts(),
                node.children()));
        Map<String, Integer> copies = new TreeMap<>();
        for (int i = 0; i < graph.nodes().size(); i++) {
            Node parent = nodes.get(i);
            List<Child> children = new ArrayList<>(parent.children());
            children.replaceAll(child -> {
                ValueType type = types.get(nameOf(parent, child));
                Node leaf = nodes.get(child.node());
                return type == null || !leaf.children().isEmpty()
                        ? child
                        : child.withNode(copies.computeIfAbsent(child.node() + " " + type, first -> {
                            nodes.add(leaf.with(
                                    leaf.attributes(),
                                    leaf.texts().stream()
                                            .map(text -> typed(text, type))
                                            .toList(),
                                    List.of()));
                            return nodes.size() - 1;
                        }));
            });
            nodes.set(i, parent.with(parent.attributes(), parent.texts(), children));
        }
        return graph.with(graph.root(), nodes);
    }

    private static Field typed(Field field, @Nullable ValueType type) {
        return type == null || !isString(field)
                ? field
                : field.withType(DataType.of(type).withForm(DataType.Form.EXACT));
    }

    private static Map<String, ValueType> typesIn(List<Edit> edits) {
        Map<String, ValueType> types = new TreeMap<>();
        for (Edit edit : edits) {
            if (edit.action() == Edit.Action.INFER_TYPES && !edit.equals(WANTED)) {
                String[] parts = edit.argument().split(" ", 2);
                types.put(parts[1], DataType.parse(parts[0]).valueType());
            }
        }
        types.values().removeIf(type -> type == ValueType.STRING);
        return types;
    }

    private static String nameOf(Node owner, Field attribute) {
        return owner.key() + " " + Unused.label(owner, attribute);
    }

    private static String nameOf(Node parent, Child element) {
        return parent.key() + " " + Unused.label(parent, element);
    }
}
