package dev.espalier.jdbc.internal.db;

import dev.espalier.sql.SqlRows;
import java.sql.SQLException;
import java.util.List;

/** Puts rows into tables within the connection's transaction, children before their parents or not. */
public interface RowWriter extends AutoCloseable {
    /** The database's refusal of rows for one table, which may have been written some calls ago. */
    final class Refusal extends SQLException {
        private static final long serialVersionUID = 1L;

        private final String group;

        Refusal(Target target, SQLException cause) {
            super(cause.getMessage(), cause.getSQLState(), cause.getErrorCode(), cause);
            setNextException(cause.getNextException());
            this.group = target.table().group().name();
        }

        public String group() {
            return group;
        }
    }

    /** Takes rows of the source with this ordinal. Until {@link #flush}, the connection may be in use. */
    void write(Target target, SqlRows rows, int ordinal) throws SQLException;

    /** Returns whether rows are used after {@link #write} returns. */
    default boolean keepsBatches() {
        return false;
    }

    /** Waits until every row is in its table, except perhaps those of abandoned sources, which may lack their parents. */
    void flush(List<Integer> abandoned) throws SQLException;

    /** Frees the connection. Rows that were not flushed may or may not be in the transaction. */
    @Override
    void close() throws SQLException;
}
