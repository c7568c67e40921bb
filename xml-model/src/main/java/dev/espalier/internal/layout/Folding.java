package dev.espalier.internal.layout;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Node;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Decides, for the compact layout, which children become columns of their parent. Bottom-up, as width depends on it. */
final class Folding implements DepthFirst.Visitor {
    /** A longer chain starts a group, which keeps names and every walk over one row's elements bounded. */
    static final int MAX_NESTING = 64;

    private final GraphCensus census;
    private final int threshold;
    private final int widest;
    private final Map<String, Boolean> earlier;
    private final Map<String, Boolean> decided = new LinkedHashMap<>();
    private final BitSet[] folded;
    private final int[] widths;
    private final int[] heights;

    Folding(GraphCensus census, int threshold, Map<String, Boolean> earlier) {
        this(census, threshold, earlier, Integer.MAX_VALUE);
    }

    /** Also keeps types within a width, as far as giving their complex children groups of their own can. */
    Folding(GraphCensus census, int threshold, Map<String, Boolean> earlier, int widest) {
        this.census = census;
        this.widest = widest;
        this.threshold = threshold;
        this.earlier = earlier;
        int size = census.graph().nodes().size();
        folded = new BitSet[size];
        widths = new int[size];
        heights = new int[size];
        DepthFirst search = new DepthFirst(census.graph());
        census.reachable().forEach(node -> search.walk(node, this));
    }

    int threshold() {
        return threshold;
    }

    boolean folds(int node, int child) {
        return folded[node].get(child);
    }

    Map<String, Boolean> decided() {
        return decided;
    }

    @Override
    public void enter(int index) {
        Node node = census.graph().nodes().get(index);
        folded[index] = new BitSet();
        widths[index] = node.attributes().size() + node.texts().size();
    }

    @Override
    public boolean follows(int node, int child) {
        if (childOf(node, child).occurs().repeats()) {
            return false;
        }
        if (!earlier.isEmpty() && !isSimple(node, child) && !earlier.getOrDefault(key(node, child), true)) {
            decided.put(key(node, child), false);
            return false;
        }
        return true;
    }

    @Override
    public void passed(int node, int child, boolean closesCycle) {
        int type = childOf(node, child).node();
        boolean folds = isSimple(node, child);
        if (!folds) {
            String key = key(node, child);
            boolean narrow = census.uses(type) == 1 || widths[type] <= threshold || earlier.containsKey(key);
            folds = narrow && !closesCycle && heights[type] < MAX_NESTING;
            decided.merge(key, folds, Boolean::logicalAnd);
        }
        if (folds) {
            folded[node].set(child);
            widths[node] = (int) Math.min(Integer.MAX_VALUE, (long) widths[node] + Math.max(1, widths[type]));
            heights[node] = Math.max(heights[node], heights[type] + 1);
        }
    }

    @Override
    public void leave(int node) {
        if (widths[node] <= widest) {
            return;
        }
        List<Integer> widestFirst = folded[node].stream()
                .filter(child -> widths[childOf(node, child).node()] > 1)
                .boxed()
                .sorted(Comparator.comparingInt(
                        child -> -widths[childOf(node, child).node()]))
                .toList();
        for (int child : widestFirst) {
            if (widths[node] > widest) {
                folded[node].clear(child);
                decided.put(key(node, child), false);
                widths[node] -= widths[childOf(node, child).node()];
            }
        }
    }

    private Child childOf(int node, int child) {
        return census.graph().nodes().get(node).children().get(child);
    }

    private boolean isSimple(int node, int child) {
        return census.graph().nodeOf(childOf(node, child)).holdsOnlyText();
    }

    private String key(int node, int child) {
        return census.graph().nodes().get(node).key() + " "
                + census.childLabels(node).get(child);
    }
}
