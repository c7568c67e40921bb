package dev.espalier.build;

import dev.espalier.EspalierException;
import dev.espalier.internal.threads.Workers;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** Writes documents to their files on other threads. The first in order that fails is the one that is reported. */
final class DocumentFiles implements AutoCloseable {
    /** More than the rows that a waiting document keeps in memory usually take. */
    private static final long DOCUMENT_BYTES = 4 << 20;

    /** A document under way. The task tells whether it was written. */
    private record Pending(Document document, Path file, Workers.Task<Boolean> task) {}

    private final Workers workers;
    private final Deque<Pending> pending = new ArrayDeque<>();

    DocumentFiles(Workers workers) {
        this.workers = workers;
    }

    void write(Document document, Path file) {
        if (!document.isDetached()) {
            document.writeTo(file);
            return;
        }
        while (pending.size() >= 4 * workers.window(4 * DOCUMENT_BYTES)) {
            awaitFirst();
        }
        pending.add(new Pending(document, file, workers.start(unwanted -> {
            try {
                if (!unwanted.getAsBoolean()) {
                    document.writeDetached(file);
                }
                return true;
            } catch (EspalierException unnamed) {
                return false;
            }
        })));
    }

    /** Waits until all are written. */
    void await() {
        while (!pending.isEmpty()) {
            awaitFirst();
        }
    }

    private void awaitFirst() {
        Pending first = pending.remove();

        if (!first.task.join()) {
            try {
                // Only the calling thread can name rows, so it meets the error once more.
                first.document.writeTo(first.file);
            } catch (EspalierException e) {
                close();
                throw e;
            }
        }
    }

    @Override
    public void close() {
        while (!pending.isEmpty()) {
            pending.remove().task.discard();
        }
    }
}
