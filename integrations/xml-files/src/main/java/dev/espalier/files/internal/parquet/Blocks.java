package dev.espalier.files.internal.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The memory that rows are held in. They outlive young collections, so new memory for each row group would be copied,
 * and then fill the heap before any was freed. Thread-safe.
 */
final class Blocks {
    /** The size of those that are used again. */
    static final int USUAL = 16 << 10;

    private final Queue<ByteBuffer> spare = new ConcurrentLinkedQueue<>();

    ByteBuffer take(int size) {
        ByteBuffer block = size == USUAL ? spare.poll() : null;
        return block != null ? block.clear() : ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
    }

    void giveBack(ByteBuffer block) {
        if (block.capacity() == USUAL) {
            spare.add(block);
        }
    }
}
