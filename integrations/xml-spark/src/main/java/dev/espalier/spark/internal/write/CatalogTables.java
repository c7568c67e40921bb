package dev.espalier.spark.internal.write;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.parse.report.Reject;
import dev.espalier.parse.report.Report;
import dev.espalier.spark.internal.input.Input;
import dev.espalier.spark.internal.rows.SparkTypes;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Saves all groups as tables. Spark writes one table at a time, so the one pass over the XML goes to Parquet first. */
public final class CatalogTables {
    private static final Pattern NOT_ASCII = Pattern.compile("\\W");

    private final Input input;
    private final SparkSession spark;
    private final String namespace;
    private final Map<Group, String> tables = new LinkedHashMap<>();

    public CatalogTables(Input input, String namespace) {
        this.input = input;
        this.spark = input.spark();
        this.namespace = namespace;
    }

    public Report save(SaveMode mode) {
        try {
            return write(mode);
        } catch (AnalysisException e) {
            throw new EspalierException(null, "Cannot save tables in " + namespace + ": " + e.getMessage(), e);
        }
    }

    private Report write(SaveMode mode) throws AnalysisException {
        if (!spark.catalog().databaseExists(namespace)) {
            throw new EspalierException("There is no namespace " + namespace + ". Create it first.");
        }
        List<Group> groups = input.groups().flattener().get().groups();
        nameTables(groups);
        List<Group> existing = groups.stream()
                .filter(group -> spark.catalog().tableExists(nameOf(group)))
                .toList();
        if (!existing.isEmpty() && mode == SaveMode.Ignore) {
            return Report.NOTHING;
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
            publish(staged, existing, mode, first);
            return report;
        } finally {
            staged.delete();
        }
    }

    /** Spark's own catalog takes only ASCII names, which a group has unless its element's name has other letters. */
    private void nameTables(List<Group> groups) throws AnalysisException {
        boolean ascii = spark.catalog().getDatabase(namespace).catalog().equals("spark_catalog");
        Set<String> taken = groups.stream().map(Group::name).collect(Collectors.toCollection(HashSet::new));
        for (Group group : groups) {
            String name = ascii ? inAscii(group.name()) : group.name();
            while (!name.equals(group.name()) && !taken.add(name)) {
                name += "_";
            }
            tables.put(group, namespace + ".`" + name.replace("`", "``") + "`");
        }
    }

    private static String inAscii(String name) {
        String plain = Normalizer.normalize(name.replace("ß", "ss"), Normalizer.Form.NFD);
        return NOT_ASCII
                .matcher(plain.replaceAll("[\\u0300-\\u036f]", ""))
                .replaceAll(letter -> "u" + Integer.toHexString(letter.group().codePointAt(0)));
    }

    /**
     * Spark has no transaction over several tables. So every table is first written with no rows, which is where a
     * catalog refuses one. The root's rows come last, and a failure drops the tables that were made.
     */
    private void publish(Folder staged, List<Group> existing, SaveMode mode, int firstOrdinal)
            throws AnalysisException {
        List<Group> made = new ArrayList<>();
        List<String> changed = new ArrayList<>();
        try {
            for (Group group : tables.keySet()) {
                if (!existing.contains(group)) {
                    noRowsOf(group).saveAsTable(nameOf(group));
                    made.add(group);
                } else if (mode == SaveMode.Append) {
                    noRowsOf(group).mode(mode).saveAsTable(nameOf(group));
                } else if (spark.catalog().getTable(nameOf(group)).tableType().equals("VIEW")) {
                    throw new EspalierException(nameOf(group) + " is a view, and is not replaced.");
                }
            }
            List<Group> childrenFirst = new ArrayList<>(tables.keySet());
            Collections.reverse(childrenFirst);
            for (Group group : childrenFirst) {
                ParquetFolder.read(spark, staged, group)
                        .write()
                        .mode(made.contains(group) ? SaveMode.Append : mode)
                        .saveAsTable(nameOf(group));
                if (!made.contains(group)) {
                    changed.add(nameOf(group));
                }
            }
        } catch (Exception e) { // Also the checked ones that Spark does not declare.
            made.forEach(group -> spark.sql("DROP TABLE " + nameOf(group)));
            if (changed.isEmpty()) {
                throw e;
            }
            String remedy = mode == SaveMode.Append
                    ? "Delete their rows whose _id is at least " + ((long) firstOrdinal << Integer.SIZE)
                            + ", and save again."
                    : "Save again to replace the others too.";
            throw new EspalierException(
                    null, "Only " + changed + " got their rows. " + remedy + " The cause: " + e.getMessage(), e);
        }
    }

    private DataFrameWriter<Row> noRowsOf(Group group) {
        return spark.createDataFrame(List.<Row>of(), SparkTypes.structOf(SparkTypes.tableOf(group)))
                .write();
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
        // After a job that failed halfway, any table may have the highest key.
        return existing.stream()
                .filter(group -> !group.equals(Reject.GROUP))
                .mapToInt(group -> ParquetFolder.ordinalAfter(spark.table(nameOf(group)), group))
                .max()
                .orElse(0);
    }

    private String nameOf(Group group) {
        return requireNonNull(tables.get(group));
    }
}
