package dev.espalier.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlRowsTest {
    private static final Column SHAPE = new Column("_shape", DataType.STRING, Column.Role.SHAPE, "", "");

    private static SqlTable table(ValueType type) {
        return SqlTable.of(Group.of("t", List.of(Column.of("v", type), SHAPE)));
    }

    private static Object[] stored(SqlTable table, Object... cells) {
        SqlRows rows = table.rowsOf(RowBatch.builder(table.group()).row(cells).build());
        return IntStream.range(0, table.columns().size())
                .mapToObj(column -> rows.get(0, column))
                .map(value -> value instanceof BigDecimal number ? number.setScale(18) : value)
                .toArray();
    }

    private static Row restored(SqlTable table, Object[] values) {
        SqlRowsReader reader = table.reader();
        reader.add(values);
        return reader.build().row(0);
    }

    @ParameterizedTest
    @CsvSource({
        "DECIMAL, 12.5, false",
        "DECIMAL, 100, false",
        "DECIMAL, 12.50, true",
        "DECIMAL, 0.00, true",
        "DECIMAL, 1.00000000000000000000000000, true",
        "BIG_INTEGER, 123456789012345678901234567890, false",
        "FLOAT, 0.1, false",
        "FLOAT, 0.123456789012, true",
        "DOUBLE, 3, false",
        "DOUBLE, 1e3, true",
        "DOUBLE, -0.0, true",
        "DOUBLE, -INF, false",
        "DOUBLE, NaN, false",
        "DATE, 2024-02-29-00:00, false",
        "DATE, -0044-03-15, false",
        "DATE, 12024-03-15Z, false",
        "TIME, 24:00:00, true",
        "TIME, 10:00:00.120+05:30, true",
        "TIMESTAMP, 2024-03-31T02:30:00Z, false",
        "TIMESTAMP, 2024-12-31T23:59:59.999999999999+14:00, true",
        "BINARY, AAEC, false",
        "BINARY, AA EC, true"
    })
    void aValueComesBackAsWrittenAndIsNotedOnlyIfItMustBe(ValueType type, String text, boolean noted) {
        SqlTable table = table(type);
        Object[] values = stored(table, text);
        assertThat(values[values.length - 1]).isEqualTo(noted ? "2|v;as;" + text : null);
        assertThat(restored(table, values).getString("v")).isEqualTo(text);
        assertThat(restored(table, values).getString("_shape")).isNull();
    }

    @Test
    void aTimestampIsItsLocalValueAndItsOffset() {
        assertThat(stored(table(ValueType.TIMESTAMP), "2024-12-31T23:59:59.9999999-08:00", "1|a;present"))
                .containsExactly(
                        LocalDateTime.parse("2024-12-31T23:59:59.999999"),
                        "-08:00",
                        "1|a;present|v;as;2024-12-31T23:59:59.9999999-08:00");
    }

    @Test
    void anEditedCellWinsOverItsSpellingAndOtherNotesStay() {
        Row number =
                restored(table(ValueType.DECIMAL), new Object[] {new BigDecimal("7.2500"), "1|a;present|v;as;1.0"});
        assertThat(number.getString("v")).isEqualTo("7.25");
        assertThat(number.getString("_shape")).isEqualTo("2|a;present");
        Object[] moved = {LocalTime.NOON, "+01:00", "1|v;as;12:00:00.000Z"};
        assertThat(restored(table(ValueType.TIME), moved).getString("v")).isEqualTo("12:00:00.000+01:00");
    }

    @ParameterizedTest
    @CsvSource({"DECIMAL, 0.0000000000000000001", "DECIMAL, 100000000000000000000", "DATE, 300000-01-01"})
    void aValueThatAColumnWouldChangeIsRefused(ValueType type, String text) {
        assertThatThrownBy(() -> stored(table(type), text))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("Column \"v\" of \"t\"", text, "another type");
    }

    @Test
    void lengthsCountCharactersAndTrailingSpacesToo() {
        DataType two = new DataType(ValueType.STRING, DataType.Form.STANDARD, 2, -1, -1);
        SqlTable table = SqlTable.of(Group.of("t", List.of(new Column("v", two, Column.Role.DATA, "", ""))));
        assertThat(stored(table, "😀😀")).containsExactly("😀😀");
        assertThatThrownBy(() -> stored(table, "ab ")).hasMessageContaining("VARCHAR(2)");
    }

    @Test
    void aFlatTableNotesOnlyTheDigitsThatItsColumnLacks() {
        SqlTable table = SqlTable.of(Group.of("view", List.of(Column.of("v", ValueType.TIME))));
        assertThat(stored(table, "12:00:00.000")).containsExactly(LocalTime.NOON, null, null);
        assertThat(restored(table, stored(table, "12:00:00.0000001")).getString("v"))
                .isEqualTo("12:00:00.0000001");
    }
}
