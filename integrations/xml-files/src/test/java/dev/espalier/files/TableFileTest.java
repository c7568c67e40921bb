package dev.espalier.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableFileTest {
    private static List<String> read(String name, String text) {
        List<String> rows = new ArrayList<>();
        TableFile.of(Source.of(text.getBytes(UTF_8)).named(name)).forEach(row -> rows.add(row.toString()));
        return rows;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"id\":1,\"n\":12.50}\n{\"id\":2,\"n\":null,\"tags\":[1.10]}\n",
                "\uFEFF{\"id\":1,\"n\":12.50}\r\n\r\n  {\"tags\": [1.10], \"id\": \"2\"}",
                "[{\"id\":1,\"n\":12.50},\n{\"id\":2,\"tags\":[1.10]}]"
            })
    void jsonRowsHaveTheMembersOfAllRows(String text) {
        assertThat(read("rows.JSONL", text))
                .containsExactly("{id=1, n=12.50, tags=null}", "{id=2, n=null, tags=[1.10]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":1}~{"a":      | rows.jsonl:2
            {"a":1}~7          | rows.jsonl:2: A row must be a JSON object
            {"a":1,"a":2}      | rows.jsonl:1: The row has "a" twice
            [{"a":1}]~[{"a":2}]| rows.jsonl:2: A row must be a JSON object
            ~                  | rows.jsonl: The file is empty
            a,b~1,2            | This is not JSON
            """)
    void badJsonIsNamed(String text, String message) {
        assertThatThrownBy(() -> read("rows.jsonl", text.replace('~', '\n')))
                .isInstanceOf(EspalierException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anEmptyArrayIsATableWithoutRows() {
        assertThat(read("rows.json", "[]")).isEmpty();
    }

    @Test
    void anyOtherNameIsCsv() {
        assertThat(read("rows.txt", "id;name\n1;\"\"\n2;\n")).containsExactly("{id=1, name=}", "{id=2, name=null}");
    }

    @Test
    void oneUnquotedGapAnywhereShowsThatQuotesHoldTheEmptyString() {
        String quoted = "'id','name'\n'1',''\n".replace('\'', '"');

        assertThat(read("rows.csv", quoted)).containsExactly("{id=1, name=null}");
        assertThat(read("rows.csv", quoted + "\"2\",\n")).containsExactly("{id=1, name=}", "{id=2, name=null}");
        assertThat(read("rows.csv", quoted.replaceFirst("\n", "\n0,\n")))
                .containsExactly("{id=0, name=null}", "{id=1, name=}");
    }
}
