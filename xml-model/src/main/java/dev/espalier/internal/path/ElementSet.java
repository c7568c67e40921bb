package dev.espalier.internal.path;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Occurs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The declarations that the elements at some point of a path can have. Immutable. */
public final class ElementSet {
    /** Stands for the document node, whose one child is the root. */
    private static final Child DOCUMENT = Child.element(new QName("/"), -1, -1, Occurs.ONCE);

    private final @Nullable ElementGraph graph;
    private final List<Child> elements;
    private final boolean open;
    private final @Nullable ElementSet parent;

    private ElementSet(@Nullable ElementGraph graph, List<Child> elements, boolean open, @Nullable ElementSet parent) {
        this.graph = graph;
        this.elements = elements;
        this.open = open;
        this.parent = parent;
    }

    /** Returns the place outside the root. Without a graph, anything can be anywhere. */
    static ElementSet document(@Nullable ElementGraph graph) {
        return new ElementSet(graph, graph == null ? List.of() : List.of(DOCUMENT), graph == null, null);
    }

    /** Returns the set of just one declaration. */
    public static ElementSet of(ElementGraph graph, Child element) {
        return new ElementSet(graph, List.of(element), false, null);
    }

    ElementSet document() {
        return document(graph);
    }

    /** Returns whether elements that the schema does not describe can be here too. */
    boolean isOpen() {
        return open;
    }

    boolean isEmpty() {
        return !open && elements.isEmpty();
    }

    public List<Child> elements() {
        return elements;
    }

    /** Returns what is equal for all places from which the same paths lead down. */
    public Object identity() {
        return List.of(open, elements.stream().map(Child::node).distinct().toList());
    }

    /** Returns the types of the elements, each once. */
    public List<Node> nodes() {
        return elements.stream()
                .mapToInt(Child::node)
                .filter(node -> node >= 0)
                .distinct()
                .mapToObj(node -> requireNonNull(graph).nodes().get(node))
                .toList();
    }

    /** Returns whether the content is XML that the schema does not describe. */
    boolean holdsMarkup() {
        return nodes().stream().anyMatch(Node::holdsMarkup);
    }

    /** Returns the type that the values of some attributes here have in common, or given none, that of the texts. */
    DataType valueType(@Nullable List<Field> attributes) {
        List<Node> nodes = nodes();
        if (open
                || (attributes == null
                        && nodes.stream().anyMatch(node -> !node.children().isEmpty()))) {
            return DataType.STRING;
        }
        Stream<Field> fields =
                attributes != null ? attributes.stream() : nodes.stream().flatMap(node -> node.texts().stream());
        return commonType(fields.map(Field::type).toList());
    }

    /** Returns the type that some values have in common, which is text if they differ. */
    static DataType commonType(List<DataType> all) {
        List<DataType> types = all.stream().distinct().toList();
        List<DataType> kinds = types.stream()
                .map(type -> new DataType(
                        type.valueType(),
                        type.form(),
                        DataType.UNBOUNDED,
                        DataType.UNBOUNDED,
                        DataType.UNBOUNDED,
                        type.whiteSpace(),
                        type.format()))
                .distinct()
                .toList();
        if (kinds.size() != 1
                || (kinds.get(0).valueType() == ValueType.STRING && kinds.get(0).form() != DataType.Form.STANDARD)) {
            return DataType.STRING;
        }
        return types.size() == 1 ? types.get(0) : kinds.get(0);
    }

    List<Child> children() {
        Set<Integer> seen = new HashSet<>();
        return elements.stream()
                .filter(element -> seen.add(element.node()))
                .flatMap(element -> childrenOf(element).stream())
                .toList();
    }

    private List<Child> childrenOf(Child element) {
        ElementGraph known = requireNonNull(graph);
        return element.node() < 0
                ? List.of(known.root())
                : known.nodeOf(element).children();
    }

    ElementSet below(List<Child> children, boolean othersToo) {
        return new ElementSet(graph, children, othersToo, this);
    }

    ElementSet and(ElementSet other) {
        return new ElementSet(
                graph, Stream.concat(elements.stream(), other.elements.stream()).toList(), open || other.open, null);
    }

    ElementSet narrowedTo(List<Child> some) {
        return new ElementSet(graph, some, open, parent);
    }

    ElementSet atAnyDepth() {
        List<Child> all = new ArrayList<>(elements);
        Set<Integer> seen = new HashSet<>();
        for (int i = 0; i < all.size(); i++) {
            if (seen.add(all.get(i).node())) {
                all.addAll(childrenOf(all.get(i)));
            }
        }
        return new ElementSet(graph, all, open, null);
    }

    ElementSet up() {
        ElementSet around = parent != null ? parent : document().atAnyDepth();
        if (open) {
            return new ElementSet(graph, around.elements, around.open || around.holdsMarkup(), around.parent);
        }
        Set<Child> own = Collections.newSetFromMap(new IdentityHashMap<>());
        own.addAll(elements);
        return around.narrowedTo(around.elements.stream()
                .filter(element -> childrenOf(element).stream().anyMatch(own::contains))
                .toList());
    }
}
