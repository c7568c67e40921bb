package dev.espalier.build.internal.hierarchy.keyed;

import static java.util.Objects.requireNonNull;

import dev.espalier.Group;
import dev.espalier.rows.RowSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of all groups in one sequence: by key, if each group is in that order. */
final class GroupMerge implements AutoCloseable {
    private final List<GroupCursor> readers = new ArrayList<>();
    /** A heap by key, from index 1. It is no {@code PriorityQueue} because that cannot replace its head in one pass. */
    private final GroupCursor[] heap;

    private final List<GroupPlaces> filled = new ArrayList<>();
    private int size;

    /** The reader that stands on the next row, or null after the last. */
    @Nullable
    GroupCursor head;

    GroupMerge(List<GroupPlaces> groups, RowSource source, Function<Group, RowSource.Cursor> open) {
        heap = new GroupCursor[groups.size() + 1];
        try {
            for (GroupPlaces links : groups) {
                GroupCursor reader = new GroupCursor(links, source, open.apply(links.group));
                readers.add(reader);
                if (reader.advance()) {
                    heap[++size] = reader;
                    filled.add(links);
                }
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        Arrays.sort(heap, 1, size + 1, Comparator.comparingLong(reader -> reader.id));
        head = size == 0 ? null : heap[1];
    }

    List<GroupPlaces> groupsWithRows() {
        return filled;
    }

    void advance() {
        GroupCursor reader = requireNonNull(head);
        if (!reader.advance()) {
            reader = heap[size--];
        } else if ((size < 2 || reader.id <= heap[2].id) && (size < 3 || reader.id <= heap[3].id)) {
            return;
        }
        int at = 1;
        for (int child; (child = at * 2) <= size; at = child) {
            child += child < size && heap[child + 1].id < heap[child].id ? 1 : 0;
            if (heap[child].id >= reader.id) {
                break;
            }
            heap[at] = heap[child];
        }
        heap[at] = reader;
        head = size == 0 ? null : heap[1];
    }

    @Override
    public void close() {
        readers.forEach(GroupCursor::close);
    }
}
