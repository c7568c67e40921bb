package dev.espalier.parse.internal.views;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something to do at the start tag of each element of a {@link Frame}. */
abstract class Task {
    private @Nullable Task next;

    abstract void run();

    /** Chains some tasks, and returns the first. Most chains are too short to repay the upkeep of a counted loop. */
    static @Nullable Task chain(List<Task> tasks) {
        for (int i = 1; i < tasks.size(); i++) {
            tasks.get(i - 1).next = tasks.get(i);
        }
        return tasks.isEmpty() ? null : tasks.get(0);
    }

    static void runFrom(@Nullable Task first) {
        for (Task task = first; task != null; task = task.next) {
            task.run();
        }
    }
}
