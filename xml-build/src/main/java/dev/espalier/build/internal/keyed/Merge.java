package dev.espalier.build.internal.keyed;

import static java.util.Objects.requireNonNull;

import dev.espalier.Group;
import dev.espalier.rows.RowSource;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of all groups in one sequence: by key, if each group is in that order. */
final class Merge implements AutoCloseable {
    private final List<GroupReader> readers = new ArrayList<>();
    private final Queue<GroupReader> waiting = new PriorityQueue<>((a, b) -> Long.compare(a.id, b.id));

    /** The reader that stands on the next row, or null after the last. */
    @Nullable
    GroupReader head;

    Merge(List<Links> groups, RowSource source, Function<Group, RowSource.Cursor> open) {
        try {
            for (Links links : groups) {
                GroupReader reader = new GroupReader(links, source, open.apply(links.group));
                readers.add(reader);
                if (reader.advance()) {
                    waiting.add(reader);
                }
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        head = waiting.poll();
    }

    void advance() {
        GroupReader reader = requireNonNull(head);
        GroupReader rival = waiting.peek();
        if (!reader.advance()) {
            head = waiting.poll();
        } else if (rival != null && rival.id < reader.id) {
            head = waiting.poll();
            waiting.add(reader);
        }
    }

    @Override
    public void close() {
        readers.forEach(GroupReader::close);
    }
}
