package dev.espalier.internal.shaping;

import dev.espalier.DataType;
import dev.espalier.internal.grammar.Budget;
import dev.espalier.internal.grammar.NodeNumbering;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.graph.Shaping;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.xsd.Xsd;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;

/**
 * Gives what an XSD's wildcards take children and attributes of its own. It lays graphs of what has been seen over the
 * XSD's graph: whatever they have and only a wildcard takes is put before that wildcard, which stays for the rest.
 */
public final class WildcardOpener {
    /** In place of a seen type, if there is none and the XSD's free elements are to be offered everywhere. */
    private static final int NOTHING_SEEN = -1;

    /** Apart from every band of an XSD, so that repeating elements in a wildcard can alternate. */
    private static final int OWN_BAND = Integer.MAX_VALUE;

    private static final String ANY_TYPE = new QName(XMLConstants.W3C_XML_SCHEMA_NS_URI, "anyType").toString();

    private record Overlay(int own, int seen) {}

    private final Xsd xsd;
    private final Budget budget;

    /** The types of all graphs in one list. */
    private final List<Node> nodes = new ArrayList<>();

    private final Map<String, Integer> declaredTypes = new HashMap<>();
    private final Map<QName, Optional<Child>> declaredElements = new HashMap<>();
    private final Map<String, String> prefixes = new HashMap<>();
    private final Map<Integer, List<Child>> newChildren = new HashMap<>();
    private final Map<Integer, List<Field>> newAttributes = new HashMap<>();
    private final Set<Overlay> visited = new HashSet<>();
    private final Queue<Overlay> pending = new ArrayDeque<>();
    private final NodeNumbering opened = new NodeNumbering();
    private int declarations;

    public WildcardOpener(Xsd xsd, Budget budget) {
        this.xsd = xsd;
        this.budget = budget;
    }

    /** Returns the opened graph. With nothing seen, wildcards get the elements that nothing else in the XSD refers to. */
    public ElementGraph open(ElementGraph graph, List<ElementGraph> seen) {
        Child root = add(graph, true);
        seen.forEach(other -> visit(root.node(), add(other, false).node()));
        List<Child> free = seen.isEmpty()
                ? xsd.freeElements().stream()
                        .filter(name ->
                                !name.getNamespaceURI().equals(root.name().getNamespaceURI()))
                        .map(name -> Child.element(name, NOTHING_SEEN, 0, Occurs.ANY))
                        .toList()
                : List.of();
        if (seen.isEmpty()) {
            visit(root.node(), NOTHING_SEEN);
        }
        while (!pending.isEmpty()) {
            overlay(pending.remove(), free);
        }
        Child openedRoot = renumbered(root);
        return new ElementGraph(openedRoot, opened.build(), prefixes, false);
    }

    /** Adds a graph and returns its root. A declared type that is known already is not added again. */
    private Child add(ElementGraph graph, boolean declared) {
        int[] indexes = new int[graph.nodes().size()];
        List<Node> added = new ArrayList<>();
        for (int i = 0; i < indexes.length; i++) {
            Node node = graph.nodes().get(i);
            int next = nodes.size() + added.size();
            indexes[i] = declared && !node.isSimple() ? declaredTypes.computeIfAbsent(node.key(), key -> next) : next;
            if (indexes[i] == next) {
                added.add(node);
            }
        }
        int first = declarations;
        UnaryOperator<Child> moved = child -> {
            declarations = Math.max(declarations, first + child.declaration() + 1);
            return child.placed(indexes[child.node()], first + child.declaration(), child.occurs(), child.variants());
        };
        added.forEach(node -> nodes.add(node.with(
                node.attributes(),
                node.texts(),
                node.children().stream().map(moved).toList())));
        graph.prefixes().forEach((namespace, prefix) -> {
            if (!prefixes.containsValue(prefix)) {
                prefixes.putIfAbsent(namespace, prefix);
            }
        });
        return moved.apply(graph.root());
    }

    private void visit(int own, int seen) {
        if (visited.add(new Overlay(own, seen))) {
            pending.add(new Overlay(own, seen));
        }
    }

    private void overlay(Overlay overlay, List<Child> free) {
        Node own = nodes.get(overlay.own());
        boolean isSeen = overlay.seen() != NOTHING_SEEN;
        Map<QName, Child> others = new LinkedHashMap<>();
        (isSeen ? nodes.get(overlay.seen()).children() : free)
                .stream()
                        .filter(child -> child.kind() != Child.Kind.WILDCARD)
                        .forEach(child -> others.putIfAbsent(child.name(), child));
        List<Child> named = own.children().stream()
                .filter(child -> child.kind() == Child.Kind.ELEMENT)
                .toList();
        for (Child child : named) {
            Child counterpart = others.getOrDefault(child.name(), others.get(Wildcard.NAME));
            if (counterpart != null || !isSeen) {
                boolean holdsElements = counterpart != null
                        && !nodes.get(counterpart.node()).children().isEmpty();
                visit(
                        holdsElements ? withWildcard(overlay.own(), child) : child.node(),
                        counterpart == null ? NOTHING_SEEN : counterpart.node());
            }
        }
        named.forEach(child -> others.remove(child.name()));
        for (Child other : others.values()) {
            if (own.children().stream().anyMatch(wildcard -> takes(wildcard, other))) {
                newChildren
                        .computeIfAbsent(overlay.own(), node -> new ArrayList<>())
                        .add(other);
                declaration(other.name()).ifPresent(declared -> visit(declared.node(), other.node()));
            }
        }
        if (isSeen) {
            newAttributes
                    .computeIfAbsent(overlay.own(), node -> new ArrayList<>())
                    .addAll(nodes.get(overlay.seen()).attributes());
        }
    }

    /** Returns the type of a child. In place of {@code xs:anyType} it gets one of its own, with a wildcard to open. */
    private int withWildcard(int parent, Child child) {
        Node type = nodes.get(child.node());
        if (!type.key().equals(ANY_TYPE)) {
            return child.node();
        }
        Node owner = nodes.get(parent);
        nodes.add(Node.simple(DataType.MARKUP));
        Child wildcard = new Child(
                Wildcard.NAME,
                Child.Kind.WILDCARD,
                nodes.size() - 1,
                0,
                Occurs.ANY,
                false,
                null,
                Set.of(),
                Wildcard.ANY,
                "",
                Shaping.NONE);
        nodes.add(new Node(
                Node.OPENED + owner.key() + "/" + child.name(),
                "",
                List.of(),
                type.attributes(),
                List.of(Field.text(DataType.STRING)),
                List.of(wildcard)));
        int own = nodes.size() - 1;
        nodes.set(
                parent,
                owner.with(
                        owner.attributes(),
                        owner.texts(),
                        owner.children().stream()
                                .map(each -> each.equals(child) ? each.withNode(own) : each)
                                .toList()));
        return own;
    }

    private static boolean takes(Child wildcard, Child other) {
        return wildcard.wildcard() != null
                && (other.kind() == Child.Kind.ENTRY
                        || wildcard.wildcard().takes(other.name().getNamespaceURI()));
    }

    private Optional<Child> declaration(QName name) {
        return declaredElements.computeIfAbsent(
                name, unknown -> xsd.graphOf(name, budget).map(graph -> add(graph, true)));
    }

    /** Returns a child with the index that its type has in the opened graph, which holds only what can be reached. */
    private Child renumbered(Child child) {
        return child.withNode(opened.indexOf(child.node(), () -> {
            Node node = nodes.get(child.node());
            return node.with(
                    attributesOf(child.node()),
                    node.texts(),
                    childrenOf(child.node()).stream().map(this::renumbered).toList());
        }));
    }

    private List<Field> attributesOf(int type) {
        List<Field> own = nodes.get(type).attributes();
        List<Field> all = new ArrayList<>(
                own.stream().filter(field -> field.wildcard() == null).toList());
        Set<QName> known = own.stream().map(Field::name).collect(Collectors.toSet());
        Stream<Field> others = newAttributes.getOrDefault(type, List.of()).stream()
                .filter(field ->
                        field.wildcard() == null && !known.contains(field.name()) && !Field.namesEntry(field.name()));
        NodeUnion.byName(others, Field::name)
                .forEach(namesakes -> own.stream()
                        .filter(field -> field.wildcard() != null
                                && field.wildcard()
                                        .takes(namesakes.get(0).name().getNamespaceURI()))
                        .limit(1)
                        .forEach(wildcard -> all.add(NodeUnion.field(namesakes, wildcard.variants()))));
        own.stream().filter(field -> field.wildcard() != null).forEach(all::add);
        return all;
    }

    private List<Child> childrenOf(int type) {
        Node own = nodes.get(type);
        List<List<Child>> others =
                new ArrayList<>(NodeUnion.byName(newChildren.getOrDefault(type, List.of()).stream(), Child::name)
                        .toList());
        List<Child> all = new ArrayList<>();
        for (Child child : own.children()) {
            List<List<Child>> taken = others.stream()
                    .filter(namesakes -> takes(child, namesakes.get(0)))
                    .toList();
            others.removeIf(namesakes -> takes(child, namesakes.get(0)));
            taken.forEach(namesakes -> all.add(inPlaceOf(child, namesakes, own.key())));
            if (taken.stream().noneMatch(namesakes -> namesakes.get(0).kind() == Child.Kind.ENTRY)) {
                all.add(
                        taken.isEmpty()
                                ? child
                                : child.withOccurs(new Occurs(0, child.occurs().max(), bandOf(child))));
            }
        }
        return all;
    }

    private Child inPlaceOf(Child wildcard, List<Child> namesakes, String parentKey) {
        Child first = namesakes.get(0);
        Child child = declaration(first.name())
                .orElseGet(() -> new NodeUnion(nodes).child(namesakes, Node.OPENED + parentKey));
        boolean repeats = first.kind() == Child.Kind.ENTRY
                || (wildcard.occurs().repeats()
                        && namesakes.stream().anyMatch(seen -> seen.occurs().repeats()));
        return child.placed(
                child.node(),
                child.declaration(),
                repeats ? new Occurs(0, Occurs.UNBOUNDED, bandOf(wildcard)) : Occurs.OPTIONAL,
                wildcard.variants());
    }

    private static int bandOf(Child wildcard) {
        return wildcard.occurs().band() != 0 ? wildcard.occurs().band() : OWN_BAND;
    }
}
