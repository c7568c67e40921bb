package dev.espalier.internal.json;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Node;
import java.util.IdentityHashMap;
import java.util.List;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** For one type of a graph, which attributes of {@link JsonNames} its elements need. Never changed once built. */
public final class JsonMarks {
    /** The tokenizer interns keys. */
    private final IdentityHashMap<String, JsonMarks> members = new IdentityHashMap<>(2);

    private final boolean kind;
    private final boolean inArray;
    private @Nullable JsonMarks item;
    private @Nullable JsonMarks entry;

    private JsonMarks(Node node) {
        kind = has(node, JsonNames.KIND);
        inArray = has(node, JsonNames.IN_ARRAY);
    }

    /** Returns the marks of a graph's root, or null if no type has any. */
    public static @Nullable JsonMarks of(ElementGraph graph) {
        List<JsonMarks> all = graph.nodes().stream().map(JsonMarks::new).toList();
        for (int i = 0; i < all.size(); i++) {
            JsonMarks parent = all.get(i);
            for (Child child : graph.nodes().get(i).children()) {
                if (child.kind() == Child.Kind.ENTRY) {
                    parent.entry = all.get(child.node());
                } else if (child.name().equals(JsonNames.ITEM)) {
                    parent.item = all.get(child.node());
                } else {
                    parent.members.put(child.name().getLocalPart().intern(), all.get(child.node()));
                }
            }
        }
        return all.stream().anyMatch(marks -> marks.kind || marks.inArray)
                ? all.get(graph.root().node())
                : null;
    }

    private static boolean has(Node node, QName attribute) {
        return node.attributes().stream().anyMatch(field -> field.name().equals(attribute));
    }

    boolean kind() {
        return kind;
    }

    boolean inArray() {
        return inArray;
    }

    /** Returns the marks of a member, or of an item if there is no key. */
    @Nullable
    JsonMarks child(@Nullable String key) {
        JsonMarks named = key == null ? item : members.get(key);
        return named != null || key == null ? named : entry;
    }
}
