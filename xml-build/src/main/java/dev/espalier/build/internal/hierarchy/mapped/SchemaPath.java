package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.text.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A path of a mapping, resolved against a graph.
 *
 * @param steps the elements from the root down
 * @param attribute the index of an attribute of the last of them, {@link #TEXT} or {@link #TYPE}
 */
record SchemaPath(List<Step> steps, int attribute, String path) {
    static final int TEXT = -1;
    static final int TYPE = -2;

    private static final Pattern POSITION = Pattern.compile("(.+)\\[([1-9]\\d{0,8})]");

    /** One of the elements of a child, which is at an index among its parent's children. */
    record Step(Child child, String label, int index, int position) {
        boolean sameAs(Step other) {
            return index == other.index && position == other.position;
        }
    }

    /**
     * Follows an absolute path.
     *
     * @throws SchemaException without a place, if the schema has nothing there
     */
    static SchemaPath of(String path, ElementGraph graph) {
        List<String> words = Steps.of(path);
        String root = Labels.ofRoot(graph);
        if (words.isEmpty() || !Steps.matches(words.get(0), root)) {
            throw new SchemaException("The path " + path + " does not start at the root, /" + root + ".");
        }
        List<Step> steps = new ArrayList<>(List.of(new Step(graph.root(), root, 0, 1)));
        String known = "/" + words.get(0);
        for (int i = 1; i < words.size(); i++) {
            Node node = graph.nodeOf(steps.get(i - 1).child());
            String word = words.get(i);
            if (word.startsWith("@") && i == words.size() - 1) {
                boolean type = word.equals("@xsi:type") && !node.subtypes().isEmpty();
                return new SchemaPath(
                        steps, type ? TYPE : find(word, Labels.ofAttributes(graph, node), known), known + "/" + word);
            }
            steps.add(step(word, node, Labels.ofChildren(graph, node), known));
            known += "/" + word;
        }
        return new SchemaPath(steps, TEXT, known);
    }

    private static Step step(String word, Node node, List<String> labels, String known) {
        Matcher numbered = POSITION.matcher(word);
        boolean hasPosition = !labels.contains(word) && numbered.matches();
        int index = find(hasPosition ? numbered.group(1) : word, labels, known);
        int position = hasPosition ? Integer.parseInt(numbered.group(2)) : 1;
        Child child = node.children().get(index);
        if (position > child.occurs().max()) {
            throw new SchemaException(known + "/" + word + " cannot be: the schema allows at most "
                    + child.occurs().max() + " of that element.");
        }
        return new Step(child, labels.get(index), index, position);
    }

    private static int find(String word, List<String> labels, String known) {
        return labels.contains(word)
                ? labels.indexOf(word)
                : IntStream.range(0, labels.size())
                        .filter(i -> Steps.matches(word, labels.get(i)))
                        .findFirst()
                        .orElseThrow(() -> new SchemaException(
                                known + " has no " + Messages.quote(word) + "." + Messages.suggest(word, labels)));
    }

    Step last() {
        return steps.get(steps.size() - 1);
    }

    /** Returns whether this path is at or below the element of another. */
    boolean isWithin(SchemaPath other) {
        return other.steps.size() <= steps.size()
                && IntStream.range(0, other.steps.size())
                        .allMatch(i -> steps.get(i).sameAs(other.steps.get(i)));
    }

    /**
     * Returns the type of the value at this path.
     *
     * @throws SchemaException without a place, if it holds none
     */
    DataType typeIn(ElementGraph graph) {
        Node node = graph.nodeOf(last().child());
        if (attribute == TEXT && node.texts().isEmpty()) {
            List<String> below = new ArrayList<>(Labels.ofChildren(graph, node));
            below.addAll(Labels.ofAttributes(graph, node));
            throw new SchemaException(path + " holds no text. Name one of its members: " + Messages.list(below) + ".");
        }
        return attribute == TYPE
                ? DataType.STRING
                : (attribute == TEXT ? node.texts().get(0) : node.attributes().get(attribute)).type();
    }
}
