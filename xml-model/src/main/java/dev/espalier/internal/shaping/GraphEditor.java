package dev.espalier.internal.shaping;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.graph.Shaping;
import dev.espalier.internal.path.GraphSearch;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.PathMatcher;
import dev.espalier.internal.sample.InferredTypes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Applies {@link Edit}s. Each copies the types on the way to what its paths match, so that other uses of a type stay as
 * they are. A type is copied once for each state of the paths, so {@code //} expands nothing and follows recursion.
 */
public final class GraphEditor {
    /** Many stars after {@code //} can double the states with each. */
    private static final int MOST_COPIES = 200_000;

    private record Copy(int node, PathMatcher matcher) {}

    private final Edit edit;
    private final boolean hides;
    private final List<Node> nodes;
    private final GraphSearch search;
    private final Map<Copy, Integer> copies = new HashMap<>();
    private final Queue<Copy> pending = new ArrayDeque<>();
    private final ElementGraph result;

    /** @param hides whether the paths are excluded from undeclared content too */
    private GraphEditor(ElementGraph graph, Edit edit, List<NodePath> paths, boolean hides) {
        this.edit = edit;
        this.hides = hides;
        this.nodes = new ArrayList<>(graph.nodes());
        PathMatcher matcher = PathMatcher.of(paths);
        this.search = new GraphSearch(GraphSearch.withDocument(graph), nodes.size(), matcher, hides);
        Child root = edit(graph.root(), 0, matcher);
        if (root.shaping().excluded() && edit.action() == Edit.Action.SELECT) {
            throw cannot("it matches nothing that has a column");
        }
        if (root.shaping().excluded() || !root.occurs().equals(graph.root().occurs())) {
            throw cannot("it is the root");
        }
        while (!pending.isEmpty()) {
            Copy copy = pending.remove();
            nodes.set(requireNonNull(copies.get(copy)), edit(nodes.get(copy.node()), copy.matcher()));
        }
        // Unknown content can turn up anywhere, so the root always carries the paths that reach it.
        this.result = graph.with(
                hides ? root.withShaping(new Shaping(false, root.shaping().name(), matcher)) : root, nodes);
    }

    /**
     * Returns the graph to lay out.
     *
     * @param whole the graph before unused members were removed
     */
    public static ElementGraph apply(ElementGraph graph, ElementGraph whole, List<Edit> edits) {
        ElementGraph edited = EnvelopeFields.addTo(InferredTypes.apply(graph, edits), edits);
        for (Edit edit : only(edits, Edit.Action.NAMES_AS_COLUMNS)) {
            // Inference has done the work, so this only checks the path.
            new GraphEditor(graph, edit, EditPaths.of(edit, graph, whole).paths(), false);
        }
        for (Edit edit : edits.stream().filter(Edit::reshapes).toList()) {
            if (graph.json()) {
                throw NodePath.refusal(edit.path(), "only XML can be kept as XML text or have its names made data.");
            }
            edited = new GraphEditor(
                            edited, edit, EditPaths.of(edit, edited, whole).paths(), false)
                    .result;
        }
        boolean allText = !only(edits, Edit.Action.ALL_TEXT).isEmpty();
        edited = edited.with(
                edited.root(),
                edited.nodes().stream()
                        .map(GraphEditor::withCellIfEmpty)
                        .map(node -> allText
                                ? node.with(asText(node.attributes()), asText(node.texts()), node.children())
                                : node)
                        .toList());
        for (Edit edit : only(edits, Edit.Action.RENAME, Edit.Action.RETYPE, Edit.Action.REPEAT)) {
            edited = new GraphEditor(
                            edited, edit, EditPaths.of(edit, edited, whole).paths(), false)
                    .result;
        }
        List<Edit> excludes = only(edits, Edit.Action.EXCLUDE);
        edited = prune(edited, whole, only(edits, Edit.Action.SELECT), paths -> true, false);
        edited = prune(edited, whole, excludes, EditPaths::isDeclared, false);
        // Again, because selecting some paths of the document must not drop what was asked of its envelope.
        return EnvelopeFields.addTo(prune(edited, whole, excludes, paths -> !paths.isDeclared(), true), edits);
    }

    private static List<Edit> only(List<Edit> edits, Edit.Action... actions) {
        return edits.stream()
                .filter(edit -> List.of(actions).contains(edit.action()))
                .toList();
    }

    /** Applies some edits of one action as one, whose path is their union. */
    private static ElementGraph prune(
            ElementGraph graph, ElementGraph whole, List<Edit> edits, Predicate<EditPaths> chosen, boolean hides) {
        List<NodePath> paths = edits.stream()
                .map(edit -> EditPaths.of(edit, graph, whole))
                .filter(chosen)
                .flatMap(resolved -> resolved.paths().stream())
                .toList();
        if (edits.isEmpty() || (paths.isEmpty() && edits.get(0).action() == Edit.Action.EXCLUDE)) {
            return graph;
        }
        Edit union =
                new Edit(edits.get(0).action(), edits.stream().map(Edit::path).collect(Collectors.joining(" | ")), "");
        return new GraphEditor(graph, union, paths, hides).result;
    }

    /** An element that can hold nothing is a flag, and its cell shows it: empty text if present, null if not. */
    private static Node withCellIfEmpty(Node node) {
        boolean empty = node.attributes().isEmpty()
                && node.texts().isEmpty()
                && node.children().isEmpty();
        return empty ? node.with(List.of(), List.of(Field.text(DataType.STRING)), List.of()) : node;
    }

    private static List<Field> asText(List<Field> fields) {
        return fields.stream()
                .map(field -> field.type().valueType() == ValueType.STRING ? field : field.withType(DataType.STRING))
                .toList();
    }

    private Child edit(Child child, int index, PathMatcher atParent) {
        PathMatcher matcher = atParent.child(child.name(), index);
        boolean matches = matcher.matchesElement();
        if (matches && edit.prunes()) {
            return edit.action() == Edit.Action.SELECT ? child : child.withShaping(Shaping.EXCLUDED);
        }
        PathMatcher inside = search.inside(child.node(), matcher);
        if (inside.isEmpty() && edit.action() == Edit.Action.SELECT) {
            return child.withShaping(Shaping.EXCLUDED);
        }
        Child edited = inside.isEmpty() ? child : child.withNode(copyOf(new Copy(child.node(), inside)));
        Shaping shaping = child.shaping();
        if (hides
                && (child.kind() != Child.Kind.ELEMENT
                        || (!inside.isEmpty() && GraphSearch.hasUndeclaredValues(nodes.get(child.node()))))) {
            return edited.withShaping(new Shaping(shaping.excluded(), shaping.name(), atParent));
        }
        if (matches && edit.action() == Edit.Action.REPEAT) {
            return edited.withOccurs(new Occurs(
                    child.occurs().min(), Occurs.UNBOUNDED, child.occurs().band()));
        }
        return matches && edit.action() == Edit.Action.RENAME
                ? edited.withShaping(shaping.named(edit.argument()))
                : edited;
    }

    private int copyOf(Copy copy) {
        if (copies.size() > MOST_COPIES) {
            throw cannot("it has too many * after //");
        }
        return copies.computeIfAbsent(copy, first -> {
            pending.add(copy);
            nodes.add(nodes.get(copy.node()));
            return nodes.size() - 1;
        });
    }

    private Node edit(Node node, PathMatcher matcher) {
        boolean matchesText = matcher.matchesText();
        if (matchesText
                && edit.action() == Edit.Action.NAMES_AS_COLUMNS
                && node.children().stream().anyMatch(child -> child.kind() == Child.Kind.ENTRY)) {
            throw cannot("the schema has them as data already. Infer a new one from the documents");
        }
        if (matchesText && edit.action() == Edit.Action.AS_XML) {
            return node.with(node.attributes(), List.of(Field.text(DataType.MARKUP)), List.of());
        }
        if (matchesText
                && edit.action() == Edit.Action.RETYPE
                && (node.texts().isEmpty() || !node.children().isEmpty())) {
            throw cannot("it holds elements, not a value");
        }
        List<Field> attributes = new ArrayList<>();
        for (Field field : node.attributes()) {
            boolean staysNamed = edit.action() == Edit.Action.SELECT && Field.namesEntry(field.name());
            attributes.add(edit(field, staysNamed || matcher.matchesAttribute(field.name(), attributes.size())));
        }
        List<Child> children = new ArrayList<>();
        BitSet matched = new BitSet();
        for (Child child : node.children()) {
            matched.set(
                    children.size(),
                    matcher.child(child.name(), children.size()).matchesElement());
            children.add(
                    edit.action() == Edit.Action.NAMES_AS_DATA && matched.get(children.size())
                            ? child
                            : edit(child, children.size(), matcher));
        }
        return node.with(
                attributes,
                node.texts().stream().map(text -> edit(text, matchesText)).toList(),
                edit.action() == Edit.Action.NAMES_AS_DATA && !matched.isEmpty()
                        ? withEntry(node, children, matched)
                        : children);
    }

    private Field edit(Field field, boolean matches) {
        if (edit.prunes()) {
            return matches == (edit.action() == Edit.Action.SELECT) ? field : field.withShaping(Shaping.EXCLUDED);
        }
        if (!matches || edit.action() == Edit.Action.NAMES_AS_COLUMNS) {
            return field;
        }
        if (edit.action() == Edit.Action.RENAME) {
            return field.withShaping(field.shaping().named(edit.argument()));
        }
        if (edit.action() != Edit.Action.RETYPE || field.type().form() == DataType.Form.MARKUP) {
            throw cannot(edit.action() == Edit.Action.RETYPE ? "it holds XML text" : "it is no element");
        }
        return field.withType(DataType.parse(edit.argument()));
    }

    /** Puts one entry in the place of some children. It also takes over from a wildcard or an earlier entry. */
    private List<Child> withEntry(Node parent, List<Child> children, BitSet matched) {
        List<Child> merged = new ArrayList<>();
        List<Child> kept = new ArrayList<>();
        for (int i = 0; i < children.size(); i++) {
            Child child = children.get(i);
            if (child.kind() != Child.Kind.WILDCARD) {
                (matched.get(i) || child.kind() == Child.Kind.ENTRY ? merged : kept).add(child);
            }
        }
        if (merged.isEmpty()) {
            throw cannot("only a wildcard takes elements there. Open it" + Setting.OPEN_WILDCARDS.hint());
        }
        kept.add(Math.min(matched.nextSetBit(0), kept.size()), new NodeUnion(nodes).entry(merged, parent.key()));
        return kept;
    }

    private SchemaException cannot(String because) {
        return new SchemaException("Cannot " + edit.verb() + " " + edit.path() + ": " + because + ".");
    }
}
