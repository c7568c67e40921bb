package dev.espalier.spark.internal.build;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import dev.espalier.SchemaException;
import dev.espalier.build.Mapping;
import dev.espalier.schema.HierarchicalSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.NumericType;

/** Finds out which rows of a user's tables belong to the same document, by following a mapping's keys from the top. */
final class MappedUnits {
    private final List<Mapping.Section> sections;
    private final Map<String, UserTable> tables = new LinkedHashMap<>();

    private MappedUnits(HierarchicalSchema schema, Mapping mapping, List<UserTable> given) {
        this.sections = mapping.sectionsIn(schema).stream()
                .filter(section -> section.table().isPresent())
                .sorted(Comparator.comparingInt(section -> section.path().length()))
                .toList();
        given.forEach(table ->
                tables.put(table.name(), table.with(UserTable.ORDER, functions.monotonically_increasing_id())));
    }

    /** Returns the tables with their units, each in the order that it has. If they cannot be divided, all share one. */
    static List<UserTable> assign(HierarchicalSchema schema, Mapping mapping, List<UserTable> tables) {
        MappedUnits units = new MappedUnits(schema, mapping, tables);
        // Trees are linked within their table, and files are numbered across all documents.
        if (mapping.isAboutFiles()
                || units.sections.stream().anyMatch(Mapping.Section::isNested)
                || !units.areDivisible()) {
            return units.tables.values().stream()
                    .map(table -> table.with(UserTable.UNIT, lit(0L)))
                    .toList();
        }
        units.assignToRoots(units.sections.get(0));
        units.sections.stream().skip(1).filter(units::startsTable).forEach(units::assignBelowParent);
        return List.copyOf(units.tables.values());
    }

    /** That takes a table for the root, and every other table hanging by a key in exactly one place. */
    private boolean areDivisible() {
        List<Mapping.Section> starts =
                sections.stream().skip(1).filter(this::startsTable).toList();
        return sections.get(0).path().lastIndexOf('/') == 0
                && starts.size() == tables.size() - 1
                && starts.stream().noneMatch(section -> section.keys().isEmpty())
                && sections.stream()
                        .skip(1)
                        .allMatch(section -> parentOf(section).isPresent()
                                && (startsTable(section) || section.keys().isEmpty()));
    }

    private boolean startsTable(Mapping.Section section) {
        return !parentOf(section).flatMap(Mapping.Section::table).equals(section.table());
    }

    private Optional<Mapping.Section> parentOf(Mapping.Section section) {
        return sections.stream()
                .filter(above -> section.path().startsWith(above.path() + "/"))
                .reduce((higher, lower) -> lower);
    }

    private UserTable tableOf(Mapping.Section section) {
        return requireNonNull(tables.get(section.table().orElseThrow()));
    }

    /** The unit derives from the cells, so that it is the same wherever and however often Spark computes it. */
    private void assignToRoots(Mapping.Section root) {
        UserTable table = tableOf(root);
        List<String> columns =
                root.groupingColumns().isEmpty() ? List.of(table.struct().fieldNames()) : root.groupingColumns();
        Column unit = functions.xxhash64(
                columns.stream().map(name -> column(table, name)).toArray(Column[]::new));
        tables.put(table.name(), table.with(UserTable.UNIT, unit));
    }

    private void assignBelowParent(Mapping.Section section) {
        UserTable child = tableOf(section);
        UserTable parent = tableOf(parentOf(section).orElseThrow());
        List<Column> own = new ArrayList<>();
        List<Column> above = new ArrayList<>();
        for (int i = 0; i < section.keys().size(); i++) {
            String key = section.keys().get(i);
            String parentKey = section.parentKeys().get(i);
            boolean numbers = isNumber(child, key) && isNumber(parent, parentKey);
            own.add(numbers ? column(child, key) : text(child, key));
            above.add((numbers ? column(parent, parentKey) : text(parent, parentKey)).as("key" + i));
        }
        Column linked = IntStream.range(0, own.size())
                .mapToObj(i -> own.get(i).equalTo(col("key" + i)))
                .reduce(Column::and)
                .orElseThrow();
        Column keyed = IntStream.range(0, own.size())
                .mapToObj(i -> col("key" + i).isNotNull())
                .reduce(Column::and)
                .orElseThrow();
        // Parents in different documents would never meet in one task, where the builder could refuse them.
        Column duplicate = functions.raise_error(functions.concat_ws(
                " ",
                lit("Several rows of \"" + parent.name() + "\" have the same " + String.join(", ", section.parentKeys())
                        + ", so a row of \"" + child.name() + "\" could belong to either. Make the key unique:"),
                col("key0").cast("string")));
        Column lowest = functions.min(UserTable.UNIT);
        Dataset<Row> units = parent.rows()
                .groupBy(above.toArray(Column[]::new))
                .agg(lowest.as("lowest"), functions.max(UserTable.UNIT).as("highest"))
                .where(keyed)
                .withColumn(
                        UserTable.UNIT,
                        when(col("lowest").notEqual(col("highest")), duplicate).otherwise(col("lowest")));
        String[] used = Stream.concat(
                        IntStream.range(0, own.size()).mapToObj(i -> "key" + i), Stream.of("lowest", "highest"))
                .toArray(String[]::new);
        tables.put(
                child.name(),
                child.withRows(child.rows().join(units, linked, "left").drop(used)));
    }

    private static boolean isNumber(UserTable table, String column) {
        return table.typeOf(spelled(table, column))
                .filter(NumericType.class::isInstance)
                .isPresent();
    }

    /** The builder spells a number without the zeros that its column's scale adds. */
    private static Column text(UserTable table, String name) {
        Column text = column(table, name).cast("string");
        return isNumber(table, name) ? functions.regexp_replace(text, "\\.0*$|(\\.\\d*[1-9])0+$", "$1") : text;
    }

    /** Finds a column as the builder does: by its exact name, or else whatever its case and separators. */
    private static String spelled(UserTable table, String name) {
        List<String> names = List.of(table.struct().fieldNames());
        return names.contains(name)
                ? name
                : names.stream()
                        .filter(other -> letters(other).equalsIgnoreCase(letters(name)))
                        .findFirst()
                        .orElse(name);
    }

    private static String letters(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "");
    }

    private static Column column(UserTable table, String name) {
        return table.find(spelled(table, name))
                .orElseThrow(() -> new SchemaException("\"" + table.name() + "\" has no column \"" + name
                        + "\". It has " + String.join(", ", table.struct().fieldNames()) + "."));
    }
}
