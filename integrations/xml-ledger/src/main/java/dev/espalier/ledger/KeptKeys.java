package dev.espalier.ledger;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.ledger.RowTree.Node;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.RowShapes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Gives the rows of a source that was flattened again the keys that they were stored under. The n-th row at a path
 * stands for the same element before and after.
 */
final class KeptKeys {
    /** What a step of a path can gain when other elements join it: a prefix, or the name of a subtype. */
    private static final Pattern QUALIFIERS = Pattern.compile("(?<=/)[^/:]*:|\\[[^/]*]");

    private final RowTree rows;

    KeptKeys(RowTree stored, RowTree flattened, HierarchicalSchema schema) {
        this.rows = flattened;
        match(stored.link(), flattened.link());
        long lastKey = stored.nodes().get(stored.nodes().size() - 1).key;
        for (Node row : flattened.nodes()) {
            row.storedKey = row.storedKey != 0 ? row.storedKey : ++lastKey;
        }
        flattened.nodes().forEach(row -> row.misordersChildren = misordersChildren(row, schema));
    }

    private static void match(Map<String, List<Node>> stored, Map<String, List<Node>> flattened) {
        Map<String, List<List<Node>>> relabelled = new HashMap<>();
        stored.forEach((path, old) -> {
            if (!takeKeys(old, flattened.getOrDefault(path, List.of()))) {
                relabelled
                        .computeIfAbsent(unqualified(path), name -> new ArrayList<>())
                        .add(old);
            }
        });
        flattened.forEach((path, now) ->
                relabelled.getOrDefault(unqualified(path), new ArrayList<>()).removeIf(old -> takeKeys(old, now)));
    }

    private static String unqualified(String path) {
        return QUALIFIERS.matcher(path).replaceAll("");
    }

    private static boolean takeKeys(List<Node> old, List<Node> now) {
        boolean same = old.size() == now.size() && now.get(0).storedKey == 0;
        for (int i = 0; same && i < now.size(); i++) {
            now.get(i).storedKey = old.get(i).key;
        }
        return same;
    }

    private static boolean misordersChildren(Node parent, HierarchicalSchema schema) {
        for (int i = 0; i < parent.children.size(); i++) {
            Node child = parent.children.get(i);
            Node before = parent.children.get(Math.max(0, i - 1));
            if (parent.notesOrder
                    ? isShifted(child, parent)
                    : child.storedKey < before.storedKey && RowShapes.alternate(schema, before.place, child.place)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isShifted(Node child, Node parent) {
        return child.storedKey - parent.storedKey != child.key - parent.key;
    }

    /** Adds a flattened row to a batch, under its stored keys, and returns its own. */
    long copy(Row row, RowBatchBuilder into) {
        Group group = row.batch().group();
        int keyColumn = group.indexOf(Column.Role.ID);
        int parentColumn = group.indexOf(Column.Role.PARENT_ID);
        int shapeColumn = group.indexOf(Column.Role.SHAPE);
        Node node = rows.get(row.batch().getLong(row.index(), keyColumn));
        String shape = row.batch().getString(row.index(), shapeColumn);
        into.copyOf(row).set(keyColumn, node.storedKey);
        if (node.place.parent() != null) {
            Node parent = rows.get(node.parentKey);
            into.set(parentColumn, parent.storedKey);
            if (parent.misordersChildren && isShifted(node, parent)) {
                shape = RowShapes.placed(shape, node.key - parent.key);
            }
        }
        into.set(shapeColumn, node.misordersChildren ? RowShapes.withPlacedChildren(shape) : shape);
        return node.storedKey;
    }
}
