package dev.espalier.jdbc.internal.db;

import dev.espalier.EspalierException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** PostgreSQL: everything is one transaction, and rows go in by {@code COPY}. */
final class Postgres extends KnownDialect {
    /** Tells our advisory locks from those of other programs: "ESPL". */
    private static final int LOCK_CLASS = 0x4553504C;

    Postgres(Sql sql) {
        super(sql);
    }

    @Override
    public Keys keys() {
        return Keys.LAST;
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
        sql.execute("SET CONSTRAINTS ALL IMMEDIATE");
    }

    @Override
    public void empty(List<String> tables) throws SQLException {
        sql.execute("TRUNCATE " + sql.quote(tables.stream()));
    }

    @Override
    public RowWriter writer(List<Target> targets) {
        return new Copier(sql);
    }

    @Override
    public Held lock() throws SQLException {
        // What the loader before us committed must be visible once the wait is over, and literals must mean themselves.
        sql.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL standard_conforming_strings = on");
        int schema = Objects.hashCode(sql.connection().getSchema());
        sql.query("SELECT pg_advisory_xact_lock(?, ?)", row -> true, LOCK_CLASS, schema);
        return () -> {};
    }
}
