package dev.espalier.jdbc.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Target;
import dev.espalier.ledger.Evolution;
import dev.espalier.parse.report.Reject;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table of the database as a load needs it, beside what it is now.
 *
 * @param table the group's columns with their types, of which this table may have only some
 * @param replaced the columns that cannot keep their values on the way to their new types, each with its draft
 */
record TableDesign(OwnedTable wanted, @Nullable OwnedTable old, SqlTable table, Map<String, String> replaced) {
    /** Leaves room for the number of a part in PostgreSQL's 63 bytes. */
    private static final int LONGEST_STEM = 54;

    /** Designs the tables of one load. */
    record Designer(String load, Dialect dialect, ColumnTypes types, Evolution evolution, Caution caution) {
        /** Returns the table of a group, and after it any that continue it. */
        List<TableDesign> design(SqlTable portable, String name, List<OwnedTable> loaded) throws SQLException {
            Group group = portable.group();
            List<OwnedTable> old =
                    loaded.stream().filter(table -> table.isPartOf(name)).toList();
            Map<String, ColumnTypes.Choice> choices = types.choose(portable, old);
            SqlTable table = portable.withTypes(
                    column -> requireNonNull(choices.get(column.name())).type());
            String key = nameOf(group, Column.Role.ID);
            List<TableDesign> parts = new ArrayList<>();
            for (Set<String> names : divide(table, key, old)) {
                OwnedTable before = parts.size() < old.size() ? old.get(parts.size()) : null;
                Map<String, String> columns = new LinkedHashMap<>();
                Map<String, String> replaced = new LinkedHashMap<>();
                for (String column : names) {
                    ColumnTypes.Choice choice = requireNonNull(choices.get(column));
                    columns.put(column, choice.spelled());
                    if (!choice.keepsValues()
                            && before != null
                            && before.columns().containsKey(column)) {
                        replaced.put(column, TableDefinitions.newDraftName());
                    }
                }
                OwnedTable wanted = parts.isEmpty()
                        ? first(table, name, columns)
                        : new OwnedTable(
                                load,
                                stemOf(name) + "_part" + (parts.size() + 1),
                                OwnedTable.Kind.OVERFLOW,
                                key,
                                "",
                                name,
                                columns,
                                "",
                                false);
                requireShortNames(wanted);
                parts.add(new TableDesign(wanted, before == null ? null : types.asItIs(before), table, replaced));
            }
            return parts;
        }

        /** A column stays in its table, unless rows have outgrown that and may be rewritten. A new one goes last. */
        private List<Set<String>> divide(SqlTable table, String key, List<OwnedTable> old) throws SQLException {
            boolean split = caution.splitGroups().contains(table.group().name());
            int most = key.isEmpty() ? Integer.MAX_VALUE : split ? dialect.mostFilledColumns() : dialect.mostColumns();
            List<String> all = table.columns().stream().map(SqlColumn::name).toList();
            List<Set<String>> parts = new ArrayList<>();
            for (OwnedTable part : split && evolution == Evolution.ALL ? List.<OwnedTable>of() : old) {
                parts.add(new LinkedHashSet<>(
                        all.stream().filter(part.columns()::containsKey).toList()));
            }
            if (parts.isEmpty()) {
                parts.add(new LinkedHashSet<>());
            }
            int generated = (int)
                    table.group().columns().stream().filter(Column::isGenerated).count();
            for (SqlColumn column : table.columns()) {
                Set<String> last = parts.get(parts.size() - 1);
                if (parts.stream().anyMatch(part -> part.contains(column.name()))) {
                    continue;
                }
                if (column.source().isGenerated()) {
                    parts.get(0).add(column.name());
                } else if (column.holdsOffset() || last.size() + generated < most) {
                    last.add(column.name());
                } else {
                    parts.add(new LinkedHashSet<>(List.of(key, column.name())));
                }
            }
            return parts;
        }

        private OwnedTable first(SqlTable table, String name, Map<String, String> columns) {
            Group group = table.group();
            String key = nameOf(group, Column.Role.ID);
            if (key.isEmpty() && columns.put(Target.ORDINAL, "INTEGER") != null) {
                throw new SchemaException(
                        "A loader needs the name " + Target.ORDINAL + " for itself. Rename that column.");
            }
            // A root that is also a child would close a circle of foreign keys, and no table could be filled first.
            boolean root = group.name().equals(load);
            return new OwnedTable(
                    load,
                    name,
                    group.equals(Reject.GROUP) ? OwnedTable.Kind.REJECTS : OwnedTable.Kind.GROUP,
                    key.isEmpty() ? Target.ORDINAL : key,
                    nameOf(group, Column.Role.PARENT_ID),
                    table.parent().filter(parent -> !root).map(Group::name).orElse(""),
                    columns,
                    "",
                    false);
        }

        private static String nameOf(Group group, Column.Role role) {
            return group.findColumn(role).map(Column::name).orElse("");
        }

        private static String stemOf(String name) {
            return name.getBytes(UTF_8).length <= LONGEST_STEM ? name : "t" + Integer.toHexString(name.hashCode());
        }

        private void requireShortNames(OwnedTable table) throws SQLException {
            int most = dialect.sql().connection().getMetaData().getMaxColumnNameLength();
            Stream.concat(Stream.of(table.name()), table.columns().keySet().stream())
                    .filter(name -> (most > 0 && name.getBytes(UTF_8).length > most)
                            || name.lines().count() > 1)
                    .findFirst()
                    .ifPresent(name -> {
                        throw new SchemaException("The database cannot take the name \"" + name
                                + "\". Rename it to one line" + (most > 0 ? " of at most " + most + " bytes" : "")
                                + Setting.RENAME.hint() + ".");
                    });
        }
    }

    List<String> added() {
        return namesOnlyIn(wanted, old);
    }

    List<String> dropped() {
        return old == null ? List.of() : namesOnlyIn(old, wanted);
    }

    private static List<String> namesOnlyIn(OwnedTable one, @Nullable OwnedTable other) {
        return one.columns().keySet().stream()
                .filter(name -> other == null || !other.columns().containsKey(name))
                .toList();
    }

    /** Returns the columns that keep their values in another type. */
    List<String> widened() {
        return wanted.columns().keySet().stream()
                .filter(name -> old != null && old.columns().containsKey(name) && !replaced.containsKey(name))
                .filter(name ->
                        !typeOf(name).equals(requireNonNull(old).columns().get(name)))
                .toList();
    }

    String typeOf(String column) {
        return requireNonNull(wanted.columns().get(column));
    }

    /** Returns whether its rows had their parents in another table, or in several. */
    boolean changesParent() {
        return old != null && !old.referenced().equals(wanted.referenced());
    }

    /** Returns whether it is there with the same columns, some of which may be too narrow. */
    boolean keepsStructure() {
        return old != null && added().isEmpty() && dropped().isEmpty() && replaced.isEmpty() && !changesParent();
    }

    /** Returns the types of the columns, under the names that they are filled by. */
    Map<String, String> typesWithDrafts() {
        Map<String, String> types = new LinkedHashMap<>();
        wanted.columns().forEach((column, type) -> types.put(replaced.getOrDefault(column, column), type));
        return types;
    }

    /** Returns where rows go if the table has this name for now. */
    Target target(String name, boolean guarded) {
        Map<Integer, String> columns = new LinkedHashMap<>();
        for (int i = 0; i < table.columns().size(); i++) {
            String column = table.columns().get(i).name();
            if (wanted.columns().containsKey(column)) {
                columns.put(i, replaced.getOrDefault(column, column));
            }
        }
        return new Target(name, table, columns, guarded);
    }
}
