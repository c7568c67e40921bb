package dev.espalier.spark.internal.scan;

import dev.espalier.spark.internal.input.Input;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.StructType;

/** A planned read of some columns of a group. Equal scans let Spark read once for both sides of a self-join. */
record GroupScan(Input input, GroupReader.Factory readers) implements Scan, Batch {
    @Override
    public StructType readSchema() {
        return readers.wanted();
    }

    @Override
    public String description() {
        return "espalier " + readers.group() + " " + readers.wanted().simpleString();
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    @Override
    public ColumnarSupportMode columnarSupportMode() {
        return ColumnarSupportMode.SUPPORTED;
    }

    @Override
    public InputPartition[] planInputPartitions() {
        return input.runs(input.options().firstOrdinal()).toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return readers;
    }

    @Override
    public CustomMetric[] supportedCustomMetrics() {
        return Metric.all().toArray(CustomMetric[]::new);
    }
}
