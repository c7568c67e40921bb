package dev.espalier.spark.internal.write;

import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.parse.report.Report;
import dev.espalier.spark.internal.input.Input;
import dev.espalier.spark.internal.input.Reports;
import dev.espalier.spark.internal.rows.SparkTypes;
import java.util.List;
import java.util.UUID;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Saves all groups as tables. Spark writes one table at a time, so the one pass over the XML goes to Parquet first. */
public final class CatalogTables {
    private final Input input;
    private final SparkSession spark;
    private final String namespace;

    public CatalogTables(Input input, String namespace) {
        this.input = input;
        this.spark = input.spark();
        this.namespace = namespace;
    }

    public Report save(SaveMode mode) {
        if (!spark.catalog().databaseExists(namespace)) {
            throw new EspalierException("There is no namespace " + namespace + ". Create it first.");
        }
        List<Group> groups = input.groups().flattener().get().groups();
        List<Group> existing = groups.stream()
                .filter(group -> spark.catalog().tableExists(nameOf(group)))
                .toList();
        if (!existing.isEmpty() && mode == SaveMode.Ignore) {
            return Reports.NOTHING;
        }
        if (!existing.isEmpty() && mode == SaveMode.ErrorIfExists) {
            throw new EspalierException("The table " + nameOf(existing.get(0))
                    + " exists. Choose another namespace, or the mode Append or Overwrite.");
        }
        int first = Math.max(input.options().firstOrdinal(), mode == SaveMode.Append ? ordinalToAppendAt(existing) : 0);
        String staging = spark.sessionState().conf().warehousePath() + "/espalier-staging-" + UUID.randomUUID();
        Folder staged = Folder.of(staging, input.hadoop());
        try {
            Report report = new ParquetFolder(input, staging).writeFrom(first);
            for (Group group : groups) {
                ParquetFolder.read(spark, staged, group).write().mode(mode).saveAsTable(nameOf(group));
            }
            return report;
        } finally {
            staged.delete();
        }
    }

    /** Checks every table first, since a refusal halfway would leave children without their parents. */
    private int ordinalToAppendAt(List<Group> existing) {
        for (Group group : existing) {
            StructType wanted = SparkTypes.structOf(SparkTypes.tableOf(group));
            if (!DataType.equalsIgnoreCaseAndNullability(
                    spark.table(nameOf(group)).schema(), wanted)) {
                throw new SchemaException("The table " + nameOf(group)
                        + " has other columns than its group. To append, use the schema that made the table.");
            }
        }
        // The root's table is written first, so it has the highest ordinal even after a job that failed halfway.
        Group root = input.schema().groups().get(0);
        return existing.contains(root) ? ParquetFolder.ordinalAfter(spark.table(nameOf(root)), root) : 0;
    }

    private String nameOf(Group group) {
        return namespace + ".`" + group.name().replace("`", "``") + "`";
    }
}
