package dev.espalier.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.schema.ElementSpec;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DenormalizedTest {
    private static final String ORDERS = """
            <orders>
              <order id="1"><line>a</line><note>n</note><line>b</line><note>o</note><buyer><name>Ann</name></buyer></order>
              <order id="2"><buyer><name>Bob</name></buyer></order>
              <region>north</region>
            </orders>""";

    private static List<String> cells(FlattenerBuilder builder, String xml, String... paths) {
        Flattener flattener = builder.build();
        List<String> lines = new ArrayList<>();
        flattener.flatten(
                Source.ofString(xml),
                batch -> batch.forEach(
                        row -> lines.add(Stream.of(paths).map(row::getString).collect(Collectors.joining(",")))));
        return lines;
    }

    private static SchemaBuilder schemaOf(String xml) {
        return HierarchicalSchema.fromSamples(Source.ofString(xml));
    }

    @Test
    void siblingListsAddRowsAndAChildlessParentKeepsItsOwn() {
        assertThat(cells(
                        Flattener.denormalizing(schemaOf(ORDERS).build()),
                        ORDERS,
                        "_group",
                        "region",
                        "/orders/order/@id",
                        "/orders/order/buyer/name",
                        "line",
                        "note"))
                .containsExactly(
                        "line,north,1,Ann,a,null",
                        "note,north,1,Ann,null,n",
                        "line,north,1,Ann,b,null",
                        "note,north,1,Ann,null,o",
                        "order,north,2,Bob,null,null");
    }

    @Test
    void aSelectionKeepsOnlyItsLists() {
        HierarchicalSchema lines = schemaOf(ORDERS)
                .select("/orders/order/@id")
                .select("/orders/order/line")
                .build();
        assertThat(cells(Flattener.denormalizing(lines), ORDERS, "id", "line")).containsExactly("1,a", "1,b", "2,null");
    }

    @Test
    void unknownContentIsStillReported() {
        HierarchicalSchema schema = schemaOf(ORDERS).build();
        Source other = Source.ofString("<orders><order id='3'><extra/></order></orders>");

        assertThatThrownBy(() -> Flattener.denormalizing(schema).build().flatten(other))
                .isInstanceOf(DataException.class);
        assertThat(Flattener.denormalizing(schema)
                        .unknownContent(OnProblem.REJECT)
                        .build()
                        .flatten(other)
                        .rejects())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"1,1,1", "3,4000,1", "3,4000,2", "1024,8000000,1"})
    void aRecursiveTreeKeepsEveryElementInOrderWhateverTheBudget(int rows, long bytes, int threads) {
        List<String> expected = new ArrayList<>();
        Random random = new Random(5);
        String xml = IntStream.range(0, 8)
                .mapToObj(i -> part(random, 0, expected))
                .collect(Collectors.joining("", "<plant>", "<site>late</site></plant>"));

        FlattenerBuilder builder = Flattener.denormalizing(schemaOf(xml).build())
                .batchRows(rows)
                .batchBytes(bytes)
                .threads(threads)
                .chunkBytes(256);
        assertThat(cells(builder, xml, "n", "tag", "site"))
                .hasSizeGreaterThan(100)
                .isEqualTo(expected);
    }

    @Test
    void integersOfEverySizeSurviveWaitingOnDisk() {
        List<String> numbers = LongStream.of(Long.MIN_VALUE, -129, -128, -1, 0, 126, 127, 128, Long.MAX_VALUE)
                .mapToObj(Long::toString)
                .toList();
        String xml = numbers.stream().map(n -> "<v n='" + n + "'/>").collect(Collectors.joining("", "<r>", "</r>"));
        HierarchicalSchema schema =
                HierarchicalSchema.fromSamples(Source.ofString(xml)).build();

        assertThat(cells(Flattener.denormalizing(schema).batchBytes(1), xml, "n"))
                .isEqualTo(numbers);
    }

    private static String part(Random random, int depth, List<String> expected) {
        int number = expected.size();
        expected.add(number + ",null,late");
        StringBuilder xml = new StringBuilder("<part n='" + number + "'>");
        for (int i = random.nextInt(6); i > 0; i--) {
            if (depth < 5 && random.nextBoolean()) {
                xml.append(part(random, depth + 1, expected));
            } else {
                xml.append("<tag>t").append(i).append("</tag>");
                expected.add(number + ",t" + i + ",late");
            }
        }
        return xml + "</part>";
    }

    @Test
    void aRootThatRecursStillNamesItsSource() {
        HierarchicalSchema parts = HierarchicalSchema.define(ElementSpec.element("part")
                        .attribute("id", ValueType.INT)
                        .child(ElementSpec.recursion("part").repeating()))
                .build();

        assertThat(cells(Flattener.denormalizing(parts), "<part id='1'><part id='2'/></part>", "id", "_source"))
                .containsExactly("1,string", "2,string");
    }
}
