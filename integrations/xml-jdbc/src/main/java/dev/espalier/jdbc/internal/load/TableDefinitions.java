package dev.espalier.jdbc.internal.load;

import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.jdbc.internal.db.Target;
import dev.espalier.sql.SqlTable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Predicate;

/** Writes the statements that create, change and drop tables, and looks at the tables that are there. */
final class TableDefinitions {
    /** Starts the name of a table or column that is being filled, until it takes its place or is dropped. */
    private static final String DRAFT = "_espalier_draft_";

    private final Dialect dialect;
    private final Sql sql;

    TableDefinitions(Dialect dialect) {
        this.dialect = dialect;
        this.sql = dialect.sql();
    }

    static String newDraftName() {
        return uniqueName(DRAFT);
    }

    private static String uniqueName(String prefix) {
        return prefix + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
    }

    String create(String name, Map<String, String> types, String primaryKey) {
        StringJoiner columns = new StringJoiner(", ", " (", ")");
        types.forEach((column, type) -> columns.add(
                sql.quote(column) + " " + type + (column.equals(primaryKey) ? " NOT NULL PRIMARY KEY" : "")));
        return "CREATE TABLE " + sql.quote(name) + columns + dialect.tableOptions();
    }

    String create(OwnedTable table) {
        boolean keyed = hasPrimaryKey(table) && dialect.keys() != Dialect.Keys.LAST;
        return create(table.currentName(), table.columns(), keyed ? table.key() : "");
    }

    /** Gives a draft its name. */
    String publish(OwnedTable table) {
        return dialect.alter(table.draft()) + " RENAME TO " + sql.quote(table.name());
    }

    private static boolean hasPrimaryKey(OwnedTable table) {
        return !table.key().equals(Target.ORDINAL);
    }

    String addColumn(String table, String column, String type) {
        return dialect.alter(table) + " ADD " + sql.quote(column) + " " + type;
    }

    List<String> comments(SqlTable table, String name, Predicate<String> columns) {
        List<String> comments = dialect.takesComments() ? table.commentsFor(name, columns) : List.of();
        return comments.isEmpty() ? List.of() : List.of(String.join(";\n", comments));
    }

    /** Returns the keys and indexes that new tables, listed parents first, are filled without. */
    List<String> keysOf(List<OwnedTable> created, List<OwnedTable> all) {
        List<String> statements = new ArrayList<>();
        for (OwnedTable table : created) {
            if (hasPrimaryKey(table) && dialect.keys() == Dialect.Keys.LAST) {
                statements.add(dialect.alter(table.name()) + " ADD PRIMARY KEY (" + sql.quote(table.key()) + ")");
            }
            if (!table.parentKey().isEmpty() && dialect.indexesParents()) {
                statements.add("CREATE INDEX " + sql.quote(uniqueName("_espalier_parent_")) + " ON "
                        + sql.quote(table.name()) + " (" + sql.quote(table.parentKey()) + ")");
            }
            foreignKeyOf(table, all).ifPresent(key -> statements.addAll(statementsOf(key)));
        }
        return statements;
    }

    Optional<PendingChange> foreignKeyOf(OwnedTable table, List<OwnedTable> all) {
        return all.stream()
                .filter(parent -> parent.name().equals(table.referenced()) && dialect.keys() != Dialect.Keys.NO_FOREIGN)
                .findFirst()
                .map(parent -> new PendingChange(
                        PendingChange.Action.ADD_FOREIGN_KEY,
                        table.name(),
                        table.parentKey(),
                        parent.name(),
                        parent.key()));
    }

    /** Returns the name of a foreign key, if it is in force. */
    Optional<String> nameOf(PendingChange key) throws SQLException {
        Connection connection = sql.connection();
        try (ResultSet keys = connection
                .getMetaData()
                .getImportedKeys(connection.getCatalog(), connection.getSchema(), key.table())) {
            while (keys.next()) {
                if (keys.getString("FKCOLUMN_NAME").equals(key.column())
                        && keys.getString("PKTABLE_NAME").equals(key.detail())) {
                    return Optional.of(keys.getString("FK_NAME"));
                }
            }
            return Optional.empty();
        }
    }

    /** Returns the tables whose foreign keys refer to a table. */
    List<String> referrersOf(String table) throws SQLException {
        Connection connection = sql.connection();
        List<String> referrers = new ArrayList<>();
        try (ResultSet keys =
                connection.getMetaData().getExportedKeys(connection.getCatalog(), connection.getSchema(), table)) {
            while (keys.next()) {
                referrers.add(keys.getString("FKTABLE_NAME"));
            }
        }
        return referrers;
    }

    List<String> statementsOf(PendingChange change) {
        String table = change.table();
        String column = change.column();
        return switch (change.action()) {
            case DROP_COLUMN -> List.of(dialect.dropColumn(table, column));
            case SET_TYPE ->
                dialect.widen(table, column, change.detail()).stream().toList();
            case REPLACE_COLUMN -> dialect.replaceColumn(table, column, change.detail(), change.other());
            case ADD_FOREIGN_KEY ->
                List.of(dialect.alter(table) + " ADD FOREIGN KEY (" + sql.quote(column) + ") REFERENCES "
                        + sql.quote(change.detail()) + " (" + sql.quote(change.other()) + ")"
                        + (dialect.keys() == Dialect.Keys.LAST ? " DEFERRABLE INITIALLY DEFERRED" : ""));
        };
    }

    /** Makes a change, unless it was made already. */
    void complete(PendingChange change) throws SQLException {
        boolean due = sql.tables().contains(change.table())
                && switch (change.action()) {
                    case DROP_COLUMN, SET_TYPE -> sql.columnsOf(change.table()).containsKey(change.column());
                    case REPLACE_COLUMN -> sql.columnsOf(change.table()).containsKey(change.other());
                    case ADD_FOREIGN_KEY -> nameOf(change).isEmpty();
                };
        sql.execute(due ? statementsOf(change) : List.of());
    }

    /** Returns whether a table is still the one that we made, rather than gone or another of the same name. */
    boolean isIntact(OwnedTable table, Set<String> existing) throws SQLException {
        return existing.contains(table.currentName())
                && (!table.isTable()
                        || sql.columnsOf(table.currentName())
                                .keySet()
                                .containsAll(table.columns().keySet()));
    }

    /** Drops those of some tables and views, listed parents first, that are intact. Nothing else goes with them. */
    List<String> drop(List<OwnedTable> tables) throws SQLException {
        Set<String> existing = tables.isEmpty() ? Set.of() : sql.tables();
        List<String> statements = new ArrayList<>();
        for (OwnedTable table : tables) {
            if (isIntact(table, existing)) {
                statements.add(0, (table.isTable() ? "DROP TABLE " : "DROP VIEW ") + sql.quote(table.currentName()));
            }
        }
        return statements;
    }

    /** Drops the tables that were only there for a load's own use, or that it left behind before it committed. */
    void dropDrafts() throws SQLException {
        for (String table : sql.tables()) {
            if (table.matches(DRAFT + "\\p{XDigit}{16}")) {
                sql.execute("DROP TABLE " + sql.quote(table));
            }
        }
    }
}
