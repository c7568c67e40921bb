package dev.espalier.internal.graph;

import dev.espalier.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.namespace.QName;

/**
 * The graph that takes the documents of two versions of a grammar: the newer one, with what only the older has. Names in
 * the older root's namespace are read as being in the newer root's.
 */
public final class GraphUnion {
    /** A type of the result, and one of the older graph whose elements it must take. */
    private record Pair(int node, int older) {}

    private final ElementGraph older;
    private final String oldNamespace;
    private final String namespace;
    private final List<Node> nodes;
    private final Map<String, Integer> byKey = new HashMap<>();
    private final Set<Pair> seen = new HashSet<>();
    private final Queue<Pair> pending = new ArrayDeque<>();
    private int lastDeclaration;

    private GraphUnion(ElementGraph newer, ElementGraph older) {
        this.older = older;
        this.oldNamespace = older.root().name().getNamespaceURI();
        this.namespace = newer.root().name().getNamespaceURI();
        this.nodes = new ArrayList<>(newer.nodes());
        for (int i = 0; i < nodes.size(); i++) {
            byKey.putIfAbsent(nodes.get(i).key(), i);
            nodes.get(i).children().forEach(child -> lastDeclaration = Math.max(lastDeclaration, child.declaration()));
        }
    }

    public static ElementGraph of(ElementGraph newer, ElementGraph older) {
        if (newer.equals(older)) {
            return newer;
        }
        GraphUnion union = new GraphUnion(newer, older);
        Child root = union.join(newer.root(), older.root());
        while (!union.pending.isEmpty()) {
            Pair pair = union.pending.remove();
            union.nodes.set(
                    pair.node(),
                    union.join(union.nodes.get(pair.node()), older.nodes().get(pair.older())));
        }
        return newer.with(root, union.nodes);
    }

    private Child join(Child now, Child old) {
        Node type = nodes.get(now.node());
        Node oldType = older.nodeOf(old);
        int node = now.node();
        if (type.isSimple() && oldType.holdsOnlyText()) {
            DataType joined =
                    type.texts().get(0).type().orWider(oldType.texts().get(0).type());
            node = joined.equals(type.texts().get(0).type()) ? node : add(Node.simple(joined));
        } else {
            node = type.isSimple() ? counterpartOf(oldType, type.texts()) : node;
            require(node, old);
        }
        Occurs occurs = now.occurs();
        return now.withNode(node)
                .withOccurs(new Occurs(
                        Math.min(occurs.min(), old.occurs().min()),
                        Math.max(occurs.max(), old.occurs().max()),
                        occurs.band()));
    }

    private int add(Node node) {
        nodes.add(node);
        return nodes.size() - 1;
    }

    private int counterpartOf(Node old, List<Field> texts) {
        String key = old.key().replace("{" + oldNamespace + "}", "{" + namespace + "}");
        return byKey.computeIfAbsent(
                key, absent -> add(new Node(key, old.typeName(), List.of(), List.of(), texts, List.of())));
    }

    private void require(int node, Child old) {
        if (seen.add(new Pair(node, old.node()))) {
            pending.add(new Pair(node, old.node()));
        }
    }

    private Node join(Node now, Node old) {
        List<QName> subtypes = Stream.concat(
                        now.subtypes().stream(), old.subtypes().stream().map(this::renamed))
                .distinct()
                .toList();
        List<Field> attributes = join(now.attributes(), old.attributes());
        List<Field> texts = join(now.texts(), old.texts());
        boolean markup = texts.stream().anyMatch(text -> text.type().form() == DataType.Form.MARKUP);
        return new Node(
                now.key(), now.typeName(), subtypes, attributes, texts, markup ? List.of() : joinChildren(now, old));
    }

    private List<Field> join(List<Field> now, List<Field> old) {
        List<Field> all = new ArrayList<>();
        List<QName> oldNames = old.stream().map(field -> renamed(field.name())).toList();
        List<QName> names = now.stream().map(Field::name).toList();
        for (int i = 0; i < now.size(); i++) {
            Field field = now.get(i);
            int at = matchOf(names, i, oldNames);
            all.add(like(
                    field,
                    field.name(),
                    at < 0 ? field.type() : field.type().orWider(old.get(at).type()),
                    at >= 0 && field.required() && old.get(at).required(),
                    field.variants()));
        }
        for (int i = 0; i < old.size(); i++) {
            if (!names.contains(oldNames.get(i)) && oldNames.indexOf(oldNames.get(i)) == i) {
                int beforeWildcard = all.size() - (names.contains(Wildcard.NAME) ? 1 : 0);
                all.add(
                        beforeWildcard,
                        like(old.get(i), oldNames.get(i), old.get(i).type(), false, Set.of()));
            }
        }
        return all;
    }

    private static Field like(Field field, QName name, DataType type, boolean required, Set<Integer> variants) {
        return new Field(
                name,
                type,
                required,
                field.defaults(),
                variants,
                field.wildcard(),
                field.description(),
                field.shaping());
    }

    private List<Child> joinChildren(Node now, Node old) {
        List<QName> oldNames =
                old.children().stream().map(child -> renamed(child.name())).toList();
        List<QName> names = now.children().stream().map(Child::name).toList();
        List<Child> all = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Child child = now.children().get(i);
            int at = matchOf(names, i, oldNames);
            Occurs occurs = child.occurs();
            all.add(
                    at < 0
                            ? child.withOccurs(new Occurs(0, occurs.max(), occurs.band()))
                            : join(child, old.children().get(at)));
        }
        // One that is gone stays after the sibling that it used to follow.
        int next = 0;
        for (int i = 0; i < oldNames.size(); i++) {
            int at = all.stream().map(Child::name).toList().indexOf(oldNames.get(i));
            if (at < 0) {
                while (next > 0 && next < all.size() && isInOneBand(all.get(next - 1), all.get(next))) {
                    next++;
                }
                all.add(next, kept(old.children().get(i), oldNames.get(i)));
            }
            next = (at < 0 ? next : at) + 1;
        }
        return all;
    }

    private static boolean isInOneBand(Child first, Child second) {
        return first.occurs().band() != 0
                && first.occurs().band() == second.occurs().band();
    }

    private Child kept(Child old, QName name) {
        Node type = older.nodeOf(old);
        int node = type.isSimple() ? add(type) : counterpartOf(type, List.of());
        if (!type.isSimple()) {
            require(node, old);
        }
        return new Child(
                name,
                old.kind(),
                node,
                ++lastDeclaration,
                new Occurs(0, old.occurs().max(), 0),
                old.nillable(),
                old.defaultValue(),
                Set.of(),
                old.wildcard(),
                old.description(),
                old.shaping());
    }

    /** Members of different variants can share a name. The n-th of that name is matched with the n-th, or is -1. */
    private static int matchOf(List<QName> names, int index, List<QName> others) {
        QName name = names.get(index);
        return IntStream.range(0, others.size())
                .filter(i -> others.get(i).equals(name))
                .skip(names.subList(0, index).stream().filter(name::equals).count())
                .findFirst()
                .orElse(-1);
    }

    private QName renamed(QName name) {
        return !oldNamespace.isEmpty() && name.getNamespaceURI().equals(oldNamespace)
                ? new QName(namespace, name.getLocalPart())
                : name;
    }
}
