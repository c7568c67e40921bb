package dev.espalier.spark.internal.scan;

import dev.espalier.Group;
import dev.espalier.rows.RowBatch;
import dev.espalier.spark.internal.files.FileRun;
import dev.espalier.spark.internal.input.Reading;
import dev.espalier.spark.internal.input.RunReader;
import dev.espalier.spark.internal.rows.BatchView;
import dev.espalier.spark.internal.rows.SparkTypes;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Gives one task the batches of one group. */
final class GroupReader implements PartitionReader<ColumnarBatch> {
    /** What travels to the executors. */
    record Factory(Reading reading, String group, StructType wanted) implements PartitionReaderFactory {
        @Override
        public boolean supportColumnarReads(InputPartition partition) {
            return true;
        }

        @Override
        public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
            Group read = reading.flattener().get().groups().stream()
                    .filter(candidate -> candidate.name().equals(group))
                    .findFirst()
                    .orElseThrow();
            return new GroupReader(reading.open((FileRun) partition), new BatchView(SparkTypes.tableOf(read), wanted));
        }

        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            throw new UnsupportedOperationException("Rows come only in columnar batches");
        }
    }

    private final RunReader files;
    private final BatchView view;

    private GroupReader(RunReader files, BatchView view) {
        this.files = files;
        this.view = view;
    }

    @Override
    public boolean next() {
        for (RowBatch batch; (batch = files.next()) != null; ) {
            if (batch.group().equals(view.table().group())) {
                view.show(files.typed(batch, view.table()));
                return true;
            }
        }
        return false;
    }

    @Override
    public ColumnarBatch get() {
        return view.batch();
    }

    @Override
    public CustomTaskMetric[] currentMetricsValues() {
        return Metric.all().stream().map(metric -> metric.in(files.report())).toArray(CustomTaskMetric[]::new);
    }

    @Override
    public void close() {
        files.close();
    }
}
