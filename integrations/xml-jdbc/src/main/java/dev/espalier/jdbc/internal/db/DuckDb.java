package dev.espalier.jdbc.internal.db;

import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlType;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** DuckDB: one process writes, everything is one transaction, and rows go in from temporary files. */
final class DuckDb extends FullyTypedDialect {
    private static final int MOST_DIGITS = 38;

    private @Nullable Boolean readsFiles;

    DuckDb(Sql sql) {
        super(sql);
    }

    @Override
    public SqlType fit(SqlColumn column) {
        return growingTypeOf(column);
    }

    @Override
    public int mostDigits() {
        return MOST_DIGITS;
    }

    @Override
    public String spell(SqlType type) {
        // Its times have microseconds, and TIME takes no size.
        return type.name().startsWith("TIME") ? type.name() : type.toString();
    }

    @Override
    public int mostColumns() {
        return Integer.MAX_VALUE;
    }

    @Override
    public boolean rollsBackDefinitions() {
        return true;
    }

    @Override
    public List<String> replaceColumn(String table, String column, String type, String draft) {
        return replaceUsing(table, column, type, draft);
    }

    @Override
    public List<String> merge(String from, String into, String key, List<String> columns) {
        return updateAndInsert(from, into, key, columns);
    }

    @Override
    public Map<String, String> indexesInTheWay(String table) throws SQLException {
        return sql.pairs(
                "SELECT index_name, sql FROM duckdb_indexes() WHERE database_name = current_database()"
                        + " AND schema_name = current_schema() AND table_name = ? AND sql IS NOT NULL",
                table);
    }

    @Override
    public Map<String, String> views() throws SQLException {
        return sql.pairs("SELECT view_name, sql FROM duckdb_views() WHERE NOT internal"
                + " AND database_name = current_database() AND schema_name = current_schema()");
    }

    @Override
    public boolean indexesParents() {
        return false;
    }

    @Override
    public RowWriter writer(List<Target> targets, Path temporaryFolder) throws SQLException {
        if (readsFiles == null) {
            readsFiles = sql.query("SELECT current_setting('enable_external_access')", row -> row.getBoolean(1))
                    .get(0);
        }
        return readsFiles
                ? new Copier(sql, new DuckDbInput(this, temporaryFolder))
                : super.writer(targets, temporaryFolder);
    }
}
