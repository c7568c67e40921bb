package dev.espalier.cli.describe;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.schema.HierarchicalSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A schema's groups as a tree of uses, which is endless where groups recurse. */
final class Hierarchy {
    /**
     * A group at one absolute path.
     *
     * @param step the path from the parent row's element
     */
    record Use(Group group, String step, String path) {
        /** Returns whether this is the use that {@link Group#path()} names; each group has one. */
        boolean isFirst() {
            return path.equals(group.path());
        }

        String pathOf(Column column) {
            boolean ownText = column.path().equals(".") || column.path().startsWith(".[");
            return ownText ? path + column.path().substring(1) : path + "/" + column.path();
        }
    }

    private final Map<String, List<Use>> children = new HashMap<>();
    private final Group root;

    Hierarchy(HierarchicalSchema schema) {
        root = schema.groups().get(0);
        for (Group group : schema.groups()) {
            for (Group.Place place : group.places()) {
                if (place.parent() != null) {
                    children.computeIfAbsent(place.parent(), unused -> new ArrayList<>())
                            .add(new Use(group, place.path(), ""));
                }
            }
        }
    }

    Use root() {
        return new Use(root, root.path(), root.path());
    }

    List<Use> below(Use parent) {
        return children.getOrDefault(parent.group().name(), List.of()).stream()
                .map(child -> new Use(child.group(), child.step(), parent.path() + "/" + child.step()))
                .toList();
    }

    /** Returns the columns that hold something from a document. */
    static List<Column> mapped(Group group) {
        return group.columns().stream()
                .filter(column -> !column.path().isEmpty())
                .toList();
    }
}
