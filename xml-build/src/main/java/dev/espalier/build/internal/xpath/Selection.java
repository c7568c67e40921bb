package dev.espalier.build.internal.xpath;

import static java.util.Objects.requireNonNull;

import dev.espalier.build.internal.tree.TreeNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

    /** Stands for the next operation when none is left. */
    static final int FINAL = Integer.MAX_VALUE;

    /** The caller's to use, for what it has made of these nodes. */
    public int memo = NEW;

    private List<TreeNode> nodes;
    private int next;
    private @Nullable Branches branches;

    Selection(List<TreeNode> nodes, int next) {
        this.nodes = nodes;
        this.next = next;
    }

    /** Returns the nodes, in document order. */
    public List<TreeNode> nodes() {
        return nodes;
    }

    /** Returns whether no operation is left. */
    boolean isFinal() {
        return next == FINAL;
    }

    /** Applies the remaining operations for the current row. */
    Selection follow(List<Operation> operations, Context context) throws JaxenException {
        Selection at = this;
        Operation.Key key;
        while ((key = at.nextKey(operations, context.getContextSupport())) != null) {
            Branches index = requireNonNull(at.branches);
            at = index.get(index.keys().find((String) key.ofRow().evaluate(context)));
        }
        return at.isFinal()
                ? at
                : new Selection(
                        apply(operations.subList(at.next, operations.size()), at.nodes, context.getContextSupport()),
                        FINAL);
    }

    /** Does what is the same for all rows. If a key comes next, it indexes the nodes by that and returns it. */
    Operation.@Nullable Key nextKey(List<Operation> operations, ContextSupport support) throws JaxenException {
        while (next < operations.size() && !operations.get(next).usesRow()) {
            nodes = operations.get(next++).apply(nodes, support);
        }
        if (next >= operations.size()) {
            next = FINAL;
        } else if (operations.get(next) instanceof Operation.Key key) {
            if (branches == null) {
                branches = branchBy(key, next + 1 < operations.size() ? next + 1 : FINAL, support);
            }
            return key;
        }
        return null;
    }

    /** Looks up the values of {@link #nextKey} for a block of rows; a null value gives null. */
    void branches(@Nullable String[] keys, @Nullable Selection[] found) {
        Branches index = requireNonNull(branches);
        int[] numbers = new int[keys.length];
        index.keys().findAll(keys, numbers);
        for (int i = 0; i < keys.length; i++) {
            found[i] = keys[i] == null ? null : index.get(numbers[i]);
        }
    }

    static List<TreeNode> apply(List<Operation> operations, List<TreeNode> start, ContextSupport support)
            throws JaxenException {
        List<TreeNode> nodes = start;
        for (Operation operation : operations) {
            nodes = operation.apply(nodes, support);
        }
        return nodes;
    }

    private Branches branchBy(Operation.Key key, int after, ContextSupport support) throws JaxenException {
        KeyNumbers keys = new KeyNumbers();
        List<List<TreeNode>> holders = new ArrayList<>();
        for (TreeNode node : nodes) {
            Object result = key.ofNode().evaluate(NodeSets.contextOf(node, support));
            if (result instanceof String text) {
                file(node, keys.add(text), holders);
            } else {
                for (TreeNode value : NodeSets.of(result)) {
                    file(node, keys.add(value.value()), holders);
                }
            }
        }
        // Made in one go, so that they lie side by side in memory.
        Selection[] selections = new Selection[keys.size()];
        Arrays.setAll(selections, number -> new Selection(holders.get(number), after));
        return new Branches(keys, selections);
    }

    private static void file(TreeNode node, int number, List<List<TreeNode>> holders) {
        if (number == holders.size()) {
            holders.add(List.of(node));
            return;
        }
        List<TreeNode> earlier = holders.get(number);
        if (earlier.get(earlier.size() - 1) != node) {
            List<TreeNode> all = earlier.size() == 1 ? new ArrayList<>(earlier) : earlier;
            all.add(node);
            holders.set(number, all);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and read for every row.
    private record Branches(KeyNumbers keys, Selection[] selections) {
        Selection get(int number) {
            return number == KeyNumbers.ABSENT ? new Selection(List.of(), FINAL) : selections[number];
        }
    }
}
