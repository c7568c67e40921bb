package dev.espalier.jdbc.internal.db;

import static java.util.Objects.requireNonNull;

import dev.espalier.rows.RowBatch;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlRows;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Writes to DuckDB through its appenders, which want every column that a table really has, in order. */
final class Appenders implements RowWriter {
    /** An appender reserves room for thousands of rows in each column, so only those of so many columns stay open. */
    private static final int OPEN_COLUMNS = 3_000;

    private static final int FOREIGN = -1;
    private static final int ORDINAL = -2;
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    /** For each real column, its scale and the target's column that fills it. */
    @SuppressWarnings("ArrayRecordComponent") // Read for every cell, and never compared.
    private record Order(int[] columns, int[] scales) {}

    private final Sql sql;
    private final Map<String, Order> orders = new HashMap<>();
    private final Map<String, DuckDBAppender> open = new LinkedHashMap<>();
    private int openColumns;

    Appenders(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void write(Target target, RowBatch batch, int ordinal) throws SQLException {
        SqlRows rows = target.table().rowsOf(batch);
        Order order = orderOf(target);
        DuckDBAppender appender = appenderOf(target, order.columns().length);
        for (int row = 0; row < rows.size(); row++) {
            appender.beginRow();
            for (int i = 0; i < order.columns().length; i++) {
                switch (order.columns()[i]) {
                    case FOREIGN -> appender.appendDefault();
                    case ORDINAL -> appender.append(ordinal);
                    default -> append(appender, rows.get(row, order.columns()[i]), order.scales()[i]);
                }
            }
            appender.endRow();
        }
    }

    private Order orderOf(Target target) throws SQLException {
        Order order = orders.get(target.name());
        if (order == null) {
            Map<String, Integer> real = sql.columnsOf(target.name());
            List<String> ours =
                    target.table().columns().stream().map(SqlColumn::name).toList();
            order = new Order(
                    real.keySet().stream()
                            .mapToInt(name ->
                                    target.hasOrdinal() && name.equals(Target.ORDINAL) ? ORDINAL : ours.indexOf(name))
                            .toArray(),
                    real.values().stream().mapToInt(Integer::intValue).toArray());
            orders.put(target.name(), order);
        }
        return order;
    }

    private DuckDBAppender appenderOf(Target target, int columns) throws SQLException {
        DuckDBAppender appender = open.get(target.name());
        if (appender == null) {
            while (!open.isEmpty() && openColumns + columns > OPEN_COLUMNS) {
                closeNarrowest();
            }
            // The driver begins a transaction with its first statement, and an appender alone would not be in one.
            Connection connection = sql.connection();
            sql.execute("SELECT 1");
            appender = connection
                    .unwrap(DuckDBConnection.class)
                    .createAppender(connection.getCatalog(), connection.getSchema(), target.name());
            open.put(target.name(), appender);
            openColumns += columns;
        }
        return appender;
    }

    /** Opening and flushing an appender costs time by the column, so the wide ones are the ones to keep. */
    private void closeNarrowest() throws SQLException {
        String narrowest = Collections.min(open.keySet(), Comparator.comparingInt(this::widthOf));
        openColumns -= widthOf(narrowest);
        try (DuckDBAppender appender = requireNonNull(open.remove(narrowest))) {
            appender.flush();
        }
    }

    private int widthOf(String table) {
        return requireNonNull(orders.get(table)).columns().length;
    }

    private static void append(DuckDBAppender appender, @Nullable Object value, int scale) throws SQLException {
        if (value == null) {
            appender.appendNull();
        } else if (value instanceof String text) {
            appender.append(text);
        } else if (value instanceof Long number) {
            appender.append(number);
        } else if (value instanceof Integer number) {
            appender.append(number);
        } else if (value instanceof BigDecimal number) {
            appender.append(number.setScale(scale));
        } else if (value instanceof Boolean truth) {
            appender.append(truth);
        } else if (value instanceof Float number) {
            appender.append(number);
        } else if (value instanceof Double number) {
            appender.append(number);
        } else if (value instanceof LocalDate date) {
            appender.append(date);
        } else if (value instanceof LocalTime time) {
            appender.append(time);
        } else if (value instanceof LocalDateTime timestamp) {
            appender.appendEpochMicros(ChronoUnit.MICROS.between(EPOCH, timestamp));
        } else {
            appender.append((byte[]) value);
        }
    }

    @Override
    public void flush(List<Integer> abandoned) throws SQLException {
        // Closing alone would hide a failure.
        for (DuckDBAppender appender : open.values()) {
            appender.flush();
        }
        close();
    }

    @Override
    public void close() throws SQLException {
        for (DuckDBAppender appender : open.values()) {
            appender.close();
        }
        open.clear();
        openColumns = 0;
    }
}
