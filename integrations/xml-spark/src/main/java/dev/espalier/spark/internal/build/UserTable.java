package dev.espalier.spark.internal.build;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;

import dev.espalier.SchemaException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A DataFrame on its way into documents. Its columns are renamed by position, so that no name can clash with the two
 * that are added or be taken for an expression.
 *
 * @param struct its columns as the user named them
 */
record UserTable(String name, StructType struct, Dataset<Row> rows) {
    /** The added column whose value is the same for all rows of a document. */
    static final String UNIT = "unit";

    /** The added column by which the table's rows are sorted. */
    static final String ORDER = "position";

    /** @throws SchemaException if a column has a type that no cell can take, or the name of another */
    static UserTable of(String name, Dataset<Row> rows) {
        StructType struct = rows.schema();
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (StructField field : struct.fields()) {
            if (!seen.add(field.name())) {
                throw new SchemaException(
                        "\"" + name + "\" has two columns named \"" + field.name() + "\". Drop or rename one.");
            }
            if (!Values.canRead(field.dataType())) {
                throw new SchemaException("Column \"" + field.name() + "\" of \"" + name + "\" is "
                        + field.dataType().simpleString()
                        + ", which is no single value. Drop it, or cast it to string.");
            }
        }
        return new UserTable(
                name,
                struct,
                rows.toDF(
                        IntStream.range(0, struct.size()).mapToObj(i -> "c" + i).toArray(String[]::new)));
    }

    static int indexIn(StructType struct, String column) {
        return IntStream.range(0, struct.size())
                .filter(i -> struct.fields()[i].name().equalsIgnoreCase(column))
                .findFirst()
                .orElse(-1);
    }

    Optional<Column> find(String column) {
        int index = indexIn(struct, column);
        return index < 0 ? Optional.empty() : Optional.of(col("c" + index));
    }

    Optional<DataType> typeOf(String column) {
        int index = indexIn(struct, column);
        return index < 0 ? Optional.empty() : Optional.of(struct.fields()[index].dataType());
    }

    UserTable with(String column, Column value) {
        return withRows(rows.withColumn(column, value));
    }

    UserTable withRows(Dataset<Row> others) {
        return new UserTable(name, struct, others);
    }

    /** Returns the user's columns, then the unit and the order. */
    Dataset<Row> forShuffle() {
        return rows.select(Stream.concat(
                        IntStream.range(0, struct.size()).mapToObj(i -> col("c" + i)),
                        Stream.of(col(UNIT).cast("long"), col(ORDER).cast("long")))
                .toArray(Column[]::new));
    }
}
