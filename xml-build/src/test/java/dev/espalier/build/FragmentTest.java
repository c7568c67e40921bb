package dev.espalier.build;

import static dev.espalier.build.Fragment.element;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonRootName;
import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.rows.RowGroup;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.dataformat.xml.XmlMapper;
import tools.jackson.dataformat.xml.annotation.JacksonXmlCData;
import tools.jackson.dataformat.xml.annotation.JacksonXmlElementWrapper;
import tools.jackson.dataformat.xml.annotation.JacksonXmlProperty;
import tools.jackson.dataformat.xml.annotation.JacksonXmlText;

class FragmentTest {
    private static String written(Fragment fragment, Object... rows) {
        return joined(fragment, Arrays.asList(rows));
    }

    private static String joined(Fragment fragment, Iterable<?> rows) {
        return Dom.xml(XmlComposer.root("r").join("/r", rows, fragment))
                .replaceAll("^<r[^>]*>|</r>$| xmlns:xsi=\"[^\"]*\"", "")
                .replace('"', '\'');
    }

    private record Pair(String a, Object b) {}

    private static final class Bean {
        @SuppressWarnings({"unused", "EffectivelyPrivate"}) // Read by reflection.
        public final String a = "field";

        @SuppressWarnings({"unused", "EffectivelyPrivate"})
        public boolean isB() {
            return true;
        }
    }

    @Test
    void rowsAreMapsRecordsBeansOrBatches() {
        Fragment fragment = element("e").attribute("a").text("b");
        Group group = Group.of("g", List.of(Column.of("a", ValueType.STRING), Column.of("b", ValueType.DECIMAL)));
        RowBatch batch = RowBatch.builder(group)
                .row("x", new BigDecimal("1.50"))
                .row(null, null)
                .build();

        assertThat(written(fragment, Map.of("a", "map"), new Pair("record", Optional.of(7)), new Bean()))
                .isEqualTo("<e a='map'/><e a='record'>7</e><e a='field'>true</e>");
        for (Iterable<?> rows : List.<Iterable<?>>of(batch, List.of(batch), RowGroup.of(group, List.of(batch)))) {
            assertThat(joined(fragment, rows)).isEqualTo("<e a='x'>1.50</e><e/>");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            OMIT  | <e><c>1</c></e>
            EMPTY | <e a=''><w><amt ccy='EUR'/></w><c>1</c></e>
            NIL   | <e><w><amt ccy='EUR' xsi:nil='true'/></w><c>1</c></e>
            """)
    void nullsFollowThePolicy(NullValues policy, String expected) {
        Fragment amount = element("amt").attribute("ccy", Value.constant("EUR")).text("b");
        Fragment fragment =
                element("e").attribute("a").child(element("w").child(amount)).child("c", Value.constant(1));

        assertThat(written(fragment.nulls(policy), new Pair(null, null))).isEqualTo(expected);
    }

    @Test
    void valuesTakeFormats() {
        Fragment number = element("n").text(Value.row().asNumber("#,##0.00"));
        Fragment date = element("d").text(Value.row().asDateTime("dd.MM.yyyy"));

        assertThat(written(number, 1.01, "1234.5", 7L)).isEqualTo("<n>1.01</n><n>1,234.50</n><n>7.00</n>");
        assertThatThrownBy(() -> written(number, 1.005)).hasMessageContainingAll("Row 1", "1.005", "rounded");
        assertThat(written(element("n").text(Value.row().asNumber("0.00 rounded")), 1.005))
                .isEqualTo("<n>1.01</n>");
        assertThat(written(
                        date,
                        LocalDate.of(2024, 5, 6),
                        "2024-05-06",
                        "2024-05-06 07:00",
                        "2024-05-06T07:00:00Z",
                        Instant.parse("2024-05-06T23:00:00Z")))
                .isEqualTo("<d>06.05.2024</d>".repeat(5));
        assertThatThrownBy(() -> written(number, "1,5"))
                .hasMessage("Row 1 of join 1 (<n>): \"1,5\" is not a number such as 1234.56.");
        assertThatThrownBy(() -> written(number, "1E999999999")).hasMessageContaining("more than 1,000 digits");
        assertThatThrownBy(() -> written(date, "2024-02-30")).isInstanceOf(DataException.class);
    }

    @Test
    void valuesFromJdbcAreSpelledAsXmlSchemaWants() {
        assertThat(written(
                        element("v").text(Value.row()),
                        java.sql.Timestamp.valueOf("2024-05-06 07:00:00"),
                        java.sql.Date.valueOf("2024-05-06")))
                .isEqualTo("<v>2024-05-06T07:00:00</v><v>2024-05-06</v>");
    }

    @JsonRootName(value = "order", namespace = "urn:o")
    @JsonPropertyOrder({"id", "note", "line"})
    record Order(
            @JacksonXmlProperty(isAttribute = true) int id,
            @JacksonXmlCData String note,
            @JacksonXmlElementWrapper(useWrapping = false) List<BigDecimal> line) {}

    @Test
    void objectsGoThroughJacksonAndCanBeJoinedUnder() {
        var orders = List.of(new Order(1, "a]]>", List.of(new BigDecimal("1.50"), BigDecimal.TEN)));

        assertThat(Dom.xml(XmlComposer.root("r")
                        .join("/r", orders, Fragment.object().namespace("o", "urn:o"))
                        .join("/r/o:order[@id=$id]", orders, element("seen"))))
                .isEqualTo("<r><o:order xmlns:o=\"urn:o\" id=\"1\"><note><![CDATA[a]]]]><![CDATA[>]]></note>"
                        + "<line>1.50</line><line>10</line><seen/></o:order></r>");
        assertThatThrownBy(() -> written(Fragment.object(), new Order(1, "\f", List.of())))
                .hasMessageStartingWith("Row 1 of join 1 (objects): The value holds U+000C");
        assertThatThrownBy(() -> written(Fragment.object(), Map.of("a b", 1)))
                .hasMessageContainingAll("Row 1", "not a legal XML name");
    }

    record Flag(@JacksonXmlProperty(isAttribute = true) boolean on) {}

    record Memo(@JacksonXmlText @JacksonXmlCData String text) {}

    @Test
    void objectsComeOutAsJacksonWritesEachByItself() {
        List<Object> kinds = List.of(
                new Pair("x", new byte[] {1}),
                new Flag(true),
                new Memo("<"),
                "text",
                List.of(1, 2),
                Map.of("k", 1),
                new Pair(null, new Pair("y", 2)));
        Object[] objects = kinds.stream()
                .flatMap(first -> kinds.stream().flatMap(second -> Stream.of(first, second)))
                .toArray();
        String expected = written(
                Fragment.xml(Value.row()),
                Stream.of(objects)
                        .map(XmlMapper.builder().build()::writeValueAsString)
                        .toArray());
        XmlMapper indenting =
                XmlMapper.builder().enable(SerializationFeature.INDENT_OUTPUT).build();

        assertThat(written(Fragment.object(), objects)).isEqualTo(expected);
        assertThat(written(Fragment.object(Value.row(), indenting), objects)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"<a/><!--,--><b/>", "<a>,</a>", "<?pi ,?>", "<a><![CDATA[,]]></a>", "<a/></_._><_._><!--,--><b/>"})
    void xmlTextCannotRunOnIntoTheNextRow(String first, String second) {
        assertThatThrownBy(() -> written(Fragment.xml(Value.row()), first, second))
                .hasMessageStartingWith("Row 1 of join 1");
    }

    @Test
    void manyRowsOfEveryKindKeepTheirOwnValues() {
        Random random = new Random(1);
        List<Pair> rows = IntStream.range(0, 1_000)
                .mapToObj(n -> new Pair(
                        "k" + random.nextInt(100),
                        n % 7 == 0 ? null : "<i>" + "x".repeat(n % 99 == 0 ? 3_000 : 0) + n + "</i>"))
                .toList();
        RowBatchBuilder batch = RowBatch.builder(
                Group.of("g", List.of(Column.of("a", ValueType.STRING), Column.of("b", ValueType.STRING))));
        rows.forEach(row -> batch.row(row.a(), row.b()));
        Map<String, String> expected = rows.stream()
                .collect(Collectors.groupingBy(
                        Pair::a,
                        TreeMap::new,
                        Collectors.mapping(row -> Objects.toString(row.b(), ""), Collectors.joining())));

        for (Iterable<?> source : List.<Iterable<?>>of(rows, batch.build())) {
            assertThat(Dom.xml(XmlComposer.root("r")
                            .join("/r", expected.keySet(), element("p").child("k", Value.row()))
                            .join("/r/p[k=$a]", source, Fragment.xml("b"))))
                    .isEqualTo(expected.entrySet().stream()
                            .map(each -> "<p><k>" + each.getKey() + "</k>" + each.getValue() + "</p>")
                            .collect(Collectors.joining("", "<r>", "</r>")));
        }
    }

    @Test
    void xmlTextMayHaveADeclarationSeveralElementsOrMixedContent() {
        assertThat(written(
                        Fragment.xml("a"),
                        new Pair("<?xml version='1.0' encoding='UTF-16'?>\n<é/> <b/>\n", 0),
                        new Pair(null, 0)))
                .isEqualTo("<é/><b/>");
        assertThat(written(element("p").child(Fragment.xml("a")), new Pair("<b>x</b> y", 0)))
                .isEqualTo("<p><b>x</b> y</p>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<a>",
                "</a>",
                "text",
                "&lt;a/&gt;",
                "<a>&nbsp;</a>",
                "<p:a/>",
                "</fragment><fragment>",
                "</fragment><!--",
                "<a>\0</a>",
                "<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>"
            })
    void badXmlTextNamesRowAndColumn(String xml) {
        assertThatThrownBy(() -> written(Fragment.xml("a"), new Pair("<ok/>", 0), new Pair(xml, 0)))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("Row 2 of join 1 (XML text), column \"a\": ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1st", "a b", "a>", ":a", "a:", "a:b:c", "xmlns", "xmlns:a"})
    void illegalNamesAreRefusedAtOnce(String name) {
        assertThatThrownBy(() -> element(name)).isInstanceOf(SchemaException.class);
        assertThatThrownBy(() -> element("e").attribute(name)).isInstanceOf(SchemaException.class);
    }

    @Test
    void unknownColumnIsAnErrorUnlessOptional() {
        assertThatThrownBy(() -> written(element("e").child("nmae"), Map.of("name", 1)))
                .hasMessageEndingWith("has no column \"nmae\", nor has any other row. Did you mean \"name\"?");
        assertThat(written(element("e").child("x", Value.optionalColumn("x")), Map.of()))
                .isEqualTo("<e/>");
        assertThatThrownBy(() -> written(element("e").text("b"), new Pair("", List.of(1))))
                .hasMessageContaining("no spelling as text");
    }
}
