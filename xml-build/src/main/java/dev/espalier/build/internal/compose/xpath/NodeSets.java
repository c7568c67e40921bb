package dev.espalier.build.internal.compose.xpath;

import dev.espalier.build.internal.compose.tree.TreeNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jaxen.Context;
import org.jaxen.ContextSupport;
import org.jaxen.JaxenException;

/** Node sets in document order. Jaxen's own sorting walks the siblings for every comparison. */
final class NodeSets {
    private NodeSets() {}

    /** Returns the nodes of a result of Jaxen's. */
    @SuppressWarnings("unchecked") // The navigator hands out nothing else.
    static List<TreeNode> of(Object result) throws JaxenException {
        if (result instanceof List<?> nodes && (nodes.isEmpty() || nodes.get(0) instanceof TreeNode)) {
            return (List<TreeNode>) nodes;
        }
        throw new JaxenException("it gives a string, number or boolean where nodes are needed");
    }

    /** Sorts nodes and drops repeats. */
    static List<TreeNode> ordered(Collection<TreeNode> nodes) {
        TreeNode[] sorted = nodes.toArray(new TreeNode[0]);
        Arrays.sort(sorted, TreeNode.ORDER);
        List<TreeNode> distinct = new ArrayList<>(sorted.length);
        for (int i = 0; i < sorted.length; i++) {
            if (i == 0 || TreeNode.ORDER.compare(sorted[i - 1], sorted[i]) != 0) {
                distinct.add(sorted[i]);
            }
        }
        return distinct;
    }

    static Context contextOf(TreeNode node, ContextSupport support) {
        Context context = new Context(support);
        context.setNodeSet(Collections.singletonList(node));
        return context;
    }
}
