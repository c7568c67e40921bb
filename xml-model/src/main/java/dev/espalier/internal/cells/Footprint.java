package dev.espalier.internal.cells;

/** The bytes that the tables of one run have allocated, so that they can share a budget. Not thread-safe. */
public final class Footprint {
    private long bytes;

    void add(long change) {
        bytes += change;
    }

    public long bytes() {
        return bytes;
    }
}
