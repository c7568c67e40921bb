package dev.espalier.internal.sample;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The elements that a sample has open, which tell whether a child has come before in the same parent. A member notes
 * the depth at which it was seen; since recursion lets it be seen at several, each note is undone at its parent's end.
 */
final class OpenElements {
    /** An open element. */
    static final class Frame {
        Content content;

        @Nullable
        Member lastChild;

        long children;
        int firstNote;

        Frame(Content content) {
            this.content = content;
        }
    }

    private Frame[] frames = new Frame[16];
    private int depth;
    private Member[] noted = new Member[64];
    private int[] earlierDepths = new int[64];
    private int notes;

    void push(Content content) {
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
        frame.children = 0;
        frame.firstNote = notes;
    }

    Frame top() {
        return frames[depth];
    }

    void pop() {
        undoFrom(frames[depth--].firstNote);
    }

    /** Notes a child of the innermost element. */
    void see(Member child) {
        if (child.seenAt == depth) {
            child.repeats = true;
        } else if (!child.repeats) {
            if (notes == noted.length) {
                noted = Arrays.copyOf(noted, notes * 2);
                earlierDepths = Arrays.copyOf(earlierDepths, notes * 2);
            }
            noted[notes] = child;
            earlierDepths[notes++] = child.seenAt;
            child.seenAt = depth;
        }
    }

    private void undoFrom(int first) {
        while (notes > first) {
            notes--;
            noted[notes].seenAt = earlierDepths[notes];
        }
    }

    /** Runs something that merges statistics, and carries on with what has taken the place of the open ones. */
    void across(Runnable merging) {
        Member[] seen = Arrays.copyOf(noted, notes);
        undoFrom(0);
        merging.run();
        int open = depth;
        for (int level = 1; level <= open; level++) {
            depth = level;
            Frame frame = frames[level];
            frame.content = frame.content.current();
            frame.lastChild = frame.lastChild == null ? null : successor(frame, frame.lastChild);
            int first = frame.firstNote;
            int end = level < open ? frames[level + 1].firstNote : seen.length;
            frame.firstNote = notes;
            for (int i = first; i < end; i++) {
                see(successor(frame, seen[i]));
            }
        }
    }

    private static Member successor(Frame frame, Member child) {
        return requireNonNull(frame.content.findChild(child.name.getNamespaceURI(), child.name.getLocalPart()));
    }
}
