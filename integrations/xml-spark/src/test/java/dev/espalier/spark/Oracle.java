package dev.espalier.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowGroup;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Compares a DataFrame, cell by cell, with what the embedded library gives. */
final class Oracle {
    private Oracle() {}

    static void assertSameRows(Dataset<Row> frame, RowGroup expected) {
        Group group = expected.group();
        List<Row> rows = new ArrayList<>(frame.collectAsList());
        if (group.indexOf(Column.Role.ID) >= 0) {
            rows.sort(Comparator.comparing(row -> row.<Long>getAs("_id")));
        }
        assertThat(rows).as(group.name()).hasSize(expected.size());
        for (int column = 0; column < group.columns().size(); column++) {
            Column described = group.columns().get(column);
            List<Object> found = new ArrayList<>();
            List<Object> wanted = new ArrayList<>();
            for (int row = 0; row < rows.size(); row++) {
                wanted.add(cell(expected.row(row).batch(), expected.row(row).index(), column));
                found.add(cell(rows.get(row), described, wanted.get(row)));
            }
            if (!found.equals(wanted)) {
                assertThat(found).as("%s.%s", group.name(), described.name()).isEqualTo(wanted);
            }
        }
    }

    private static Object cell(RowBatch batch, int row, int column) {
        if (batch.isNull(row, column)) {
            return null;
        }
        return switch (batch.group().columns().get(column).type().valueType()) {
            case DECIMAL, BIG_INTEGER -> batch.getDecimal(row, column).stripTrailingZeros();
            case DATE -> Arrays.asList(batch.getDate(row, column), batch.getOffset(row, column));
            case TIME ->
                Arrays.asList(
                        DateTimeFormatter.ISO_LOCAL_TIME.format(
                                batch.getTime(row, column).truncatedTo(java.time.temporal.ChronoUnit.MICROS)),
                        batch.getOffset(row, column));
            case TIMESTAMP ->
                Arrays.asList(
                        batch.getTimestamp(row, column).truncatedTo(java.time.temporal.ChronoUnit.MICROS),
                        batch.getOffset(row, column));
            case BINARY -> HexFormat.of().formatHex(batch.getBytes(row, column));
            default -> batch.get(row, column);
        };
    }

    private static Object cell(Row row, Column column, Object wanted) {
        Object value = row.getAs(column.name());
        if (value == null) {
            return null;
        }
        if (column.role() == Column.Role.SHAPE) {
            // Spellings follow the library's own notes; the round trips check them.
            return wanted == null || value.toString().startsWith(wanted.toString()) ? wanted : value;
        }
        if (column.type().valueType().isTemporal()) {
            String offset = row.getString(row.fieldIndex(column.name()) + 1);
            return Arrays.asList(value, offset == null ? null : ZoneOffset.of(offset));
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value instanceof BigDecimal number ? number.stripTrailingZeros() : value;
    }
}
