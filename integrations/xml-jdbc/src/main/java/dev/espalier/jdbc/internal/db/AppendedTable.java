package dev.espalier.jdbc.internal.db;

import dev.espalier.sql.SqlRows;
import dev.espalier.sql.SqlType;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** One table of DuckDB's. Rows go to its appender if that is open, and are held until a flush if not. */
final class AppendedTable implements AutoCloseable {
    private static final int FOREIGN = -1;
    private static final int ORDINAL = -2;

    /** An appender passes rows on by their number alone, however large they are. */
    private static final int MOST_UNSENT_BYTES = 16 << 20;

    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    private final Sql sql;
    private final String name;

    /** An appender wants every column that the table really has. For each, this has the target's that fills it. */
    private final int[] columns;

    private final int[] scales;
    private final List<SparseRows> held = new ArrayList<>();
    private long heldBytes;
    private long unsentBytes;
    private @Nullable DuckDBAppender appender;

    AppendedTable(Sql sql, Target target) throws SQLException {
        this.sql = sql;
        this.name = target.name();
        Map<String, SqlType> real = sql.columnsOf(name);
        Map<String, Integer> ours = new HashMap<>();
        target.columns().forEach((index, column) -> ours.put(column, index));
        if (target.hasOrdinal()) {
            ours.put(Target.ORDINAL, ORDINAL);
        }
        this.columns = real.keySet().stream()
                .mapToInt(column -> ours.getOrDefault(column, FOREIGN))
                .toArray();
        this.scales = real.values().stream().mapToInt(SqlType::scale).toArray();
    }

    int width() {
        return columns.length;
    }

    boolean isOpen() {
        return appender != null;
    }

    /** Returns whether it has taken no rows since it was last flushed. */
    boolean isIdle() {
        return appender == null && held.isEmpty();
    }

    long heldBytes() {
        return heldBytes;
    }

    void open() throws SQLException {
        // The driver begins a transaction with its first statement, and an appender alone would not be in one.
        Connection connection = sql.connection();
        sql.execute("SELECT 1");
        appender = connection
                .unwrap(DuckDBConnection.class)
                .createAppender(connection.getCatalog(), connection.getSchema(), name);
    }

    /** Takes rows, and returns how many more bytes are held for that. */
    long add(SqlRows given, int ordinal) throws SQLException {
        SparseRows rows = new SparseRows(given, columns, ordinal);
        if (appender != null) {
            append(appender, rows);
            return 0;
        }
        held.add(rows);
        heldBytes += rows.bytes();
        return rows.bytes();
    }

    private void append(DuckDBAppender to, SparseRows rows) throws SQLException {
        for (; rows.hasRow(); rows.endRow()) {
            to.beginRow();
            for (int position = 0; position < columns.length; position++) {
                switch (columns[position]) {
                    case FOREIGN -> to.appendDefault();
                    case ORDINAL -> to.append(rows.ordinal());
                    default -> append(to, rows.take(position), scales[position]);
                }
            }
            to.endRow();
        }
        unsentBytes += rows.bytes();
        if (unsentBytes > MOST_UNSENT_BYTES) {
            to.flush();
            unsentBytes = 0;
        }
    }

    private static void append(DuckDBAppender to, @Nullable Object value, int scale) throws SQLException {
        if (value == null) {
            to.appendNull();
        } else if (value instanceof String text) {
            to.append(text);
        } else if (value instanceof Long number) {
            to.append(number);
        } else if (value instanceof Integer number) {
            to.append(number);
        } else if (value instanceof BigDecimal number) {
            to.append(number.setScale(scale));
        } else if (value instanceof Boolean truth) {
            to.append(truth);
        } else if (value instanceof Float number) {
            to.append(number);
        } else if (value instanceof Double number) {
            to.append(number);
        } else if (value instanceof LocalDate date) {
            to.append(date);
        } else if (value instanceof LocalTime time) {
            to.append(time);
        } else if (value instanceof LocalDateTime timestamp) {
            to.appendEpochMicros(ChronoUnit.MICROS.between(EPOCH, timestamp));
        } else {
            to.append((byte[]) value);
        }
    }

    /** Puts all rows into the table, and closes the appender. */
    void flush() throws SQLException {
        if (!held.isEmpty()) {
            open();
        }
        if (appender != null) {
            for (SparseRows rows : held) {
                append(appender, rows);
            }
            // Closing alone would hide a failure.
            appender.flush();
        }
        close();
    }

    @Override
    public void close() throws SQLException {
        held.clear();
        unsentBytes = 0;
        heldBytes = 0;
        if (appender != null) {
            appender.close();
            appender = null;
        }
    }
}
