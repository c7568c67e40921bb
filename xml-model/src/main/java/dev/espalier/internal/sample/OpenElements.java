package dev.espalier.internal.sample;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The elements that a sample has open, which tell whether a child has come before in the same parent. A member notes
 * the last parent that it was seen in. Where recursion puts one of its parents inside another, that note is undone at
 * the end of the inner one.
 */
final class OpenElements {
    /** An open element. */
    static final class Frame {
        SampledContent content;

        @Nullable
        SampledMember lastChild;

        long serial;
        long children;
        int firstNote;

        Frame(SampledContent content) {
            this.content = content;
        }
    }

    private Frame[] frames = new Frame[16];
    private int depth;
    private long serial;
    private SampledMember[] noted = new SampledMember[64];
    private long[] earlierParents = new long[64];
    private int notes;

    void push(SampledContent content) {
        if (++depth == frames.length) {
            frames = Arrays.copyOf(frames, depth * 2);
        }
        Frame frame = frames[depth];
        if (frame == null) {
            frame = new Frame(content);
            frames[depth] = frame;
        }
        frame.content = content;
        frame.lastChild = null;
        frame.serial = ++serial;
        frame.children = 0;
        frame.firstNote = notes;
        content.open++;
    }

    /** Returns how many elements are open inside the outermost frame, which stands for what is around them. */
    int depth() {
        return depth - 1;
    }

    Frame top() {
        return frames[depth];
    }

    void pop() {
        Frame frame = frames[depth--];
        frame.content.open--;
        while (notes > frame.firstNote) {
            notes--;
            noted[notes].seenIn = earlierParents[notes];
        }
    }

    /** Notes a child of the innermost element. */
    void see(Frame top, SampledMember child) {
        if (child.seenIn == top.serial) {
            child.repeats = true;
        } else if (!child.repeats) {
            if (top.content.open > 1) {
                noteForUndoing(child);
            }
            child.seenIn = top.serial;
        }
    }

    private void noteForUndoing(SampledMember child) {
        if (notes == noted.length) {
            noted = Arrays.copyOf(noted, notes * 2);
            earlierParents = Arrays.copyOf(earlierParents, notes * 2);
        }
        noted[notes] = child;
        earlierParents[notes++] = child.seenIn;
    }

    /**
     * Takes more children of the innermost element, which were counted apart in a frame of their own.
     *
     * @param compacting brings the statistics in order after they have been merged
     */
    void append(Frame later, SampledMember first, Runnable compacting) {
        Frame top = top();
        List<SampledMember> children = later.content.children.list();
        children.forEach(child -> child.positions += child.count * top.children);
        across(() -> {
            top.content.merge(later.content);
            compacting.run();
        });
        requireNonNull(top.lastChild).expect(successor(top, first));
        if (depth() > 0) {
            children.forEach(child -> see(top, successor(top, child)));
        }
        top.lastChild = successor(top, requireNonNull(later.lastChild));
        top.children += later.children;
    }

    /** Runs something that merges statistics, and carries on with what has taken the place of the open ones. */
    void across(Runnable merging) {
        Deque<List<SampledMember>> seen = new ArrayDeque<>();
        while (depth > 0) {
            seen.push(childrenSeenIn(top()));
            pop();
        }
        merging.run();
        for (List<SampledMember> children : seen) {
            Frame frame = frames[depth + 1];
            SampledMember last = frame.lastChild;
            long count = frame.children;
            push(frame.content.current());
            frame.lastChild = last == null ? null : successor(frame, last);
            frame.children = count;
            children.forEach(child -> see(frame, successor(frame, child)));
        }
    }

    /** Returns the children of the innermost element, except perhaps those that are known to repeat. */
    private List<SampledMember> childrenSeenIn(Frame top) {
        return top.content.open > 1
                ? List.of(Arrays.copyOfRange(noted, top.firstNote, notes))
                : top.content.children.list().stream()
                        .filter(child -> child.seenIn == top.serial)
                        .toList();
    }

    private static SampledMember successor(Frame frame, SampledMember child) {
        SampledMember same = frame.content.children.find(child.name);
        return requireNonNull(same != null ? same : frame.content.children.find(MapKeys.ENTRY));
    }
}
