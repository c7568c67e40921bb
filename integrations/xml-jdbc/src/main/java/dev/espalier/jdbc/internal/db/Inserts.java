package dev.espalier.jdbc.internal.db;

import dev.espalier.DataException;
import dev.espalier.rows.RowBatch;
import dev.espalier.sql.SqlRows;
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
    public void write(Target target, RowBatch batch, int ordinal) throws SQLException {
        SqlRows rows = target.table().rowsOf(batch);
        int[] columns = Target.filledBy(rows).stream().toArray();
        boolean[] asText = new boolean[columns.length];
        for (int i = 0; i < columns.length; i++) {
            asText[i] = dialect.storesAsText(
                    target.table().columns().get(columns[i]).type());
        }
        String marks = target.names(columns).map(name -> "?").collect(Collectors.joining(", "));
        try (PreparedStatement insert = sql.connection()
                .prepareStatement("INSERT INTO " + sql.quote(target.name()) + " (" + sql.quote(target.names(columns))
                        + ") VALUES (" + marks + ")")) {
            for (int row = 0; row < rows.size(); row++) {
                for (int i = 0; i < columns.length; i++) {
                    Object value = rows.get(row, columns[i]);
                    if (value instanceof Number number && !dialect.holds(number)) {
                        throw new DataException("The database may not keep " + number + " in column \""
                                + target.table().columns().get(columns[i]).name() + "\". Give it the type string.");
                    }
                    insert.setObject(i + 1, asText[i] && value != null ? rows.getSpelling(row, columns[i]) : value);
                }
                if (target.hasOrdinal()) {
                    insert.setInt(columns.length + 1, ordinal);
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    @Override
    public void flush(List<Integer> abandoned) {}

    @Override
    public void close() {}
}
