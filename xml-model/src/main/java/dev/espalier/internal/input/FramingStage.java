package dev.espalier.internal.input;

import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.NameIndex;

/** A stage that treats the roots of documents specially, and lets its reader skip whatever the caller does not want. */
abstract class FramingStage extends ForwardingReader {
    /** How many elements of the current document are open. */
    private int depth;

    private boolean atRoot;

    FramingStage(DocumentReader reader) {
        super(reader);
    }

    /** Moves to the start tag of the next document, and returns false if there is none. */
    abstract boolean nextRoot();

    /** Returns whether the current event is the start tag of a root. */
    final boolean isAtRoot() {
        return atRoot;
    }

    final int depth() {
        return depth;
    }

    /** Starts inside a document, for a stretch of its records. */
    final void startInside() {
        depth = 1;
    }

    @Override
    public final int next() {
        return depth == 0 ? startDocument() : follow(reader.next());
    }

    @Override
    public final int nextNotBlank() {
        return depth == 0 ? startDocument() : follow(reader.nextNotBlank());
    }

    @Override
    public final int nextNotIndentation() {
        return depth == 0 ? startDocument() : follow(reader.nextNotIndentation());
    }

    @Override
    public final int nextTag() {
        return depth == 0 ? startDocument() : follow(reader.nextTag());
    }

    @Override
    public final int nextChild(NameIndex wanted) {
        int slot = reader.nextChild(wanted);
        follow(slot == NameIndex.ABSENT ? END : START);
        return slot;
    }

    private int startDocument() {
        atRoot = nextRoot();
        depth = atRoot ? 1 : 0;
        return atRoot ? START : END_OF_INPUT;
    }

    private int follow(int event) {
        atRoot = false;
        depth += event == START ? 1 : event == END ? -1 : 0;
        return event;
    }
}
