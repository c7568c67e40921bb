package dev.espalier.files.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.espalier.ValueType;
import dev.espalier.rows.Utf8Cells;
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
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.io.api.Binary;

/**
 * The values of a column that wait for their row group, as Parquet stores them. Each follows the number of its row, so a
 * null takes no memory. A value is a long, or a length and so many bytes.
 */
@SuppressWarnings("ByteBufferBackingArray") // Each block has an array of its own.
final class HeldColumn {
    private static final int FIRST_BLOCK = 64;
    private static final int LONG_DIGITS = 18;
    private static final ByteBuffer NO_BLOCK = ByteBuffer.allocate(0);

    private final SqlColumn column;
    private final ValueType type;
    private final boolean isBytes;
    private final Blocks memory;
    private final List<ByteBuffer> blocks = new ArrayList<>(2);
    private ByteBuffer last = NO_BLOCK;
    private long capacity;

    /** @param isBytes whether Parquet stores the values as bytes rather than as numbers */
    HeldColumn(SqlColumn column, boolean isBytes, Blocks memory) {
        this.column = column;
        this.type = ParquetTypes.valueTypeOf(column);
        this.isBytes = isBytes;
        this.memory = memory;
    }

    /** Adds a column of a batch, whose first row gets the given number, and returns how much more memory it takes. */
    long add(SqlRows batch, int index, int firstRow, Utf8Cells texts) {
        long before = capacity;
        if (type == ValueType.STRING) {
            texts.clear();
            batch.spell(index, texts);
            addTexts(texts, firstRow);
        } else if (type == ValueType.LONG || type == ValueType.INT) {
            addIntegers(batch, index, firstRow);
        } else {
            for (int row = batch.nextValue(0, index); row >= 0; row = batch.nextValue(row + 1, index)) {
                addValue(firstRow + row, requireNonNull(batch.get(row, index)));
            }
        }
        return capacity - before;
    }

    private void addTexts(Utf8Cells texts, int firstRow) {
        for (int cell = 0; cell < texts.size(); cell++) {
            int start = texts.start(cell);
            add(firstRow + texts.row(cell), texts.bytes(), start, texts.start(cell + 1) - start);
        }
    }

    private void addIntegers(SqlRows batch, int index, int firstRow) {
        for (int row = batch.nextValue(0, index); row >= 0; row = batch.nextValue(row + 1, index)) {
            add(firstRow + row, batch.getLong(row, index));
        }
    }

    private void addValue(int row, Object value) {
        switch (type) {
            case BINARY -> add(row, (byte[]) value, 0, ((byte[]) value).length);
            case BOOLEAN -> add(row, (Boolean) value ? 1 : 0);
            case FLOAT, DOUBLE -> add(row, Double.doubleToRawLongBits(((Number) value).doubleValue()));
            case DATE -> add(row, ((LocalDate) value).toEpochDay());
            case TIME -> add(row, ((LocalTime) value).getLong(ChronoField.MICRO_OF_DAY));
            case TIMESTAMP -> {
                LocalDateTime timestamp = (LocalDateTime) value;
                add(
                        row,
                        timestamp.toEpochSecond(ZoneOffset.UTC) * 1_000_000
                                + timestamp.get(ChronoField.MICRO_OF_SECOND));
            }
            default -> addDecimal(row, (BigDecimal) value);
        }
    }

    private void addDecimal(int row, BigDecimal value) {
        BigDecimal unscaled = value.scaleByPowerOfTen(column.type().scale()).setScale(0, RoundingMode.UNNECESSARY);
        long low = unscaled.longValue();
        if (isBytes) {
            BigInteger large = unscaled.precision() > LONG_DIGITS ? unscaled.toBigInteger() : null;
            long high = large == null
                    ? low >> (Long.SIZE - 1)
                    : large.shiftRight(Long.SIZE).longValue();
            byte[] bytes = ByteBuffer.allocate(ParquetTypes.DECIMAL_BYTES)
                    .putLong(high)
                    .putLong(low)
                    .array();
            add(row, bytes, 0, bytes.length);
        } else {
            add(row, low);
        }
    }

    private void add(int row, byte[] bytes, int start, int length) {
        withRoom(2 * Integer.BYTES + length).putInt(row).putInt(length).put(bytes, start, length);
    }

    private void add(int row, long number) {
        withRoom(Integer.BYTES + Long.BYTES).putInt(row).putLong(number);
    }

    private ByteBuffer withRoom(int bytes) {
        if (last.remaining() < bytes) {
            last = memory.take(Math.max(bytes, (int) Math.min(Math.max(capacity, FIRST_BLOCK), Blocks.USUAL)));
            blocks.add(last);
            capacity += last.capacity();
        }
        return last;
    }

    /** Removes the rows from the given one on, and returns them numbered from 0. */
    HeldColumn splitAt(int row) {
        HeldColumn rest = new HeldColumn(column, isBytes, memory);
        int first = blocks.size() - 1;
        while (first > 0 && blocks.get(first).getInt(0) >= row) {
            first--;
        }
        int kept = 0;
        for (Values values = new Values(Math.max(first, 0)); values.next(); ) {
            if (values.row < row) {
                kept = values.end;
            } else if (isBytes) {
                rest.add(values.row - row, values.block.array(), values.start, values.end - values.start);
            } else {
                rest.add(values.row - row, values.number());
            }
        }
        keepBlocks(kept == 0 ? 0 : first + 1);
        last.position(kept);
        return rest;
    }

    /** Gives back the memory of all blocks but so many. */
    void keepBlocks(int count) {
        while (blocks.size() > count) {
            ByteBuffer block = blocks.remove(blocks.size() - 1);
            capacity -= block.capacity();
            memory.giveBack(block);
        }
        last = count == 0 ? NO_BLOCK : blocks.get(count - 1);
    }

    boolean isEmpty() {
        return blocks.isEmpty();
    }

    /** Returns about how much memory the column takes. */
    long memory() {
        return capacity;
    }

    Values values() {
        return new Values(0);
    }

    /** Goes through the values in order. It starts before the first. */
    final class Values {
        private int nextBlock;
        private ByteBuffer block = NO_BLOCK;
        private int row;
        private int start;
        private int end;

        private Values(int firstBlock) {
            nextBlock = firstBlock;
        }

        boolean next() {
            if (end == block.position()) {
                if (nextBlock == blocks.size()) {
                    return false;
                }
                block = blocks.get(nextBlock++);
                end = 0;
            }
            row = block.getInt(end);
            start = end + (isBytes ? 2 : 1) * Integer.BYTES;
            end = start + (isBytes ? block.getInt(start - Integer.BYTES) : Long.BYTES);
            return true;
        }

        int row() {
            return row;
        }

        /** Returns about how many bytes the value takes in a page. */
        int size() {
            return end - start + (isBytes ? Integer.BYTES : 0);
        }

        long number() {
            return block.getLong(start);
        }

        /** It is marked as reused, so that whoever keeps it makes a copy. */
        Binary binary() {
            return Binary.fromReusedByteArray(block.array(), start, end - start);
        }
    }
}
