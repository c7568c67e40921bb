package dev.espalier.spark.internal.build;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.when;

import dev.espalier.Column.Role;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.spark.internal.rows.SparkTypes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/** Finds out which rows of the groups belong to the same document, from their keys alone. */
final class KeyedUnits {
    private static final String NODE = "node";
    private static final String UP = "up";
    private static final String ROOT = "root";

    /** A group's rows with their keys. A key counts within its group, so a node is a pair of the two. */
    private record Keyed(UserTable table, Column id, Column parentId, Column node, Column parent, Column isRoot) {}

    private KeyedUnits() {}

    /** Returns the tables that have rows, with their units, ordered by their keys. */
    static List<UserTable> assign(HierarchicalSchema schema, List<UserTable> tables) {
        List<Keyed> all = tables.stream().map(table -> keyed(schema, table)).toList();
        Map<String, Boolean> asFlattened = survey(all);
        // Most groups of a large schema are empty, and planning their many columns would take minutes.
        List<Keyed> groups = all.stream()
                .filter(group -> asFlattened.containsKey(group.table().name()))
                .toList();
        if (!asFlattened.containsValue(false)) {
            return groups.stream()
                    .map(group -> finish(group, group.table(), sourceOf(coalesce(group.id(), group.parentId()))))
                    .toList();
        }
        Dataset<Row> roots = rootsOfNodes(groups);
        // Going by a row's own key keeps two rows with one key together, so the builder can refuse them.
        return groups.stream()
                .map(group -> {
                    Column node = when(group.id().isNull(), group.parent()).otherwise(group.node());
                    Dataset<Row> joined = group.table().rows().join(roots, node.equalTo(col(NODE)), "left");
                    return finish(group, group.table().withRows(joined), col(ROOT));
                })
                .toList();
    }

    private static UserTable finish(Keyed group, UserTable table, Column unit) {
        return table.with(UserTable.UNIT, unit).with(UserTable.ORDER, group.id());
    }

    private static Column sourceOf(Column key) {
        return functions.shiftright(key, Integer.SIZE);
    }

    /**
     * Tells for each group that has rows whether its keys are as flattening makes them. Those need no join, since all
     * rows of a document share their high half.
     */
    private static Map<String, Boolean> survey(List<Keyed> groups) {
        Dataset<Row> verdicts = union(groups, group -> {
            Column firstOfItsSource = group.id().bitwiseAND(0xFFFF_FFFFL).equalTo(1);
            Column withItsParent = sourceOf(group.id()).equalTo(sourceOf(group.parentId()));
            Column usual = when(group.isRoot(), firstOfItsSource).otherwise(withItsParent);
            return group.table()
                    .rows()
                    .select(
                            lit(group.table().name()).as("name"),
                            coalesce(usual, lit(true)).as("usual"));
        });
        return verdicts.groupBy("name").agg(functions.min("usual")).collectAsList().stream()
                .collect(Collectors.toMap(row -> row.getString(0), row -> row.getBoolean(1)));
    }

    /**
     * Each round joins every node to the one that it points at and takes over that one's pointer, so the distance
     * covered doubles. Orphans and cycles get no root, which brings them together for the builder to refuse.
     */
    private static Dataset<Row> rootsOfNodes(List<Keyed> groups) {
        Dataset<Row> nodes = keep(union(
                        groups,
                        group -> group.table()
                                .rows()
                                .where(group.id().isNotNull())
                                .select(
                                        group.node().as(NODE),
                                        group.parent().as(UP),
                                        when(group.isRoot(), group.id()).as(ROOT)))
                .groupBy(NODE)
                .agg(functions.min(UP).as(UP), functions.min(ROOT).as(ROOT)));
        long before = Long.MAX_VALUE;
        for (long open; (open = nodes.where(col(ROOT).isNull()).count()) > 0 && open < before; before = open) {
            Dataset<Row> above = nodes.toDF("aboveNode", "aboveUp", "aboveRoot");
            Dataset<Row> moved = nodes.where(col(ROOT).isNull())
                    .join(above, col(UP).equalTo(col("aboveNode")), "left")
                    .select(col(NODE), col("aboveUp").as(UP), col("aboveRoot").as(ROOT));
            nodes = keep(nodes.where(col(ROOT).isNotNull()).union(moved));
        }
        return nodes.select(NODE, ROOT);
    }

    /** Cuts the plan short, while Spark can still recompute what an executor loses and frees it when it is unused. */
    private static Dataset<Row> keep(Dataset<Row> rows) {
        int partitions = rows.sparkSession().sessionState().conf().numShufflePartitions();
        return rows.sparkSession()
                .createDataFrame(rows.javaRDD().coalesce(partitions).persist(StorageLevel.DISK_ONLY()), rows.schema());
    }

    private static Dataset<Row> union(List<Keyed> groups, Function<Keyed, Dataset<Row>> part) {
        // A union of DataFrames would analyze all of them again for each one that is added.
        List<Dataset<Row>> parts = groups.stream().map(part).toList();
        SparkSession spark = parts.get(0).sparkSession();
        JavaRDD<Row> rows =
                Shuffle.union(spark, parts.stream().map(Dataset::javaRDD).toList());
        return spark.createDataFrame(rows, parts.get(0).schema().asNullable());
    }

    private static Keyed keyed(HierarchicalSchema schema, UserTable table) {
        Group group = schema.group(table.name());
        checkColumns(group, table);
        Column id = key(group, table, Role.ID);
        Column parentId = key(group, table, Role.PARENT_ID);
        return new Keyed(
                table,
                id,
                parentId,
                node(lit(group.name()), id),
                node(parentGroup(group, table), parentId),
                group.equals(schema.groups().get(0)) ? parentId.isNull() : lit(false));
    }

    private static Column node(Column group, Column id) {
        return struct(group.cast("string").as("grp"), id.as("id"));
    }

    /** As in the library, a row need not name its parent's group if its path leaves no choice. */
    private static Column parentGroup(Group group, UserTable table) {
        List<Group.Place> places =
                group.places().stream().filter(place -> place.parent() != null).toList();
        Column byPath = lit(places.isEmpty() ? null : places.get(0).parent());
        Optional<Column> path = nameOf(group, Role.PATH).flatMap(table::find);
        if (path.isPresent() && !places.isEmpty()) {
            Column choice = when(lit(false), byPath);
            for (Group.Place place : places) {
                choice = choice.when(path.get().cast("string").equalTo(place.path()), place.parent());
            }
            byPath = choice.otherwise(byPath);
        }
        return coalesce(
                nameOf(group, Role.PARENT_GROUP)
                        .flatMap(table::find)
                        .orElse(lit(null))
                        .cast("string"),
                byPath);
    }

    private static Optional<String> nameOf(Group group, Role role) {
        return group.findColumn(role).map(column -> column.name());
    }

    private static Column key(Group group, UserTable table, Role role) {
        Optional<String> name = nameOf(group, role);
        name.flatMap(table::typeOf).filter(type -> !isWhole(type)).ifPresent(type -> {
            throw new SchemaException("Column \"" + name.orElseThrow() + "\" of \"" + group.name() + "\" is "
                    + type.simpleString() + ". Cast it to a long, or link your own keys with a mapping.");
        });
        return name.flatMap(table::find).orElse(lit(null)).cast("long");
    }

    private static boolean isWhole(DataType type) {
        return List.of(DataTypes.LongType, DataTypes.IntegerType, DataTypes.ShortType, DataTypes.NullType)
                        .contains(type)
                || (type instanceof DecimalType decimal && decimal.scale() == 0);
    }

    private static void checkColumns(Group group, UserTable table) {
        StructType known = SparkTypes.structOf(SparkTypes.tableOf(group));
        for (String name : table.struct().fieldNames()) {
            if (UserTable.indexIn(known, name) < 0) {
                throw new SchemaException("Group \"" + group.name() + "\" has no column \"" + name
                        + "\", so its values would be lost. Drop it, or rename it to one of: "
                        + String.join(", ", known.fieldNames()) + ".");
            }
        }
    }
}
