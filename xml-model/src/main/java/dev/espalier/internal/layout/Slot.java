package dev.espalier.internal.layout;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Node;
import java.util.List;

/**
 * An element as one group sees it: the row's own element, an element folded into the row's columns, the place where
 * another group's rows occur, or an element that the user excluded. Only the first two have columns and children.
 *
 * @param child the element; for a row's own element, its first use
 * @param node its type
 * @param label its step in a path
 * @param path its path from the row's element, which is {@code .}
 * @param rank its place in the usual order of its siblings; rows of the same rank alternate, in the order of their keys
 * @param group the index of the group whose rows occur here, or {@link #FOLDED} or {@link #EXCLUDED}
 * @param attributeColumns the column of each of the node's attributes, or {@link #NO_COLUMN} if it is excluded
 * @param textColumns the same for each of the node's texts
 * @param typeColumn the column of its {@code xsi:type}, spelled by {@link Labels#ofType}, or {@link #NO_COLUMN}
 * @param children one for each of the node's children
 */
public record Slot(
        Child child,
        Node node,
        String label,
        String path,
        int rank,
        int group,
        List<Integer> attributeColumns,
        List<Integer> textColumns,
        int typeColumn,
        List<Slot> children) {
    public static final int FOLDED = -1;
    public static final int EXCLUDED = -2;
    public static final int NO_COLUMN = -1;

    /** Returns an imaginary element that holds only another, as a document holds its root. */
    public static Slot around(Slot inner) {
        Node none = new Node("", "", List.of(), List.of(), List.of(), List.of());
        return new Slot(inner.child, none, "", ".", 0, FOLDED, List.of(), List.of(), NO_COLUMN, List.of(inner));
    }

    public boolean startsGroup() {
        return group >= 0;
    }

    /** Returns the path of a step below an element's path. */
    public static String pathBelow(String path, String step) {
        return path.equals(".") ? step : path + "/" + step;
    }
}
