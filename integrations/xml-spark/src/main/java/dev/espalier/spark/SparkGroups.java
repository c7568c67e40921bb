package dev.espalier.spark;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.parse.View;
import dev.espalier.parse.report.Reject;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.spark.internal.input.Input;
import dev.espalier.spark.internal.scan.GroupTable;
import dev.espalier.spark.internal.write.CatalogTables;
import dev.espalier.spark.internal.write.ParquetFolder;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;

/**
 * The groups of some files that were listed once, so that keys agree between them whatever is added to the folders
 * later. Thread-safe. A failure in a task arrives as Spark's exception, whose cause is an {@link EspalierException}.
 */
public final class SparkGroups {
    private final Input input;

    SparkGroups(Input input) {
        this.input = input;
    }

    /** Returns the schema. If none was given, the first call infers it from all the files, on the executors. */
    public HierarchicalSchema schema() {
        return input.schema();
    }

    /** Returns the names of the groups, with {@code _rejects} last if anything is to be rejected. */
    public List<String> names() {
        return input.groups().flattener().get().groups().stream()
                .map(Group::name)
                .toList();
    }

    /**
     * Returns one group. Each action on it parses the files, so write all groups first if you need many.
     *
     * @throws SchemaException if there is no such group
     */
    public Dataset<Row> group(String name) {
        return EspalierSource.load(input.spark(), GroupTable.of(input, input.groups(), requireNonNull(name, "name")));
    }

    /** Returns a view, whose columns have the types of the schema if one was given. */
    public Dataset<Row> view(View view) {
        return EspalierSource.load(input.spark(), GroupTable.of(input, input.view(view), view.name()));
    }

    /** Returns what is set aside while a view is read. */
    public Dataset<Row> rejectsOf(View view) {
        return EspalierSource.load(input.spark(), GroupTable.of(input, input.view(view), Reject.GROUP.name()));
    }

    /**
     * Writes each group as Parquet into a folder of its name, beside the saved schema, in one pass over the files. A
     * job that fails leaves the folder's data as it was. An append skips the files that were written before, and its rows get
     * keys above those that are there.
     *
     * @throws EspalierException if the folder holds something that the mode does not allow, or that is not such output
     */
    public Report writeParquet(String folder, SaveMode mode) {
        return new ParquetFolder(input, folder).write(mode);
    }

    /**
     * Saves each group as a table of any catalog, in one pass over the files. The rows go through Parquet files in
     * {@code spark.sql.warehouse.dir}, and the tables are committed one after the other, the root's last. A
     * failure takes back what the call did. In Spark's own catalog, the names of tables are spelled in ASCII.
     *
     * @param namespace where the tables go, as in SQL: {@code sales} or {@code lake.sales}
     * @param mode as for Parquet; {@code Ignore} writes nothing if any of the tables exists
     */
    public Report saveAsTables(String namespace, SaveMode mode) {
        return new CatalogTables(input, namespace).save(mode);
    }
}
