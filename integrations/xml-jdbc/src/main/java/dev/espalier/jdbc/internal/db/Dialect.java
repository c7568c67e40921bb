package dev.espalier.jdbc.internal.db;

import dev.espalier.EspalierException;
import dev.espalier.sql.SqlType;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database on a connection. This class speaks to any; its subclasses know one each. */
public class Dialect {
    /** When a database can be given a table's keys and index. */
    public enum Keys {
        /** All of them after the rows, which is fastest. The foreign key is checked when a transaction commits. */
        LAST,
        /** The primary key first and the rest after the rows. The foreign key is checked for each row. */
        PRIMARY_FIRST,
        /** As {@link #PRIMARY_FIRST}, without a foreign key, which children could not precede their parents under. */
        NO_FOREIGN
    }

    /** Something that is held until it is closed. */
    @FunctionalInterface
    public interface Held extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }

    private static final List<Lock> LOCKS_BY_URL =
            Stream.<Lock>generate(ReentrantLock::new).limit(64).toList();

    final Sql sql;
    private @Nullable OfferedTypes offered;

    Dialect(Sql sql) {
        this.sql = sql;
    }

    /** Returns the dialect of a connection. The classes of a driver are loaded only if it is in use. */
    public static Dialect of(Connection connection) throws SQLException {
        Sql sql = new Sql(connection);
        return switch (connection.getMetaData().getDatabaseProductName()) {
            case "PostgreSQL" -> new Postgres(sql);
            case "DuckDB" -> new DuckDb(sql);
            case "H2" -> new H2(sql);
            default -> new Dialect(sql);
        };
    }

    public final Sql sql() {
        return sql;
    }

    /** Returns a type with the sizes that the database has for it. */
    public SqlType fit(SqlType type) {
        return type;
    }

    /** Returns how the database spells a type. */
    public String spell(SqlType type) throws SQLException {
        return offered().spell(type);
    }

    /** Returns whether values of a type are stored in their XML spelling, for want of a column that is exact. */
    boolean storesAsText(SqlType type) throws SQLException {
        return offered().storesAsText(type);
    }

    /** Returns whether a number is sure to be kept. Some databases turn NaN into null. */
    boolean holds(Number number) {
        return !Double.isNaN(number.doubleValue());
    }

    private OfferedTypes offered() throws SQLException {
        if (offered == null) {
            offered = new OfferedTypes(sql.connection().getMetaData());
        }
        return offered;
    }

    /** Returns whether a rollback undoes {@code CREATE TABLE} and its kin. */
    public boolean rollsBackDefinitions() throws SQLException {
        DatabaseMetaData database = sql.connection().getMetaData();
        return database.supportsDataDefinitionAndDataManipulationTransactions()
                && !database.dataDefinitionCausesTransactionCommit();
    }

    public Keys keys() {
        return Keys.NO_FOREIGN;
    }

    public boolean takesComments() {
        return false;
    }

    /** Returns the end of a query that wants only so many rows, if the database needs telling. */
    public String limit(int rows) {
        return "";
    }

    /** Fails if the connection has no current schema for tables to be in. */
    public void requireSchema() throws SQLException {}

    /** Checks now the foreign keys that wait for the commit, since tables cannot be altered while any do. */
    public void checkKeys() throws SQLException {}

    /** Sets the isolation of the next transactions, if the database has that level. */
    public void isolate(int level) throws SQLException {
        if (sql.connection().getMetaData().supportsTransactionIsolationLevel(level)) {
            sql.connection().setTransactionIsolation(level);
        }
    }

    /** Deletes all rows of some tables, which are listed children first. */
    public void empty(List<String> tables) throws SQLException {
        for (String table : tables) {
            sql.execute("DELETE FROM " + sql.quote(table));
        }
    }

    /** Returns a writer for some tables, which are listed parents first. */
    public RowWriter writer(List<Target> targets) {
        return new Inserts(this);
    }

    /**
     * Waits until no other loader is changing the current schema, and keeps them out at least until the next commit
     * that is asked for. All that can be done for any database is to keep out those of this process.
     */
    public Held lock() throws SQLException {
        String url = Objects.toString(sql.connection().getMetaData().getURL());
        Lock lock = LOCKS_BY_URL.get(Math.floorMod(url.hashCode(), LOCKS_BY_URL.size()));
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
        return lock::unlock;
    }

    static EspalierException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new EspalierException(null, "Interrupted", cause);
    }
}
