package dev.espalier.jdbc.internal.db;

import java.sql.Connection;
import java.sql.SQLException;

/** Takes a connection out of auto-commit for a while. Closing rolls back whatever was not committed. */
public final class Transaction implements AutoCloseable {
    private final Connection connection;
    private final boolean autoCommit;

    /** Commits what the caller had under way, since that is not ours to roll back. */
    public Transaction(Connection connection) throws SQLException {
        this.connection = connection;
        this.autoCommit = connection.getAutoCommit();
        if (autoCommit) {
            connection.setAutoCommit(false);
        } else {
            connection.commit();
        }
    }

    @Override
    public void close() throws SQLException {
        connection.rollback();
        connection.setAutoCommit(autoCommit);
    }
}
