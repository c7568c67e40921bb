package dev.espalier.build.internal.xpath;

import dev.espalier.build.internal.tree.TreeNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jaxen.Context;
import org.jaxen.ContextSupport;
import org.jaxen.JaxenException;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that a path has reached. Where a key comes next, it branches by that key's values, so the selections of a
 * path form its index: each is worked out once, and shared by all rows with the same keys.
 */
public final class Selection {
    /** The {@link #memo} of a selection that the caller has not met yet. */
    public static final int NEW = Integer.MIN_VALUE;

    /** The caller's to use, for what it has made of these nodes. */
    public int memo = NEW;

    private List<TreeNode> nodes;
    private int next;
    private @Nullable Map<String, Selection> branches;

    Selection(List<TreeNode> nodes, int next) {
        this.nodes = nodes;
        this.next = next;
    }

    /** Returns the nodes, in document order. */
    public List<TreeNode> nodes() {
        return nodes;
    }

    /** Applies the remaining operations for the current row. */
    Selection follow(List<Operation> operations, Context context) throws JaxenException {
        Selection at = this;
        while (at.next < operations.size()) {
            Operation operation = operations.get(at.next);
            if (operation instanceof Operation.Key key) {
                Selection branch = at.branches(key, context.getContextSupport())
                        .get(key.ofRow().evaluate(context));
                at = branch != null ? branch : new Selection(List.of(), operations.size());
            } else if (operation.usesRow()) {
                List<Operation> rest = operations.subList(at.next, operations.size());
                at = new Selection(apply(rest, at.nodes, context.getContextSupport()), operations.size());
            } else {
                at.nodes = operation.apply(at.nodes, context.getContextSupport());
                at.next++;
            }
        }
        return at;
    }

    static List<TreeNode> apply(List<Operation> operations, List<TreeNode> start, ContextSupport support)
            throws JaxenException {
        List<TreeNode> nodes = start;
        for (Operation operation : operations) {
            nodes = operation.apply(nodes, support);
        }
        return nodes;
    }

    private Map<String, Selection> branches(Operation.Key key, ContextSupport support) throws JaxenException {
        if (branches == null) {
            branches = new HashMap<>(nodes.size() * 4 / 3 + 1);
            for (TreeNode node : nodes) {
                Object keys = key.ofNode().evaluate(NodeSets.contextOf(node, support));
                if (keys instanceof String text) {
                    file(node, text, branches);
                } else {
                    for (TreeNode holder : NodeSets.of(keys)) {
                        file(node, holder.value(), branches);
                    }
                }
            }
        }
        return branches;
    }

    private void file(TreeNode node, String key, Map<String, Selection> index) {
        Selection branch = index.putIfAbsent(key, new Selection(List.of(node), next + 1));
        if (branch != null && branch.nodes.get(branch.nodes.size() - 1) != node) {
            branch.nodes = branch.nodes.size() == 1 ? new ArrayList<>(branch.nodes) : branch.nodes;
            branch.nodes.add(node);
        }
    }
}
