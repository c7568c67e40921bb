package dev.espalier.spark.internal.write;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/**
 * Copies staged groups into their tables, all or none. Spark has no transaction over several tables, so each step leaves
 * one that takes it back. The root's rows come last, so that no row shows before its children.
 */
final class Publication {
    /** The formats whose tables are just their files. Others have a history, which a swap of tables would lose. */
    private static final Set<String> PLAIN_FORMATS = Set.of("parquet", "orc", "json", "csv", "avro");

    private final SparkSession spark;
    private final Folder staged;
    private final Map<Group, String> tables;
    private final List<Group> existing;
    private final String run = UUID.randomUUID().toString().substring(0, 8);
    private final Deque<Runnable> undoing = new ArrayDeque<>();

    /** The tables that a failure would leave changed. */
    private final Set<String> changed = new LinkedHashSet<>();

    Publication(SparkSession spark, Folder staged, Map<Group, String> tables, List<Group> existing) {
        this.spark = spark;
        this.staged = staged;
        this.tables = tables;
        this.existing = existing;
    }

    /** Returns a line of a table's description, such as its {@code Location}. */
    static Optional<String> detailOf(SparkSession spark, String table, String name) {
        return spark.sql("DESCRIBE TABLE EXTENDED " + table).collectAsList().stream()
                .dropWhile(line -> !line.getString(0).startsWith("# Detailed"))
                .filter(line -> line.getString(0).equals(name))
                .map(line -> line.getString(1))
                .findFirst();
    }

    void publish(SaveMode mode, int firstOrdinal) throws AnalysisException {
        List<Group> childrenFirst = new ArrayList<>(tables.keySet());
        Collections.reverse(childrenFirst);
        List<Group> swapped = existing.stream()
                .filter(group -> mode == SaveMode.Overwrite && isPlain(group))
                .toList();
        try {
            for (Group group : childrenFirst) {
                prepare(group, mode, swapped.contains(group));
            }
            for (Group group : childrenFirst) {
                if (swapped.contains(group)) {
                    rename(nameOf(group), aside(group, "old"));
                    rename(aside(group, "new"), nameOf(group));
                } else {
                    fill(group, mode, (long) firstOrdinal << Integer.SIZE);
                }
            }
        } catch (Exception e) { // Also the checked ones that Spark does not declare.
            undoAfter(e);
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
        swapped.forEach(group -> spark.sql("DROP TABLE " + aside(group, "old")));
    }

    /** Does what readers of the old tables do not see. Writing no rows is where a catalog refuses a table. */
    private void prepare(Group group, SaveMode mode, boolean swaps) throws AnalysisException {
        if (swaps || !existing.contains(group)) {
            String name = swaps ? aside(group, "new") : nameOf(group);
            (swaps ? rowsOf(group) : rowsOf(group).limit(0)).write().saveAsTable(name);
            undoing.push(() -> spark.sql("DROP TABLE " + name));
        } else if (mode == SaveMode.Append) {
            rowsOf(group).limit(0).write().mode(mode).saveAsTable(nameOf(group));
        } else if (spark.catalog().getTable(nameOf(group)).tableType().equals("VIEW")) {
            throw new EspalierException(nameOf(group) + " is a view, and is not replaced.");
        }
    }

    private void fill(Group group, SaveMode mode, long firstKey) {
        boolean isOld = existing.contains(group);
        Runnable takeBack = isOld && mode == SaveMode.Append ? takingBack(group, firstKey) : () -> {};
        rowsOf(group).write().mode(isOld ? mode : SaveMode.Append).saveAsTable(nameOf(group));
        if (isOld) {
            changed.add(nameOf(group));
            undoing.push(takeBack);
        }
    }

    /** Returns what removes the rows that are appended to a table from now on. */
    private Runnable takingBack(Group group, long firstKey) {
        String name = nameOf(group);
        if (!isPlain(group)) {
            return () -> group.findColumn(Column.Role.ID).ifPresent(key -> {
                spark.sql("DELETE FROM " + name + " WHERE `" + key.name() + "` >= " + firstKey);
                changed.remove(name);
            });
        }
        Set<String> before = Set.of(spark.table(name).inputFiles());
        return () -> {
            Stream.of(spark.table(name).inputFiles())
                    .filter(file -> !before.contains(file))
                    .forEach(file -> new Folder(new Path(URI.create(file)), staged.configuration()).delete());
            spark.catalog().refreshTable(name);
            changed.remove(name);
        };
    }

    private void rename(String from, String to) {
        spark.sql("ALTER TABLE " + from + " RENAME TO " + to);
        undoing.push(() -> spark.sql("ALTER TABLE " + to + " RENAME TO " + from));
    }

    private void undoAfter(Exception failure) {
        for (Runnable step : undoing) {
            try {
                step.run();
            } catch (Exception also) {
                failure.addSuppressed(also);
            }
        }
    }

    private boolean isPlain(Group group) {
        return detailOf(spark, nameOf(group), "Provider")
                .filter(PLAIN_FORMATS::contains)
                .isPresent();
    }

    private Dataset<Row> rowsOf(Group group) {
        return ParquetFolder.read(spark, staged, group);
    }

    /** Returns the name under which a table waits during the swap. */
    private String aside(Group group, String version) {
        return nameOf(group).replaceFirst("`$", "_" + version + "_" + run + "`");
    }

    private String nameOf(Group group) {
        return requireNonNull(tables.get(group));
    }
}
