package dev.espalier.internal.graph;

import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.text.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Applies {@link Edit}s. Each clones the nodes along its path, so that other uses of a type stay as they are. */
public final class GraphEditor {
    private static final Shaping EXCLUDED = new Shaping(true, "");

    private final ElementGraph graph;
    private final List<Node> nodes;
    private Child root;

    private GraphEditor(ElementGraph graph) {
        this.graph = graph;
        this.nodes = new ArrayList<>(graph.nodes());
        this.root = graph.root();
    }

    /** Returns the graph to lay out: the source's, with the edits applied. */
    public static ElementGraph apply(ElementGraph graph, List<Edit> edits) {
        GraphEditor editor = new GraphEditor(graph);
        editor.nodes.replaceAll(GraphEditor::withCellIfEmpty);
        if (edits.stream().anyMatch(edit -> edit.action() == Edit.Action.ALL_TEXT)) {
            editor.nodes.replaceAll(
                    node -> node.with(asText(node.attributes()), asText(node.texts()), node.children()));
        }
        List<Target> selected = new ArrayList<>();
        for (Edit edit : edits) {
            if (edit.action() == Edit.Action.SELECT) {
                selected.add(editor.find(edit.path()));
            } else if (edit.action() != Edit.Action.ALL_TEXT) {
                editor.root = editor.change(editor.root, editor.find(edit.path()), edit);
            }
        }
        if (!selected.isEmpty()) {
            editor.root = editor.keepOnly(editor.root, selected);
        }
        return graph.with(editor.root, editor.nodes);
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

    /** A path as the index of each child on it, then of an attribute or -1. */
    private record Target(List<Integer> children, int attribute) {
        Target below() {
            return new Target(children.subList(1, children.size()), attribute);
        }
    }

    private Target find(String path) {
        List<String> steps = Steps.of(path);
        indexOf(steps.isEmpty() ? "" : steps.get(0), List.of(Labels.ofRoot(graph)), path);
        List<Integer> children = new ArrayList<>();
        Node node = nodes.get(root.node());
        for (int i = 1; i < steps.size(); i++) {
            List<String> labels = new ArrayList<>(Labels.ofChildren(graph, node));
            if (i == steps.size() - 1) {
                labels.addAll(Labels.ofAttributes(graph, node));
            }
            int index = indexOf(steps.get(i), labels, path);
            if (index >= node.children().size()) {
                return new Target(children, index - node.children().size());
            }
            children.add(index);
            node = nodes.get(node.children().get(index).node());
        }
        return new Target(children, -1);
    }

    private static int indexOf(String step, List<String> labels, String path) {
        if (labels.contains(step)) {
            return labels.indexOf(step);
        }
        return IntStream.range(0, labels.size())
                .filter(i -> Steps.matches(step, labels.get(i)))
                .findFirst()
                .orElseThrow(() -> new SchemaException("The schema has nothing at " + path + ": the step \"" + step
                        + "\" matches nothing." + Messages.suggest(step, labels)));
    }

    @SuppressWarnings("ReferenceEquality") // Only the root itself may not be excluded or repeated.
    private Child change(Child child, Target target, Edit edit) {
        Node node = nodes.get(child.node());
        if (!target.children().isEmpty()) {
            List<Child> children = new ArrayList<>(node.children());
            int index = target.children().get(0);
            children.set(index, change(children.get(index), target.below(), edit));
            return withClone(child, node.with(node.attributes(), node.texts(), children));
        }
        if (target.attribute() >= 0) {
            List<Field> attributes = new ArrayList<>(node.attributes());
            attributes.set(target.attribute(), change(attributes.get(target.attribute()), edit));
            return withClone(child, node.with(attributes, node.texts(), node.children()));
        }
        if (child == root && (edit.action() == Edit.Action.EXCLUDE || edit.action() == Edit.Action.REPEAT)) {
            throw cannot(edit, "it is the root");
        }
        return switch (edit.action()) {
            case EXCLUDE -> child.withShaping(EXCLUDED);
            case RENAME -> child.withShaping(new Shaping(child.shaping().excluded(), edit.argument()));
            case REPEAT ->
                child.withOccurs(new Occurs(
                        child.occurs().min(), Occurs.UNBOUNDED, child.occurs().band()));
            default -> {
                if (node.texts().isEmpty() || !node.children().isEmpty()) {
                    throw cannot(edit, "it holds elements, not a value");
                }
                List<Field> texts =
                        node.texts().stream().map(text -> change(text, edit)).toList();
                yield withClone(child, node.with(node.attributes(), texts, node.children()));
            }
        };
    }

    private static Field change(Field field, Edit edit) {
        return switch (edit.action()) {
            case EXCLUDE -> field.withShaping(EXCLUDED);
            case RENAME -> field.withShaping(new Shaping(field.shaping().excluded(), edit.argument()));
            case RETYPE -> {
                if (field.type().form() == DataType.Form.MARKUP) {
                    throw cannot(edit, "it holds XML text");
                }
                yield field.withType(DataType.of(ValueType.valueOf(edit.argument())));
            }
            default -> throw cannot(edit, "it is an attribute");
        };
    }

    private static SchemaException cannot(Edit edit, String because) {
        return new SchemaException(
                "Cannot " + edit.action().name().toLowerCase(Locale.ROOT) + " " + edit.path() + ": " + because + ".");
    }

    private Child keepOnly(Child child, List<Target> targets) {
        if (targets.stream().anyMatch(target -> target.children().isEmpty() && target.attribute() < 0)) {
            return child;
        }
        Node node = nodes.get(child.node());
        List<Field> attributes = IntStream.range(0, node.attributes().size())
                .mapToObj(i -> targets.contains(new Target(List.of(), i))
                        ? node.attributes().get(i)
                        : node.attributes().get(i).withShaping(EXCLUDED))
                .toList();
        List<Child> children = new ArrayList<>();
        for (Child member : node.children()) {
            List<Target> below = targets.stream()
                    .filter(target ->
                            !target.children().isEmpty() && target.children().get(0) == children.size())
                    .map(Target::below)
                    .toList();
            children.add(below.isEmpty() ? member.withShaping(EXCLUDED) : keepOnly(member, below));
        }
        List<Field> texts =
                node.texts().stream().map(text -> text.withShaping(EXCLUDED)).toList();
        return withClone(child, node.with(attributes, texts, children));
    }

    private Child withClone(Child child, Node clone) {
        nodes.add(clone);
        return child.withNode(nodes.size() - 1);
    }
}
