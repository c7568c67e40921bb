package dev.espalier.spark.internal.build;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Turns Spark's cells into Java values, past {@code java.sql}, whose dates depend on the zone and the calendar. */
final class Values {
    private Values() {}

    static boolean canRead(DataType type) {
        return type instanceof NumericType
                || type instanceof StringType
                || List.of(
                                DataTypes.BooleanType,
                                DataTypes.BinaryType,
                                DataTypes.DateType,
                                DataTypes.TimestampType,
                                DataTypes.TimestampNTZType,
                                DataTypes.NullType)
                        .contains(type);
    }

    /** Returns a cell; an instant is an {@link OffsetDateTime} in UTC. */
    static @Nullable Object of(InternalRow row, int column, DataType type) {
        if (row.isNullAt(column)) {
            return null;
        }
        if (type instanceof DateType) {
            return LocalDate.ofEpochDay(row.getInt(column));
        }
        if (type instanceof TimestampNTZType) {
            return DateTimeUtils.microsToLocalDateTime(row.getLong(column));
        }
        if (type instanceof TimestampType) {
            return DateTimeUtils.microsToInstant(row.getLong(column)).atOffset(ZoneOffset.UTC);
        }
        Object value = row.get(column, type);
        if (value instanceof Decimal decimal) {
            return decimal.toJavaBigDecimal();
        }
        return type instanceof StringType ? value.toString() : value;
    }
}
