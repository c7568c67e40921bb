package dev.espalier.files.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.espalier.ValueType;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlRows;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.io.api.Binary;

/** The values of a column that wait for their row group, as Parquet stores them. A null takes one bit. */
final class HeldColumn {
    private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

    private final SqlColumn column;
    private final ValueType type;
    private final boolean isBytes;
    private final BitSet rows = new BitSet();

    /** Each value as a number, or where it ends in {@link #bytes}. */
    private long[] values = new long[4];

    private byte[] bytes = {};
    private int count;

    /** @param isBytes whether Parquet stores the values as bytes rather than as numbers */
    HeldColumn(SqlColumn column, boolean isBytes) {
        this.column = column;
        this.type = ParquetTypes.valueTypeOf(column);
        this.isBytes = isBytes;
    }

    /** Adds a column of a batch, whose first row gets the given number, and returns how much more memory it takes. */
    long add(SqlRows batch, int index, int firstRow) {
        long before = memory();
        for (int row = batch.nextValue(0, index); row >= 0; row = batch.nextValue(row + 1, index)) {
            rows.set(firstRow + row);
            switch (type) {
                case STRING -> add(batch.getSpelling(row, index).getBytes(UTF_8));
                case INT, LONG -> add(batch.getLong(row, index));
                default -> addValue(requireNonNull(batch.get(row, index)));
            }
        }
        return memory() - before;
    }

    private void addValue(Object value) {
        switch (type) {
            case BINARY -> add((byte[]) value);
            case BOOLEAN -> add((Boolean) value ? 1 : 0);
            case FLOAT, DOUBLE -> add(Double.doubleToRawLongBits(((Number) value).doubleValue()));
            case DATE -> add(((LocalDate) value).toEpochDay());
            case TIME -> add(((LocalTime) value).getLong(ChronoField.MICRO_OF_DAY));
            case TIMESTAMP -> {
                LocalDateTime timestamp = (LocalDateTime) value;
                add(timestamp.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + timestamp.get(ChronoField.MICRO_OF_SECOND));
            }
            default ->
                addUnscaled(((BigDecimal) value)
                        .setScale(column.type().scale(), RoundingMode.UNNECESSARY)
                        .unscaledValue());
        }
    }

    private void addUnscaled(BigInteger number) {
        if (isBytes) {
            add(ByteBuffer.allocate(ParquetTypes.DECIMAL_BYTES)
                    .putLong(number.shiftRight(Long.SIZE).longValue())
                    .putLong(number.longValue())
                    .array());
        } else {
            add(number.longValue());
        }
    }

    private void add(byte[] value) {
        int start = start(count);
        if (value.length > bytes.length - start) {
            bytes = Arrays.copyOf(bytes, (int) Math.min(start + (long) start / 2 + value.length, LARGEST_ARRAY));
        }
        System.arraycopy(value, 0, bytes, start, value.length);
        add((long) start + value.length);
    }

    private void add(long value) {
        if (count == values.length) {
            values = Arrays.copyOf(values, count + count / 2);
        }
        values[count++] = value;
    }

    private int start(int value) {
        return value == 0 ? 0 : (int) values[value - 1];
    }

    /** Removes the rows from the given one on, and returns them numbered from 0. */
    HeldColumn splitAt(int row) {
        HeldColumn rest = new HeldColumn(column, isBytes);
        rest.rows.or(rows.get(row, Math.max(row, rows.length())));
        rows.clear(row, Math.max(row, rows.length()));
        int kept = count - rest.rows.cardinality();
        for (int value = kept; value < count; value++) {
            if (isBytes) {
                rest.add(binary(value).getBytes());
            } else {
                rest.add(values[value]);
            }
        }
        count = kept;
        return rest;
    }

    boolean has(int row) {
        return rows.get(row);
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** Returns a value by its position among those that are not null. */
    long number(int value) {
        return values[value];
    }

    /** As {@link #number}. It is marked as reused, so that whoever keeps it makes a copy and frees this column. */
    Binary binary(int value) {
        return Binary.fromReusedByteArray(bytes, start(value), (int) values[value] - start(value));
    }

    /** Returns about how much memory the column takes. */
    long memory() {
        return (long) values.length * Long.BYTES + bytes.length + rows.size() / Byte.SIZE;
    }
}
