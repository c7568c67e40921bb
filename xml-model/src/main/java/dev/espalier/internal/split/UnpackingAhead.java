package dev.espalier.internal.split;

import dev.espalier.Source;
import dev.espalier.internal.threads.Workers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The content of a compressed source, which cannot be split: another thread unpacks the next block while one is read. */
public final class UnpackingAhead extends InputStream {
    private static final int BLOCK_BYTES = 1 << 20;

    /** A failure counts only once the bytes before it have been read. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Block(byte[] bytes, int length, @Nullable Exception failure) {}

    private final InputStream in;
    private final Workers workers;
    private Block current = new Block(new byte[0], 0, null);
    private Workers.@Nullable Task<Block> next;
    private int position;

    /** Small sources are better read side by side, so this many bytes are read directly. */
    private long direct = BLOCK_BYTES;

    private UnpackingAhead(InputStream in, Workers workers) {
        this.in = in;
        this.workers = workers;
    }

    /** Returns a source with the same content. A plain file has nothing to unpack, and a caller's stream may block. */
    public static Source of(Source source, Workers workers) {
        if (!workers.exist()
                || source.isNamedAsPlainFile()
                || !source.isRepeatable()
                || source.parsed().isPresent()) {
            return source;
        }
        return source.copiedTo(Source.of(source.name(), () -> {
            InputStream content = source.open();
            return content instanceof ByteArrayInputStream ? content : new UnpackingAhead(content, workers);
        }));
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (direct > 0) {
            int read = in.read(buffer, offset, length);
            direct -= Math.max(0, read);
            next = direct > 0 ? null : start(new byte[BLOCK_BYTES]);
            return read;
        }
        if (position == current.length && next != null) {
            byte[] used = current.bytes;
            current = next.join();
            position = 0;
            next = current.length < BLOCK_BYTES ? null : start(used.length > 0 ? used : new byte[BLOCK_BYTES]);
        }
        if (position == current.length) {
            return end();
        }
        int count = Math.min(length, current.length - position);
        System.arraycopy(current.bytes, position, buffer, offset, count);
        position += count;
        return count;
    }

    private int end() throws IOException {
        if (current.failure instanceof IOException failure) {
            throw failure;
        } else if (current.failure instanceof RuntimeException failure) {
            throw failure;
        }
        return -1;
    }

    private Workers.Task<Block> start(byte[] bytes) {
        return workers.start(unwanted -> {
            int length = 0;
            try {
                for (int read = 0; read >= 0 && length < bytes.length && !unwanted.getAsBoolean(); ) {
                    read = in.read(bytes, length, bytes.length - length);
                    length += Math.max(0, read);
                }
                return new Block(bytes, length, null);
            } catch (IOException | RuntimeException e) {
                return new Block(bytes, length, e);
            }
        });
    }

    @Override
    public void close() throws IOException {
        if (next != null) {
            next.discard();
        }
        in.close();
    }
}
