package dev.espalier.internal.shaping;

import dev.espalier.DataType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.graph.Shaping;
import dev.espalier.internal.graph.Wildcard;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes types that take the elements of several others. Every member is optional, and subtypes are not told apart. */
final class NodeUnion {
    private record Pending(int index, Set<Integer> parts, String key) {}

    private final List<Node> nodes;
    private final Map<Set<Integer>, Integer> known = new HashMap<>();
    private final Queue<Pending> pending = new ArrayDeque<>();

    /** Takes the types of a graph, to which it adds. */
    NodeUnion(List<Node> nodes) {
        this.nodes = nodes;
    }

    /** Returns one child for several of one name, or for several entries. */
    Child child(List<Child> parts, String parentKey) {
        Child child = unite(parts, parentKey);
        finish();
        return child;
    }

    /** Returns an entry that takes the elements of several children, and has their name as a value. */
    Child entry(List<Child> parts, String parentKey) {
        Node union = unite(typesOf(parts), parentKey + "/*");
        boolean inNamespaces = parts.stream()
                .anyMatch(part -> part.kind() == Child.Kind.ENTRY
                        ? part.wildcard() == null
                        : !part.name().getNamespaceURI().isEmpty());
        List<Field> attributes = new ArrayList<>(List.of(Field.attribute(Field.ENTRY_NAME, DataType.STRING)));
        if (inNamespaces) {
            attributes.add(Field.attribute(Field.ENTRY_NAMESPACE, DataType.STRING));
        }
        union.attributes().stream()
                .filter(field -> !Field.namesEntry(field.name()))
                .forEach(attributes::add);
        finish();
        nodes.add(union.with(attributes, union.texts(), union.children()));
        return Child.entry(
                nodes.size() - 1,
                parts.get(0).declaration(),
                Occurs.ANY,
                parts.stream().anyMatch(Child::nillable),
                inNamespaces);
    }

    private void finish() {
        while (!pending.isEmpty()) {
            Pending next = pending.remove();
            nodes.set(next.index(), unite(next.parts(), next.key()));
        }
    }

    private static Set<Integer> typesOf(List<Child> children) {
        return children.stream().map(Child::node).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private Child unite(List<Child> parts, String parentKey) {
        Child first = parts.get(0);
        int node = known.computeIfAbsent(typesOf(parts), types -> {
            nodes.add(nodes.get(first.node()));
            pending.add(new Pending(nodes.size() - 1, types, parentKey + "/" + first.name()));
            return nodes.size() - 1;
        });
        Occurs occurs = parts.stream().anyMatch(part -> part.occurs().repeats())
                ? new Occurs(0, Occurs.UNBOUNDED, first.occurs().band())
                : Occurs.OPTIONAL;
        Wildcard namespaces = parts.stream().anyMatch(part -> part.wildcard() == null)
                ? null
                : parts.stream().map(Child::wildcard).reduce(null, Wildcard::union);
        return new Child(
                first.name(),
                first.kind(),
                node,
                first.declaration(),
                occurs,
                parts.stream().anyMatch(Child::nillable),
                null,
                Set.of(),
                namespaces,
                first.description(),
                Shaping.NONE);
    }

    private Node unite(Set<Integer> types, String key) {
        List<Node> parts = types.stream().map(nodes::get).toList();
        List<Field> attributes = byName(parts.stream().flatMap(part -> part.attributes().stream()), Field::name)
                .map(namesakes -> field(namesakes, Set.of()))
                .toList();
        if (parts.stream().anyMatch(Node::holdsMarkup)) {
            return new Node(key, "", List.of(), attributes, List.of(Field.text(DataType.MARKUP)), List.of());
        }
        List<Child> children = byName(
                        parts.stream().flatMap(part -> part.children().stream()),
                        child -> List.of(child.name(), child.kind()))
                .map(namesakes -> unite(namesakes, key))
                .toList();
        List<Field> texts =
                parts.stream().flatMap(part -> part.texts().stream()).toList();
        DataType type = children.isEmpty() && !texts.isEmpty() ? widest(texts) : DataType.STRING;
        return new Node(
                key, "", List.of(), attributes, texts.isEmpty() ? List.of() : List.of(Field.text(type)), children);
    }

    /** Returns the members that have one name together, in the order of their first. */
    static <T> Stream<List<T>> byName(Stream<T> members, Function<T, Object> name) {
        return members.collect(Collectors.groupingBy(name, LinkedHashMap::new, Collectors.toList())).values().stream();
    }

    /** Returns one attribute for several of one name. */
    static Field field(List<Field> parts, Set<Integer> variants) {
        Wildcard namespaces = parts.stream().map(Field::wildcard).reduce(null, Wildcard::union);
        return new Field(
                parts.get(0).name(),
                widest(parts),
                false,
                Map.of(),
                variants,
                namespaces,
                parts.get(0).description(),
                Shaping.NONE);
    }

    private static DataType widest(List<Field> fields) {
        return fields.stream().map(Field::type).reduce(DataType::orWider).orElseThrow();
    }
}
