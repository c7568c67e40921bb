package dev.espalier.jdbc.internal.db;

import dev.espalier.rows.Utf8Cells;
import dev.espalier.sql.SqlRows;
import java.sql.SQLException;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** {@code COPY FROM STDIN}. */
record PostgresInput(Sql sql) implements BulkInput {
    /** PostgreSQL counts years within an era, and takes no sign before them. */
    private static final DateTimeFormatter WITH_ERA = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR_OF_ERA, 4, 9, SignStyle.NORMAL)
            .appendPattern("-MM-dd[ HH:mm:ss.SSSSSS]")
            .appendText(ChronoField.ERA, Map.of(0L, " BC", 1L, ""))
            .toFormatter(Locale.ROOT);

    @Override
    public int chunkBytes() {
        return 1 << 20;
    }

    @Override
    public void spell(SqlRows rows, int column, Utf8Cells into) {
        String type = rows.table().columns().get(column).type().name();
        if (type.equals("BYTEA")) {
            BulkInput.spellEach(
                    rows, column, into, value -> "\\x" + HexFormat.of().formatHex((byte[]) value));
        } else if ((type.equals("DATE") || type.equals("TIMESTAMP")) && mayBeBeforeChrist(rows, column)) {
            BulkInput.spellEach(rows, column, into, value -> WITH_ERA.format((TemporalAccessor) value));
        } else {
            rows.spell(column, into);
        }
    }

    private static boolean mayBeBeforeChrist(SqlRows rows, int column) {
        for (int row = rows.nextValue(0, column); row >= 0; row = rows.nextValue(row + 1, column)) {
            if (rows.getText(row, column).charAt(0) < '1') {
                return true;
            }
        }
        return false;
    }

    @Override
    public void copy(Target target, int[] columns, List<CsvLines> rows) throws SQLException {
        CopyIn in = sql.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY " + sql.quote(target.name()) + " (" + sql.quote(target.names(columns))
                        + ") FROM STDIN (FORMAT csv)");
        try {
            for (CsvLines lines : rows) {
                in.writeToCopy(lines.bytes(), 0, lines.bytes().length);
            }
            in.endCopy();
        } catch (SQLException e) {
            throw new RowWriter.Refusal(target, e);
        } finally {
            if (in.isActive()) {
                in.cancelCopy();
            }
        }
    }
}
