package dev.espalier.files.internal.table;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/**
 * A working file that grows beside many others. A schema can have more groups than a process may have open files, so
 * it is open only while its buffer is written out. Not thread-safe.
 */
public final class DraftFile extends OutputStream {
    private static final int LARGEST_BUFFER = 1 << 15;

    private final Path path;
    private byte[] buffer = {};
    private int buffered;
    private long written;

    /** Names a file that does not exist yet. */
    public DraftFile(Path path) {
        this.path = path;
    }

    public Path path() {
        return path;
    }

    public long size() {
        return written + buffered;
    }

    /** Takes back what was written past a size. */
    public void cutTo(long size) throws IOException {
        if (size < written) {
            try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
                file.truncate(size);
            }
            written = size;
        }
        buffered = (int) (size - written);
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (length > LARGEST_BUFFER - buffered) {
            append(bytes, offset, length);
            return;
        }
        if (length > buffer.length - buffered) {
            buffer = Arrays.copyOf(buffer, Math.min(2 * (buffered + length), LARGEST_BUFFER));
        }
        System.arraycopy(bytes, offset, buffer, buffered, length);
        buffered += length;
    }

    private void append(byte[] more, int offset, int length) throws IOException {
        try (OutputStream out = new FileOutputStream(path.toFile(), true)) {
            out.write(buffer, 0, buffered);
            out.write(more, offset, length);
        }
        written += (long) buffered + length;
        buffered = 0;
    }

    @Override
    public void close() throws IOException {
        append(buffer, 0, 0);
        buffer = new byte[0];
    }
}
