package dev.espalier.sql;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.rows.RefusedRowsException;
import dev.espalier.rows.RowBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The table for a group. Statements quote every identifier and have no closing semicolon. Immutable.
 *
 * <p>A table has its group's columns, and after each date or time one more, named {@code <name>_offset}. A flat
 * table with times also gets a {@code _shape}, for the digits that their columns cannot hold.
 */
public final class SqlTable {
    /** PostgreSQL keeps these for itself even when they are quoted, so they get an underscore. */
    private static final Set<String> SYSTEM_COLUMNS = Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

    private final Group group;
    private final @Nullable Group parent;
    private final List<SqlColumn> columns;
    private final int[] sources;
    private final int[] targets;
    private final int shapeColumn;

    /** For each column of the group, whether its own holds every value as it is, short of half a surrogate pair. */
    private final boolean[] holdsAll;

    private SqlTable(Group group, @Nullable Group parent) {
        this.group = group;
        this.parent = parent;
        List<SqlColumn> all = new ArrayList<>();
        for (Column column : group.columns()) {
            all.add(new SqlColumn(nameOf(column), SqlType.of(column.type()), column, false));
            if (column.type().valueType().isTemporal()) {
                all.add(new SqlColumn(unused(column.name() + "_offset"), SqlType.OFFSET, column, true));
            }
        }
        if (group.indexOf(Column.Role.SHAPE) < 0 && group.columns().stream().anyMatch(SqlTable::hasSeconds)) {
            Column shape = new Column(unused("_shape"), DataType.STRING, Column.Role.SHAPE, "", "");
            all.add(new SqlColumn(shape.name(), SqlType.of(shape.type()), shape, false));
        }
        this.columns = List.copyOf(all);
        this.sources = indexSources();
        this.shapeColumn =
                all.stream().map(column -> column.source().role()).toList().indexOf(Column.Role.SHAPE);
        this.targets = IntStream.range(0, sources.length)
                .filter(column -> sources[column] >= 0 && !columns.get(column).holdsOffset())
                .toArray();
        this.holdsAll = findHoldingAll();
    }

    private SqlTable(SqlTable table, List<SqlColumn> columns) {
        this.group = table.group;
        this.parent = table.parent;
        this.columns = columns;
        this.sources = table.sources;
        this.targets = table.targets;
        this.shapeColumn = table.shapeColumn;
        this.holdsAll = findHoldingAll();
    }

    private boolean[] findHoldingAll() {
        boolean[] found = new boolean[targets.length];
        for (int source = 0; source < found.length; source++) {
            SqlColumn column = columns.get(targets[source]);
            found[source] = switch (column.source().type().valueType()) {
                case BOOLEAN, INT, LONG -> true;
                case STRING -> column.type().size() == DataType.UNBOUNDED;
                default -> false;
            };
        }
        return found;
    }

    private static boolean hasSeconds(Column column) {
        return column.type().valueType() == ValueType.TIME || column.type().valueType() == ValueType.TIMESTAMP;
    }

    private int[] indexSources() {
        return columns.stream()
                .map(SqlColumn::source)
                .mapToInt(source -> source.role() == Column.Role.SHAPE
                        ? group.indexOf(Column.Role.SHAPE)
                        : group.indexOf(source.name()))
                .toArray();
    }

    /** Returns the table for one group, without a foreign key to any other. */
    public static SqlTable of(Group group) {
        return new SqlTable(group, null);
    }

    /** Returns a table for each group, in the same order. A foreign key is made only to a parent among them. */
    public static List<SqlTable> of(List<Group> groups) {
        Map<String, Group> byName =
                groups.stream().collect(Collectors.toMap(Group::name, group -> group, (first, second) -> first));
        return groups.stream()
                .map(group -> {
                    Set<String> parents = group.places().stream()
                            .map(Group.Place::parent)
                            .filter(Objects::nonNull)
                            .collect(Collectors.toSet());
                    return new SqlTable(
                            group,
                            parents.size() == 1 ? byName.get(parents.iterator().next()) : null);
                })
                .toList();
    }

    /** Returns the name that a column of the group has in this table. */
    public String nameOf(Column column) {
        return SYSTEM_COLUMNS.contains(column.name()) ? unused(column.name() + "_") : column.name();
    }

    private String unused(String name) {
        return group.columns().stream().anyMatch(column -> column.name().equalsIgnoreCase(name))
                ? unused(name + "_")
                : name;
    }

    /** Returns the group, whose name is the table's. */
    public Group group() {
        return group;
    }

    /** Returns the columns in order. */
    public List<SqlColumn> columns() {
        return columns;
    }

    /** Returns the group that holds the parents of all rows, if there is just one. */
    public Optional<Group> parent() {
        return Optional.ofNullable(parent);
    }

    /** Returns this table with the sizes that a target really has, as in {@code retyped(SqlType::within38Digits)}. */
    public SqlTable retyped(UnaryOperator<SqlType> types) {
        return withTypes(column -> types.apply(column.type()));
    }

    /** Returns this table with a type for each column. A decimal may be a {@code NUMERIC} without sizes, or text. */
    public SqlTable withTypes(Function<SqlColumn, SqlType> types) {
        return new SqlTable(
                this,
                columns.stream()
                        .map(old -> new SqlColumn(old.name(), types.apply(old), old.source(), old.holdsOffset()))
                        .toList());
    }

    /**
     * Returns a batch of this table's group as the table holds it.
     *
     * @throws RefusedRowsException if a column would round or cut a value
     */
    public SqlRows rowsOf(RowBatch batch) {
        return new SqlRows(this, batch);
    }

    /** Starts the way back: from rows of this table to batches of its group. */
    public SqlRowsReader reader() {
        return new SqlRowsReader(this);
    }

    /** Returns the index in the group of a column's source, or -1 for the {@code _shape} of a flat table. */
    int sourceOf(int column) {
        return sources[column];
    }

    /** Returns the column for one of the group. */
    int targetOf(int source) {
        return targets[source];
    }

    boolean holdsAllOf(int source) {
        return holdsAll[source];
    }

    /** Returns the index of {@code _shape}, or -1. */
    int shapeColumn() {
        return shapeColumn;
    }

    /** Returns {@code CREATE TABLE}, with the primary key. */
    public String create() {
        return columns.stream()
                .map(column -> "    " + quote(column.name()) + " " + column.type()
                        + (column.source().role() == Column.Role.ID ? " PRIMARY KEY" : ""))
                .collect(Collectors.joining(",\n", "CREATE TABLE " + quote(group.name()) + " (\n", "\n)"));
    }

    /** Returns {@code CREATE INDEX} on the parent's key, if rows have a parent. */
    public Optional<String> parentIndex() {
        return key(group, Column.Role.PARENT_ID)
                .map(key -> "CREATE INDEX ON " + quote(group.name()) + " (" + key + ")");
    }

    /**
     * Returns the statement that adds the foreign key, if all parents are in one group. Flattening delivers children
     * before their parents, so it is best run after loading.
     */
    public Optional<String> foreignKey() {
        return Optional.ofNullable(parent)
                .flatMap(target -> key(target, Column.Role.ID).map(id -> quote(target.name()) + " (" + id + ")"))
                .flatMap(target -> key(group, Column.Role.PARENT_ID)
                        .map(key -> "ALTER TABLE " + quote(group.name()) + " ADD FOREIGN KEY (" + key + ") REFERENCES "
                                + target));
    }

    /** Returns {@code COMMENT ON} for the table and each column that the schema documents. */
    public List<String> comments() {
        return commentsFor(group.name(), column -> true);
    }

    /** Returns those comments for the table under another name, and only for some of its columns. */
    public List<String> commentsFor(String table, Predicate<String> columnNames) {
        List<String> comments = new ArrayList<>();
        if (!group.description().isEmpty()) {
            comments.add("COMMENT ON TABLE " + quote(table) + " IS " + literal(group.description()));
        }
        for (SqlColumn column : columns) {
            if (columnNames.test(column.name())
                    && !column.holdsOffset()
                    && !column.source().description().isEmpty()) {
                comments.add("COMMENT ON COLUMN " + quote(table) + "." + quote(column.name()) + " IS "
                        + literal(column.source().description()));
            }
        }
        return comments;
    }

    private static Optional<String> key(Group group, Column.Role role) {
        return group.findColumn(role).map(column -> quote(column.name()));
    }

    /** Returns an identifier in double quotes. */
    public static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
