package dev.espalier.schema;

import static dev.espalier.schema.Samples.CASES;
import static dev.espalier.schema.Samples.infer;
import static dev.espalier.schema.Samples.outline;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Column;
import dev.espalier.LimitException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.ValueType;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XmlSamplesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', ignoreLeadingAndTrailingWhitespace = false, textBlock = """
            1|-2|LONG
            1|9223372036854775808|BIG_INTEGER
            9223372036854775808|0.50|DECIMAL
            true|false|BOOLEAN
            2024-02-29|2024-03-01+13:00|DATE
            08:30:00|23:59:59.5Z|TIME
            2024-07-01T09:15:00|2024-07-01T09:15:00.123456789Z|TIMESTAMP
            ''|7|LONG
            ''|''|STRING
            7|007|STRING
            7|+7|STRING
            7| 7|STRING
            7|' '|STRING
            7|1e3|STRING
            true|1|STRING
            2023-02-28|2023-02-29|STRING
            2024-07-01|2024-07-01T09:15:00|STRING
            """)
    void picksTheNarrowestTypeThatPrintsEveryValueBack(String one, String other, ValueType expected) {
        for (List<String> values : List.of(List.of(one, other), List.of(other, one))) {
            HierarchicalSchema schema = infer(values.stream()
                            .map(value -> "<r a='" + value + "'><v>" + value + "</v></r>")
                            .toArray(String[]::new))
                    .build();
            assertThat(schema.columnAt("/r/v").type().valueType()).isEqualTo(expected);
            assertThat(schema.columnAt("/r/@a").type().valueType()).isEqualTo(expected);
        }
    }

    @Test
    void judgesAValueThatComesInPiecesAsAWhole() {
        assertThat(outline("<r><a>0<!-- -->7</a><b>2024-<![CDATA[07]]>-01</b></r>"))
                .containsExactly("r(a b:date)");
    }

    @Test
    void instructionsToAValidatorAreNoColumns() {
        HierarchicalSchema schema = infer("""
                <r xmlns:i='http://www.w3.org/2001/XMLSchema-instance' xmlns:t='urn:t' i:noNamespaceSchemaLocation='r.xsd'>
                  <v i:type='t:Car'><wheels i:nil='true'/></v><v i:type='t:Boat'><wheels>0</wheels><flag on='x'/></v>
                </r>""").build();
        assertThat(outline(schema)).containsExactly("r()", "v(wheels:long flag/@on)");
        assertThat(schema.group("v").indexOf(Column.Role.TYPE)).isNotNegative();
    }

    @Test
    void ordersChildrenAsAllSamplesTogetherDo() {
        assertThat(outline("<r><z/><b/></r>", "<r><b/><y/></r>", "<r><y/><a/></r>"))
                .containsExactly("r(z b y a)");
    }

    @Test
    void childrenInEitherOrderDoNotRepeat() {
        assertThat(outline("<r><b/><a/></r>", "<r><a/><b/></r>", "<r><b/><a/></r>"))
                .containsExactly("r(b a)");
    }

    @Test
    void aChildRepeatsEvenWithItsOwnRecursionInBetween() {
        assertThat(outline("<r><n><a/><n><a/><n><a/></n></n><a/></n></r>"))
                .containsExactlyInAnyOrder("r()", "n()", "a(.)");
    }

    @Test
    void aNameInsideItselfIsRecursionOnlyIfAChildIsShared() {
        assertThat(outline("<r><Id><Othr><Id>x</Id></Othr></Id></r>")).containsExactly("r(Id/Othr/Id)");
        assertThat(outline("<r><Id><Org><Id><Code/></Id></Org></Id></r>")).containsExactly("r(Id/Org/Id/Code)");
        assertThat(outline("<n><v>1</v><n><v>2</v><n><w/></n></n></n>")).containsExactly("n(v:long w)");
    }

    @Test
    void proseIsOneCellButTextBesideManyChildrenIsNot() {
        assertThat(outline(inferCase("mixed-content-text")))
                .containsExactly("notices()", "notice(@ref body:xml level)");
        assertThat(outline("<r><p>Dr <a/><b/><c/></p></r>")).containsExactly("r(p p/a p/b p/c)");
        assertThat(outline("<r>one <b>two</b> three</r>")).containsExactly("r(. b)");
        assertThat(outline("<r><p>plain</p><p><a/></p></r>")).containsExactly("r()", "p(. a)");
    }

    @Test
    void paddedCodesAreText() {
        assertThat(outline(inferCase("leading-zero-codes")))
                .containsExactly("depots()", "depot(@branch postcode bays:long share:decimal)");
    }

    @Test
    void prefixesMakeNoDifferenceUnlessNamesClash() {
        assertThat(outline(inferCase("namespace-prefix-varies"))).containsExactly("stock()", "bin(label)");
        assertThat(outline("<r xmlns:atom='urn:a'><link/><atom:link/></r>")).containsExactly("r(link atom:link)");
    }

    @Test
    void differentRootsAreRefusedWithBothFiles() {
        assertThatThrownBy(() -> infer(" ", "<a/>", "<b xmlns='urn:b'/>").build())
                .isInstanceOf(SchemaException.class)
                .hasMessageStartingWith("sample-3:1:1: The root element is {urn:b}b, but in sample-2 it is a.");
        assertThatThrownBy(() -> infer("<a/>").root("b").build()).hasMessageContaining("The root is a, not \"b\"");
    }

    @Test
    void blankSamplesAreSkippedUnlessAllAre() {
        assertThat(outline("", "<r><a/></r>", "\n")).containsExactly("r(a)");
        assertThatThrownBy(() -> infer("", " ").build())
                .isInstanceOf(SchemaException.class)
                .hasMessage("There is nothing to infer a schema from: sample-1, sample-2 are empty.");
    }

    @Test
    void readsAStreamOnce() {
        Source stream = Source.of(new ByteArrayInputStream("<r><a>1</a></r>".getBytes(StandardCharsets.UTF_16)));
        assertThat(outline(HierarchicalSchema.fromSamples(stream).build())).containsExactly("r(a:long)");
    }

    @Test
    void everNewNamesAreRefusedLongBeforeTheLastSample() {
        AtomicInteger opened = new AtomicInteger();
        Source novel = Source.of(
                "novel",
                () -> new ByteArrayInputStream(("<r><n" + opened.incrementAndGet() + "/></r>").getBytes(UTF_8)));
        assertThatThrownBy(() -> HierarchicalSchema.fromSamples(Collections.nCopies(10_000, novel))
                        .readLimits(ReadLimits.DEFAULT.withMaxNames(100))
                        .build())
                .isInstanceOf(LimitException.class)
                .hasMessageContainingAll("more than 100 distinct paths", "maxNames");
        assertThat(opened.get()).isLessThan(200);
    }

    @Test
    void branchingRecursionStaysSmallThoughNearlyEveryPathIsNew() {
        StringBuilder xml = new StringBuilder("<r>");
        branch(xml, new Random(1), 16);
        HierarchicalSchema schema = infer(xml.append("</r>").toString())
                .readLimits(ReadLimits.DEFAULT.withMaxNames(2_000))
                .build();
        assertThat(schema.groups().size()).isBetween(9, 17);
    }

    private static void branch(StringBuilder xml, Random random, int depth) {
        for (int i = 0; i < 2 && depth > 0; i++) {
            int name = random.nextInt(8);
            branch(xml.append("<e" + name + ">"), random, depth - 1);
            xml.append("</e" + name + ">");
        }
    }

    private static HierarchicalSchema inferCase(String name) {
        return HierarchicalSchema.fromSamples(CASES.resolve(name).resolve("input.xml"))
                .build();
    }
}
