package dev.espalier.spark;

import dev.espalier.DocumentFormat;
import dev.espalier.spark.internal.build.Assembly;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * The documents that some DataFrames make, one for each root row. A row without a parent, a duplicate key or a missing
 * value fails the job, and Spark's exception then has a {@link dev.espalier.DataException} as its cause.
 */
public final class SparkDocuments {
    private final Assembly assembly;
    private final DocumentFormat format;

    SparkDocuments(Assembly assembly, DocumentFormat format) {
        this.assembly = assembly;
        this.format = format;
    }

    /**
     * Writes each document to a file named after its {@code _source} and its key, such as {@code march-1.xml}, and
     * returns how many there are. A document may be larger than the heap. A job that fails leaves no files.
     *
     * @throws dev.espalier.EspalierException if the folder is not empty
     */
    public long writeTo(String folder) {
        return assembly.writeTo(folder, format == DocumentFormat.JSON ? ".json" : ".xml");
    }

    /** Returns the columns {@code key}, {@code source} and {@code document}. Each document must fit in memory. */
    public Dataset<Row> toDataFrame() {
        return assembly.toDataFrame();
    }
}
