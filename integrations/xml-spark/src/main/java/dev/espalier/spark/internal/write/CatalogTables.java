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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.AnalysisException;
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
        boolean appends = mode == SaveMode.Append;
        int first = Math.max(input.options().firstOrdinal(), appends ? ordinalToAppendAt(existing) : 0);
        Group root = groups.get(0);
        Input fresh = appends && existing.contains(root)
                ? ledgerOf(root).newIn(input, spark.table(nameOf(root)), root)
                : input;
        if (fresh.files().isEmpty()) {
            return Report.NOTHING;
        }
        Folder staged = inWarehouse("espalier-staging-" + UUID.randomUUID());
        try {
            Report report = new ParquetFolder(fresh, staged).writeFrom(first);
            new Publication(spark, staged, tables, existing).publish(mode, first);
            ledgerOf(root).add(fresh);
            return report;
        } finally {
            staged.delete();
        }
    }

    private Folder inWarehouse(String name) {
        return Folder.of(spark.sessionState().conf().warehousePath() + "/" + name, input.hadoop());
    }

    /** Among the table's own files, the ledger goes wherever the table does. */
    private WrittenFiles ledgerOf(Group root) {
        return new WrittenFiles(Publication.detailOf(spark, nameOf(root), "Location")
                .map(location -> Folder.of(location, input.hadoop()))
                .orElseGet(() -> inWarehouse("espalier-ledgers/" + inAscii(nameOf(root)))));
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
