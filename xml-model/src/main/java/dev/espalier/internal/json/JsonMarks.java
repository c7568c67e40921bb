package dev.espalier.internal.json;

import dev.espalier.ValueType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Node;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** What is usual for one element of a graph, and which attributes of {@link JsonNames} it has. Never changed once built. */
public final class JsonMarks {
    private static final class Children {
        /** The tokenizer interns keys. */
        final IdentityHashMap<String, JsonMarks> members = new IdentityHashMap<>(2);

        @Nullable
        JsonMarks item;

        @Nullable
        JsonMarks entry;
    }

    final JsonKind usualKind;
    final boolean usuallyInArray;
    final boolean hasKind;
    final boolean hasInArray;
    final boolean hasArray;
    /** Whether a null must name its kind too, since it would get the attribute's default. */
    final boolean namesNull;
    /** Whether the empty string leaves its cell null. */
    final boolean isTyped;

    private final String key;
    private final Children children;
    /** The sibling that follows in the graph, and so most likely in a document. */
    private @Nullable JsonMarks next;

    private JsonMarks(Child child, Node type, Children children) {
        this.children = children;
        key = child.name().getLocalPart().intern();
        usualKind = JsonKind.usualFor(type);
        usuallyInArray = JsonNames.usuallyInArray(child, type);
        hasKind = has(type, JsonNames.KIND);
        hasInArray = has(type, JsonNames.IN_ARRAY);
        hasArray = has(type, JsonNames.ARRAY);
        namesNull = JsonNames.defaultOf(type, JsonNames.KIND) != null;
        isTyped = type.texts().stream().anyMatch(text -> text.type().valueType() != ValueType.STRING);
    }

    /** Returns the marks of a graph's root. */
    public static JsonMarks of(ElementGraph graph) {
        List<Children> all = new ArrayList<>();
        graph.nodes().forEach(node -> all.add(new Children()));
        for (int i = 0; i < all.size(); i++) {
            JsonMarks last = null;
            for (Child child : graph.nodes().get(i).children()) {
                JsonMarks marks = new JsonMarks(child, graph.nodeOf(child), all.get(child.node()));
                if (child.kind() == Child.Kind.ENTRY) {
                    all.get(i).entry = marks;
                } else if (child.name().equals(JsonNames.ITEM)) {
                    all.get(i).item = marks;
                } else {
                    all.get(i).members.put(marks.key, marks);
                    if (last != null) {
                        last.next = marks;
                    }
                    last = marks;
                }
            }
        }
        return new JsonMarks(
                graph.root(), graph.nodeOf(graph.root()), all.get(graph.root().node()));
    }

    private static boolean has(Node type, QName attribute) {
        return type.attributes().stream().anyMatch(field -> field.name().equals(attribute));
    }

    /** Returns the marks of a member, or of an item if there is no key, given those of the member before it. */
    @SuppressWarnings("ReferenceEquality") // Interned.
    @Nullable
    JsonMarks child(@Nullable String name, @Nullable JsonMarks before) {
        if (name == null) {
            return children.item;
        }
        JsonMarks guess = before == null ? null : before.next;
        return guess != null && guess.key == name ? guess : children.members.getOrDefault(name, children.entry);
    }
}
