package dev.espalier.jdbc.internal.load;

import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.TableNames;
import dev.espalier.sql.SqlType;
import java.io.ByteArrayOutputStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The tables in which loads are written down: which there are, their schemas, and the tables that they made. They live
 * in the connection's current schema, and are changed in the same transaction as the rows.
 */
public final class LoadCatalog {
    private static final int FORMAT = 2;
    private static final String FORMAT_TABLE = "_espalier_format";

    private final Dialect dialect;
    private final Sql sql;

    public LoadCatalog(Dialect dialect) {
        this.dialect = dialect;
        this.sql = dialect.sql();
    }

    /** Returns whether there is a catalog, and refuses one of a later format. */
    public boolean exists() throws SQLException {
        return format() > 0;
    }

    private int format() throws SQLException {
        dialect.requireSchema();
        if (!sql.tables().contains(FORMAT_TABLE)) {
            return 0;
        }
        int format = sql.query(sql.requote("SELECT MAX(\"version\") FROM \"_espalier_format\""), row -> row.getInt(1))
                .get(0);
        if (format > FORMAT) {
            throw new SchemaException("The database was loaded by a later release of Espalier, in format " + format
                    + ". This one knows format " + FORMAT + "; use the later release.");
        }
        return format;
    }

    /** Creates whatever is missing of the catalog. The format comes last, and so says that it is whole. */
    void bringUpToDate() throws SQLException {
        if (format() == FORMAT) {
            return;
        }
        Set<String> existing = sql.tables();
        String text = dialect.spell(SqlType.of(DataType.STRING));
        String bytes = dialect.spell(SqlType.of(DataType.of(ValueType.BINARY)));
        String large = dialect.spell(SqlType.of(DataType.of(ValueType.LONG)));
        create(existing, "_espalier_loads", """
                "load" VARCHAR(255) NOT NULL PRIMARY KEY, "next_ordinal" %s NOT NULL, "saved_schema" %s
                """.formatted(large, bytes));
        create(existing, "_espalier_tables", """
                "load" VARCHAR(255) NOT NULL, "position" INTEGER NOT NULL, "name" VARCHAR(255) NOT NULL,
                "kind" VARCHAR(16) NOT NULL, "key" VARCHAR(255), "parent_key" VARCHAR(255), "parent" VARCHAR(255),
                "columns" %s, "draft" VARCHAR(255), "obsolete" INTEGER NOT NULL
                """.formatted(text));
        create(existing, "_espalier_sources", """
                "load" VARCHAR(255) NOT NULL, "ordinal" INTEGER NOT NULL, "name" %1$s, "location" %1$s,
                "location_sha256" VARCHAR(64) NOT NULL, "sha256" VARCHAR(64) NOT NULL, "row_count" %2$s NOT NULL,
                "loaded_at" VARCHAR(32) NOT NULL,
                PRIMARY KEY ("sha256", "location_sha256", "load")
                """.formatted(text, large));
        create(existing, FORMAT_TABLE, "\"version\" INTEGER NOT NULL");
        // What format 2 adds.
        create(existing, "_espalier_pending", """
                "action" VARCHAR(32) NOT NULL, "table" VARCHAR(255) NOT NULL, "column" VARCHAR(255) NOT NULL,
                "detail" VARCHAR(255), "other" VARCHAR(255)
                """);
        if (!sql.columnsOf("_espalier_loads").containsKey("revision")) {
            sql.execute(sql.requote("ALTER TABLE \"_espalier_loads\" ADD \"revision\" " + large));
            sql.execute(sql.requote(
                    "CREATE INDEX \"_espalier_sources_location\" ON \"_espalier_sources\" (\"location_sha256\")"));
        }
        sql.update(sql.requote("DELETE FROM \"_espalier_format\""));
        sql.update(sql.requote("INSERT INTO \"_espalier_format\" VALUES (?)"), FORMAT);
    }

    private void create(Set<String> existing, String table, String columns) throws SQLException {
        if (!existing.contains(table)) {
            sql.execute(
                    "CREATE TABLE " + sql.quote(table) + " (" + sql.requote(columns) + ")" + dialect.tableOptions());
        }
    }

    /** See {@link Dialect#takeTurn}. */
    public void takeTurn(boolean altering) throws SQLException {
        dialect.takeTurn(FORMAT_TABLE, altering);
    }

    /**
     * Returns the load that a flattener's rows belong to. A view, or a root table with a name of its own, goes by that
     * name. Other rows go by their kind of document, whatever its tables came to be called.
     *
     * @param arriving the schemas of all that is being loaded now
     * @param claimed the loads that others of those continue
     */
    Optional<String> continuedBy(Flattener flattener, List<HierarchicalSchema> arriving, List<String> claimed)
            throws SQLException {
        String name = flattener.groups().get(0).name();
        List<String> loads = new ArrayList<>(loads());
        loads.removeAll(claimed);
        HierarchicalSchema schema = flattener.schema().orElse(null);
        if (schema == null
                || !lettersOf(name)
                        .equals(lettersOf(schema.tablePrefix() + schema.root().getLocalPart()))) {
            return Optional.of(name).filter(loads::contains);
        }
        if (loads.contains(name)
                && schemaOf(name).map(old -> old.root().equals(schema.root())).orElse(true)) {
            return Optional.of(name);
        }
        Map<HierarchicalSchema, String> stored = new LinkedHashMap<>();
        loads.sort(Comparator.comparing(
                load -> !lettersOf(load).endsWith(lettersOf(schema.root().getLocalPart()))));
        for (String load : loads) {
            schemaOf(load).ifPresent(old -> stored.put(old, load));
        }
        return TableNames.predecessorOf(schema, stored.keySet(), arriving).map(stored::get);
    }

    private static String lettersOf(String name) {
        return name.replaceAll("[^\\p{L}\\d]", "").toLowerCase(Locale.ROOT);
    }

    /** Returns the names of the loads. */
    public List<String> loads() throws SQLException {
        return sql.query(sql.requote("SELECT \"load\" FROM \"_espalier_loads\" ORDER BY 1"), row -> row.getString(1));
    }

    /** Returns the schema of a load. A load of views has none. */
    public Optional<HierarchicalSchema> schemaOf(String load) throws SQLException {
        return sql
                .query(
                        sql.requote("SELECT \"saved_schema\" FROM \"_espalier_loads\""
                                + " WHERE \"load\" = ? AND \"saved_schema\" IS NOT NULL"),
                        row -> Source.of(row.getBytes(1)).named("the schema in _espalier_loads"),
                        load)
                .stream()
                .findFirst()
                .map(HierarchicalSchema::load);
    }

    /**
     * Writes a load down.
     *
     * @param earlier the name that it has had, if it is not new
     * @param revised whether its tables change, so that open sinks must look at them again
     */
    void save(@Nullable String earlier, String load, @Nullable HierarchicalSchema schema, boolean revised)
            throws SQLException {
        if (earlier == null) {
            sql.update(sql.requote("INSERT INTO \"_espalier_loads\" (\"load\", \"next_ordinal\") VALUES (?, 0)"), load);
        } else if (!earlier.equals(load)) {
            for (String table : List.of("_espalier_loads", "_espalier_tables", "_espalier_sources")) {
                sql.update(sql.requote("UPDATE \"" + table + "\" SET \"load\" = ? WHERE \"load\" = ?"), load, earlier);
            }
        }
        String update = "UPDATE \"_espalier_loads\" SET %s WHERE \"load\" = ?";
        if (revised) {
            long revision = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
            sql.update(sql.requote(update.formatted("\"revision\" = ?")), revision, load);
        }
        if (schema == null) {
            sql.update(sql.requote(update.formatted("\"saved_schema\" = NULL")), load);
        } else {
            ByteArrayOutputStream saved = new ByteArrayOutputStream();
            schema.save(saved);
            sql.update(sql.requote(update.formatted("\"saved_schema\" = ?")), saved.toByteArray(), load);
        }
    }

    /** Returns a number that is another whenever the tables of a load have changed, or -1 if they are gone. */
    public long revisionOf(String load) throws SQLException {
        return sql
                .query(
                        sql.requote("SELECT \"revision\" FROM \"_espalier_loads\" WHERE \"load\" = ?"),
                        row -> row.getLong(1),
                        load)
                .stream()
                .findFirst()
                .orElse(-1L);
    }

    /** Returns whether a load was interrupted, and has left something to undo or to finish. */
    public boolean isUnsettled() throws SQLException {
        return !unpublished().isEmpty() || (format() == FORMAT && !pending().isEmpty());
    }

    /** Returns the loads that have committed, and whose tables are not in place yet. */
    List<String> unpublished() throws SQLException {
        return tables().stream()
                .filter(table -> table.obsolete() || !table.draft().isEmpty())
                .map(OwnedTable::load)
                .distinct()
                .toList();
    }

    /** Returns the changes that are still to be made, in no order, since none depends on another. */
    List<PendingChange> pending() throws SQLException {
        return sql.query(
                sql.requote("SELECT * FROM \"_espalier_pending\""),
                row -> new PendingChange(
                        PendingChange.Action.valueOf(row.getString("action")),
                        row.getString("table"),
                        row.getString("column"),
                        text(row, "detail"),
                        text(row, "other")));
    }

    void addPending(List<PendingChange> changes) throws SQLException {
        List<@Nullable Object[]> rows = new ArrayList<>();
        changes.forEach(change -> rows.add(
                new Object[] {change.action().name(), change.table(), change.column(), change.detail(), change.other()
                }));
        sql.updateEach(sql.requote("INSERT INTO \"_espalier_pending\" VALUES (?, ?, ?, ?, ?)"), rows);
    }

    void clearPending() throws SQLException {
        sql.update(sql.requote("DELETE FROM \"_espalier_pending\""));
    }

    void forget(String load) throws SQLException {
        sql.update(sql.requote("DELETE FROM \"_espalier_loads\" WHERE \"load\" = ?"), load);
    }

    /** Returns the tables and views of all loads; those of one load parents first. */
    List<OwnedTable> tables() throws SQLException {
        return sql.query(
                sql.requote("SELECT * FROM \"_espalier_tables\" ORDER BY \"load\", \"position\""),
                row -> new OwnedTable(
                        row.getString("load"),
                        row.getString("name"),
                        OwnedTable.Kind.valueOf(row.getString("kind")),
                        text(row, "key"),
                        text(row, "parent_key"),
                        text(row, "parent"),
                        text(row, "columns")
                                .lines()
                                .map(line -> line.split("\t", 2))
                                .collect(Collectors.toMap(
                                        column -> column[1],
                                        column -> column[0],
                                        (first, second) -> first,
                                        LinkedHashMap::new)),
                        text(row, "draft"),
                        row.getInt("obsolete") != 0));
    }

    List<OwnedTable> tables(String load) throws SQLException {
        return tables().stream().filter(table -> table.load().equals(load)).toList();
    }

    private static String text(ResultSet row, String column) throws SQLException {
        return Objects.requireNonNullElse(row.getString(column), "");
    }

    /** Replaces all tables of a load. */
    void write(String load, List<OwnedTable> tables) throws SQLException {
        sql.update(sql.requote("DELETE FROM \"_espalier_tables\" WHERE \"load\" = ?"), load);
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (OwnedTable table : tables) {
            String columns = table.columns().entrySet().stream()
                    .map(column -> column.getValue() + "\t" + column.getKey())
                    .collect(Collectors.joining("\n"));
            rows.add(new Object[] {
                load,
                rows.size(),
                table.name(),
                table.kind().name(),
                table.key(),
                table.parentKey(),
                table.parent(),
                columns,
                table.draft(),
                table.obsolete() ? 1 : 0
            });
        }
        sql.updateEach(sql.requote("INSERT INTO \"_espalier_tables\" VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"), rows);
    }
}
