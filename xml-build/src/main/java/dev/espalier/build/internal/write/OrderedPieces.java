package dev.espalier.build.internal.write;

import dev.espalier.EspalierException;
import dev.espalier.internal.threads.Workers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * The bytes of a document, of which other threads write some pieces. All is passed on in order, by the calling thread,
 * and a piece's failure comes before that of anything after it.
 */
final class OrderedPieces extends OutputStream {
    /** How much of the calling thread's own writing may wait behind a piece. */
    private static final int WAITING_BYTES = 1 << 20;

    /** More than a piece and what waits behind it usually take. */
    private static final long PIECE_BYTES = 4 << 20;

    /** A piece under way, and what was written after it. The task tells whether it succeeded. */
    private record Pending(
            Workers.Task<Boolean> task, Runnable explain, ByteArrayOutputStream bytes, ByteArrayOutputStream after) {}

    private final OutputStream out;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private final Deque<ByteArrayOutputStream> spare = new ArrayDeque<>(1);

    private OrderedPieces(OutputStream out) {
        this.out = out;
    }

    /**
     * Has a body write, and then flushes the stream. That is the only flush to get there, because any other would have to
     * wait for the pieces. However it ends, no thread works on a piece afterwards.
     */
    static void lend(OutputStream out, String name, Consumer<OrderedPieces> body) {
        OrderedPieces pieces = new OrderedPieces(out);
        try {
            try {
                body.accept(pieces);
            } catch (RuntimeException e) {
                pieces.passAll();
                throw e;
            }
            pieces.passAll();
            out.flush();
        } catch (IOException e) {
            throw EspalierException.io("write", name, e);
        } finally {
            pieces.discard();
        }
    }

    /**
     * Has a piece written here. If that fails on another thread, it is written once more on the calling one, with
     * {@code true}, and must then throw the error that the user gets.
     */
    void add(Workers workers, BiConsumer<OutputStream, Boolean> piece) throws IOException {
        // Twice the usual number, so that the others have work while this thread writes a piece itself.
        while (pending.size() >= 2 * workers.window(2 * PIECE_BYTES)) {
            passFirst();
        }
        ByteArrayOutputStream bytes = spare.isEmpty() ? new ByteArrayOutputStream() : spare.pop();
        Workers.Task<Boolean> task = workers.start(unwanted -> {
            try {
                if (!unwanted.getAsBoolean()) {
                    piece.accept(bytes, false);
                }
                return true;
            } catch (EspalierException toBeExplained) {
                return false;
            }
        });
        pending.add(new Pending(task, () -> piece.accept(bytes, true), bytes, new ByteArrayOutputStream()));
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (!pending.isEmpty() && pending.getLast().after.size() > WAITING_BYTES) {
            passAll();
        }
        (pending.isEmpty() ? out : pending.getLast().after).write(bytes, offset, length);
    }

    private void passAll() throws IOException {
        while (!pending.isEmpty()) {
            passFirst();
        }
    }

    private void passFirst() throws IOException {
        Pending first = pending.getFirst();
        try {

            if (!first.task.join()) {
                first.bytes.reset();
                first.explain.run();
            }
            first.bytes.writeTo(out);
            first.after.writeTo(out);
        } catch (IOException | RuntimeException | Error e) {
            discard();
            throw e;
        }
        first.bytes.reset();
        spare.push(pending.removeFirst().bytes);
    }

    /** Drops the pieces, and waits until no thread works on one. */
    private void discard() {
        pending.forEach(piece -> piece.task.discard());
        pending.clear();
    }
}
