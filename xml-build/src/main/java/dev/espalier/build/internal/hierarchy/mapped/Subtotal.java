package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import dev.espalier.internal.text.Chars;
import java.math.BigDecimal;
import java.util.Arrays;

/** The number of some rows of one table, and the sum of each of its {@link MappedTable#summed} values over them. */
final class Subtotal {
    private final BigDecimal[] sums;
    private int count;

    Subtotal(int values, int count) {
        this.sums = new BigDecimal[values];
        this.count = count;
        Arrays.fill(sums, BigDecimal.ZERO);
    }

    static Subtotal of(byte[] bytes) {
        RecordUnpacker packed = new RecordUnpacker(bytes);
        Subtotal subtotal = new Subtotal(packed.small(), packed.small());
        Arrays.setAll(subtotal.sums, i -> new BigDecimal(packed.characters()));
        return subtotal;
    }

    byte[] toBytes(RecordPacker packer) {
        packer.small(sums.length).small(count);
        for (BigDecimal sum : sums) {
            packer.text(new Chars().set(sum.toString()));
        }
        return packer.take();
    }

    void add(int value, BigDecimal term) {
        sums[value] = sums[value].add(term);
    }

    void add(Subtotal more) {
        count += more.count;
        for (int i = 0; i < sums.length; i++) {
            add(i, more.sums[i]);
        }
    }

    /** Returns a sum, or the count for -1. */
    BigDecimal get(int value) {
        return value < 0 ? BigDecimal.valueOf(count) : sums[value];
    }
}
