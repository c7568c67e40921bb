package dev.espalier.spark.internal.build;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;

import java.util.Iterator;
import java.util.List;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Sends the rows of any number of tables through one shuffle, each as the bytes that Spark keeps it in. */
final class Shuffle {
    private static final String TABLE = "source";
    private static final StructType PACKED = new StructType()
            .add(UserTable.UNIT, DataTypes.LongType)
            .add(TABLE, DataTypes.IntegerType)
            .add(UserTable.ORDER, DataTypes.LongType)
            .add("bytes", DataTypes.BinaryType);

    private Shuffle() {}

    /** Returns partitions of whole units, sorted by table and then in each table's order. */
    static JavaRDD<InternalRow> of(SparkSession spark, List<UserTable> tables, List<String> numbering) {
        List<JavaRDD<Row>> packed = tables.stream()
                .map(table -> pack(table.forShuffle(), numbering.indexOf(table.name())))
                .toList();
        return spark.createDataFrame(union(spark, packed), PACKED)
                .repartition(col(UserTable.UNIT))
                .sortWithinPartitions(col(TABLE), col(UserTable.ORDER).asc_nulls_last())
                .queryExecution()
                .toRdd()
                .toJavaRDD();
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // Spark wants an array of a generic type.
    static JavaRDD<Row> union(SparkSession spark, List<JavaRDD<Row>> parts) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        return parts.isEmpty() ? context.emptyRDD() : context.union(parts.toArray(new JavaRDD[0]));
    }

    private static JavaRDD<Row> pack(Dataset<Row> table, int number) {
        StructType struct = table.schema();
        int unit = struct.size() - 2;
        return table.queryExecution().toRdd().toJavaRDD().mapPartitions(rows -> {
            UnsafeProjection packer = UnsafeProjection.create(struct);
            return lazily(rows)
                    .map(row -> RowFactory.create(
                            row.get(unit, DataTypes.LongType),
                            number,
                            row.get(unit + 1, DataTypes.LongType),
                            (row instanceof UnsafeRow unsafe ? unsafe : packer.apply(row))
                                    .copy()
                                    .getBytes()))
                    .iterator();
        });
    }

    private static <T> Stream<T> lazily(Iterator<T> items) {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(items, 0), false);
    }

    /** Sets a partition aside, with a section for each table. */
    static void receive(Iterator<InternalRow> partition, SectionedFile spool) {
        partition.forEachRemaining(row -> spool.add(row.getInt(1), row.getBinary(3)));
    }

    /** Returns the cells of a row that {@link #receive} has set aside. */
    static @Nullable Object[] unpack(byte[] bytes, StructType struct) {
        UnsafeRow row = new UnsafeRow(struct.size() + 2);
        row.pointTo(bytes, bytes.length);
        @Nullable Object[] values = new Object[struct.size()];
        for (int column = 0; column < values.length; column++) {
            values[column] = Values.of(row, column, struct.fields()[column].dataType());
        }
        return values;
    }
}
