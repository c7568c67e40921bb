package dev.espalier.build;

import dev.espalier.build.internal.compose.tree.ElementNumbers;
import dev.espalier.build.internal.compose.tree.TreeElement;
import java.util.ArrayList;
import java.util.List;

/** The parents that the rows of one join have found, and from that the rows of each parent. */
final class RowsByParent {
    /** Receives the rows of one parent: a stretch of an array of row indexes. */
    @FunctionalInterface
    interface Action {
        void accept(TreeElement parent, int[] rows, int from, int to);
    }

    private interface Pair {
        void accept(int parent, int row);
    }

    /** Numbers from this one down stand for several parents. Those between it and 0 are the caller's, for none. */
    private static final int FIRST_SET = -8;

    private final ElementNumbers numbers = new ElementNumbers();
    private final List<int[]> sets = new ArrayList<>();

    /** For each row, a number from {@link #numberOf}. */
    int[] ofRows;

    RowsByParent(int rows) {
        ofRows = new int[rows];
    }

    int numberOf(TreeElement parent) {
        return numbers.numberOf(parent);
    }

    int numberOf(List<TreeElement> parents) {
        sets.add(parents.stream().mapToInt(numbers::numberOf).toArray());
        return FIRST_SET - (sets.size() - 1);
    }

    static boolean isPlaced(int number) {
        return number >= 0 || number <= FIRST_SET;
    }

    /** Hands out each family, once. They come in the order in which they are written, so that writing can read ahead. */
    void forEach(Action action) {
        TreeElement[] parents = numbers.inOrder();
        int[] next = new int[parents.length];
        forEachPair((parent, row) -> next[parent]++);
        int total = 0;
        for (TreeElement parent : parents) {
            int number = numbers.numberOf(parent);
            int size = next[number];
            next[number] = total;
            total = Math.addExact(total, size);
        }
        int[] rows = new int[total];
        forEachPair((parent, row) -> rows[next[parent]++] = row);
        ofRows = new int[0];
        int from = 0;
        for (TreeElement parent : parents) {
            int to = next[numbers.numberOf(parent)];
            action.accept(parent, rows, from, to);
            from = to;
        }
    }

    private void forEachPair(Pair pair) {
        for (int row = 0; row < ofRows.length; row++) {
            if (ofRows[row] >= 0) {
                pair.accept(ofRows[row], row);
            } else if (ofRows[row] <= FIRST_SET) {
                for (int parent : sets.get(FIRST_SET - ofRows[row])) {
                    pair.accept(parent, row);
                }
            }
        }
    }
}
