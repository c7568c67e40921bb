package dev.espalier.jdbc.internal.db;

import dev.espalier.sql.SqlRows;
import dev.espalier.sql.SqlType;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** Writes to any database with batched statements. */
final class Inserts implements RowWriter {
    private final Dialect dialect;
    private final Sql sql;

    Inserts(Dialect dialect) {
        this.dialect = dialect;
        this.sql = dialect.sql();
    }

    @Override
    public void write(Target target, SqlRows rows, int ordinal) throws SQLException {
        int[] columns = target.filledBy(rows).stream().toArray();
        boolean[] asNumber = new boolean[columns.length];
        boolean[] asText = new boolean[columns.length];
        for (int i = 0; i < columns.length; i++) {
            SqlType type = target.table().columns().get(columns[i]).type();
            asText[i] = dialect.storesAsText(type);
            asNumber[i] = type.equals(SqlType.NEAREST_DOUBLE);
        }
        String marks = target.names(columns).map(name -> "?").collect(Collectors.joining(", "));
        try (PreparedStatement insert = sql.connection()
                .prepareStatement("INSERT INTO " + sql.quote(target.name()) + " (" + sql.quote(target.names(columns))
                        + ") VALUES (" + marks + ")")) {
            for (int row = 0; row < rows.size(); row++) {
                for (int i = 0; i < columns.length; i++) {
                    Object value = rows.get(row, columns[i]);
                    if (asNumber[i] && value instanceof BigDecimal number) {
                        value = nearest(number);
                    }
                    insert.setObject(i + 1, asText[i] && value != null ? rows.getSpelling(row, columns[i]) : value);
                }
                if (target.hasOrdinal()) {
                    insert.setInt(columns.length + 1, ordinal);
                }
                insert.addBatch();
            }
            insert.executeBatch();
        } catch (SQLException e) {
            throw new Refusal(target, e);
        }
    }

    private static Number nearest(BigDecimal number) {
        long whole = number.longValue();
        return number.compareTo(BigDecimal.valueOf(whole)) == 0 ? (Number) whole : (Number) number.doubleValue();
    }

    @Override
    public void flush(List<Integer> abandoned) {}

    @Override
    public void close() {}
}
