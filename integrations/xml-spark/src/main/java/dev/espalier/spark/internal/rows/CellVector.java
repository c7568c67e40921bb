package dev.espalier.spark.internal.rows;

import static java.util.Objects.requireNonNull;

import dev.espalier.ValueType;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlRows;
import dev.espalier.sql.SqlTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** One column of the rows that a {@link BatchView} shows. */
final class CellVector extends ColumnVector {
    private final int column;
    private final boolean timeOfDay;
    private final Utf8Buffer texts = new Utf8Buffer();
    private @Nullable SqlRows rows;
    private boolean empty;

    CellVector(DataType type, SqlTable table, int column) {
        super(type);
        SqlColumn shown = table.columns().get(column);
        this.column = column;
        this.timeOfDay = !shown.holdsOffset() && shown.source().type().valueType() == ValueType.TIME;
    }

    void show(SqlRows rows) {
        this.rows = rows;
        this.empty = !rows.mayHaveValues(column);
    }

    private SqlRows rows() {
        return requireNonNull(rows);
    }

    private Object value(int row) {
        return requireNonNull(rows().get(row, column));
    }

    @Override
    public boolean isNullAt(int row) {
        return empty || rows().isNull(row, column);
    }

    @Override
    public boolean hasNull() {
        return numNulls() > 0;
    }

    @Override
    public int numNulls() {
        return (int) IntStream.range(0, rows().size()).filter(this::isNullAt).count();
    }

    // Spark may read a cell before it asks whether it is null, so no getter can count on a value.

    @Override
    public boolean getBoolean(int row) {
        return !isNullAt(row) && (Boolean) value(row);
    }

    @Override
    public int getInt(int row) {
        if (isNullAt(row)) {
            return 0;
        }
        return (int) (type instanceof DateType ? ((LocalDate) value(row)).toEpochDay() : rows().getLong(row, column));
    }

    @Override
    public long getLong(int row) {
        if (isNullAt(row)) {
            return 0;
        }
        return type instanceof TimestampNTZType
                ? DateTimeUtils.localDateTimeToMicros((LocalDateTime) value(row))
                : rows().getLong(row, column);
    }

    @Override
    public float getFloat(int row) {
        return isNullAt(row) ? 0 : (Float) value(row);
    }

    @Override
    public double getDouble(int row) {
        return isNullAt(row) ? 0 : (Double) value(row);
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        return isNullAt(row) ? null : Decimal.apply((BigDecimal) value(row), precision, scale);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        if (isNullAt(row)) {
            return null;
        }
        return texts.encode(timeOfDay ? rows().getSpelling(row, column) : rows().getText(row, column));
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        return (byte[]) rows().get(row, column);
    }

    @Override
    public byte getByte(int row) {
        throw unused();
    }

    @Override
    public short getShort(int row) {
        throw unused();
    }

    @Override
    public ColumnarArray getArray(int row) {
        throw unused();
    }

    @Override
    public ColumnarMap getMap(int row) {
        throw unused();
    }

    @Override
    public ColumnVector getChild(int ordinal) {
        throw unused();
    }

    private UnsupportedOperationException unused() {
        return new UnsupportedOperationException("The column is " + type.simpleString());
    }

    @Override
    public void close() {
        // The rows are on the heap.
    }
}
