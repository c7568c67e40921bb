package dev.espalier.parse.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.SchemaLimits;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaChange;
import dev.espalier.schema.SchemaUpdate;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InferredFlatteningTest {
    private static final Path CASES = Path.of(System.getProperty("espalier.home"), "cases");
    private static final SchemaLimits ROOMY = new SchemaLimits(99_999, 99_999, 99_999, 999, 1, 1);
    private static final List<String> VALUES = List.of("", "1", "2.50", "007", " ", "true", "2024-07-01", "word");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "json-sample-with-nulls-and-nested-arrays/sample.json",
                "data-outgrows-the-sample/input.xml",
                "interleaved-siblings-keep-order/input.xml",
                "leading-zero-codes/input.xml",
                "mixed-content-text/input.xml",
                "names-unfit-for-sql/input.xml",
                "namespace-prefix-varies/input.xml",
                "nil-empty-and-missing/input.xml",
                "one-name-as-attribute-child-and-grandchild/input.xml",
                "recursive-schema/input.xml",
                "sibling-lists-and-header-values/input.xml",
                "timestamps-with-and-without-zone/input.xml",
                "utf-16-with-byte-order-mark/input-big-endian.xml"
            })
    void everyValueOfACaseLandsInItsPlace(String file) throws Exception {
        Source document = Source.of(CASES.resolve(file));
        Facts.assertAllInPlace(HierarchicalSchema.fromSamples(document).build(), document);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyValueOfRandomDocumentsLandsInItsPlace(boolean json) throws Exception {
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            List<Source> documents = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                String text = json ? object(random, 4) : element(random, "r", 4);
                documents.add(source(text).named(text));
            }
            HierarchicalSchema atOnce =
                    HierarchicalSchema.fromSamples(documents).limits(ROOMY).build();
            HierarchicalSchema oneByOne = HierarchicalSchema.fromSamples(documents.get(0))
                    .limits(ROOMY)
                    .build();
            for (Source document : documents.subList(1, 3)) {
                SchemaUpdate update = oneByOne.update(HierarchicalSchema.fromSamples(document));
                assertThat(update.changes())
                        .as("seed %d", seed)
                        .filteredOn(change -> change.kind() == SchemaChange.Kind.COLUMN_REMOVED)
                        .filteredOn(change -> !change.description().contains("._"))
                        .isEmpty();
                oneByOne = update.schema();
            }
            for (Source document : documents) {
                Facts.assertAllInPlace(atOnce, document);
                Facts.assertAllInPlace(oneByOne, document);
            }
        }
    }

    @Test
    void duplicateKeysAndMixedKindsLoseNothing() {
        RowGroups rows =
                flatten("{'a':1,'a':[2],'b':7}\n{'b':'7'}\n{'b':{'c':' '}}\n{'b':' '}\n{'b':''}\n{'b':{}}\n{'b':null}");

        assertThat(rows.valuesAt("/root/a")).containsExactly(1L, 2L);
        assertThat(rows.valuesAt("/root/a/@in_array")).containsExactly(false, true);
        assertThat(rows.group("root").values("b"))
                .startsWith("7", "7")
                .element(3)
                .isEqualTo(" ");
        assertThat(rows.group("root").values("b/c")).containsExactly(null, null, " ", null, null, null, null);
        assertThat(rows.group("root").values("b/@json_type"))
                .containsExactly("number", "string", "object", "string", "string", "object", null);
    }

    @Test
    void nullAnEmptyArrayAndAMissingMemberStayApart() {
        RowGroups rows = flatten("[{'a':null,'list':[]},{},{'a':1,'list':[1]}]");

        assertThat(rows.group("root").values("a")).containsExactly(null, null, 1L);
        assertThat(rows.group("root").values("_shape")).containsExactly("2|a;nil;true|.;list;list", null, null);
    }

    @Test
    void numbersStayNumbersWhereArraysNestToDifferentDepths() {
        RowGroups rows = flatten("{'at':[1.5,2]}{'at':[[3.5]]}");

        assertThat(rows.valuesAt("/root/at")).containsExactly(new BigDecimal("1.5"), new BigDecimal("2"), null);
        assertThat(rows.valuesAt("/root/at/item")).containsExactly(new BigDecimal("3.5"));
    }

    @Test
    void anEmptyTopLevelArrayHasNoRows() {
        assertThat(flatten("[]").group("root").size()).isZero();
    }

    @Test
    void aKeyMayBeAnyText() {
        RowGroups rows = flatten("{'':1,'a/b':2,'@id':3,'*':4,'.':5,'item':[[6]],'x:y':7,'y':8,'_id':9,'text()':10}");

        assertThat(Stream.of("%00", "a%2Fb", "@id", "*", "%2E", "item/item", "x:y", "y", "_id", "text%28%29")
                        .map(step -> rows.valuesAt("/root/" + step).get(0)))
                .containsExactly(1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L, 10L);
    }

    @Test
    void aMapTakesKeysThatNoSampleHad() {
        HierarchicalSchema schema =
                HierarchicalSchema.fromSamples(source("{'stock':{'1001':4}}")).build();

        RowGroup stock =
                Flattener.of(schema).flatten(source("{'stock':{'new':5,'':6}}")).group("stock");

        assertThat(stock.values("key")).containsExactly("new", "");
        assertThat(stock.values("value")).containsExactly(5L, 6L);
    }

    @Test
    void whatSamplesDidNotUseFailsLoudly() {
        HierarchicalSchema schema = HierarchicalSchema.fromSamples(source("<r><a/><b/></r>"))
                .keepUsedBy(List.of(source("<r><a/></r>")))
                .build();
        assertThatThrownBy(() -> Flattener.of(schema).flatten(source("<r><b/></r>")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("/r/b");
    }

    private static Source source(String document) {
        return Source.ofString(document.replace('\'', '"'));
    }

    private static RowGroups flatten(String document) {
        return Flattener.of(HierarchicalSchema.fromSamples(source(document)).build())
                .flatten(source(document));
    }

    private static String element(Random random, String name, int depth) {
        StringBuilder xml =
                new StringBuilder("<" + name + (random.nextInt(4) == 0 ? " a='" + value(random) + "'>" : ">"));
        int children = depth == 0 ? 0 : random.nextInt(4);
        for (int i = 0; i < children; i++) {
            xml.append(element(random, "e" + random.nextInt(5), depth - 1));
        }
        return xml + (children == 0 || random.nextInt(6) == 0 ? value(random) : "") + "</" + name + ">";
    }

    private static String object(Random random, int depth) {
        Map<String, String> members = new LinkedHashMap<>();
        for (int i = depth == 0 ? 0 : random.nextInt(5); i > 0; i--) {
            members.put(
                    random.nextInt(4) == 0 ? "" + random.nextInt(20) : "k" + random.nextInt(4),
                    json(random, depth - 1));
        }
        return members.entrySet().stream()
                .map(member -> "'" + member.getKey() + "':" + member.getValue())
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static String json(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 8)) {
            case 0 -> "'" + value(random) + "'";
            case 1 -> List.of("1", "2.50", "false").get(random.nextInt(3));
            case 2 -> List.of("null", "[]").get(random.nextInt(2));
            case 3 -> "[" + json(random, depth - 1) + "," + json(random, depth - 1) + "]";
            default -> object(random, depth);
        };
    }

    private static String value(Random random) {
        return VALUES.get(random.nextInt(VALUES.size()));
    }
}
