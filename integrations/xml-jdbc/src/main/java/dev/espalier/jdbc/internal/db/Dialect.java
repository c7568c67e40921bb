package dev.espalier.jdbc.internal.db;

import dev.espalier.EspalierException;
import dev.espalier.rows.RefusedRowsException;
import dev.espalier.rows.RefusedRowsException.RefusedValue;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlRows;
import dev.espalier.sql.SqlType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database on a connection. This class speaks standard SQL to any; its subclasses know one each. */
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

    /** Says why the database cannot hold a cell that is not null, if it cannot. */
    @FunctionalInterface
    interface Objection {
        @Nullable
        String to(SqlRows rows, int row, int column);
    }

    private static final int USUAL_DIGITS = 38;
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
            case "MariaDB", "MySQL" -> new MariaDb(sql);
            case "SQLite" -> new Sqlite(sql);
            default -> new Dialect(sql);
        };
    }

    public final Sql sql() {
        return sql;
    }

    // Types and limits

    /** Returns the type that a new column starts with. A decimal one may have to grow with its values. */
    public SqlType fit(SqlColumn column) {
        return column.type();
    }

    /** Returns a type that suits arithmetic, unless the user chose the column's size. */
    static SqlType growingTypeOf(SqlColumn column) {
        boolean chosen = column.source().type().length() > 0;
        return chosen ? column.type().within38Digits() : column.type().forArithmetic();
    }

    /** Returns the most digits that a decimal column can have. */
    public int mostDigits() {
        return USUAL_DIGITS;
    }

    /** Returns how many of those can be after the point. */
    public int mostScale() {
        return mostDigits();
    }

    /** Returns how the database spells a type. */
    public String spell(SqlType type) throws SQLException {
        return offered().spell(type);
    }

    /** Returns whether values of a type are stored in their XML spelling, for want of a column that is exact. */
    boolean storesAsText(SqlType type) throws SQLException {
        return offered().storesAsText(type);
    }

    private OfferedTypes offered() throws SQLException {
        if (offered == null) {
            offered = new OfferedTypes(sql.connection().getMetaData());
        }
        return offered;
    }

    /** Returns the check that the values of a type need here. Some databases turn NaN into null. */
    @Nullable
    Objection objectionTo(SqlType type) {
        return isFloatingPoint(type)
                ? (rows, row, column) -> isNumber(rows.get(row, column)) ? null : "the database has no NaN"
                : null;
    }

    static boolean isFloatingPoint(SqlType type) {
        return type.name().equals("REAL") || type.name().equals("DOUBLE PRECISION");
    }

    private static boolean isNumber(@Nullable Object value) {
        return value instanceof Number number && !Double.isNaN(number.doubleValue());
    }

    /** Throws a {@link RefusedRowsException} if the database would refuse or change some of the values. */
    public final void check(SqlRows rows) {
        List<RefusedValue> refused = new ArrayList<>();
        List<SqlColumn> columns = rows.table().columns();
        for (int column = 0; column < columns.size(); column++) {
            Objection objection =
                    rows.mayHaveValues(column) && !columns.get(column).holdsOffset()
                            ? objectionTo(columns.get(column).type())
                            : null;
            for (int row = 0; objection != null && row < rows.size(); row++) {
                String why = rows.isNull(row, column) ? null : objection.to(rows, row, column);
                if (why != null) {
                    refused.add(rows.refusal(row, column, why));
                }
            }
        }
        if (!refused.isEmpty()) {
            throw new RefusedRowsException(refused);
        }
    }

    /** Returns the most columns that a table should have. */
    public int mostColumns() throws SQLException {
        int most = sql.connection().getMetaData().getMaxColumnsInTable();
        return most > 0 ? most : Integer.MAX_VALUE;
    }

    /** Returns how many columns of any types surely fit in a row when they are all filled. */
    public int mostFilledColumns() throws SQLException {
        return mostColumns();
    }

    /** Returns whether an error says that a row is over the size that the database has for one. */
    public boolean isRowTooLarge(SQLException error) {
        return false;
    }

    // Statements

    /** Returns whether a rollback undoes {@code CREATE TABLE} and its kin. */
    public boolean rollsBackDefinitions() throws SQLException {
        DatabaseMetaData database = sql.connection().getMetaData();
        return database.supportsDataDefinitionAndDataManipulationTransactions()
                && !database.dataDefinitionCausesTransactionCommit();
    }

    public Keys keys() {
        return Keys.NO_FOREIGN;
    }

    /** Returns whether an index helps to find the children of a row. A column store skips blocks by their ranges. */
    public boolean indexesParents() {
        return true;
    }

    public boolean takesComments() {
        return false;
    }

    /** Returns what follows the columns in {@code CREATE TABLE}. */
    public String tableOptions() {
        return "";
    }

    /** Returns text as a literal, for the few statements that take no parameters. */
    public String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** Returns the end of a query that wants only so many rows, if the database needs telling. */
    public String limit(int rows) {
        return "";
    }

    /** Returns the statement that gives a column a type which holds all its values, unless any column does that. */
    public Optional<String> widen(String table, String column, String type) {
        return Optional.of(alter(table) + " ALTER COLUMN " + sql.quote(column) + " SET DATA TYPE " + type);
    }

    /** Returns statements that give a column the type and values of another, which goes. They can be run twice. */
    public List<String> replaceColumn(String table, String column, String type, String draft) {
        String update = "UPDATE " + sql.quote(table) + " SET " + sql.quote(column) + " = ";
        return List.of(
                update + "NULL",
                widen(table, column, type).orElseThrow(),
                update + sql.quote(draft),
                dropColumn(table, draft));
    }

    /** Does what {@link #replaceColumn} does, where a change of type can take its values from another column. */
    final List<String> replaceUsing(String table, String column, String type, String draft) {
        return List.of(
                widen(table, column, type).orElseThrow() + " USING " + sql.quote(draft), dropColumn(table, draft));
    }

    public final String dropColumn(String table, String column) {
        return alter(table) + " DROP COLUMN " + sql.quote(column);
    }

    public final String alter(String table) {
        return "ALTER TABLE " + sql.quote(table);
    }

    /** Returns statements that copy some columns of all rows from one table into another, by their key. */
    public List<String> merge(String from, String into, String key, List<String> columns) {
        List<String> others = columns.stream().filter(name -> !name.equals(key)).toList();
        return List.of("MERGE INTO " + sql.quote(into) + " t USING " + sql.quote(from) + " s ON (t." + sql.quote(key)
                + " = s." + sql.quote(key) + ") WHEN MATCHED THEN UPDATE SET " + assignments(others)
                + " WHEN NOT MATCHED THEN INSERT (" + sql.quote(columns.stream()) + ") VALUES ("
                + columns.stream().map(name -> "s." + sql.quote(name)).collect(Collectors.joining(", ")) + ")");
    }

    /** As {@link #merge}, for the databases that have {@code UPDATE … FROM}. */
    final List<String> updateAndInsert(String from, String into, String key, List<String> columns) {
        String same = " WHERE s." + sql.quote(key) + " = t." + sql.quote(key);
        String source = " FROM " + sql.quote(from) + " s";
        String names = sql.quote(columns.stream());
        return List.of(
                "UPDATE " + sql.quote(into) + " AS t SET "
                        + assignments(columns.stream()
                                .filter(name -> !name.equals(key))
                                .toList()) + source + same,
                "INSERT INTO " + sql.quote(into) + " (" + names + ") SELECT " + names + source
                        + " WHERE NOT EXISTS (SELECT 1 FROM " + sql.quote(into) + " t" + same + ")");
    }

    final String assignments(List<String> columns) {
        return columns.stream()
                .map(name -> sql.quote(name) + " = s." + sql.quote(name))
                .collect(Collectors.joining(", "));
    }

    /** Returns, by their names, the statements that create the indexes which must be gone while a table is altered. */
    public Map<String, String> indexesInTheWay(String table) throws SQLException {
        return Map.of();
    }

    /** Returns the query of each view in the current schema, by its name, unless the database guards views itself. */
    public Map<String, String> views() throws SQLException {
        return Map.of();
    }

    /** Returns whether a view finds its tables by name each time, so that they can be made anew under it. */
    public boolean bindsViewsLate() {
        return true;
    }

    /** Returns the views that the standard's catalog lists for a schema. */
    final Map<String, String> viewsIn(@Nullable String schema) throws SQLException {
        return sql.pairs(
                "SELECT TABLE_NAME, VIEW_DEFINITION FROM INFORMATION_SCHEMA.VIEWS WHERE TABLE_SCHEMA = ?", schema);
    }

    /** Returns a writer for some tables, which are listed parents first. */
    public RowWriter writer(List<Target> targets, Path temporaryFolder) throws SQLException {
        return new Inserts(this);
    }

    // Transactions

    /** Fails if the connection has no current schema for tables to be in. */
    public void requireSchema() throws SQLException {}

    /** Checks now the foreign keys that wait for the commit, since tables cannot be altered while any do. */
    public void checkKeys() throws SQLException {}

    /** Returns the least isolation at which a transaction sees all tables as they were at one moment. */
    public int snapshotIsolation() {
        return Connection.TRANSACTION_SERIALIZABLE;
    }

    /** Sets the isolation of the next transactions, if the database has that level. */
    public final void isolate(int level) throws SQLException {
        if (sql.connection().getMetaData().supportsTransactionIsolationLevel(level)) {
            sql.connection().setTransactionIsolation(level);
        }
    }

    /**
     * Makes a transaction that reads tables and one that alters them wait for each other, where a snapshot does not
     * hide the altering. Both name the same table, and a reader does this first.
     */
    public void takeTurn(String gate, boolean altering) throws SQLException {}

    /**
     * Waits until no other loader is changing the current schema, and keeps them out at least until the next commit
     * that is asked for. All that can be done for any database is to keep out those of this process.
     */
    public Held lock() throws SQLException {
        return lockInProcess();
    }

    /** Keeps this process's other users of the database out. It needs no schema, and survives a commit. */
    public final Held lockInProcess() throws SQLException {
        String url = Objects.toString(sql.connection().getMetaData().getURL());
        Lock lock = LOCKS_BY_URL.get(Math.floorMod(url.hashCode(), LOCKS_BY_URL.size()));
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
        return lock::unlock;
    }

    /** As {@link #lock}, but may let in others who also only add rows. */
    public Held lockForRows() throws SQLException {
        return lock();
    }

    static EspalierException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new EspalierException(null, "Interrupted", cause);
    }
}
