package dev.espalier.files.internal.table;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Files that grow side by side. A schema can have more groups than a process may have open files, so few are open. */
public final class DraftFiles implements AutoCloseable {
    private static final int MAX_OPEN = 64;

    private final Path folder;
    private final Map<Draft, RandomAccessFile> open = new LinkedHashMap<>(MAX_OPEN, 0.75f, true);
    private int count;

    public DraftFiles(Path folder) {
        this.folder = folder;
    }

    /** Returns a new file, which exists once it is written to. */
    public Draft add() {
        return new Draft(folder.resolve(count++ + ".part"));
    }

    @Override
    public void close() {
        try {
            for (RandomAccessFile file : open.values()) {
                file.close();
            }
            open.clear();
        } catch (IOException e) {
            throw EspalierException.io("write", folder, e);
        }
    }

    /** One of the files. Nothing is buffered. */
    public final class Draft extends OutputStream {
        private final Path path;
        private long size;

        private Draft(Path path) {
            this.path = path;
        }

        public Path path() {
            return path;
        }

        public long size() {
            return size;
        }

        /** Takes back what was written past a size. */
        public void cutTo(long earlierSize) throws IOException {
            file().setLength(earlierSize);
            size = earlierSize;
        }

        @Override
        public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            file().write(bytes, offset, length);
            size += length;
        }

        private RandomAccessFile file() throws IOException {
            RandomAccessFile file = open.get(this);
            if (file == null) {
                if (open.size() == MAX_OPEN) {
                    requireNonNull(open.remove(open.keySet().iterator().next())).close();
                }
                file = new RandomAccessFile(path.toFile(), "rw");
                open.put(this, file);
                file.seek(size);
            }
            return file;
        }
    }
}
