package dev.espalier.files.internal.parquet;

import dev.espalier.DataType;
import dev.espalier.ValueType;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlTable;
import dev.espalier.sql.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** The Parquet type for a column that is written, and the Java values of one that is read. */
final class ParquetTypes {
    /** The bytes of a decimal that is too large for a long. */
    static final int DECIMAL_BYTES = 16;

    private static final int INT_DIGITS = 9;
    private static final int LONG_DIGITS = 18;
    private static final int JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    private ParquetTypes() {}

    static ValueType valueTypeOf(SqlColumn column) {
        // Offsets are text, and a table may have chosen it for decimals or times.
        return column.type().name().equals("VARCHAR")
                ? ValueType.STRING
                : column.source().type().valueType();
    }

    static MessageType of(SqlTable table) {
        return new MessageType(
                "schema", table.columns().stream().<Type>map(ParquetTypes::of).toList());
    }

    /** Returns the type that a column for decimals has in a file. */
    static SqlType decimalOf(PrimitiveType type) {
        return type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal
                ? new SqlType("NUMERIC", decimal.getPrecision(), decimal.getScale())
                : SqlType.of(DataType.STRING);
    }

    private static PrimitiveType of(SqlColumn column) {
        Types.PrimitiveBuilder<PrimitiveType> type = switch (valueTypeOf(column)) {
            case STRING -> Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
            case BINARY -> Types.optional(PrimitiveTypeName.BINARY);
            case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
            case INT -> Types.optional(PrimitiveTypeName.INT32);
            case LONG -> Types.optional(PrimitiveTypeName.INT64);
            case FLOAT -> Types.optional(PrimitiveTypeName.FLOAT);
            case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE);
            case BIG_INTEGER, DECIMAL -> decimal(column.type());
            case DATE -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
            case TIME ->
                Types.optional(PrimitiveTypeName.INT64).as(LogicalTypeAnnotation.timeType(false, TimeUnit.MICROS));
            case TIMESTAMP ->
                Types.optional(PrimitiveTypeName.INT64).as(LogicalTypeAnnotation.timestampType(false, TimeUnit.MICROS));
        };
        return type.named(column.name());
    }

    private static Types.PrimitiveBuilder<PrimitiveType> decimal(SqlType type) {
        Types.PrimitiveBuilder<PrimitiveType> stored = type.size() > LONG_DIGITS
                ? Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY).length(DECIMAL_BYTES)
                : Types.optional(type.size() > INT_DIGITS ? PrimitiveTypeName.INT64 : PrimitiveTypeName.INT32);
        return stored.as(LogicalTypeAnnotation.decimalType(type.scale(), type.size()));
    }

    /** Returns what takes the current value from a reader. An instant has the offset of UTC. */
    static Function<ColumnReader, Object> readerOf(PrimitiveType type) {
        PrimitiveTypeName stored = type.getPrimitiveTypeName();
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        ToLongFunction<ColumnReader> number =
                stored == PrimitiveTypeName.INT32 ? ColumnReader::getInteger : ColumnReader::getLong;
        if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
            return stored == PrimitiveTypeName.INT32 || stored == PrimitiveTypeName.INT64
                    ? in -> BigDecimal.valueOf(number.applyAsLong(in), decimal.getScale())
                    : in -> new BigDecimal(new BigInteger(in.getBinary().getBytesUnsafe()), decimal.getScale());
        }
        if (logical instanceof DateLogicalTypeAnnotation) {
            return in -> LocalDate.ofEpochDay(in.getInteger());
        }
        if (logical instanceof TimeLogicalTypeAnnotation time) {
            ChronoUnit unit = unitOf(time.getUnit());
            return in -> LocalTime.MIDNIGHT.plus(number.applyAsLong(in), unit);
        }
        if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
            ChronoUnit unit = unitOf(timestamp.getUnit());
            return timestamp.isAdjustedToUTC()
                    ? in -> EPOCH.plus(in.getLong(), unit).atOffset(ZoneOffset.UTC)
                    : in -> EPOCH.plus(in.getLong(), unit);
        }
        if (logical instanceof IntLogicalTypeAnnotation integer && !integer.isSigned()) {
            return stored == PrimitiveTypeName.INT32
                    ? in -> Integer.toUnsignedLong(in.getInteger())
                    : in -> new BigDecimal(Long.toUnsignedString(in.getLong()));
        }
        if (logical instanceof UUIDLogicalTypeAnnotation) {
            return in -> {
                ByteBuffer bytes = in.getBinary().toByteBuffer();
                return new UUID(bytes.getLong(), bytes.getLong()).toString();
            };
        }
        return switch (stored) {
            case BOOLEAN -> ColumnReader::getBoolean;
            case INT32 -> ColumnReader::getInteger;
            case INT64 -> ColumnReader::getLong;
            case FLOAT -> ColumnReader::getFloat;
            case DOUBLE -> ColumnReader::getDouble;
            case INT96 -> ParquetTypes::sparkInstant;
            case BINARY, FIXED_LEN_BYTE_ARRAY ->
                logical != null && stored == PrimitiveTypeName.BINARY
                        ? in -> in.getBinary().toStringUsingUTF8()
                        : in -> in.getBinary().getBytes();
        };
    }

    private static ChronoUnit unitOf(TimeUnit unit) {
        return ChronoUnit.valueOf(unit.name());
    }

    /** Reads a timestamp as Spark and Hive write it by default: the nanoseconds of a Julian day. */
    private static Object sparkInstant(ColumnReader in) {
        ByteBuffer bytes = in.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        return EPOCH.plusNanos(bytes.getLong())
                .plusDays((long) bytes.getInt() - JULIAN_DAY_OF_EPOCH)
                .atOffset(ZoneOffset.UTC);
    }
}
