package dev.espalier.internal.stored;

import dev.espalier.DataType;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.graph.Shaping;
import dev.espalier.internal.graph.Wildcard;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Stores an element graph as an importer made it, which is before any shaping. */
public final class GraphFormat {
    public static final Vocabulary<ValueType> TYPES = new Vocabulary<>(ValueType.values(), type -> switch (type) {
        case STRING -> "string";
        case BOOLEAN -> "boolean";
        case INT -> "int";
        case LONG -> "long";
        case BIG_INTEGER -> "big-integer";
        case DECIMAL -> "decimal";
        case FLOAT -> "float";
        case DOUBLE -> "double";
        case DATE -> "date";
        case TIME -> "time";
        case TIMESTAMP -> "timestamp";
        case BINARY -> "binary";
    });
    private static final Vocabulary<DataType.Form> FORMS =
            new Vocabulary<>(DataType.Form.values(), form -> switch (form) {
                case STANDARD -> "";
                case EXACT -> "exact";
                case HEX -> "hex";
                case QNAME -> "qname";
                case MARKUP -> "markup";
            });
    private static final Vocabulary<DataType.WhiteSpace> WHITE_SPACE =
            new Vocabulary<>(DataType.WhiteSpace.values(), rule -> switch (rule) {
                case PRESERVE -> "";
                case REPLACE -> "replace";
                case COLLAPSE -> "collapse";
            });

    private static final Vocabulary<Child.Kind> KINDS = new Vocabulary<>(Child.Kind.values(), kind -> switch (kind) {
        case ELEMENT -> "";
        case WILDCARD -> "wildcard";
        case ENTRY -> "entry";
    });

    private GraphFormat() {}

    public static void write(ElementGraph graph, StoredWriter out) {
        out.flag("json", graph.json())
                .map("prefixes", graph.prefixes())
                .object("root", () -> write(graph.root(), out))
                .objects("nodes", graph.nodes(), node -> write(node, out));
    }

    public static ElementGraph read(Stored graph) {
        int size = graph.list("nodes", node -> node).size();
        return new ElementGraph(
                child(graph.get("root"), size, 1),
                graph.list("nodes", node -> node(node, size)),
                graph.map("prefixes", Stored::text),
                graph.flag("json"));
    }

    private static void write(Node node, StoredWriter out) {
        out.text("key", node.key())
                .textIfAny("typeName", node.typeName())
                .objects("subtypes", node.subtypes(), out::name)
                .objects("attributes", node.attributes(), field -> write(field, out))
                .objects("texts", node.texts(), field -> write(field, out))
                .objects("children", node.children(), child -> write(child, out));
    }

    private static Node node(Stored node, int nodes) {
        List<QName> subtypes = node.list("subtypes", Stored::name);
        int variants = subtypes.size() + 1;
        return new Node(
                node.get("key").text(),
                node.text("typeName"),
                subtypes,
                node.list("attributes", field -> field(field, variants)),
                node.list("texts", field -> field(field, variants)),
                node.list("children", child -> child(child, nodes, variants)));
    }

    private static void write(Field field, StoredWriter out) {
        DataType type = field.type();
        out.name(field.name())
                .text("type", TYPES.of(type.valueType()))
                .textIfAny("form", FORMS.of(type.form()))
                .numberUnless(DataType.UNBOUNDED, "length", type.length())
                .numberUnless(DataType.UNBOUNDED, "precision", type.precision())
                .numberUnless(DataType.UNBOUNDED, "scale", type.scale())
                .textIfAny("whiteSpace", WHITE_SPACE.of(type.whiteSpace()))
                .flag("required", field.required())
                .map("defaults", field.defaults())
                .numbers("variants", field.variants())
                .textIfAny("description", field.description());
        write(field.wildcard(), out);
    }

    private static Field field(Stored field, int variants) {
        DataType type = new DataType(
                field.get("type").word(TYPES),
                field.find("form").map(form -> form.word(FORMS)).orElse(DataType.Form.STANDARD),
                integer(field, "length", DataType.UNBOUNDED),
                integer(field, "precision", DataType.UNBOUNDED),
                integer(field, "scale", DataType.UNBOUNDED),
                field.find("whiteSpace").map(rule -> rule.word(WHITE_SPACE)).orElse(DataType.WhiteSpace.PRESERVE));
        Map<Integer, String> defaults = new HashMap<>();
        field.map("defaults", Stored::text).forEach((variant, value) -> defaults.put(Integer.valueOf(variant), value));
        return new Field(
                field.name(),
                type,
                field.flag("required"),
                defaults,
                variants(field, variants),
                wildcard(field),
                field.text("description"),
                Shaping.NONE);
    }

    private static void write(Child child, StoredWriter out) {
        out.name(child.name())
                .textIfAny("kind", KINDS.of(child.kind()))
                .number("node", child.node())
                .number("declaration", child.declaration())
                .numberUnless(0, "min", child.occurs().min())
                .numberUnless(1, "max", child.occurs().max())
                .numberUnless(0, "band", child.occurs().band())
                .flag("nillable", child.nillable())
                .numbers("variants", child.variants())
                .textIfAny("description", child.description());
        if (child.defaultValue() != null) {
            out.text("default", child.defaultValue());
        }
        write(child.wildcard(), out);
    }

    private static Child child(Stored child, int nodes, int variants) {
        Child.Kind kind = child.find("kind").map(word -> word.word(KINDS)).orElse(Child.Kind.ELEMENT);
        Wildcard wildcard = wildcard(child);
        Stored.check(kind != Child.Kind.WILDCARD || wildcard != null, "a wildcard does not say what it takes");
        return new Child(
                child.name(),
                kind,
                child.get("node").index(nodes),
                child.get("declaration").index(Integer.MAX_VALUE),
                new Occurs(integer(child, "min", 0), integer(child, "max", 1), integer(child, "band", 0)),
                child.flag("nillable"),
                child.find("default").map(Stored::text).orElse(null),
                variants(child, variants),
                wildcard,
                child.text("description"),
                Shaping.NONE);
    }

    private static void write(@Nullable Wildcard wildcard, StoredWriter out) {
        if (wildcard != null) {
            out.object(
                    "wildcard",
                    () -> out.flag("excluding", wildcard.excluding()).texts("namespaces", wildcard.namespaces()));
        }
    }

    private static @Nullable Wildcard wildcard(Stored member) {
        return member.find("wildcard")
                .map(wildcard ->
                        new Wildcard(wildcard.flag("excluding"), Set.copyOf(wildcard.list("namespaces", Stored::text))))
                .orElse(null);
    }

    private static Set<Integer> variants(Stored member, int variants) {
        return Set.copyOf(member.list("variants", variant -> variant.index(variants)));
    }

    private static int integer(Stored object, String name, int usual) {
        return object.find(name).map(Stored::integer).orElse(usual);
    }
}
