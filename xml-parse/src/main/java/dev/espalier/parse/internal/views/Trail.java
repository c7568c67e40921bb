package dev.espalier.parse.internal.views;

import dev.espalier.internal.xml.DocumentReader;
import java.util.Arrays;
import java.util.List;

/** The open elements that paths have an interest in, below a frame for the document. */
final class Trail {
    final DocumentReader reader;

    /** Whether frames know their local names, which only the search for a schema's defaults needs. */
    final boolean keepsNames;

    private Frame[] frames = {new Frame(), new Frame()};
    private int depth;

    /** The depth of the innermost frame that is only a copy from another trail, if any is. */
    private int borrowed = -1;

    Trail(DocumentReader reader, boolean keepsNames) {
        this.reader = reader;
        this.keepsNames = keepsNames;
    }

    /** Starts below the open elements of another trail. */
    void startBelow(Ancestry ancestry) {
        frames = ancestry.frames();
        depth = frames.length - 1;
        borrowed = depth;
    }

    /** Returns the depth of the innermost frame; the document's is 0. */
    int depth() {
        return depth;
    }

    Frame top() {
        return frames[depth];
    }

    Frame at(int depth) {
        return frames[depth];
    }

    List<Frame> frames() {
        return Arrays.asList(frames).subList(0, depth + 1);
    }

    /** Returns the namespace of the innermost element's parent, or the root's own. */
    String parentNamespace() {
        return frames[depth <= 1 ? depth : depth - 1].namespace;
    }

    boolean hasBorrowedParent() {
        return depth - 1 == borrowed;
    }

    /** Adds the element at whose start tag the reader is. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs more than comparing it.
    Frame push() {
        if (++depth == frames.length) {
            frames = Arrays.copyOf(frames, depth * 2);
            Arrays.setAll(frames, i -> i < depth ? frames[i] : new Frame());
        }
        Frame frame = frames[depth];
        String namespace = reader.namespace();
        if (frame.namespace != namespace) {
            frame.namespace = namespace;
        }
        if (keepsNames) {
            frame.localName = reader.localName();
        }
        return frame;
    }

    /** Removes the innermost element. The document's frame stays. */
    void pop() {
        if (depth == borrowed) {
            throw Ancestry.needed();
        }
        depth = Math.max(0, depth - 1);
    }
}
