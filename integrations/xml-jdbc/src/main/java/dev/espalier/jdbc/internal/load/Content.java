package dev.espalier.jdbc.internal.load;

import dev.espalier.Column;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Failures;
import dev.espalier.jdbc.internal.db.Target;
import dev.espalier.parse.report.Reject;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlTable;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a load fills tables with.
 *
 * @param schema the schema that the groups are of, or null if they are views
 */
public record Content(List<Group> groups, @Nullable HierarchicalSchema schema) {
    /** Returns the name of the load, which is that of its first table. */
    public String name() {
        return groups.get(0).name();
    }

    /** Describes a database's refusal of this load. */
    public EspalierException failure(SQLException cause) {
        return Failures.of("load \"" + name() + "\"", cause);
    }

    /** Returns the entry of one of the groups' tables. */
    Entry entryOf(SqlTable table, String tableName, Dialect dialect) throws SQLException {
        Group group = table.group();
        Map<String, String> columns = new LinkedHashMap<>();
        for (SqlColumn column : table.columns()) {
            columns.put(column.name(), dialect.spell(column.type()));
        }
        String key = nameOf(group, Column.Role.ID);
        if (key.isEmpty() && columns.put(Target.ORDINAL, "INTEGER") != null) {
            throw new SchemaException("A loader needs the name " + Target.ORDINAL + " for itself. Rename that column.");
        }
        // A root that is also a child would close a circle of foreign keys, and then no table could be filled first.
        boolean root = group.name().equals(name());
        return new Entry(
                name(),
                tableName,
                group.equals(Reject.GROUP) ? Entry.Kind.REJECTS : Entry.Kind.GROUP,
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
}
