package dev.espalier.jdbc;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Failures;
import dev.espalier.jdbc.internal.db.Results;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.jdbc.internal.db.Transaction;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSource;
import dev.espalier.sql.SqlRowsReader;
import dev.espalier.sql.SqlTable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a schema's tables, for a {@link dev.espalier.build.HierarchyBuilder}. Tables are read in pages in the order of their keys, so
 * they can be far larger than the heap. Not thread-safe.
 *
 * <p>On a connection that commits by itself, all tables are read in one transaction, which {@link #close} ends. On any
 * other they are read in yours, uncommitted changes included, and must not change until this is closed.
 */
public final class TableRows implements RowSource, AutoCloseable {
    private static final int FIRST_PAGE_ROWS = 16;
    private static final int MOST_PAGE_ROWS = 16_384;
    private static final int PAGE_BYTES = 1 << 20;

    /** How many rows a table has, and which of its columns have values. */
    private record Census(long rows, BitSet filled) {}

    private final Dialect dialect;
    private final Sql sql;
    private final Map<String, Census> censuses = new HashMap<>();
    private final int isolation;
    private final @Nullable Transaction own;

    private TableRows(Connection connection) throws SQLException {
        this.dialect = Dialect.of(connection);
        this.sql = dialect.sql();
        this.isolation = connection.getTransactionIsolation();
        if (connection.getAutoCommit()) {
            dialect.isolate(Connection.TRANSACTION_SERIALIZABLE);
            own = new Transaction(connection);
        } else {
            own = null;
        }
    }

    /** Starts to read tables that are named and laid out as a schema's groups, whoever made them. */
    public static TableRows of(Connection connection) {
        try {
            return new TableRows(connection);
        } catch (SQLException e) {
            throw Failures.of("read the tables", e);
        }
    }

    @Override
    public Cursor open(Group group) {
        return open(group, column -> true);
    }

    @Override
    public Cursor openKeys(Group group) {
        return open(group, Column::isGenerated);
    }

    private Cursor open(Group group, Predicate<Column> wanted) {
        SqlTable table = SqlTable.of(group).retyped(dialect::fit);
        try {
            Census census = censusOf(table);
            int[] columns = census.filled().stream()
                    .filter(column -> wanted.test(table.columns().get(column).source()))
                    .toArray();
            if (census.rows() > 0 && !census.filled().get(keyColumnOf(table))) {
                throw withoutKeys(group.name());
            }
            return census.rows() == 0 ? Cursor.of(List.of()) : new Pages(table, columns, census.rows());
        } catch (SQLException e) {
            throw Failures.of("read \"" + group.name() + "\"", e);
        }
    }

    /** Wide tables are mostly empty, and the database finds out where much faster than a driver hands over nulls. */
    private Census censusOf(SqlTable table) throws SQLException {
        Census known = censuses.get(table.group().name());
        if (known != null) {
            return known;
        }
        String counts = table.columns().stream()
                .map(column -> "COUNT(" + sql.quote(column.name()) + ")")
                .collect(Collectors.joining(", "));
        Census census = sql.query(
                        "SELECT " + counts + ", COUNT(*) FROM "
                                + sql.quote(table.group().name()),
                        row -> {
                            BitSet filled = new BitSet();
                            for (int i = 0; i < table.columns().size(); i++) {
                                filled.set(i, row.getLong(i + 1) > 0);
                            }
                            return new Census(row.getLong(table.columns().size() + 1), filled);
                        })
                .get(0);
        censuses.put(table.group().name(), census);
        return census;
    }

    private static int keyColumnOf(SqlTable table) {
        return table.columns().stream()
                .map(column -> column.source().role())
                .toList()
                .indexOf(Column.Role.ID);
    }

    private static DataException withoutKeys(String table) {
        return new DataException("Some rows of \"" + table + "\" have no key, or that of another row, and would be left"
                + " out. Give each row a key of its own.");
    }

    @Override
    public void close() {
        try {
            if (own != null) {
                own.close();
                dialect.isolate(isolation);
            }
        } catch (SQLException e) {
            throw Failures.of("end reading the tables", e);
        }
    }

    /** A query for each page leaves no result open, and some drivers allow only one. */
    private final class Pages implements Cursor {
        private final String name;
        private final int[] columns;
        private final String query;
        private final int keyColumn;
        private final SqlRowsReader reader;
        private final @Nullable Object[] values;
        private long lastKey = Long.MIN_VALUE;
        private int pageRows = FIRST_PAGE_ROWS;
        private long unread;
        private boolean done;

        Pages(SqlTable table, int[] columns, long rows) {
            this.unread = rows;
            this.name = table.group().name();
            this.columns = columns;
            this.reader = table.reader();
            this.values = new Object[table.columns().size()];
            this.keyColumn = keyColumnOf(table);
            String key = sql.quote(table.columns().get(keyColumn).name());
            this.query = "SELECT "
                    + sql.quote(IntStream.of(columns)
                            .mapToObj(i -> table.columns().get(i).name())) + " FROM " + sql.quote(name) + " WHERE "
                    + key + " > ? ORDER BY " + key;
        }

        @Override
        public @Nullable RowBatch next() {
            if (done) {
                return null;
            }
            try (PreparedStatement page = sql.connection().prepareStatement(query + dialect.limit(pageRows))) {
                page.setMaxRows(pageRows);
                page.setLong(1, lastKey);
                try (ResultSet rows = page.executeQuery()) {
                    read(rows);
                }
            } catch (SQLException e) {
                throw Failures.of("read \"" + name + "\"", e);
            }
            done = reader.size() < pageRows;
            unread -= reader.size();
            if (done && unread > 0) {
                throw withoutKeys(name);
            }
            long fitting = (long) PAGE_BYTES * reader.size() / Math.max(1, reader.bytes());
            pageRows = (int) Math.max(1, Math.min(fitting, Math.min(pageRows * 8L, MOST_PAGE_ROWS)));
            return reader.size() == 0 ? null : reader.build();
        }

        private void read(ResultSet rows) throws SQLException {
            Results results = new Results(rows);
            while (rows.next()) {
                for (int i = 0; i < columns.length; i++) {
                    values[columns[i]] = results.get(i);
                }
                reader.add(values);
                lastKey = ((Number) requireNonNull(values[keyColumn])).longValue();
            }
        }
    }
}
