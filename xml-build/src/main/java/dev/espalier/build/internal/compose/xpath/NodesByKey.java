package dev.espalier.build.internal.compose.xpath;

import dev.espalier.build.internal.compose.tree.TreeNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jaxen.ContextSupport;
import org.jaxen.JaxenException;

/** Nodes by the values of a key. A value that one node has, as most do, costs no object. */
final class NodesByKey {
    private final KeyNumbers keys;

    /** For each key its one node, a list of its nodes, or the selection that goes on from those. */
    private final List<Object> holders;

    private final int nextOperation;
    private int[] outcomes = {};

    /** @param nextOperation the index of the one after the key, or {@link NodeSelection#FINAL} */
    NodesByKey(List<TreeNode> nodes, PathOperation.Key key, int nextOperation, ContextSupport support)
            throws JaxenException {
        this.keys = new KeyNumbers(nodes.size());
        this.holders = new ArrayList<>(nodes.size());
        this.nextOperation = nextOperation;
        for (TreeNode node : nodes) {
            Object result = key.ofNode().evaluate(NodeSets.contextOf(node, support));
            if (result instanceof String text) {
                file(node, keys.add(text));
            } else {
                for (TreeNode value : NodeSets.of(result)) {
                    file(node, keys.add(value.value()));
                }
            }
        }
    }

    private void file(TreeNode node, int number) {
        if (number == holders.size()) {
            holders.add(node);
            return;
        }
        List<TreeNode> earlier = nodesOf(holders.get(number));
        if (earlier.get(earlier.size() - 1) != node) {
            List<TreeNode> all = earlier.size() == 1 ? new ArrayList<>(earlier) : earlier;
            all.add(node);
            holders.set(number, all);
        }
    }

    @SuppressWarnings("unchecked") // See holders.
    private static List<TreeNode> nodesOf(Object holder) {
        return holder instanceof TreeNode node ? List.of(node) : (List<TreeNode>) holder;
    }

    KeyNumbers keys() {
        return keys;
    }

    /** Returns whether the path ends with this key. */
    boolean isFinal() {
        return nextOperation == NodeSelection.FINAL;
    }

    /** Returns the selection of a key's number, which may be {@link KeyNumbers#ABSENT}. */
    NodeSelection get(int number) {
        if (number == KeyNumbers.ABSENT) {
            return new NodeSelection(List.of(), NodeSelection.FINAL);
        }
        if (holders.get(number) instanceof NodeSelection known) {
            return known;
        }
        NodeSelection selection = new NodeSelection(nodesOf(holders.get(number)), nextOperation);
        if (!isFinal() || selection.nodes().size() > 1) {
            holders.set(number, selection);
        }
        return selection;
    }

    /** Does {@link NodeSelection#outcome} for a key that ends the path, from an array that is kinder to the cache. */
    int outcome(int number, ToIntFunction<List<TreeNode>> judge) {
        if (number == KeyNumbers.ABSENT) {
            return get(number).outcome(judge);
        }
        if (outcomes.length == 0) {
            outcomes = new int[holders.size()];
            Arrays.fill(outcomes, NodeSelection.UNJUDGED);
        }
        if (outcomes[number] == NodeSelection.UNJUDGED) {
            outcomes[number] = get(number).outcome(judge);
        }
        return outcomes[number];
    }
}
