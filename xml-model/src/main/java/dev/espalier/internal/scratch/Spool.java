package dev.espalier.internal.scratch;

import static java.util.Objects.requireNonNull;

import dev.espalier.ScratchSpace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Queues that share a memory budget and, past it, one temporary file that only its owner can read. Not thread-safe. */
public final class Spool implements AutoCloseable {
    private final long budget;
    private final ScratchSpace space;
    private @Nullable FileChannel file;
    private long inMemory;
    private long fileEnd;
    private int onDisk;

    public Spool(long budget, Path folder) {
        this.space = ScratchSpace.in(folder);
        this.budget = budget;
    }

    /** First in, first out. Items should be large, such as many rows, because each keeps a little memory. */
    public final class Line<T> {
        private final Queue<Supplier<T>> items = new ArrayDeque<>();
        private final BiFunction<T, RecordPacker, Function<RecordUnpacker, T>> writer;

        private Line(BiFunction<T, RecordPacker, Function<RecordUnpacker, T>> writer) {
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
                RecordPacker block = new RecordPacker();
                Function<RecordUnpacker, T> reader = writer.apply(item, block);
                long position = fileEnd;
                int length = write(ByteBuffer.wrap(block.take()));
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
    public <T> Line<T> line(BiFunction<T, RecordPacker, Function<RecordUnpacker, T>> writer) {
        return new Line<>(writer);
    }

    private int write(ByteBuffer bytes) {
        try {
            if (file == null) {
                file = space.newChannel();
            }
            while (bytes.hasRemaining()) {
                fileEnd += file.write(bytes, fileEnd);
            }
            onDisk++;
            return bytes.limit();
        } catch (IOException e) {
            throw space.failure(e);
        }
    }

    private RecordUnpacker read(long position, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        try {
            while (bytes.hasRemaining()) {
                if (requireNonNull(file).read(bytes, position + bytes.position()) < 0) {
                    throw new IOException("it was cut short");
                }
            }
        } catch (IOException e) {
            throw space.failure(e);
        }
        if (--onDisk == 0) {
            fileEnd = 0;
        }
        return new RecordUnpacker(bytes.array());
    }

    /** Deletes the file. */
    @Override
    public void close() {
        space.close();
    }
}
