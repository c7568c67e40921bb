package dev.espalier.internal.layout;

import dev.espalier.internal.graph.Node;
import java.util.List;
import java.util.Map;

/**
 * The choices of one layout, which the next one keeps so that pruning or updating a schema moves and renames nothing.
 *
 * @param threshold the most fields with which a type that is used in several places still folds
 * @param folded whether each complex child that occurs once was folded, by its owner's key, a space and its label
 * @param groups the names that were given
 */
public record Decisions(int threshold, Map<String, Boolean> folded, List<GroupNames> groups) {
    /**
     * The names in one group.
     *
     * @param typeKey the {@link Node#key()} of its rows
     * @param path the {@link Group#path()}
     * @param columns the name of each data column by its path
     */
    public record GroupNames(String typeKey, String path, String name, Map<String, String> columns) {
        static String typeKey(Node type, String label) {
            return type.holdsOnlyText() ? type.key() + " " + label : type.key();
        }
    }
}
