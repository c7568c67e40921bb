package dev.espalier.parse.internal.spool;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Queues that share a memory budget and, past it, one temporary file that only its owner can read. Not thread-safe. */
public final class Spool implements AutoCloseable {
    private static final int FIRST_BLOCK = 1 << 16;

    private final long budget;
    private @Nullable FileChannel file;
    private long inMemory;
    private long fileEnd;
    private int onDisk;

    public Spool(long budget) {
        this.budget = budget;
    }

    /** First in, first out. Items should be large, such as many rows, because each keeps a little memory. */
    public final class Line<T> {
        private final Queue<Supplier<T>> items = new ArrayDeque<>();
        private final BiFunction<T, Block, Function<Block, T>> writer;

        private Line(BiFunction<T, Block, Function<Block, T>> writer) {
            this.writer = writer;
        }

        /** Adds an item that takes about so much memory. */
        public void add(T item, long bytes) {
            if (inMemory + bytes <= budget) {
                inMemory += bytes;
                items.add(() -> {
                    inMemory -= bytes;
                    return item;
                });
            } else {
                Block block = new Block((int) Math.min(bytes, FIRST_BLOCK));
                Function<Block, T> reader = writer.apply(item, block);
                long position = fileEnd;
                int length = write(block.bytes().flip());
                items.add(() -> reader.apply(read(position, length)));
            }
        }

        public boolean isEmpty() {
            return items.isEmpty();
        }

        public T remove() {
            return items.remove().get();
        }
    }

    /** Starts a queue. The writer puts an item into a block, and returns what reads it back. */
    public <T> Line<T> line(BiFunction<T, Block, Function<Block, T>> writer) {
        return new Line<>(writer);
    }

    private int write(ByteBuffer bytes) {
        try {
            FileChannel channel = file != null ? file : create();
            while (bytes.hasRemaining()) {
                fileEnd += channel.write(bytes, fileEnd);
            }
            onDisk++;
            return bytes.limit();
        } catch (IOException e) {
            throw failure("write", e);
        }
    }

    private FileChannel create() throws IOException {
        Path path = Files.createTempFile("espalier-", ".spool");
        try {
            file = FileChannel.open(
                    path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
            return file;
        } catch (IOException e) {
            Files.deleteIfExists(path);
            throw e;
        }
    }

    private Block read(long position, int length) {
        Block block = new Block(length);
        ByteBuffer bytes = block.bytes();
        try {
            while (bytes.hasRemaining()) {
                if (requireNonNull(file).read(bytes, position + bytes.position()) < 0) {
                    throw new IOException("it was cut short");
                }
            }
        } catch (IOException e) {
            throw failure("read", e);
        }
        if (--onDisk == 0) {
            fileEnd = 0;
        }
        bytes.flip();
        return block;
    }

    private static EspalierException failure(String action, IOException cause) {
        return EspalierException.io(
                action, "the temporary file for waiting rows in " + System.getProperty("java.io.tmpdir"), cause);
    }

    /** Deletes the file. */
    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failure("delete", e);
        }
    }
}
