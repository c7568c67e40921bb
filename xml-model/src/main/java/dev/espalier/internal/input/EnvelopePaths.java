package dev.espalier.internal.input;

import dev.espalier.Framing;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.PathMatcher;
import dev.espalier.internal.path.Step;
import dev.espalier.internal.xml.DocumentReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.namespace.QName;

/** Follows the paths of a framing through the envelope of one source. Each step is worked out once. */
final class EnvelopePaths {
    /** How far the paths have got at an element. */
    static final class State {
        /** The matcher for the documents, then one for each envelope column. */
        private final List<PathMatcher> matchers;

        private final Map<Transition, State> children = new HashMap<>();
        final boolean isDocument;
        final boolean leadsNowhere;

        private State(List<PathMatcher> matchers) {
            this.matchers = matchers;
            this.isDocument = matchers.get(0).matchesElement();
            this.leadsNowhere = matchers.stream().allMatch(PathMatcher::isEmpty);
        }

        PathMatcher ofColumn(int column) {
            return matchers.get(1 + column);
        }
    }

    /** A name, with what the prefixes of the paths stand for at its element. */
    private record Transition(QName name, Map<String, String> namespaces) {}

    private final Map<List<PathMatcher>, State> states = new HashMap<>();
    private final List<String> prefixes;
    final State outside;

    /** Takes what {@link #parse} has returned. */
    EnvelopePaths(List<NodePath> paths) {
        this.outside = new State(
                paths.stream().map(path -> PathMatcher.of(List.of(path))).toList());
        this.prefixes = paths.stream()
                .flatMap(path -> path.steps().stream())
                .map(Step::prefix)
                .filter(prefix -> !prefix.isEmpty())
                .distinct()
                .toList();
    }

    /**
     * Returns the path of the documents, then those of the envelope columns.
     *
     * @throws SchemaException if one cannot be followed
     */
    static List<NodePath> parse(Framing framing) {
        NodePath documents = NodePath.parseRows(framing.documentPath().orElse("/*"));
        List<NodePath> paths = Stream.concat(
                        Stream.of(documents),
                        framing.envelopeColumns().values().stream()
                                .map(text -> fromDocument(NodePath.parse(text), documents)))
                .toList();
        for (NodePath path : paths) {
            if (path.steps().stream()
                    .flatMap(step -> step.filters().stream())
                    .anyMatch(filter -> !(filter instanceof Step.Named))) {
                throw path.refusal("in an envelope a path goes by names alone. Leave out the predicate.");
            }
        }
        return paths;
    }

    /** Joins a path such as {@code ../Header/Id} to that of the documents. */
    private static NodePath fromDocument(NodePath column, NodePath documents) {
        if (column.up() == NodePath.FROM_DOCUMENT) {
            return column;
        }
        List<Step> above = documents.steps();
        int kept = above.size() - column.up();
        if (column.up() == 0
                || kept < 0
                || above.subList(kept, above.size()).stream().anyMatch(step -> step.axis() != Step.Axis.CHILD)) {
            throw column.refusal(
                    "it must lead into the envelope. Start it with /, // or a .. that stays within the path of the documents.");
        }
        List<Step> steps = new ArrayList<>(above.subList(0, kept));
        steps.addAll(column.steps());
        return new NodePath(column.text(), NodePath.FROM_DOCUMENT, steps, column.ownText());
    }

    List<String> prefixes() {
        return prefixes;
    }

    /** Returns the state at the reader's start tag, given that of its parent. */
    State child(State parent, QName name, DocumentReader reader) {
        Map<String, String> namespaces = prefixes.isEmpty() ? Map.of() : new HashMap<>();
        for (String prefix : prefixes) {
            namespaces.put(prefix, reader.resolve(prefix));
        }
        return parent.children.computeIfAbsent(
                new Transition(name, namespaces),
                first -> states.computeIfAbsent(
                        parent.matchers.stream()
                                .map(matcher -> matcher.child(name, namespaces))
                                .toList(),
                        State::new));
    }
}
