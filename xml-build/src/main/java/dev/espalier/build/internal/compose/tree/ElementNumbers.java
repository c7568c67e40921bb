package dev.espalier.build.internal.compose.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Numbers elements as they are met. The number is kept in the element, so one of these works at a time on a tree. */
public final class ElementNumbers {
    private final List<TreeElement> elements = new ArrayList<>();

    /** Returns the number of an element, which is the next one if the element is new. */
    public int numberOf(TreeElement element) {
        if (element.number >= elements.size() || elements.get(element.number) != element) {
            element.number = elements.size();
            elements.add(element);
        }
        return element.number;
    }

    /** Returns the elements in document order. */
    public TreeElement[] inOrder() {
        // They are mostly siblings, which this puts in order without a cache miss for each comparison.
        long[] byIndex = new long[elements.size()];
        Arrays.setAll(byIndex, number -> ((long) elements.get(number).index << Integer.SIZE) | number);
        Arrays.sort(byIndex);
        TreeElement[] ordered = new TreeElement[byIndex.length];
        Arrays.setAll(ordered, place -> elements.get((int) byIndex[place]));
        Arrays.sort(ordered, TreeNode.ORDER);
        return ordered;
    }
}
