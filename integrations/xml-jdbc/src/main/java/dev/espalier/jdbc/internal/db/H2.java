package dev.espalier.jdbc.internal.db;

import dev.espalier.DataType;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlType;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** H2: definitions commit, and foreign keys cannot wait for a parent. */
final class H2 extends FullyTypedDialect {
    private static final String LOCK = "\"_espalier_lock\"";
    private static final String SESSIONS =
            "SELECT SESSION_ID || '@' || EXTRACT(EPOCH FROM SESSION_START) FROM INFORMATION_SCHEMA.SESSIONS";
    private static final int POLL_MILLIS = 10;

    H2(Sql sql) {
        super(sql);
    }

    @Override
    public SqlType fit(SqlColumn column) {
        SqlType type = column.type();
        return type.name().startsWith("TIME") ? new SqlType(type.name(), type.size(), 9) : type;
    }

    @Override
    @Nullable
    Objection objectionTo(SqlType type) {
        if (!type.isText() || type.size() == DataType.UNBOUNDED) {
            return null;
        }
        return (rows, row, column) -> rows.getText(row, column).length() <= type.size()
                ? null
                : "its type is " + type + ", and H2 counts some characters as two";
    }

    @Override
    public Map<String, String> views() throws SQLException {
        return viewsIn(sql.connection().getSchema());
    }

    @Override
    public boolean bindsViewsLate() {
        return false;
    }

    @Override
    public Keys keys() {
        return Keys.PRIMARY_FIRST;
    }

    @Override
    public RowWriter writer(List<Target> targets, Path temporaryFolder) {
        return targets.stream().anyMatch(Target::guarded) ? new ParentsFirst(this, targets) : new Inserts(this);
    }

    /** No lock of H2's outlives a definition, so the holder writes its session down, which ends when it does. */
    @Override
    @SuppressWarnings("try") // The process's own lock is there only to be held.
    public Held lock() throws SQLException {
        try (Held creating = lockInProcess()) {
            sql.execute("CREATE TABLE IF NOT EXISTS " + LOCK + " AS SELECT CAST('' AS VARCHAR) AS \"holder\"");
        }
        while (!tryLock()) {
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                throw interrupted(e);
            }
        }
        return () -> {
            sql.update("UPDATE " + LOCK + " SET \"holder\" = ''");
            sql.commit();
        };
    }

    private boolean tryLock() throws SQLException {
        List<String> holders = sql.query("SELECT \"holder\" FROM " + LOCK, row -> row.getString(1));
        if (holders.isEmpty()) {
            sql.update("INSERT INTO " + LOCK + " VALUES ('')");
        }
        boolean taken = !holders.isEmpty()
                && !sql.query(SESSIONS + " WHERE SESSION_ID <> SESSION_ID()", row -> row.getString(1))
                        .contains(holders.get(0))
                && sql.update(
                                "UPDATE " + LOCK + " SET \"holder\" = (" + SESSIONS
                                        + " WHERE SESSION_ID = SESSION_ID()) WHERE \"holder\" = ?",
                                holders.get(0))
                        > 0;
        sql.commit();
        return taken;
    }
}
