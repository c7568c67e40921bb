package dev.espalier.internal.json;

import org.jspecify.annotations.Nullable;

/** An open object or array, or the top level. It is used again for the next one at the same depth. */
final class Level {
    final @Nullable Level outer;
    private @Nullable Level inner;

    /** Outside objects, the key of all values, or null if they are items of an array in an array. */
    @Nullable
    String key;

    @Nullable
    JsonMarks marks;

    boolean object;
    boolean array;
    /** Whether it has a start and an end tag, which the array of a member has not. */
    boolean element;

    boolean empty;

    Level(@Nullable Level outer) {
        this.outer = outer;
    }

    /** Returns the level inside this one, as an object or else as an array. */
    Level open(boolean object, boolean element, @Nullable JsonMarks marks) {
        if (inner == null) {
            inner = new Level(this);
        }
        inner.marks = marks;
        inner.object = object;
        inner.array = !object;
        inner.element = element;
        inner.empty = true;
        return inner;
    }
}
