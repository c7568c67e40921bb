package dev.espalier.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.Format;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A member takes a value only if it can hold all of it. */
class MemberValuesTest {
    record Day(@At(".") LocalDate value) {}

    record Time(@At(".") LocalTime value) {}

    record Moment(@At(".") LocalDateTime value) {}

    record Stamp(@At(".") @Format("yyyyMMddHHmmxx") LocalDateTime value) {}

    record Single(@At(".") float value) {}

    record Twice(@At(".") double value) {}

    record Exact(@At(".") BigDecimal value) {}

    private static <T> T read(Class<T> type, String text) {
        return RecordReader.of(type, View.rows("/r")).list(document(text)).get(0);
    }

    private static <T> T read(Class<T> type, String xsdType, String text) {
        HierarchicalSchema schema = Documents.xsd("<xs:element name='r' type='xs:" + xsdType + "'/>");
        return RecordReader.of(type, schema).list(document(text)).get(0);
    }

    private static Source document(String text) {
        return Source.ofString("<r>" + text + "</r>");
    }

    @Test
    void aTimeRefusesDigitsPastTheNanosecond() {
        assertThat(read(Time.class, "03:04:05.123456789000").value()).isEqualTo("03:04:05.123456789");

        assertThatThrownBy(() -> read(Time.class, "03:04:05.123456789001")).hasMessageContaining("nanosecond");
        assertThatThrownBy(() -> read(Moment.class, "dateTime", "2026-01-02T03:04:05.0000000001"))
                .hasMessageContaining("nanosecond", "Use String");
    }

    @Test
    void aLocalTypeRefusesAnOffset() {
        assertThat(read(Moment.class, "2026-01-02T03:04:05").value()).isEqualTo("2026-01-02T03:04:05");

        assertThatThrownBy(() -> read(Moment.class, "2026-01-02T03:04:05Z"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("At /r, Moment.value", "offset would be lost", "OffsetDateTime");
        assertThatThrownBy(() -> read(Day.class, "date", "2026-01-02+05:00")).hasMessageContaining("OffsetDate,");
        assertThatThrownBy(() -> read(Time.class, "03:04:05-01:00")).hasMessageContaining("OffsetTime");
        assertThatThrownBy(() -> read(Stamp.class, "202601020304+0100")).hasMessageContaining("offset would be lost");
    }

    @Test
    void aDateTakesATimestampOnlyAtMidnight() {
        assertThat(read(Day.class, "dateTime", "2026-01-02T00:00:00").value()).isEqualTo("2026-01-02");

        assertThatThrownBy(() -> read(Day.class, "dateTime", "2026-01-02T00:00:01"))
                .hasMessageContaining("time of day would be lost");
        assertThatThrownBy(() -> read(Time.class, "dateTime", "2026-01-02T00:00:01"))
                .isInstanceOf(SchemaException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.1", "-0", "2e23", "0.10000000000000001", "1.500000000000000000000", "4.9e-324", "NaN"})
    void aDoubleTakesWhatItGivesBack(String text) {
        assertThat(read(Twice.class, text)).isEqualTo(new Twice(Double.parseDouble(text)));
    }

    @Test
    void aDoubleTakesAllThatJavaPrints() {
        List<Double> numbers = new Random(1)
                .longs(2_000)
                .mapToObj(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .toList();
        String all = numbers.stream().map(number -> "<n>" + number + "</n>").collect(Collectors.joining());

        assertThat(RecordReader.of(Twice.class, View.rows("/r/n")).list(document(all)))
                .extracting(Twice::value)
                .isEqualTo(numbers);
    }

    @ParameterizedTest
    @ValueSource(strings = {"9007199254740993", "1234567890123456.78", "1e400", "1e-400"})
    void aDoubleRefusesToRound(String text) {
        assertThatThrownBy(() -> read(Twice.class, text))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(text, "would be rounded", "BigDecimal");
    }

    @Test
    void onlyADeclaredFloatingPointTypeMeansTheNearestValue() {
        assertThat(read(Single.class, "float", "16777217").value()).isEqualTo(16777216f);
        assertThat(read(Twice.class, "double", "9007199254740993").value()).isEqualTo(9007199254740992d);
        assertThat(read(Single.class, "decimal", "19.99").value()).isEqualTo(19.99f);

        assertThatThrownBy(() -> read(Single.class, "double", "16777217")).hasMessageContaining("would be rounded");
        assertThatThrownBy(() -> read(Single.class, "decimal", "1234567.89")).hasMessageContaining("would be rounded");
    }

    @Test
    void aBigDecimalKeepsEveryDigitBeforeAnExponent() {
        assertThat(read(Exact.class, "double", "1.2345678901234567890123E3").value())
                .isEqualTo("1234.5678901234567890123");
        assertThat(read(Exact.class, "0e-999999999").value()).isEqualTo("0");

        assertThatThrownBy(() -> read(Exact.class, "1e999999999")).hasMessageContaining("out of range");
        assertThatThrownBy(() -> read(Exact.class, "decimal", "1e3")).hasMessageContaining("needs a decimal");
    }
}
