package dev.espalier.build.internal.compose.xpath;

import static java.util.Objects.requireNonNull;

import dev.espalier.build.internal.compose.tree.TreeElement;
import dev.espalier.build.internal.compose.tree.TreeLeaf;
import dev.espalier.build.internal.compose.tree.TreeNode;
import dev.espalier.build.internal.compose.xpath.ParentFinder.DeadEnd;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.tokenizer.XmlName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jaxen.ContextSupport;
import org.jaxen.JaxenException;
import org.jaxen.expr.NameStep;
import org.jaxen.expr.Step;
import org.jaxen.saxpath.Axis;

/** Follows a path without its keys to the step at which it fails, and looks for what was meant. */
final class DeadEndFinder {
    /** How many elements are searched for a suggestion. */
    private static final int SEARCHED = 200_000;

    private final JoinPath path;
    private final TreeElement document;
    private final Map<String, String> namespaces;
    private final ContextSupport support;

    DeadEndFinder(JoinPath path, TreeElement document, Map<String, String> namespaces, ContextSupport support) {
        this.path = path;
        this.document = document;
        this.namespaces = namespaces;
        this.support = support;
    }

    Optional<DeadEnd> find() throws JaxenException {
        if (path.expression instanceof PlannedPath planned) {
            return follow(planned, List.of(document));
        }
        // In a union or the like, the path is at fault only if none of its branches leads anywhere.
        Optional<DeadEnd> first = Optional.empty();
        for (PlannedPath branch : path.parts.paths) {
            if (branch.isAbsolute()) {
                Optional<DeadEnd> end = follow(branch, List.of(document));
                if (end.isEmpty()) {
                    return end;
                }
                first = first.or(() -> end);
            }
        }
        return first;
    }

    private Optional<DeadEnd> follow(PlannedPath planned, List<TreeNode> start) throws JaxenException {
        List<TreeNode> nodes = start;
        for (PathOperation operation : planned.operations()) {
            if (operation instanceof PathOperation.Key key && key.ofNode() instanceof PlannedPath keyPath) {
                Optional<DeadEnd> end = follow(keyPath, keyPath.isAbsolute() ? List.of(document) : nodes);
                if (end.isPresent()) {
                    return end;
                }
            } else if (operation instanceof PathOperation.Move move) {
                if (move.usesRow()) {
                    break;
                }
                List<TreeNode> reached = move.apply(nodes, support);
                if (reached.isEmpty()) {
                    return Optional.of(explain(move.step(), nodes, planned == path.expression || planned.isAbsolute()));
                }
                nodes = reached;
            }
        }
        return Optional.empty();
    }

    private DeadEnd explain(Step step, List<TreeNode> from, boolean isMainPath) throws JaxenException {
        String text = Expressions.abbreviate(step.getText());
        for (TreeNode node : from) {
            for (Iterator<?> axis = step.axisIterator(node, support); axis.hasNext(); ) {
                if (axis.next() instanceof TreeNode candidate && step.matches(candidate, support)) {
                    String hint =
                            path.hasUnboundPlaceholder() ? " To use \"?\" as a placeholder, name its key column." : "";
                    return new DeadEnd(
                            "",
                            "There is " + pathOf(candidate) + ", but none passes the predicate of " + text + "."
                                    + hint);
                }
            }
        }
        if (!(step instanceof NameStep named)) {
            return new DeadEnd("", "Nothing is found at the step " + text + ".");
        }
        String wanted = named.getLocalName();
        List<TreeNode> near = neighbours(from);
        Optional<TreeNode> namesake = find(near, wanted);
        if (namesake.isPresent() && isInOtherNamespace(namesake.get(), named)) {
            return new DeadEnd("", namespaceAdvice(namesake.get()));
        }
        List<TreeNode> ofKind = near.stream()
                .filter(node -> node instanceof TreeElement == (step.getAxis() != Axis.ATTRIBUTE))
                .toList();
        List<String> names =
                ofKind.stream().map(node -> nameOf(node).localName()).distinct().toList();
        TreeNode nearest = namesake.or(() -> Messages.nearest(wanted, names).flatMap(name -> find(ofKind, name)))
                .or(() -> isMainPath ? search(wanted) : Optional.empty())
                .orElse(ofKind.isEmpty() ? from.get(0) : ofKind.get(0));
        return new DeadEnd(
                wanted,
                "Nothing is found at the step " + text + ". The nearest path that exists is " + pathOf(nearest) + ".");
    }

    private boolean isInOtherNamespace(TreeNode node, NameStep step) {
        return node instanceof TreeElement == (step.getAxis() != Axis.ATTRIBUTE)
                && !nameOf(node).namespace().equals(namespaces.getOrDefault(step.getPrefix(), ""));
    }

    private static String namespaceAdvice(TreeNode node) {
        String namespace = nameOf(node).namespace();
        return namespace.isEmpty()
                ? pathOf(node) + " is in no namespace. Name it without a prefix, and bind no default namespace."
                : pathOf(node) + " is in the namespace \"" + namespace
                        + "\". Bind a prefix to it and use that in each step, or bind it as the default namespace.";
    }

    private static List<TreeNode> neighbours(List<TreeNode> nodes) {
        List<TreeNode> near = new ArrayList<>();
        for (TreeNode node : nodes) {
            if (node instanceof TreeElement element && near.size() < SEARCHED) {
                near.addAll(element.elements(name -> true));
                near.addAll(element.attributes(name -> true));
            }
        }
        return near;
    }

    private static Optional<TreeNode> find(List<TreeNode> nodes, String localName) {
        return nodes.stream()
                .filter(node -> nameOf(node).localName().equals(localName))
                .findFirst();
    }

    /** Looks for an element anywhere, level by level. */
    private Optional<TreeNode> search(String localName) {
        List<TreeNode> level = List.of(document);
        for (int seen = 0; seen < SEARCHED && !level.isEmpty(); seen += level.size()) {
            level = neighbours(level).stream()
                    .filter(TreeElement.class::isInstance)
                    .toList();
            Optional<TreeNode> found = find(level, localName);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private static XmlName nameOf(TreeNode node) {
        return node instanceof TreeElement element ? element.name() : ((TreeLeaf.Attribute) node).name();
    }

    private static String pathOf(TreeNode node) {
        Deque<String> steps = new ArrayDeque<>();
        for (TreeNode at = node; at.parent() != null; at = requireNonNull(at.parent())) {
            steps.push(
                    at instanceof TreeElement
                            ? nameOf(at).toString()
                            : at instanceof TreeLeaf.Attribute ? "@" + nameOf(at) : "node()");
        }
        return "/" + String.join("/", steps);
    }
}
