package dev.espalier.parse.internal.views;

import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.NameIndex;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Follows the tags of one source through a tree of frames, which grows as new paths turn up. */
final class FrameMatcher {
    /** How large the frames may grow in all, beyond what the automaton itself calls for. */
    private static final int ALLOWANCE = 1 << 16;

    private final DocumentReader reader;
    private final ViewContext context;
    private final long largestSize;
    private long size;
    private ElementFrame top;

    /** Starts at a document, or below the open elements of another matcher. */
    FrameMatcher(ViewContext context, @Nullable Ancestry ancestry) {
        this.reader = context.collector().reader;
        this.context = context;
        this.largestSize = ALLOWANCE + 8L * context.automaton().edges;
        this.top = ancestry != null ? ancestry.innermostFrame() : new ElementFrame(null);
        if (ancestry == null) {
            new FramePlanner(context, top).planDocument();
        }
    }

    /** Returns the frame of the innermost open element that paths go on in, or else the document's. */
    ElementFrame top() {
        return top;
    }

    /** Takes the reader's start tag, given the slot of its name, and returns whether a row may have settled. */
    boolean startTag(int slot) {
        if (slot == NameIndex.ABSENT) {
            passContent(top, top.depth + 1);
            return false;
        }
        ElementFrame frame = childAt(slot);
        frame.start();
        if (frame.looksAtChildren()) {
            top = frame;
            return false;
        }
        if (frame.captures == null || !frame.captures.readObject()) {
            passContent(frame, frame.depth);
        }
        return frame.end(context);
    }

    @SuppressWarnings("ReferenceEquality") // Interned, and storing a reference costs more than comparing it.
    private ElementFrame childAt(int slot) {
        ElementFrame frame = top.children[slot];
        String localName = reader.localName();
        String namespace = reader.namespace();
        if (frame == null || (frame.namespace != namespace && !frame.fitsAnyNamespace)) {
            frame = plan(frame != null);
            top.children[slot] = frame;
        } else if (frame.localName != localName || frame.namespace != namespace) {
            frame.localName = localName;
            frame.namespace = namespace;
        }
        return frame;
    }

    private ElementFrame plan(boolean forAnyNamespace) {
        if (size > largestSize) {
            forgetClosedFrames();
        }
        ElementFrame frame = new ElementFrame(top);
        frame.localName = reader.localName();
        frame.namespace = reader.namespace();
        frame.fitsAnyNamespace = forAnyNamespace;
        new FramePlanner(context, frame).planElement();
        size += 1L + top.activeStates.size() + frame.children.length;
        return frame;
    }

    /** Below {@code //}, a recursive document can have about as many paths as elements. */
    private void forgetClosedFrames() {
        for (ElementFrame open : top.path()) {
            Arrays.fill(open.children, null);
        }
        size = 0;
    }

    /** Moves from the start tag of an element that no path enters to its end tag, keeping any text that is wanted. */
    private void passContent(ElementFrame innermost, int depth) {
        ElementCapture textTakers = innermost.textTakers;
        if (textTakers == null) {
            reader.skipElement();
            return;
        }
        for (int open = 1; open > 0; ) {
            int event = reader.next();
            textTakers.take(event, depth + open - 1);
            open += event == DocumentReader.START ? 1 : event == DocumentReader.END ? -1 : 0;
        }
    }

    /** Ends the innermost frame, and returns whether that may have settled a row. The document's stays. */
    boolean endTag() {
        ElementFrame frame = top;
        if (frame.isBorrowed) {
            throw Ancestry.needed();
        }
        if (frame.depth > 0) {
            top = frame.parent();
        }
        return frame.end(context);
    }
}
