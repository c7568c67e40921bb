package dev.espalier.internal.sample;

import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.input.DocumentInput;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.WrongRoot;
import dev.espalier.internal.xml.Xsi;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Finds the members of each type of a graph that no sample uses. Content that the graph lacks is passed over. */
public final class Usage {
    /** What samples use of one type. */
    private static final class Used {
        final Node node;
        final Map<QName, List<Child>> childrenByName = new HashMap<>();
        final Set<QName> attributes = new HashSet<>();
        final Set<Child> children = Collections.newSetFromMap(new IdentityHashMap<>());
        final BitSet variants = new BitSet();
        boolean text;

        Used(Node node) {
            this.node = node;
            for (Child child : node.children()) {
                childrenByName
                        .computeIfAbsent(child.name(), name -> new ArrayList<>())
                        .add(child);
            }
        }
    }

    private record Open(Child element, Used type, int variant) {}

    private final ElementGraph graph;
    private final Map<Integer, Used> types = new HashMap<>();

    private final Map<String, Set<String>> unused = new HashMap<>();
    private final DocumentInput input;

    private @Nullable InferredTypes values;

    /** The text of the open element, if values are wanted. */
    private final StringBuilder text = new StringBuilder();

    /** Starts with nothing used. */
    public Usage(Origin origin, ReadLimits limits) {
        this.graph = origin.graph();
        this.input = DocumentInput.of(graph, limits, origin.dtd());
    }

    /** Has the values of the samples that are added from now on shown to an inference. */
    public void showValuesTo(InferredTypes inference) {
        values = inference;
    }

    /**
     * Counts what a sample has as used.
     *
     * @throws EspalierException if it is broken or has another root
     */
    public void add(Source sample) {
        try (DocumentReader reader = input.open(sample)) {
            scan(reader);
        }
    }

    /** Counts as used all that can be reached in an earlier graph, from which members may have been removed. */
    public void add(ElementGraph earlier) {
        Map<String, Node> current = new HashMap<>();
        graph.nodes().forEach(node -> current.put(node.key(), node));
        BitSet seen = new BitSet();
        for (Deque<Child> next = new ArrayDeque<>(List.of(earlier.root())); !next.isEmpty(); ) {
            int index = next.pop().node();
            Node kept = earlier.nodes().get(index);
            if (!seen.get(index) && current.containsKey(kept.key())) {
                Set<String> removed = Unused.labels(current.get(kept.key()));
                removed.removeAll(Unused.labels(kept));
                narrow(kept.key(), removed);
            }
            next.addAll(seen.get(index) ? List.of() : kept.children());
            seen.set(index);
        }
    }

    /** Returns whether nothing is used yet, not even the root. */
    public boolean isEmpty() {
        return types.isEmpty() && unused.isEmpty();
    }

    private void narrow(String key, Set<String> labels) {
        unused.computeIfAbsent(key, first -> labels).retainAll(labels);
    }

    /**
     * Returns what is left unused.
     *
     * @throws SchemaException if nothing was added, or only blank samples
     */
    public Unused unused() {
        types.values().forEach(type -> narrow(type.node.key(), unusedOf(type)));
        if (isEmpty()) {
            throw new SchemaException("Cannot keep only what samples use: there are none, or all are blank.");
        }
        return new Unused(unused);
    }

    private void scan(DocumentReader reader) {
        Deque<Open> open = new ArrayDeque<>();
        for (int event = reader.next(); event != DocumentReader.END_OF_INPUT; event = reader.next()) {
            if (event == DocumentReader.END) {
                Open ended = open.pop();
                if (values != null && !open.isEmpty()) {
                    values.addText(
                            open.element().type().node,
                            ended.element(),
                            ended.type().node,
                            new Chars().set(text.toString()));
                }
                text.setLength(0);
            } else if (event == DocumentReader.TEXT) {
                // In mixed content, white space is text too.
                open.element().type().text = true;
                if (values != null && open.element().type().node.children().isEmpty()) {
                    text.append(reader.text());
                }
            } else {
                Child child = open.isEmpty() ? root(reader) : child(open.element(), reader);
                if (event == DocumentReader.EMPTY_LIST) {
                    continue;
                }
                if (child == null || child.kind() == Child.Kind.WILDCARD) {
                    reader.skipElement();
                } else {
                    open.push(enter(child, reader));
                }
            }
        }
    }

    private Child root(DocumentReader reader) {
        WrongRoot.check(reader, graph.root().name());
        return graph.root();
    }

    private static @Nullable Child child(Open parent, DocumentReader reader) {
        for (QName name : List.of(new QName(reader.namespace(), reader.localName()), Wildcard.NAME)) {
            for (Child child : parent.type().childrenByName.getOrDefault(name, List.of())) {
                boolean matches = child.kind() == Child.Kind.ELEMENT
                        ? name.getLocalPart().equals(reader.localName())
                        : child.wildcard() == null || child.wildcard().takes(reader.namespace());
                if (matches && Node.includes(child.variants(), parent.variant())) {
                    parent.type().children.add(child);
                    return child;
                }
            }
        }
        return null;
    }

    private Open enter(Child child, DocumentReader reader) {
        Used type = types.computeIfAbsent(child.node(), index -> new Used(graph.nodeOf(child)));
        int variant = 0;
        for (int i = 0; i < reader.attributeCount(); i++) {
            QName name = new QName(reader.attributeNamespace(i), reader.attributeLocalName(i));
            if (name.equals(Xsi.TYPE)) {
                variant = Xsi.variantOf(reader, type.node.subtypes());
            } else {
                type.attributes.add(name);
                if (values != null) {
                    values.addAttribute(type.node, name, reader.attributeValue(i));
                }
            }
        }
        if (child.kind() == Child.Kind.ENTRY) {
            type.attributes.addAll(List.of(Field.KEY, Field.ENTRY_NAME, Field.ENTRY_NAMESPACE));
        }
        type.variants.set(variant);
        return new Open(child, type, variant);
    }

    private static Set<String> unusedOf(Used type) {
        Node node = type.node;
        Set<String> unused = new HashSet<>();
        Set<QName> undeclared = new HashSet<>(type.attributes);
        node.attributes().forEach(field -> undeclared.remove(field.name()));
        undeclared.removeIf(name -> name.getNamespaceURI().equals(Xsi.NAMESPACE));
        for (Field field : node.attributes()) {
            boolean used = field.wildcard() != null ? !undeclared.isEmpty() : type.attributes.contains(field.name());
            if (!used || !inUsedVariant(field.variants(), type)) {
                unused.add(Unused.label(node, field));
            }
        }
        node.children().stream()
                .filter(child -> !type.children.contains(child))
                .forEach(child -> unused.add(Unused.label(node, child)));
        node.texts().stream()
                .filter(text -> (!type.text && !type.children.isEmpty()) || !inUsedVariant(text.variants(), type))
                .forEach(text -> unused.add(Unused.label(node, text)));
        if (!node.subtypes().isEmpty() && type.variants.length() == 1) {
            unused.add(Unused.SUBTYPES);
        }
        return unused;
    }

    private static boolean inUsedVariant(Set<Integer> variants, Used type) {
        return variants.isEmpty() || variants.stream().anyMatch(type.variants::get);
    }
}
