package dev.espalier.jdbc.internal.db;

import dev.espalier.sql.SqlRows;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes to DuckDB. An appender reserves room for thousands of rows in each column, and is slow to open, so only the
 * first tables keep one. The rows of the others are held until memory is short, and then the largest lot goes in.
 */
final class Appenders implements RowWriter {
    private static final int OPEN_COLUMNS = 2_000;
    private static final long MOST_HELD_BYTES =
            Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 6);

    private final Sql sql;
    private final Map<String, AppendedTable> tables = new LinkedHashMap<>();
    private long heldBytes;

    Appenders(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void write(Target target, SqlRows rows, int ordinal) throws SQLException {
        AppendedTable table = tables.get(target.name());
        if (table == null) {
            table = new AppendedTable(sql, target);
            tables.put(target.name(), table);
        }
        if (table.isIdle() && openColumns() + table.width() <= OPEN_COLUMNS) {
            table.open();
        }
        heldBytes += table.add(rows, ordinal);
        while (heldBytes > MOST_HELD_BYTES) {
            AppendedTable largest =
                    Collections.max(tables.values(), Comparator.comparingLong(AppendedTable::heldBytes));
            heldBytes -= largest.heldBytes();
            largest.flush();
        }
    }

    private int openColumns() {
        return tables.values().stream()
                .filter(AppendedTable::isOpen)
                .mapToInt(AppendedTable::width)
                .sum();
    }

    @Override
    public void flush(List<Integer> abandoned) throws SQLException {
        for (AppendedTable table : tables.values()) {
            table.flush();
        }
        heldBytes = 0;
    }

    @Override
    public void close() throws SQLException {
        for (AppendedTable table : tables.values()) {
            table.close();
        }
    }
}
