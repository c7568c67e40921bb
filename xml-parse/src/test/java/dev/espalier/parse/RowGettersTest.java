package dev.espalier.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.rows.OffsetDate;
import dev.espalier.rows.Row;
import dev.espalier.schema.HierarchicalSchema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;

class RowGettersTest {
    private static Row rowWith(String type, String text) {
        HierarchicalSchema schema = Documents.xsd("<xs:element name='r' type='xs:" + type + "'/>");
        return Flattener.of(schema)
                .flatten(Documents.bytes("<r>" + text + "</r>"))
                .group("r")
                .row(0);
    }

    @Test
    void eachTypeHasItsGetter() {
        assertThat(rowWith("boolean", "1").getBoolean("r")).isTrue();
        assertThat(rowWith("double", "-INF").getDouble("r")).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(rowWith("integer", "1" + "0".repeat(30)).getBigInteger("r")).isEqualTo(BigInteger.TEN.pow(30));
        assertThat(rowWith("time", "10:30:00.5").getTime("r")).isEqualTo("10:30:00.500");
        assertThat(rowWith("dateTime", "2024-02-29T24:00:00").getTimestamp("r")).isEqualTo("2024-03-01T00:00");
        assertThat(rowWith("base64Binary", "AQI=").getBytes("r")).containsExactly(1, 2);
    }

    @Test
    void aDateKeepsItsOffset() {
        Row row = rowWith("date", "2024-02-29+05:30");
        OffsetDate date = (OffsetDate) row.get("r");

        assertThat(row.getDate("r")).isEqualTo("2024-02-29");
        assertThat(row.getOffset("r")).isEqualTo(ZoneOffset.ofHoursMinutes(5, 30));
        assertThat(date.with(ChronoField.YEAR, 2023)).hasToString("2023-02-28+05:30");
        assertThat(date.with(ChronoField.OFFSET_SECONDS, 0)).hasToString("2024-02-29Z");
        assertThat(date.until(LocalDate.of(2024, 3, 2), ChronoUnit.DAYS)).isEqualTo(2);
    }

    @Test
    void aNumberIsNeverCutToFitItsGetter() {
        assertThatThrownBy(() -> rowWith("long", "2147483648").getInt("r")).hasMessageContaining("an int");
        assertThatThrownBy(() -> rowWith("integer", "9".repeat(19)).getLong("r"))
                .hasMessageContaining("a long");
    }

    @Test
    void eachTypeHasItsObject() {
        assertThat(rowWith("int", " 07 ").get("r")).isEqualTo(7);
        assertThat(rowWith("integer", "-" + "9".repeat(30)).get("r")).isEqualTo(new BigInteger("-" + "9".repeat(30)));
        assertThat(rowWith("decimal", "1.50").get("r")).isEqualTo(new BigDecimal("1.50"));
        assertThat(rowWith("float", "1.5E3").get("r")).isEqualTo(1500f);
        assertThat(rowWith("time", "10:30:00Z").get("r")).isEqualTo(OffsetTime.parse("10:30Z"));
        assertThat(rowWith("hexBinary", "0aFF").get("r")).isEqualTo(new byte[] {10, -1});
    }
}
