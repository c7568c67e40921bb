package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import java.util.List;
import java.util.stream.Stream;

/** What a row of a table gives its element. */
@SuppressWarnings("ArrayRecordComponent") // Compared part by part.
record PackedRow(byte[] identity, long number, byte[] parentKey, List<byte[]> keys, byte[] cells, Subtotal subtotal) {
    byte[] toBytes(RecordPacker bytes) {
        byte[] sums = subtotal.toBytes(bytes);
        bytes.part(identity)
                .fixed(number)
                .part(parentKey)
                .part(cells)
                .part(sums)
                .small(keys.size());
        keys.forEach(bytes::part);
        return bytes.take();
    }

    static PackedRow of(byte[] record) {
        RecordUnpacker bytes = new RecordUnpacker(record);
        byte[] identity = bytes.part();
        long number = bytes.fixedLong();
        byte[] parentKey = bytes.part();
        byte[] cells = bytes.part();
        Subtotal subtotal = Subtotal.of(bytes.part());
        return new PackedRow(
                identity,
                number,
                parentKey,
                Stream.generate(bytes::part).limit(bytes.small()).toList(),
                cells,
                subtotal);
    }
}
