package dev.espalier.build;

import dev.espalier.EspalierException;
import dev.espalier.build.internal.hierarchy.walk.DocumentRoots;
import dev.espalier.build.internal.write.Destination;
import java.io.OutputStream;
import java.util.Optional;

/** The document of one root row, lent by {@link Documents#forEach}. It can be written once. */
public final class Document extends Writable {
    private enum State {
        WAITING,
        BEGUN,
        WRITTEN
    }

    private final DocumentRenderer rendering;
    private final DocumentRoots.Root root;
    private final long number;
    private State state = State.WAITING;

    Document(DocumentRenderer rendering, DocumentRoots.Root root, long number) {
        this.rendering = rendering;
        this.root = root;
        this.number = number;
    }

    /** Returns its position among the documents, from 1. */
    public long number() {
        return number;
    }

    /** Returns the root row's {@code _source}: the file or message that it was flattened from. */
    public Optional<String> source() {
        return Optional.ofNullable(root.source());
    }

    @Override
    void write(Destination destination) {
        if (state != State.WAITING) {
            throw new IllegalStateException("A document can be written once, during the call that hands it over");
        }
        state = State.BEGUN;
        rendering.writeOne(root, destination);
        state = State.WRITTEN;
    }

    /** Uses up the document's rows, so that the next document can start. */
    void finish() {
        if (state == State.WAITING) {
            writeTo(OutputStream.nullOutputStream());
        } else if (state == State.BEGUN) {
            throw new EspalierException("Document " + number + " failed, so those after it cannot be built");
        }
    }
}
