package dev.espalier.schema;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.Decisions;
import dev.espalier.internal.sample.Unused;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Translates paths from one version of a graph to the next. A label depends on its siblings: {@code link} becomes
 * {@code atom:link} when a plain {@code link} joins it. Names and edits must follow the member, not the label.
 */
final class Relabeling {
    /** The new labels of one type's members. One that is gone keeps its label, unless another has taken that over. */
    private record Members(Map<String, String> labels, Set<String> takenOver) {
        String translate(String label) {
            return labels.getOrDefault(label, takenOver.contains(label) ? label + GONE : label);
        }
    }

    /** A type in both versions. */
    private record Pair(
            Node before,
            Node after,
            Members steps,
            Members texts,
            List<String> oldChildren,
            List<String> newChildren) {}

    /** Makes a label match nothing. */
    private static final String GONE = "[gone]";

    private final ElementGraph before;
    private final ElementGraph after;
    private final boolean unchanged;
    private final Map<List<Integer>, Pair> pairs = new HashMap<>();

    Relabeling(ElementGraph before, ElementGraph after) {
        this.before = before;
        this.after = after;
        this.unchanged = Objects.equals(before, after);
    }

    Decisions of(Decisions decisions) {
        List<Decisions.GroupNames> groups = new ArrayList<>();
        for (Decisions.GroupNames group : decisions.groups()) {
            Map<String, String> columns = new LinkedHashMap<>();
            group.columns().forEach((path, name) -> columns.put(column(group.path(), path), name));
            groups.add(new Decisions.GroupNames(group.typeKey(), of(group.path()), group.name(), columns));
        }
        return new Decisions(decisions.threshold(), decisions.folded(), groups);
    }

    Edit of(Edit edit) {
        return new Edit(edit.action(), of(edit.path()), edit.argument());
    }

    /** Translates the path of an element in the group at an absolute path. */
    String below(String group, String path) {
        return unchanged ? path : of(group + "/" + path).substring(of(group).length() + 1);
    }

    /** Translates the path of a column in the group at an absolute path. */
    String column(String group, String path) {
        return unchanged
                ? path
                : translate(group + "/" + path, true).substring(of(group).length() + 1);
    }

    /** Translates an absolute path, as far as its steps are known. */
    String of(String path) {
        return unchanged ? path : translate(path, false);
    }

    private String translate(String path, boolean toColumn) {
        String[] steps = Labels.split(path).toArray(String[]::new);
        Pair pair = pair(before.root(), after.root());
        for (int i = 1; i < steps.length && pair != null; i++) {
            // A text of a subtype is its element's step and a suffix, as in "size[Wagon]" or ".[Wagon]".
            int suffix = steps[i].lastIndexOf('[');
            boolean whole =
                    suffix < 0 || steps[i].startsWith("@") || pair.oldChildren().contains(steps[i]);
            String step = whole ? steps[i] : steps[i].substring(0, suffix);
            String text = steps[i].substring(step.length());
            String label = pair.steps().translate(step);
            pair = step.equals(".") ? pair : child(pair, step, label);
            boolean namesText = !text.isEmpty() || (toColumn && i == steps.length - 1);
            steps[i] = label + (namesText && pair != null ? pair.texts().translate(text) : text);
        }
        return (path.startsWith("/") ? "/" : "") + String.join("/", steps);
    }

    private @Nullable Pair child(Pair parent, String oldLabel, String newLabel) {
        int was = parent.oldChildren().indexOf(oldLabel);
        int is = parent.newChildren().indexOf(newLabel);
        return was < 0 || is < 0
                ? null
                : pair(
                        parent.before().children().get(was),
                        parent.after().children().get(is));
    }

    private Pair pair(Child was, Child is) {
        return pairs.computeIfAbsent(List.of(was.node(), is.node()), nodes -> {
            Node old = before.nodeOf(was);
            Node now = after.nodeOf(is);
            return new Pair(
                    old,
                    now,
                    match(steps(before, old), steps(after, now)),
                    match(texts(old), texts(now)),
                    Labels.ofChildren(before, old),
                    Labels.ofChildren(after, now));
        });
    }

    private static Members match(Map<String, String> oldLabels, Map<String, String> newLabels) {
        Map<String, String> labels = new HashMap<>();
        oldLabels.forEach((member, label) -> {
            if (newLabels.containsKey(member)) {
                labels.put(label, newLabels.get(member));
            }
        });
        return new Members(labels, new HashSet<>(labels.values()));
    }

    /** Returns the labels of a type's children and attributes, by what identifies each whatever its siblings are. */
    private static Map<String, String> steps(ElementGraph graph, Node node) {
        Map<String, String> steps = new HashMap<>();
        Iterator<String> children = Labels.ofChildren(graph, node).iterator();
        node.children().forEach(child -> steps.put(Unused.label(node, child), children.next()));
        Iterator<String> attributes = Labels.ofAttributes(graph, node).iterator();
        node.attributes().forEach(field -> steps.put(Unused.label(node, field), attributes.next()));
        return steps;
    }

    private static Map<String, String> texts(Node node) {
        Map<String, String> texts = new HashMap<>();
        for (int i = 0; i < node.texts().size(); i++) {
            texts.put(Unused.label(node, node.texts().get(i)), Labels.ofText(node, i));
        }
        return texts;
    }
}
