package dev.espalier.spark.internal.rows;

import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlTable;
import dev.espalier.sql.SqlType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns that a group has in Spark. */
public final class SparkTypes {
    private SparkTypes() {}

    /** Returns a group's table, with text of any length and numbers of at most 38 digits. */
    public static SqlTable tableOf(Group group) {
        return SqlTable.of(group)
                .retyped(type -> type.name().equals("VARCHAR") ? SqlType.of(DataType.STRING) : type.within38Digits());
    }

    public static StructType structOf(SqlTable table) {
        return new StructType(table.columns().stream().map(SparkTypes::fieldOf).toArray(StructField[]::new));
    }

    private static StructField fieldOf(SqlColumn column) {
        StructField field = DataTypes.createStructField(column.name(), typeOf(column), true);
        String description = column.source().description();
        return description.isEmpty() || column.holdsOffset() ? field : field.withComment(description);
    }

    private static org.apache.spark.sql.types.DataType typeOf(SqlColumn column) {
        return switch (column.holdsOffset()
                ? ValueType.STRING
                : column.source().type().valueType()) {
            // Spark's own type for a time of day is switched off by default.
            case STRING, TIME -> DataTypes.StringType;
            case BOOLEAN -> DataTypes.BooleanType;
            case INT -> DataTypes.IntegerType;
            case LONG -> DataTypes.LongType;
            case BIG_INTEGER, DECIMAL ->
                DataTypes.createDecimalType(column.type().size(), column.type().scale());
            case FLOAT -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
            case DATE -> DataTypes.DateType;
            case TIMESTAMP -> DataTypes.TimestampNTZType;
            case BINARY -> DataTypes.BinaryType;
        };
    }
}
