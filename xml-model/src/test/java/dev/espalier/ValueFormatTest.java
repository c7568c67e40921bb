package dev.espalier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueFormatTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0.00                   | DECIMAL   | 7.50                    | 7.50
            0,00                   | DECIMAL   | -1234,50                | -1234.50
            "#,##0.00"             | DECIMAL   | 1,234,567.50            | 1234567.50
            "#,###.##"             | DECIMAL   | 1,234.5                 | 1234.5
            "#.##0,00"             | DECIMAL   | 1.234,50                | 1234.50
            "#.##0"                | DECIMAL   | 1.234                   | 1234
            "# ##0,00 €"           | DECIMAL   | 1 234,50 €              | 1234.50
            "#'##0.00"             | DECIMAL   | 1'234.50                | 1234.50
            "EUR # ##0,00"         | DECIMAL   | EUR 234,50              | 234.50
            0.00;(0.00)            | DECIMAL   | (3.10)                  | -3.10
            0.0%                   | DECIMAL   | 12.5%                   | 0.125
            00000                  | DECIMAL   | 00042                   | 42
            dd-MM-yyyy             | DATE      | 31-01-2024              | 2024-01-31
            yyyyMMdd               | DATE      | 20240229                | 2024-02-29
            d. MMMM yyyy in de     | DATE      | 1. März 2024            | 2024-03-01
            dd.MM.yyyyXXX          | DATE      | 01.03.2024+13:00        | 2024-03-01+13:00
            h:mm a                 | TIME      | 8:30 PM                 | 20:30
            yyyy-MM-dd HH:mm:ss    | TIMESTAMP | 2024-01-31 08:30:05     | 2024-01-31T08:30:05
            yyyyMMddHHmmssZ        | TIMESTAMP | 20240131083005-0500     | 2024-01-31T08:30:05-05:00
            MM/yyyy                | STRING    | 02/2024                 | 2024-02
            """)
    void readsAndWritesTheSameText(String pattern, ValueType type, String written, String value) {
        ValueFormat format = ValueFormat.of(pattern);

        assertThat(format.valueType()).isEqualTo(type);
        assertThat(format.parse(" " + written + "\n")).hasToString(value);
        assertThat(format.print(format.parse(written))).isEqualTo(written);
        assertThat(ValueFormat.of(format.toString())).isEqualTo(format);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            "#.##0,00" | 1.5
            "#.##0,00" | 1234.5678
            "#.##0,00" | 0.500
            "#,##0.00" | 1,50
            0,00       | 1.50
            0.00       | 1,500
            0.00       | 12 apples
            0.00       | 1E999999999
            0.00       | NaN
            0.00       | ""
            dd.MM.yyyy | 30.02.2024
            dd.MM.yyyy | 2024-02-01
            """)
    void refusesTextThatItWouldMisread(String pattern, String text) {
        assertThatThrownBy(() -> ValueFormat.of(pattern).parse(text))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("in the format " + pattern);
    }

    @ParameterizedTest
    @ValueSource(strings = {"7.125", "0.00001", "-0.004"})
    void neverRoundsUnasked(String number) {
        assertThatThrownBy(() -> ValueFormat.of("0.00").print(new BigDecimal(number)))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll(number, "\"0.00 rounded\"");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            0.00,                   7.5000,  7.50
            0.00 rounded,           7.125,   7.13
            0.00 rounded,           -0.001,  0.00
            0.00 rounded half-even, 7.125,   7.12
            0.00 rounded up,        0.00001, 0.01
            """)
    void roundsAsItSays(String pattern, String number, String printed) {
        assertThat(ValueFormat.of(pattern).print(number)).isEqualTo(printed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"DD.MM.yyyy", "dd.MM.YYYY", "dd.mm.yyyy", "hh:mm", "", "0.00 rounded nicely", "0.0.0"})
    void refusesSlipsInAPattern(String pattern) {
        assertThatIllegalArgumentException().isThrownBy(() -> ValueFormat.of(pattern));
    }

    @Test
    void ignoresTheDefaultLocale() {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("ar-EG"));
        try {
            assertThat(ValueFormat.of("#,##0.00").print(-1234.5)).isEqualTo("-1,234.50");
            assertThat(ValueFormat.of("d MMM yyyy HH:mm").print(Instant.EPOCH)).isEqualTo("1 Jan 1970 00:00");
        } finally {
            Locale.setDefault(before);
        }
    }
}
