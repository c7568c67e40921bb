package dev.espalier.jdbc.internal.db;

import dev.espalier.DataType;
import dev.espalier.EspalierException;
import dev.espalier.ValueType;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlRows;
import dev.espalier.sql.SqlType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** PostgreSQL: everything is one transaction, and rows go in by {@code COPY}. */
final class Postgres extends FullyTypedDialect {
    /** Tells our advisory locks from those of other programs: "ESPL". */
    private static final int LOCK_CLASS = 0x4553504C;

    /** Its limit is 1,600, and columns that were dropped still count. */
    private static final int MOST_COLUMNS = 1_500;

    /** A row has 8,160 bytes, and a value of up to 24 stays in it. */
    private static final int MOST_FILLED_COLUMNS = 300;

    Postgres(Sql sql) {
        super(sql);
    }

    @Override
    public SqlType fit(SqlColumn column) {
        DataType type = column.source().type();
        boolean open = type.valueType() == ValueType.DECIMAL
                && type.precision() == DataType.UNBOUNDED
                && (type.scale() == DataType.UNBOUNDED || type.form() == DataType.Form.EXACT);
        return open ? SqlType.ANY_NUMBER : column.type();
    }

    @Override
    @Nullable
    Objection objectionTo(SqlType type) {
        return type.isText() ? Postgres::findNul : null;
    }

    private static @Nullable String findNul(SqlRows rows, int row, int column) {
        CharSequence text = rows.getText(row, column);
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == 0) {
                return "PostgreSQL's text cannot have the character U+0000";
            }
        }
        return null;
    }

    @Override
    public int mostColumns() {
        return MOST_COLUMNS;
    }

    @Override
    public int mostFilledColumns() {
        return MOST_FILLED_COLUMNS;
    }

    @Override
    public boolean isRowTooLarge(SQLException error) {
        return "54000".equals(error.getSQLState());
    }

    @Override
    public Keys keys() {
        return Keys.LAST;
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
    public RowWriter writer(List<Target> targets, Path temporaryFolder) {
        return new Copier(sql, new PostgresInput(sql));
    }

    @Override
    public void requireSchema() throws SQLException {
        if (sql.connection().getSchema() == null) {
            throw new EspalierException("The connection's current schema does not exist, or the user may not use it."
                    + " Check currentSchema in the URL, or run CREATE SCHEMA first.");
        }
    }

    @Override
    public void checkKeys() throws SQLException {
        sql.execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED");
    }

    /** A standby has no higher level. */
    @Override
    public int snapshotIsolation() {
        return Connection.TRANSACTION_REPEATABLE_READ;
    }

    /** An older snapshot sees a table that was rewritten or made anew as empty. Unlike a query, a lock takes none. */
    @Override
    public void takeTurn(String gate, boolean altering) throws SQLException {
        sql.execute("LOCK TABLE " + sql.quote(gate) + " IN ACCESS " + (altering ? "EXCLUSIVE" : "SHARE") + " MODE");
    }

    @Override
    public Held lock() throws SQLException {
        return lock("pg_advisory_xact_lock");
    }

    private Held lock(String function) throws SQLException {
        // What the loader before us committed must be visible once the wait is over, and literals must mean themselves.
        sql.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL standard_conforming_strings = on");
        int schema = Objects.hashCode(sql.connection().getSchema());
        sql.query("SELECT " + function + "(?, ?)", row -> true, LOCK_CLASS, schema);
        return () -> {};
    }

    @Override
    public Held lockForRows() throws SQLException {
        return lock("pg_advisory_xact_lock_shared");
    }
}
