package dev.espalier.internal.path;

import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.path.Step.Axis;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * The way to exactly one element, attribute or text of a schema.
 *
 * @param path the path as written
 * @param hops the elements from the first, usually the root, down
 * @param attribute the index of an attribute of the last of them, {@link #TEXT} or {@link #TYPE}
 * @param text which of the element's texts is meant, where its subtypes give it several
 */
public record MemberPath(String path, List<Hop> hops, int attribute, int text) {
    public static final int TEXT = -1;

    /** The {@code xsi:type} of an element that has subtypes. */
    public static final int TYPE = -2;

    private static final Pattern POSITION = Pattern.compile("(.+)\\[([1-9]\\d{0,8})]");

    /** An element on the way, with its index among the children of its parent's type, and its predicates. */
    public record Hop(Child child, String label, int index, List<Step.Filter> filters) {
        /** Returns the position that the path asks for, if it does. */
        public Optional<Integer> askedPosition() {
            return filters.stream()
                    .flatMap(filter -> filter instanceof Step.Position at ? Stream.of(at.number()) : Stream.empty())
                    .findFirst();
        }

        /** Returns the position of the element that a value is written to. */
        public int position() {
            return askedPosition().orElse(1);
        }

        /** Returns its label, with its position unless that is the first. */
        public String spelt() {
            return position() == 1 ? label : label + "[" + position() + "]";
        }

        public boolean sameAs(Hop other) {
            return index == other.index && position() == other.position();
        }
    }

    /** Returns the way that starts and ends at an element. */
    public static MemberPath at(Child element, String label) {
        return new MemberPath("/" + label, List.of(new Hop(element, label, 0, List.of())), TEXT, 0);
    }

    /**
     * Follows a path that is spelt as the schema spells it, in {@link Labels}. Not every label is XPath, since a JSON key
     * can be any text. It returns null for any other path.
     */
    public static @Nullable MemberPath ofLabels(String path, ElementGraph graph, List<Hop> from) {
        List<Hop> hops = new ArrayList<>(from);
        List<String> words = Labels.split(path);
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            Node node = hops.isEmpty()
                    ? null
                    : graph.nodeOf(hops.get(hops.size() - 1).child());
            List<Child> children = node == null ? List.of(graph.root()) : node.children();
            List<String> labels = node == null ? List.of(Labels.ofRoot(graph)) : Labels.ofChildren(graph, node);
            Matcher numbered = POSITION.matcher(word);
            boolean hasPosition = !labels.contains(word) && numbered.matches();
            int index = labels.indexOf(hasPosition ? numbered.group(1) : word);
            if (index >= 0) {
                List<Step.Filter> filters =
                        hasPosition ? List.of(new Step.Position(Integer.parseInt(numbered.group(2)))) : List.of();
                hops.add(new Hop(children.get(index), labels.get(index), index, filters));
            } else if (!word.equals(".")) {
                return node == null || i < words.size() - 1 ? null : ofValue(path, word, graph, hops);
            }
        }
        return hops.isEmpty() ? null : new MemberPath(path, hops, TEXT, 0);
    }

    /** Takes a last word that is an attribute, or the text of a subtype as in {@code size[Wagon]}. */
    private static @Nullable MemberPath ofValue(String path, String word, ElementGraph graph, List<Hop> hops) {
        Node node = graph.nodeOf(hops.get(hops.size() - 1).child());
        int attribute = Labels.ofAttributes(graph, node).indexOf(word);
        if (attribute >= 0 || (word.equals("@xsi:type") && !node.subtypes().isEmpty())) {
            return new MemberPath(path, hops, attribute >= 0 ? attribute : TYPE, 0);
        }
        int suffix = word.lastIndexOf('[');
        MemberPath element = suffix > 0 ? ofLabels(word.substring(0, suffix), graph, hops) : null;
        Node owner = element == null ? node : graph.nodeOf(element.last().child());
        for (int text = 1; element != null && text < owner.texts().size(); text++) {
            if (Labels.ofText(owner, text).equals(word.substring(suffix))) {
                return new MemberPath(path, element.hops, TEXT, text);
            }
        }
        return null;
    }

    /** Returns this path as the schema spells it, without its first hops; it is {@code .} if nothing is left. */
    public String spelt(ElementGraph graph, int skipped) {
        Node node = graph.nodeOf(last().child());
        List<String> labels =
                new ArrayList<>(hops.stream().skip(skipped).map(Hop::spelt).toList());
        if (attribute != TEXT) {
            labels.add(
                    attribute == TYPE
                            ? "@xsi:type"
                            : Labels.ofAttributes(graph, node).get(attribute));
        }
        return (labels.isEmpty() ? "." : String.join("/", labels))
                + (attribute == TEXT ? Labels.ofText(node, text) : "");
    }

    public Hop last() {
        return hops.get(hops.size() - 1);
    }

    /** Returns whether this path is at or below the element of another. */
    public boolean isWithin(MemberPath other) {
        return other.hops.size() <= hops.size()
                && IntStream.range(0, other.hops.size())
                        .allMatch(i -> hops.get(i).sameAs(other.hops.get(i)));
    }

    /**
     * Returns this path, unless it has a predicate on values.
     *
     * @param advice the sentence that says why the caller cannot have one
     */
    public MemberPath withoutTests(String advice) {
        if (hops.stream().flatMap(hop -> hop.filters.stream()).anyMatch(Step.Filter::testsContent)) {
            throw refusal("it has a predicate that tests content. " + advice);
        }
        return this;
    }

    /**
     * Returns steps that lead from the document to this member.
     *
     * @param alone whether they pass by the members of the same name that other subtypes declare
     */
    public NodePath steps(ElementGraph graph, boolean alone) {
        List<Step> steps = new ArrayList<>();
        hops.forEach(hop -> steps.add(
                step(Axis.CHILD, hop.child.name(), hop.index, alone || hop.label.endsWith("]"), hop.filters)));
        Node node = graph.nodeOf(last().child());
        if (attribute >= 0) {
            String label = Labels.ofAttributes(graph, node).get(attribute);
            steps.add(step(
                    Axis.ATTRIBUTE,
                    node.attributes().get(attribute).name(),
                    attribute,
                    alone || label.endsWith("]"),
                    List.of()));
        } else if (attribute == TYPE) {
            throw refusal("xsi:type tells what the element is, and goes with it.");
        }
        return new NodePath(path, NodePath.FROM_DOCUMENT, steps, false);
    }

    private static Step step(Axis axis, QName name, int index, boolean byIndex, List<Step.Filter> filters) {
        boolean any = name.equals(Wildcard.NAME);
        List<Step.Filter> all = new ArrayList<>(filters);
        if (any || byIndex) {
            all.add(new Step.Declared(index));
        }
        return new Step(
                axis, "", any ? null : name.getLocalPart(), any ? null : name.getNamespaceURI(), all, false, false);
    }

    /**
     * Returns the type of the value at this path.
     *
     * @throws SchemaException if it holds none
     */
    public DataType typeIn(ElementGraph graph) {
        Node node = graph.nodeOf(last().child());
        if (attribute == TEXT && node.texts().isEmpty()) {
            List<String> below = new ArrayList<>(Labels.ofChildren(graph, node));
            below.addAll(Labels.ofAttributes(graph, node));
            throw refusal("it holds no text. Name one of its members: " + Messages.list(below) + ".");
        }
        return attribute == TYPE
                ? DataType.STRING
                : (attribute == TEXT
                                ? node.texts().get(text)
                                : node.attributes().get(attribute))
                        .type();
    }

    public SchemaException refusal(String reason) {
        return NodePath.refusal(path, reason);
    }
}
