package dev.espalier.build.internal.compose.xpath;

import static java.util.Objects.requireNonNull;

import dev.espalier.build.internal.compose.tree.TreeNode;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jaxen.Context;
import org.jaxen.ContextSupport;
import org.jaxen.JaxenException;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that a path has reached. Where a key comes next, it branches by that key's values, so the selections of a
 * path form its index: each is worked out once, and shared by all rows with the same keys.
 */
final class NodeSelection {
    /** Stands for an outcome that is not known yet. */
    static final int UNJUDGED = Integer.MIN_VALUE;

    /** Stands for the next operation when none is left. */
    static final int FINAL = Integer.MAX_VALUE;

    private int outcome = UNJUDGED;

    private List<TreeNode> nodes;
    private int next;
    private @Nullable NodesByKey branches;

    NodeSelection(List<TreeNode> nodes, int next) {
        this.nodes = nodes;
        this.next = next;
    }

    /** Returns the nodes, in document order. */
    List<TreeNode> nodes() {
        return nodes;
    }

    /** Returns what a judge makes of the nodes, asking it only once. */
    int outcome(ToIntFunction<List<TreeNode>> judge) {
        if (outcome == UNJUDGED) {
            outcome = judge.applyAsInt(nodes);
        }
        return outcome;
    }

    /** Returns whether no operation is left. */
    boolean isFinal() {
        return next == FINAL;
    }

    /** Applies the remaining operations for the current row. */
    NodeSelection follow(List<PathOperation> operations, Context context) throws JaxenException {
        NodeSelection at = this;
        PathOperation.Key key;
        while ((key = at.nextKey(operations, context.getContextSupport())) != null) {
            NodesByKey index = at.branches();
            at = index.get(index.keys().find((String) key.ofRow().evaluate(context)));
        }
        return at.isFinal()
                ? at
                : new NodeSelection(
                        apply(operations.subList(at.next, operations.size()), at.nodes, context.getContextSupport()),
                        FINAL);
    }

    /** Does what is the same for all rows. If a key comes next, it indexes the nodes by that and returns it. */
    PathOperation.@Nullable Key nextKey(List<PathOperation> operations, ContextSupport support) throws JaxenException {
        while (next < operations.size() && !operations.get(next).usesRow()) {
            nodes = operations.get(next++).apply(nodes, support);
        }
        if (next >= operations.size()) {
            next = FINAL;
        } else if (operations.get(next) instanceof PathOperation.Key key) {
            if (branches == null) {
                branches = new NodesByKey(nodes, key, next + 1 < operations.size() ? next + 1 : FINAL, support);
            }
            return key;
        }
        return null;
    }

    /** Returns the index that {@link #nextKey} has made. */
    NodesByKey branches() {
        return requireNonNull(branches);
    }

    static List<TreeNode> apply(List<PathOperation> operations, List<TreeNode> start, ContextSupport support)
            throws JaxenException {
        List<TreeNode> nodes = start;
        for (PathOperation operation : operations) {
            nodes = operation.apply(nodes, support);
        }
        return nodes;
    }
}
