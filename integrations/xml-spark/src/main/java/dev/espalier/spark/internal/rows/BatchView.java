package dev.espalier.spark.internal.rows;

import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlRows;
import dev.espalier.sql.SqlTable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Shows Spark some columns of one batch after another. Nothing is copied, and a cell is converted when it is read. */
public final class BatchView {
    private final SqlTable table;
    private final CellVector[] vectors;
    private final ColumnarBatch batch;

    /** Takes the fields that are wanted, out of the table's {@link SparkTypes#structOf struct}. */
    public BatchView(SqlTable table, StructType wanted) {
        List<String> names = table.columns().stream().map(SqlColumn::name).toList();
        this.table = table;
        this.vectors = Stream.of(wanted.fields())
                .map(field -> new CellVector(field.dataType(), table, names.indexOf(field.name())))
                .toArray(CellVector[]::new);
        this.batch = new ColumnarBatch(vectors);
    }

    public SqlTable table() {
        return table;
    }

    /** Moves on to other rows. */
    public void show(SqlRows rows) {
        for (CellVector vector : vectors) {
            vector.show(rows);
        }
        batch.setNumRows(rows.size());
    }

    /** Returns the rows that are being shown. */
    public ColumnarBatch batch() {
        return batch;
    }
}
