package dev.espalier.ledger;

import static java.util.Comparator.comparingLong;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import dev.espalier.schema.RowShapes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;

/** The rows of one source without their values: only their keys, and where each hangs. */
final class RowTree implements RowSink {
    private static final long NO_PARENT = -1;
    private static final Group.Place ROOT = new Group.Place(null, "");

    /** A row. */
    static final class Node {
        final long key;
        final long parentKey;
        final Group.Place place;
        final boolean notesOrder;
        List<Node> children = List.of();

        /** The key that it is to be stored under, or 0 while that is not known. */
        long storedKey;

        /** Whether the stored keys would put its children in another order than the document has. */
        boolean misordersChildren;

        Node(long key, long parentKey, Group.Place place, boolean notesOrder) {
            this.key = key;
            this.parentKey = parentKey;
            this.place = place;
            this.notesOrder = notesOrder;
        }
    }

    private final List<Node> nodes = new ArrayList<>();
    private final Map<Group.Place, Group.Place> places = new HashMap<>();

    @Override
    public void accept(RowBatch batch) {
        Group group = batch.group();
        int parent = group.indexOf(Column.Role.PARENT_ID);
        Group.Place usual = group.places().stream()
                .filter(place -> place.parent() != null)
                .findFirst()
                .orElse(ROOT);
        for (int row = 0; row < batch.size(); row++) {
            boolean root = parent < 0 || batch.isNull(row, parent);
            Group.Place place = new Group.Place(
                    text(batch, row, Column.Role.PARENT_GROUP, Objects.toString(usual.parent())),
                    text(batch, row, Column.Role.PATH, usual.path()));
            nodes.add(new Node(
                    batch.getLong(row, group.indexOf(Column.Role.ID)),
                    root ? NO_PARENT : batch.getLong(row, parent),
                    root ? ROOT : places.computeIfAbsent(place, first -> first),
                    RowShapes.countsKeys(text(batch, row, Column.Role.SHAPE, ""))));
        }
    }

    private static String text(RowBatch batch, int row, Column.Role role, String otherwise) {
        int column = batch.group().indexOf(role);
        return column < 0 ? otherwise : Objects.toString(batch.getString(row, column), otherwise);
    }

    @Override
    public boolean keepsBatches() {
        return false;
    }

    /** Links the rows once they are all there, and returns those at each path from the root, in the document's order. */
    Map<String, List<Node>> link() {
        nodes.sort(comparingLong(node -> node.key));
        List<Node> roots = new ArrayList<>();
        for (Node node : nodes) {
            if (node.parentKey == NO_PARENT) {
                roots.add(node);
            } else {
                Node parent = get(node.parentKey);
                parent.children = parent.children.isEmpty() ? new ArrayList<>(2) : parent.children;
                parent.children.add(node);
            }
        }
        Map<String, List<Node>> byPath = new LinkedHashMap<>(Map.of("", roots));
        Queue<String> waiting = new ArrayDeque<>(List.of(""));
        while (!waiting.isEmpty()) {
            String path = waiting.remove();
            Map<String, List<Node>> below = new LinkedHashMap<>();
            byPath.getOrDefault(path, List.of()).stream()
                    .flatMap(parent -> parent.children.stream())
                    .forEach(child -> below.computeIfAbsent(child.place.path(), step -> new ArrayList<>())
                            .add(child));
            below.forEach((step, rows) -> {
                byPath.put(path + "/" + step, rows);
                waiting.add(path + "/" + step);
            });
        }
        return byPath;
    }

    /** Returns the rows in the order of their keys, once they are linked. */
    List<Node> nodes() {
        return nodes;
    }

    /** Returns the row with a key, once they are linked. */
    Node get(long key) {
        return nodes.get(
                Collections.binarySearch(nodes, new Node(key, NO_PARENT, ROOT, false), comparingLong(row -> row.key)));
    }
}
