package dev.espalier.schema;

import static dev.espalier.schema.Samples.CASES;
import static dev.espalier.schema.Samples.infer;
import static dev.espalier.schema.Samples.outline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DocumentFormat;
import dev.espalier.LimitException;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonSamplesTest {
    @Test
    void laterItemsShowWhatNullsAndEmptyArraysHide() {
        HierarchicalSchema schema = HierarchicalSchema.fromSamples(
                        CASES.resolve("json-sample-with-nulls-and-nested-arrays/sample.json"))
                .build();
        assertThat(outline(schema))
                .containsExactly(
                        "root()",
                        "fields(ref crop yield:decimal soil type retired)",
                        "treatments(kind)",
                        "outline()",
                        "item(.:decimal)");
        assertThat(schema.columnAt("/root/fields/soil type").name()).isEqualTo("soil_type");
        assertThat(schema.sourceKind()).isEqualTo(SourceKind.JSON_SAMPLES);
    }

    @Test
    void linesAndATopLevelArrayGiveTheSameModel() {
        assertThat(outline("{'a':1}\r\n\n{'b':true}\n"))
                .isEqualTo(outline("\uFEFF[{'a':1},{'b':true}]"))
                .containsExactly("root(a:long b:boolean)");
    }

    @Test
    void quotedValuesAreNeverNumbersOrBooleans() {
        assertThat(outline("{'a':'1','b':'true','c':'2024-07-01','d':1e3,'e':-0.0,'f':12345678901234567890}"))
                .containsExactly("root(a b c:date d:double e:double f:big_integer)");
    }

    @Test
    void mixedKindsAndDuplicateKeysGetAColumnThatTellsThemApart() {
        assertThat(outline("{'a':1,'b':'x','c':1,'c':2}", "{'a':'1','b':{'d':true}}"))
                .containsExactly("root(a a/@json_type b b/@json_type b/d:boolean)", "c(.:long @in_array:boolean)");
    }

    @Test
    void arraysInArraysKeepEveryLevel() {
        assertThat(infer("{'a':[[[[1]]]]}")
                        .build()
                        .groupAt("/root/a/item/item/item")
                        .places())
                .hasSize(1);
    }

    @Test
    void keysThatLookLikeDataBecomeRows() {
        assertThat(outline("{'byId':{'1001':{'n':1}},'rain':{'1h':0.3,'sha256':'x'}}"))
                .containsExactly("root(rain/1h:decimal rain/sha256)", "by_id(@key n:long)");
    }

    @Test
    void namesBesideKeysThatAreDataStayColumns() {
        assertThat(outline("{'total':9," + members(9, i -> "'2024-01-0" + (i + 1) + "':1") + "}"))
                .hasSize(2)
                .startsWith("root(total:long)")
                .last()
                .asString()
                .endsWith("(.:long @key)");
    }

    @Test
    void manySparseKeysWithLikeValuesBecomeRows() {
        String sparse =
                IntStream.range(0, 20).mapToObj(i -> "{'m':{'k" + i + "':'v'}}").collect(Collectors.joining());
        assertThat(outline(sparse)).containsExactly("root()", "m(. @key)");
        assertThat(outline("{'m':{" + members(12, i -> "'k" + i + "':{'a':1}") + "}}"))
                .containsExactly("root()", "m(@key a:long)");
    }

    @Test
    void aWideRecordIsNoMap() {
        String record = "{" + members(300, i -> "'k" + i + "':'v'") + "}";
        assertThat(infer(record + record).build().counts().fields()).isEqualTo(300);
    }

    @Test
    void aMapMayHaveMoreKeysThanADocumentMayHaveNames() {
        HierarchicalSchema schema = infer(
                        "{'m':{" + members(9_000, i -> "'k" + Integer.toString(i, 36) + "':[1]") + "}}")
                .readLimits(ReadLimits.DEFAULT.withMaxNames(2_000))
                .build();
        assertThat(outline(schema)).containsExactly("root()", "m(.:long @key @in_array:boolean)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'a':1}~{'a':1,}   | sample-1:2:8: This is not valid JSON. Unexpected character ('}'
            {'a':NaN}          | This is not valid JSON. Non-standard token 'NaN'.
            {'a':[1}           | sample-1:1:8: This is not valid JSON. Unexpected close marker '}': expected ']'.
            {'a':'unfinished   | The JSON ends before its last value does.
            [{'a':1},          | The JSON ends before its last value does.
            """)
    void brokenJsonIsRefusedWithItsPlace(String json, String message) {
        assertThatThrownBy(() -> infer(json.replace('~', '\n')).build())
                .isInstanceOf(SyntaxException.class)
                .hasMessageContaining(message);
    }

    @Test
    void readLimitsHoldOnBothSides() {
        ReadLimits limits =
                ReadLimits.DEFAULT.withMaxNesting(3).withMaxDigits(5).withMaxValueSize(8);
        assertThat(outline(infer("{'a':{'b':12345},'c':'12345678'}")
                        .readLimits(limits)
                        .build()))
                .containsExactly("root(a/b:long c)");
        Map.of(
                        "{'a':{'b':{'c':1}}}", "maxNesting",
                        "{'a':123456}", "maxDigits",
                        "{'a':1.23456}", "maxDigits",
                        "{'a':'123456789'}", "maxValueSize",
                        "{'123456789':1}", "maxValueSize")
                .forEach((json, limit) -> assertThatThrownBy(
                                () -> infer(json).readLimits(limits).build())
                        .isInstanceOf(LimitException.class)
                        .hasMessageContaining(limit));
    }

    @Test
    void tellsJsonFromXml() {
        assertThat(DocumentFormat.of(Source.of(" [1]".getBytes(StandardCharsets.UTF_16))))
                .contains(DocumentFormat.JSON);
        assertThat(DocumentFormat.of(Source.ofString("\uFEFF<a/>").named("a.json")))
                .contains(DocumentFormat.XML);
        assertThat(DocumentFormat.of(Source.ofString("1\n2").named("a.jsonl"))).contains(DocumentFormat.JSON);
        assertThat(DocumentFormat.of(Source.ofString("\n"))).isEmpty();
    }

    private static String members(int count, IntFunction<String> member) {
        return IntStream.range(0, count).mapToObj(member).collect(Collectors.joining(","));
    }
}
