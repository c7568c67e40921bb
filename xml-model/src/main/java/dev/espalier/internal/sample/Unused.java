package dev.espalier.internal.sample;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The members that samples did not use. They are removed rather than excluded, so a document that has one fails.
 *
 * @param members their labels, by the {@link Node#key()} of their type
 */
public record Unused(Map<String, Set<String>> members) {
    public static final Unused NONE = new Unused(Map.of());

    /** The label that stands for all of a type's subtypes. */
    static final String SUBTYPES = "xsi:type";

    public Unused {
        Map<String, Set<String>> sorted = new TreeMap<>();
        members.forEach((key, labels) -> sorted.put(key, Collections.unmodifiableSet(new TreeSet<>(labels))));
        sorted.values().removeIf(Set::isEmpty);
        members = Collections.unmodifiableMap(sorted);
    }

    public Unused and(Unused other) {
        Map<String, Set<String>> all = new HashMap<>();
        for (Unused part : List.of(this, other)) {
            part.members.forEach((key, labels) ->
                    all.computeIfAbsent(key, absent -> new HashSet<>()).addAll(labels));
        }
        return new Unused(all);
    }

    public ElementGraph removeFrom(ElementGraph graph) {
        return members.isEmpty()
                ? graph
                : graph.with(
                        graph.root(),
                        graph.nodes().stream().map(this::removeFrom).toList());
    }

    private Node removeFrom(Node node) {
        Set<String> unused = members.getOrDefault(node.key(), Set.of());
        if (unused.isEmpty()) {
            return node;
        }
        Node used = node.with(
                node.attributes().stream()
                        .filter(field -> !unused.contains(label(node, field)))
                        .toList(),
                node.texts().stream()
                        .filter(field -> !unused.contains(label(node, field)))
                        .toList(),
                node.children().stream()
                        .filter(child -> !unused.contains(label(node, child)))
                        .toList());
        return unused.contains(SUBTYPES) ? withoutSubtypes(used) : used;
    }

    private static Node withoutSubtypes(Node node) {
        List<Child> children = node.children().stream()
                .filter(child -> Node.includes(child.variants(), 0))
                .map(child -> child.placed(child.node(), child.declaration(), child.occurs(), Set.of()))
                .toList();
        return new Node(
                node.key(), node.typeName(), List.of(), declared(node.attributes()), declared(node.texts()), children);
    }

    private static List<Field> declared(List<Field> fields) {
        return fields.stream()
                .filter(field -> Node.includes(field.variants(), 0))
                .map(field -> new Field(
                        field.name(),
                        field.type(),
                        field.required(),
                        field.defaults().containsKey(0)
                                ? Map.of(0, field.defaults().get(0))
                                : Map.of(),
                        Set.of(),
                        field.wildcard(),
                        field.description(),
                        field.shaping()))
                .toList();
    }

    /** Returns the labels of all members of a type. */
    static Set<String> labels(Node node) {
        Set<String> labels = new HashSet<>(node.subtypes().isEmpty() ? Set.of() : Set.of(SUBTYPES));
        Stream.concat(node.attributes().stream(), node.texts().stream())
                .forEach(field -> labels.add(label(node, field)));
        node.children().forEach(child -> labels.add(label(node, child)));
        return labels;
    }

    /** Returns what identifies an attribute or text, whichever other members its type has. */
    public static String label(Node node, Field field) {
        return "@" + field.name() + variant(node, field.variants());
    }

    /** Returns what identifies a child, whichever other members its type has. */
    public static String label(Node node, Child child) {
        return (child.kind() == Child.Kind.ELEMENT ? "<" : "")
                + child.name()
                + (child.wildcard() == null ? "" : child.wildcard().namespaces())
                + variant(node, child.variants());
    }

    /** Members of one name belong to different variants, so the first of those tells them apart. */
    private static String variant(Node node, Set<Integer> variants) {
        return Node.includes(variants, 0) ? "" : " " + node.subtypes().get(Collections.min(variants) - 1);
    }
}
