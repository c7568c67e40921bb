package dev.espalier.jdbc;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.jdbc.internal.db.Failures;
import dev.espalier.jdbc.internal.db.Results;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.jdbc.internal.db.Transaction;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.sql.SqlType;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The rows of any query, for an {@link dev.espalier.build.XmlComposer} or a {@link dev.espalier.build.Mapping}. Each iteration runs the query and streams its
 * result; an iterator that is not read to its end must be closed, as builders do. Not thread-safe.
 *
 * <pre>{@code
 * Query lenses = Query.of(connection, "SELECT category, brand FROM lens WHERE price < ?", 500);
 * }</pre>
 *
 * <p>Columns are named by their labels; one that repeats gets {@code _2}, {@code _3} and so on. A decimal keeps its
 * column's scale unless that is one which a load gives to numbers of any scale: 18 or more, or 6 or more out of 38 digits.
 */
public final class Query implements Iterable<RowBatch> {
    private static final int BATCH_ROWS = 1_024;
    private static final int BATCH_BYTES = 1 << 20;
    private static final int ANY_SCALE = 18;
    private static final SqlType GROWING =
            SqlType.of(DataType.of(ValueType.DECIMAL)).forArithmetic();

    /** Gets the result for one run, and leaves with that run what it must close. */
    private interface Opener {
        ResultSet open(Batches run) throws SQLException;
    }

    private final Opener opener;

    private Query(Opener opener) {
        this.opener = opener;
    }

    /** Returns a query with a value for each of its question marks. Nothing is run yet. */
    public static Query of(Connection connection, String sql, @Nullable Object... parameters) {
        requireNonNull(connection, "connection");
        requireNonNull(sql, "sql");
        @Nullable Object[] values = parameters.clone();
        return new Query(run -> {
            // PostgreSQL's driver streams only within a transaction.
            run.own = connection.getAutoCommit() ? new Transaction(connection) : null;
            PreparedStatement statement = connection.prepareStatement(sql);
            run.statement = statement;
            statement.setFetchSize(BATCH_ROWS);
            Sql.bind(statement, values);
            return statement.executeQuery();
        });
    }

    /**
     * Returns the rows of a result that you have already, such as that of a stored procedure, from the one after its
     * current row. They can be gone through once. Closing the result is left to you.
     */
    public static Query of(ResultSet result) {
        AtomicReference<@Nullable ResultSet> unread = new AtomicReference<>(requireNonNull(result, "result"));
        return new Query(run -> {
            ResultSet rows = unread.getAndSet(null);
            if (rows == null) {
                throw new EspalierException("The rows of a ResultSet can be read only once, but they are needed again."
                        + " Give Query.of the connection and the SQL instead.");
            }
            return rows;
        });
    }

    /** Runs the query. */
    @Override
    public Batches iterator() {
        return new Batches();
    }

    /** One run of a query. */
    public final class Batches implements Iterator<RowBatch>, AutoCloseable {
        private @Nullable Transaction own;
        private @Nullable PreparedStatement statement;
        private final ResultSet rows;
        private final Results results;
        private final Group group;
        private final RowBatchBuilder batch;
        private final BitSet growing = new BitSet();
        private boolean more;

        private Batches() {
            try {
                rows = opener.open(this);
                more = rows.next();
                results = new Results(rows);
                group = groupOf(rows.getMetaData(), results);
                for (int column = 0; column < group.columns().size(); column++) {
                    growing.set(column, rows.getMetaData().getPrecision(column + 1) >= GROWING.size());
                }
                batch = RowBatch.builder(group);
            } catch (SQLException e) {
                throw failure(e);
            }
            if (!more) {
                close();
            }
        }

        /** Returns the columns, which a result has even without rows. */
        public Group group() {
            return group;
        }

        @Override
        public boolean hasNext() {
            return more;
        }

        @Override
        public RowBatch next() {
            if (!more) {
                throw new NoSuchElementException();
            }
            try {
                for (; more && batch.size() < BATCH_ROWS && batch.bytes() < BATCH_BYTES; more = rows.next()) {
                    readRow();
                }
            } catch (SQLException e) {
                throw failure(e);
            } catch (DataException e) {
                close();
                throw e;
            }
            if (!more) {
                close();
            }
            return batch.build();
        }

        private void readRow() throws SQLException {
            batch.row();
            for (int column = 0; column < group.columns().size(); column++) {
                Object value = results.get(column);
                batch.set(
                        column,
                        value instanceof BigDecimal number
                                        && number.scale() >= (growing.get(column) ? GROWING.scale() : ANY_SCALE)
                                ? number.stripTrailingZeros()
                                : value);
            }
        }

        private EspalierException failure(SQLException cause) {
            try {
                release();
            } catch (SQLException also) {
                cause.addSuppressed(also);
            }
            return Failures.of("run the query", cause);
        }

        @Override
        public void close() {
            try {
                release();
            } catch (SQLException e) {
                throw Failures.of("end the query", e);
            }
        }

        @SuppressWarnings("try") // They are there only to be closed, each even if another fails.
        private void release() throws SQLException {
            try (Transaction transaction = own;
                    Statement open = statement) {
                more = false;
                own = null;
                statement = null;
            }
        }
    }

    private static Group groupOf(ResultSetMetaData metaData, Results results) throws SQLException {
        List<Column> columns = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (int column = 0; column < metaData.getColumnCount(); column++) {
            String label = metaData.getColumnLabel(column + 1);
            String name = label;
            for (int n = 2; !taken.add(name); n++) {
                name = label + "_" + n;
            }
            columns.add(Column.of(name, results.typeOf(column)));
        }
        return Group.of("query", columns);
    }
}
