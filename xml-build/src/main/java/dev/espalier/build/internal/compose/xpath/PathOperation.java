package dev.espalier.build.internal.compose.xpath;

import dev.espalier.build.internal.compose.tree.TreeElement;
import dev.espalier.build.internal.compose.tree.TreeNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jaxen.ContextSupport;
import org.jaxen.JaxenException;
import org.jaxen.expr.Expr;
import org.jaxen.expr.PredicateSet;
import org.jaxen.expr.Step;
import org.jaxen.function.BooleanFunction;
import org.jaxen.saxpath.Axis;
import org.jspecify.annotations.Nullable;

/** One stage of a path: it takes nodes in document order and gives nodes in document order. */
sealed interface PathOperation {
    /** Returns whether the result depends on the row. */
    boolean usesRow();

    List<TreeNode> apply(List<TreeNode> nodes, ContextSupport support) throws JaxenException;

    /** Takes a step from each node, with whatever predicates the step has kept. */
    record Move(Step step, boolean usesRow) implements PathOperation {
        @Override
        public List<TreeNode> apply(List<TreeNode> nodes, ContextSupport support) throws JaxenException {
            boolean down = step.getAxis() == Axis.CHILD || step.getAxis() == Axis.ATTRIBUTE;
            if (down && nodes.size() == 1) {
                return NodeSets.of(step.evaluate(NodeSets.contextOf(nodes.get(0), support)));
            }
            // Other axes reach the same node from many, which must not pile up.
            Collection<TreeNode> reached = down ? new ArrayList<>() : new LinkedHashSet<>();
            // One at a time: given several, Jaxen drops repeats before it counts positions.
            for (TreeNode node : nodes) {
                reached.addAll(NodeSets.of(step.evaluate(NodeSets.contextOf(node, support))));
            }
            return NodeSets.ordered(reached);
        }
    }

    /** Keeps the nodes for which a condition holds that ignores their positions. */
    record Filter(Expr condition, boolean usesRow) implements PathOperation {
        @Override
        public List<TreeNode> apply(List<TreeNode> nodes, ContextSupport support) throws JaxenException {
            List<TreeNode> kept = new ArrayList<>();
            for (TreeNode node : nodes) {
                if (BooleanFunction.evaluate(
                        condition.evaluate(NodeSets.contextOf(node, support)), support.getNavigator())) {
                    kept.add(node);
                }
            }
            return kept;
        }
    }

    /** Applies a predicate that counts positions, among the children of each parent. */
    record Pick(org.jaxen.expr.Predicate predicate, boolean usesRow) implements PathOperation {
        @Override
        public List<TreeNode> apply(List<TreeNode> nodes, ContextSupport support) throws JaxenException {
            Map<@Nullable TreeElement, List<TreeNode>> families = new LinkedHashMap<>();
            nodes.forEach(node -> families.computeIfAbsent(node.parent(), parent -> new ArrayList<>())
                    .add(node));
            List<TreeNode> kept = new ArrayList<>();
            for (List<TreeNode> family : families.values()) {
                kept.addAll(NodeSets.of(new PredicateSet().applyPredicate(predicate, family, support)));
            }
            return NodeSets.ordered(kept);
        }
    }

    /** A condition {@code ofNode = ofRow} between texts, which an index can answer. */
    record Key(Expr condition, Expr ofNode, Expr ofRow) implements PathOperation {
        @Override
        public boolean usesRow() {
            return true;
        }

        @Override
        public List<TreeNode> apply(List<TreeNode> nodes, ContextSupport support) throws JaxenException {
            return new Filter(condition, true).apply(nodes, support);
        }
    }
}
