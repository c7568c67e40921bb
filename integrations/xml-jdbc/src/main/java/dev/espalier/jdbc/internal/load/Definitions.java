package dev.espalier.jdbc.internal.load;

import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.jdbc.internal.db.Target;
import dev.espalier.sql.SqlTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Collectors;

/** Creates, changes and drops tables. */
final class Definitions {
    /** Starts the name of a table that is being filled, where creating it cannot be rolled back. */
    static final String DRAFT = "_espalier_draft_";

    private final Dialect dialect;
    private final Sql sql;

    Definitions(Dialect dialect) {
        this.dialect = dialect;
        this.sql = dialect.sql();
    }

    void create(Entry entry, SqlTable table) throws SQLException {
        StringJoiner columns = new StringJoiner(", ", " (", ")");
        for (Map.Entry<String, String> column : entry.columns().entrySet()) {
            boolean primary =
                    hasPrimaryKey(entry) && column.getKey().equals(entry.key()) && dialect.keys() != Dialect.Keys.LAST;
            columns.add(
                    sql.quote(column.getKey()) + " " + column.getValue() + (primary ? " NOT NULL PRIMARY KEY" : ""));
        }
        sql.execute("CREATE TABLE " + sql.quote(entry.currentName()) + columns);
        comment(table.commentsFor(entry.currentName(), column -> true));
    }

    private static boolean hasPrimaryKey(Entry entry) {
        return !entry.key().equals(Target.ORDINAL);
    }

    void addColumn(Entry entry, SqlTable table, String column) throws SQLException {
        sql.execute("ALTER TABLE " + sql.quote(entry.name()) + " ADD " + sql.quote(column) + " "
                + entry.columns().get(column));
        comment(table.commentsFor(entry.name(), column::equals));
    }

    private void comment(List<String> statements) throws SQLException {
        if (dialect.takesComments() && !statements.isEmpty()) {
            sql.execute(String.join(";\n", statements));
        }
    }

    void dropColumn(String table, String column) throws SQLException {
        sql.execute("ALTER TABLE " + sql.quote(table) + " DROP COLUMN " + sql.quote(column));
    }

    /** Adds the keys and the index that a new table was filled without. Its parent must have had its own added. */
    void addKeys(Entry entry, String parentsKey) throws SQLException {
        String table = sql.quote(entry.name());
        if (hasPrimaryKey(entry) && dialect.keys() == Dialect.Keys.LAST) {
            sql.execute("ALTER TABLE " + table + " ADD PRIMARY KEY (" + sql.quote(entry.key()) + ")");
        }
        if (entry.parentKey().isEmpty()) {
            return;
        }
        String parentKey = " (" + sql.quote(entry.parentKey()) + ")";
        sql.execute("CREATE INDEX " + sql.quote(uniqueName("_espalier_parent_")) + " ON " + table + parentKey);
        if (!entry.parent().isEmpty() && dialect.keys() != Dialect.Keys.NO_FOREIGN) {
            sql.execute(
                    "ALTER TABLE " + table + " ADD FOREIGN KEY" + parentKey + " REFERENCES " + sql.quote(entry.parent())
                            + " (" + sql.quote(parentsKey) + ")"
                            + (dialect.keys() == Dialect.Keys.LAST ? " DEFERRABLE INITIALLY DEFERRED" : ""));
        }
    }

    static String uniqueName(String prefix) {
        return prefix + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
    }

    /** Returns whether a table is still the one that we made, rather than gone or another of the same name. */
    boolean isIntact(Entry entry, Set<String> existing) throws SQLException {
        return existing.contains(entry.currentName())
                && sql.columnsOf(entry.currentName())
                        .keySet()
                        .containsAll(entry.columns().keySet());
    }

    /** Drops those of some tables and views, listed parents first, that are intact. Nothing else goes with them. */
    void drop(List<Entry> entries) throws SQLException {
        Set<String> existing = sql.tables();
        for (int i = entries.size() - 1; i >= 0; i--) {
            Entry entry = entries.get(i);
            if (isIntact(entry, existing)) {
                sql.execute((entry.isTable() ? "DROP TABLE " : "DROP VIEW ") + sql.quote(entry.currentName()));
            }
        }
    }

    /** Drops the tables that a load left behind before it committed. */
    void dropDrafts() throws SQLException {
        for (String table : sql.tables()) {
            if (table.matches(DRAFT + "\\p{XDigit}{16}")) {
                sql.execute("DROP TABLE " + sql.quote(table));
            }
        }
    }

    /**
     * Where definitions commit, a load commits its rows in drafts, and this then puts them in place. The books say what
     * is left to do, so whoever comes next can finish it.
     */
    void publish(Books books, String load) throws SQLException {
        List<Entry> entries = new ArrayList<>(books.entries(load));
        if (entries.stream().anyMatch(Entry::obsolete)) {
            drop(entries.stream().filter(Entry::obsolete).toList());
            entries.removeIf(Entry::obsolete);
            books.write(load, entries);
            sql.commit();
        }
        List<Entry> drafts =
                entries.stream().filter(entry -> !entry.draft().isEmpty()).toList();
        if (drafts.isEmpty()) {
            return;
        }
        Set<String> existing = sql.tables();
        for (Entry entry : drafts) {
            if (existing.contains(entry.draft())) {
                sql.execute("ALTER TABLE " + sql.quote(entry.draft()) + " RENAME TO " + sql.quote(entry.name()));
            }
        }
        addKeys(drafts, entries);
        books.write(load, entries.stream().map(entry -> entry.withDraft("")).toList());
        sql.commit();
    }

    void addKeys(List<Entry> created, List<Entry> all) throws SQLException {
        Map<String, String> keys = all.stream().collect(Collectors.toMap(Entry::name, Entry::key, (old, now) -> now));
        for (Entry entry : created) {
            addKeys(entry, keys.getOrDefault(entry.parent(), ""));
        }
    }
}
