package dev.espalier.jdbc.internal.load;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Failures;
import dev.espalier.jdbc.internal.db.Results;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSource;
import dev.espalier.sql.SqlRowsReader;
import dev.espalier.sql.SqlTable;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads tables in pages, in the order of their keys, within whatever transaction the connection is in. */
public final class StoredRows implements RowSource {
    private static final int FIRST_PAGE_ROWS = 16;
    private static final int MOST_PAGE_ROWS = 16_384;
    private static final int PAGE_BYTES = 1 << 20;

    /** A table in the database: how many rows it has, and which of the group's columns have values in it. */
    private record Census(String table, long rows, List<Integer> filled) {}

    private final Dialect dialect;
    private final Sql sql;
    private final Map<String, List<Census>> censuses = new HashMap<>();
    private @Nullable List<OwnedTable> owned;

    public StoredRows(Dialect dialect) {
        this.dialect = dialect;
        this.sql = dialect.sql();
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
        SqlTable table = SqlTable.of(group).withTypes(dialect::fit);
        if (!censuses.containsKey(group.name())) {
            readInTurn(group.name(), () -> censuses.put(group.name(), countParts(table)));
        }
        List<Census> parts = requireNonNull(censuses.get(group.name()));
        if (parts.get(0).rows() == 0) {
            return Cursor.of(List.of());
        }
        return new Pages(
                table, parts, column -> wanted.test(table.columns().get(column).source()));
    }

    private void readInTurn(String table, Failures.Step queries) {
        Failures.run("read \"" + table + "\"", () -> sql.inTurn(queries));
    }

    private List<Census> countParts(SqlTable table) throws SQLException {
        if (owned == null) {
            LoadCatalog catalog = new LoadCatalog(dialect);
            owned = catalog.exists() ? catalog.tables() : List.of();
        }
        String name = table.group().name();
        List<Integer> rest = new ArrayList<>(
                IntStream.range(0, table.columns().size()).boxed().toList());
        List<Census> parts = new ArrayList<>();
        for (OwnedTable part : owned) {
            if (part.kind() == OwnedTable.Kind.OVERFLOW && part.isPartOf(name)) {
                List<Integer> own = rest.stream()
                        .filter(i -> i != keyColumnOf(table)
                                && part.columns()
                                        .containsKey(table.columns().get(i).name()))
                        .toList();
                rest.removeAll(own);
                parts.add(count(part.name(), table, own));
            }
        }
        parts.add(0, count(name, table, rest));
        return parts;
    }

    /** Wide tables are mostly empty, and the database finds out where much faster than a driver hands over nulls. */
    private Census count(String name, SqlTable table, List<Integer> columns) throws SQLException {
        String counts = columns.stream()
                .map(column ->
                        ", COUNT(" + sql.quote(table.columns().get(column).name()) + ")")
                .collect(Collectors.joining());
        return sql.query("SELECT COUNT(*)" + counts + " FROM " + sql.quote(name), row -> {
                    List<Integer> filled = new ArrayList<>();
                    for (int i = 0; i < columns.size(); i++) {
                        if (row.getLong(i + 2) > 0) {
                            filled.add(columns.get(i));
                        }
                    }
                    return new Census(name, row.getLong(1), filled);
                })
                .get(0);
    }

    private static int keyColumnOf(SqlTable table) {
        return table.group().indexOf(Column.Role.ID) < 0
                ? -1
                : table.columns().stream()
                        .map(column -> column.source().role())
                        .toList()
                        .indexOf(Column.Role.ID);
    }

    private static DataException withoutKeys(String table) {
        return new DataException("Some rows of \"" + table + "\" have no key, or that of another row, and would be left"
                + " out. Give each row a key of its own.");
    }

    /** Takes the cells of one row, in the order in which they were asked for. */
    @FunctionalInterface
    private interface RowTaker {
        void take(long key, Results cells) throws SQLException;
    }

    /** A query for each page leaves no result open, and some drivers allow only one. */
    private final class Pages implements Cursor {
        private final SqlTable table;
        private final Map<String, int[]> columnsByTable = new LinkedHashMap<>();
        private final int keyColumn;
        private final SqlRowsReader reader;
        private long lastKey = Long.MIN_VALUE;
        private int pageRows = FIRST_PAGE_ROWS;
        private long unread;
        private boolean done;

        Pages(SqlTable table, List<Census> parts, IntPredicate wanted) {
            this.table = table;
            this.unread = parts.get(0).rows();
            this.reader = table.reader();
            this.keyColumn = keyColumnOf(table);
            if (!parts.get(0).filled().contains(keyColumn)) {
                throw withoutKeys(table.group().name());
            }
            parts.forEach(part -> columnsByTable.put(
                    part.table(),
                    part.filled().stream()
                            .mapToInt(Integer::intValue)
                            .filter(column -> column != keyColumn && wanted.test(column))
                            .toArray()));
        }

        @Override
        public @Nullable RowBatch next() {
            if (done) {
                return null;
            }
            String name = table.group().name();
            readInTurn(name, () -> readPage(name));
            done = reader.size() < pageRows;
            unread -= reader.size();
            if (done && unread > 0) {
                throw withoutKeys(name);
            }
            long fitting = (long) PAGE_BYTES * reader.size() / Math.max(1, reader.bytes());
            pageRows = (int) Math.max(1, Math.min(fitting, Math.min(pageRows * 8L, MOST_PAGE_ROWS)));
            return reader.size() == 0 ? null : reader.build();
        }

        /** A table that continues another has no keys but that one's, so a page of it reaches at least as far. */
        private void readPage(String name) throws SQLException {
            Map<Long, @Nullable Object[]> continued = new HashMap<>();
            for (Map.Entry<String, int[]> part : columnsByTable.entrySet()) {
                if (!part.getKey().equals(name) && part.getValue().length > 0) {
                    query(
                            part.getKey(),
                            (key, cells) ->
                                    read(cells, part.getValue(), continued.computeIfAbsent(key, absent -> newRow())));
                }
            }
            int[] columns = requireNonNull(columnsByTable.get(name));
            @Nullable Object[] reused = newRow();
            query(name, (key, cells) -> {
                @Nullable Object[] values = continued.getOrDefault(key, reused);
                read(cells, columns, values);
                values[keyColumn] = key;
                reader.add(values);
                lastKey = key;
            });
        }

        private @Nullable Object[] newRow() {
            return new Object[table.columns().size()];
        }

        private void read(Results cells, int[] columns, @Nullable Object[] values) throws SQLException {
            for (int i = 0; i < columns.length; i++) {
                values[columns[i]] = cells.get(i + 1);
            }
        }

        private void query(String name, RowTaker taker) throws SQLException {
            String key = sql.quote(table.columns().get(keyColumn).name());
            String others = IntStream.of(requireNonNull(columnsByTable.get(name)))
                    .mapToObj(column ->
                            ", " + sql.quote(table.columns().get(column).name()))
                    .collect(Collectors.joining());
            try (PreparedStatement page = sql.connection()
                    .prepareStatement("SELECT " + key + others + " FROM " + sql.quote(name) + " WHERE " + key
                            + " > ? ORDER BY " + key + dialect.limit(pageRows))) {
                page.setMaxRows(pageRows);
                page.setLong(1, lastKey);
                try (ResultSet rows = page.executeQuery()) {
                    Results cells = new Results(rows);
                    while (rows.next()) {
                        taker.take(rows.getLong(1), cells);
                    }
                }
            }
        }
    }
}
