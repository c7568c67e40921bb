package dev.espalier.build.internal.hierarchy.index;

import dev.espalier.internal.scratch.RecordUnpacker;
import java.util.Arrays;

/**
 * A record with its first bytes at hand. They settle most comparisons, which then neither loop nor wait for the record
 * itself to come from memory.
 */
final class SortableRecord implements Comparable<SortableRecord> {
    /** What this takes beside the bytes of the record. */
    static final int OVERHEAD = 64;

    // Not final, because on ARM that costs a full memory barrier for each new object.
    byte[] record;
    private long first;
    private long second;
    private long third;

    SortableRecord(byte[] record) {
        this.record = record;
        RecordUnpacker head =
                new RecordUnpacker(record.length < 3 * Long.BYTES ? Arrays.copyOf(record, 3 * Long.BYTES) : record);
        first = head.fixedLong();
        second = head.fixedLong();
        third = head.fixedLong();
    }

    @Override
    public int compareTo(SortableRecord other) {
        if (first != other.first) {
            return Long.compare(first, other.first);
        } else if (second != other.second) {
            return Long.compare(second, other.second);
        }
        return third != other.third ? Long.compare(third, other.third) : Arrays.compareUnsigned(record, other.record);
    }
}
