package dev.espalier.jdbc;

import dev.espalier.Group;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Failures;
import dev.espalier.jdbc.internal.db.Transaction;
import dev.espalier.jdbc.internal.load.LoadCatalog;
import dev.espalier.jdbc.internal.load.StoredRows;
import dev.espalier.rows.RowSource;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a schema's tables, for a {@link dev.espalier.build.HierarchyBuilder}. Tables are read in pages in the
 * order of their keys, so they can be far larger than the heap. Not thread-safe.
 *
 * <p>On a connection that commits by itself, all tables are read in one transaction, which {@link #close} ends. On any
 * other they are read in yours, uncommitted changes included, and must not change until this is closed.
 */
public final class TableRows implements RowSource, AutoCloseable {
    private final Dialect dialect;
    private final StoredRows rows;
    private final int isolation;
    private @Nullable Transaction own;

    private TableRows(Connection connection) throws SQLException {
        this.dialect = Dialect.of(connection);
        this.rows = new StoredRows(dialect);
        this.isolation = connection.getTransactionIsolation();
        if (connection.getAutoCommit()) {
            LoadCatalog catalog = new LoadCatalog(dialect);
            boolean loaded = catalog.exists();
            dialect.isolate(dialect.snapshotIsolation());
            own = new Transaction(connection);
            if (loaded) {
                catalog.takeTurn(false);
            }
        }
    }

    /** Starts to read tables that are named and laid out as a schema's groups, whoever made them. */
    public static TableRows of(Connection connection) {
        return Failures.attempt("read the tables", () -> new TableRows(connection));
    }

    @Override
    public Cursor open(Group group) {
        return rows.open(group);
    }

    @Override
    public Cursor openKeys(Group group) {
        return rows.openKeys(group);
    }

    @Override
    public void close() {
        Transaction open = own;
        own = null;
        if (open != null) {
            Failures.run("end reading the tables", () -> {
                open.close();
                dialect.isolate(isolation);
            });
        }
    }
}
