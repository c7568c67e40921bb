package dev.espalier.build.internal.hierarchy.index;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records in order, found by their first bytes. They stand in blocks, of which memory holds only the keys once a part
 * of the budget is used up.
 */
final class SortedRecords {
    private static final int SMALLEST_BLOCK = 2_048;
    private static final int CACHED_BLOCKS = 64;

    /** Blocks grow with the file, so that their keys take about a fifth of the budget. */
    private static final int BUDGET_PER_BLOCK = 1_024;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Block(byte[] key, long firstOrdinal, long offset, int length, byte @Nullable [] bytes) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Cached(int block, byte[] bytes) {}

    private final SortSpace spill;
    private final List<Block> blocks = new ArrayList<>();
    private final @Nullable Cached[] cache = new Cached[CACHED_BLOCKS];
    private final RecordPacker pending = new RecordPacker();
    private byte[] pendingKey = {};
    private int pendingCount;
    private long pendingBytes;
    private long count;
    private long length;
    private long fileLength;
    private @Nullable FileChannel file;
    private @Nullable Cursor lastFound;
    private byte[] lastKey = {};

    SortedRecords(SortSpace spill) {
        this.spill = spill;
    }

    /** Adds the next record, which searches will tell from others by no more than its first bytes. */
    void add(byte[] record, int keyLength) {
        if (pendingCount++ == 0) {
            pendingKey = Arrays.copyOf(record, keyLength);
        }
        pending.part(record);
        pendingBytes += record.length;
        if (pendingBytes >= Math.max(SMALLEST_BLOCK, length / Math.max(1_024, spill.budget() / BUDGET_PER_BLOCK))) {
            flush();
        }
    }

    /** Ends a block; call it after the last record. */
    void flush() {
        if (pendingCount == 0) {
            return;
        }
        byte[] bytes = pending.take();
        length += bytes.length;
        boolean kept = length <= spill.budget() / 2;
        blocks.add(new Block(pendingKey, count, fileLength, bytes.length, kept ? bytes : null));
        count += pendingCount;
        pendingCount = 0;
        pendingBytes = 0;
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(bytes); !kept && rest.hasRemaining(); ) {
                fileLength += file().write(rest);
            }
        } catch (IOException e) {
            throw spill.files().failure(e);
        }
    }

    private FileChannel file() throws IOException {
        if (file == null) {
            file = spill.files().newChannel();
        }
        return file;
    }

    long count() {
        return count;
    }

    /** Returns a cursor at the first record that is not below a key. */
    Cursor seek(byte[] key) {
        Cursor cursor = isNear(key) ? new Cursor(requireNonNull(lastFound)) : new Cursor(blockBefore(key));
        while (cursor.compareTo(key) < 0) {
            cursor.advance();
        }
        lastFound = new Cursor(cursor);
        lastKey = key;
        return cursor;
    }

    /** Returns whether a search can go on from where the last one ended, as it mostly can with generated keys. */
    private boolean isNear(byte[] key) {
        return lastFound != null
                && Arrays.compareUnsigned(lastKey, key) <= 0
                && (lastFound.block + 2 >= blocks.size()
                        || Arrays.compareUnsigned(
                                        blocks.get(lastFound.block + 2).key(), key)
                                >= 0);
    }

    private int blockBefore(byte[] key) {
        int low = 0;
        for (int high = blocks.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (Arrays.compareUnsigned(blocks.get(middle).key(), key) < 0) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private byte[] bytesOf(int index) {
        Block block = blocks.get(index);
        if (block.bytes() != null) {
            return block.bytes();
        }
        Cached cached = cache[index % CACHED_BLOCKS];
        if (cached == null || cached.block() != index) {
            cached = new Cached(index, read(block));
            cache[index % CACHED_BLOCKS] = block.length() <= spill.budget() / CACHED_BLOCKS ? cached : null;
        }
        return cached.bytes();
    }

    private byte[] read(Block block) {
        ByteBuffer bytes = ByteBuffer.allocate(block.length());
        try {
            while (bytes.hasRemaining()) {
                if (file().read(bytes, block.offset() + bytes.position()) < 0) {
                    throw new IOException("a file was cut short");
                }
            }
            return bytes.array();
        } catch (IOException e) {
            throw spill.files().failure(e);
        }
    }

    /** A place among the records, or past the last. */
    final class Cursor {
        private int block;
        private byte[] bytes = {};
        private int start;
        private int end;
        private long ordinal;

        private Cursor(int first) {
            block = first - 1;
            ordinal = (blocks.isEmpty() ? 0 : blocks.get(first).firstOrdinal()) - 1;
            advance();
        }

        private Cursor(Cursor other) {
            block = other.block;
            bytes = other.bytes;
            start = other.start;
            end = other.end;
            ordinal = other.ordinal;
        }

        void advance() {
            if (++ordinal >= count) {
                return;
            }
            if (end == bytes.length) {
                bytes = bytesOf(++block);
                end = 0;
            }
            RecordUnpacker header = new RecordUnpacker(bytes, end);
            int recordLength = header.small();
            start = header.position();
            end = start + recordLength;
        }

        /** Returns the position at which a reader has read the whole record. */
        int end() {
            return end;
        }

        long ordinal() {
            return ordinal;
        }

        /** Returns 0 if the record starts with the key, and a positive number past the last record. */
        int compareTo(byte[] key) {
            return ordinal >= count
                    ? 1
                    : Arrays.compareUnsigned(bytes, start, Math.min(end, start + key.length), key, 0, key.length);
        }

        /** Reads the record from an offset. */
        RecordUnpacker read(int offset) {
            return new RecordUnpacker(bytes, start + offset);
        }
    }
}
