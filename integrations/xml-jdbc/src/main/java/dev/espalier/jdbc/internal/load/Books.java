package dev.espalier.jdbc.internal.load;

import dev.espalier.DataType;
import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.sql.SqlType;
import java.io.ByteArrayOutputStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The tables in which loads are written down: which there are, their schemas, and the tables that they made. They live
 * in the connection's current schema, and are changed in the same transaction as the rows.
 */
public final class Books {
    private static final int FORMAT = 1;
    private static final String FORMAT_TABLE = "_espalier_format";

    private final Dialect dialect;
    private final Sql sql;

    public Books(Dialect dialect) {
        this.dialect = dialect;
        this.sql = dialect.sql();
    }

    /** Returns whether there are books, and refuses those of another format. */
    public boolean exist() throws SQLException {
        dialect.requireSchema();
        if (!sql.tables().contains(FORMAT_TABLE)) {
            return false;
        }
        List<Integer> formats =
                sql.query(sql.requote("SELECT \"version\" FROM \"_espalier_format\""), row -> row.getInt(1));
        if (formats.stream().anyMatch(format -> format != FORMAT)) {
            throw new EspalierException("The database was loaded by a later release of Espalier, in format "
                    + Collections.max(formats) + ". This one knows format " + FORMAT + "; use the later release.");
        }
        return !formats.isEmpty();
    }

    /** Creates whatever is missing of the books. The format comes last, and so says that they are whole. */
    void create() throws SQLException {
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
        sql.update(sql.requote("INSERT INTO \"_espalier_format\" VALUES (?)"), FORMAT);
    }

    private void create(Set<String> existing, String table, String columns) throws SQLException {
        if (!existing.contains(table)) {
            sql.execute("CREATE TABLE " + sql.quote(table) + " (" + sql.requote(columns) + ")");
        }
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

    /** Writes a load down. That also locks its row, which keeps other processes out until the commit. */
    void save(String load, @Nullable HierarchicalSchema schema) throws SQLException {
        if (sql.update(sql.requote("UPDATE \"_espalier_loads\" SET \"saved_schema\" = NULL WHERE \"load\" = ?"), load)
                == 0) {
            sql.update(sql.requote("INSERT INTO \"_espalier_loads\" (\"load\", \"next_ordinal\") VALUES (?, 0)"), load);
        }
        if (schema != null) {
            ByteArrayOutputStream saved = new ByteArrayOutputStream();
            schema.save(saved);
            sql.update(
                    sql.requote("UPDATE \"_espalier_loads\" SET \"saved_schema\" = ? WHERE \"load\" = ?"),
                    saved.toByteArray(),
                    load);
        }
    }

    void forget(String load) throws SQLException {
        sql.update(sql.requote("DELETE FROM \"_espalier_loads\" WHERE \"load\" = ?"), load);
    }

    /** Returns the tables and views of all loads; those of one load parents first. */
    List<Entry> entries() throws SQLException {
        return sql.query(
                sql.requote("SELECT * FROM \"_espalier_tables\" ORDER BY \"load\", \"position\""),
                row -> new Entry(
                        row.getString("load"),
                        row.getString("name"),
                        Entry.Kind.valueOf(row.getString("kind")),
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

    List<Entry> entries(String load) throws SQLException {
        return entries().stream().filter(entry -> entry.load().equals(load)).toList();
    }

    private static String text(ResultSet row, String column) throws SQLException {
        return Objects.requireNonNullElse(row.getString(column), "");
    }

    /** Replaces all entries of a load. */
    void write(String load, List<Entry> entries) throws SQLException {
        sql.update(sql.requote("DELETE FROM \"_espalier_tables\" WHERE \"load\" = ?"), load);
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Entry entry : entries) {
            String columns = entry.columns().entrySet().stream()
                    .map(column -> column.getValue() + "\t" + column.getKey())
                    .collect(Collectors.joining("\n"));
            rows.add(new Object[] {
                load,
                rows.size(),
                entry.name(),
                entry.kind().name(),
                entry.key(),
                entry.parentKey(),
                entry.parent(),
                columns,
                entry.draft(),
                entry.obsolete() ? 1 : 0
            });
        }
        sql.updateEach(sql.requote("INSERT INTO \"_espalier_tables\" VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"), rows);
    }
}
