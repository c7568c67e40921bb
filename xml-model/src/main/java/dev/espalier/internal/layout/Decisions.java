package dev.espalier.internal.layout;

import dev.espalier.internal.graph.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The choices of one layout, which the next one keeps so that pruning or updating a schema moves and renames nothing.
 *
 * @param threshold the most fields with which a type that is used in several places still folds
 * @param folded whether each complex child that occurs once was folded, by its owner's key, a space and its label
 * @param groups the names that were given
 */
public record Decisions(int threshold, Map<String, Boolean> folded, List<GroupNames> groups) {
    /** Returns these choices with a new name for each group whose name is taken. */
    public Decisions renaming(Collection<String> taken, UnaryOperator<String> newName) {
        NamePool pool = new NamePool(taken.size() + groups.size());
        taken.forEach(name -> pool.take(name, ""));
        List<Boolean> free =
                groups.stream().map(group -> pool.take(group.name(), "")).toList();
        List<GroupNames> renamed = new ArrayList<>();
        for (GroupNames old : groups) {
            String name =
                    free.get(renamed.size()) ? old.name() : pool.takeFirst(List.of(newName.apply(old.name())), "");
            renamed.add(old.named(name));
        }
        return new Decisions(threshold, folded, renamed);
    }

    /** Returns these choices with one prefix of the groups' names in the place of another. */
    public Decisions prefixed(String old, String next) {
        NamePool pool = new NamePool(groups.size());
        return old.equals(next)
                ? this
                : new Decisions(
                        threshold,
                        folded,
                        groups.stream()
                                .map(group -> group.named(pool.takeFirst(
                                        List.of(next
                                                + group.name()
                                                        .substring(group.name().startsWith(old) ? old.length() : 0)),
                                        "")))
                                .toList());
    }

    /**
     * The names in one group.
     *
     * @param typeKey the {@link Node#key()} of its rows
     * @param path the {@link Group#path()}
     * @param columns the name of each data column by its path
     */
    public record GroupNames(String typeKey, String path, String name, Map<String, String> columns) {
        GroupNames named(String other) {
            return new GroupNames(typeKey, path, other, columns);
        }

        static String typeKey(Node type, String label) {
            return type.holdsOnlyText() ? type.key() + " " + label : type.key();
        }
    }
}
