package dev.espalier.jdbc;

import dev.espalier.rows.RowBatch;

/** How to write one table as Parquet within DuckDB's memory, which holds each row group whole. */
final class ParquetBudget {
    static final long USUAL_MEMORY = Math.max(512L << 20, Runtime.getRuntime().maxMemory() / 4);

    /** The rows that DuckDB stores together, and so hands to one thread. */
    static final int STORED_TOGETHER = 16_384;

    private static final int ROW_GROUP_BYTES = 64 << 20;
    private static final int MOST_ROW_GROUP_ROWS = 122_880;
    private static final int LEAST_ROW_GROUP_ROWS = 2_048;
    private static final int BYTES_OF_A_CELL = 16;

    /** A row group is there several times over while it is read, gathered, encoded and compressed. */
    private static final int COPIES = 3;

    private final int columns;
    private long rows;
    private long bytes;

    ParquetBudget(int columns) {
        this.columns = columns;
    }

    void add(RowBatch batch) {
        rows += batch.size();
        bytes += batch.bytes();
    }

    private long bytesOfARow() {
        return (long) BYTES_OF_A_CELL * columns + bytes / Math.max(1, rows);
    }

    long rowGroupRows() {
        return Math.max(LEAST_ROW_GROUP_ROWS, Math.min(MOST_ROW_GROUP_ROWS, ROW_GROUP_BYTES / bytesOfARow()));
    }

    long threads() {
        long fitting = USUAL_MEMORY / (COPIES * bytesOfARow() * Math.max(rowGroupRows(), STORED_TOGETHER));
        return Math.max(1, Math.min(fitting, Runtime.getRuntime().availableProcessors()));
    }

    /** Returns more than the usual memory only if the smallest row group would not fit well within that. */
    long memory() {
        return Math.max(USUAL_MEMORY, 3 * COPIES * bytesOfARow() * LEAST_ROW_GROUP_ROWS);
    }
}
