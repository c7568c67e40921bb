package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.DocumentFormat;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaChange;
import dev.espalier.schema.SchemaFiles;
import dev.espalier.schema.SchemaUpdate;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.json.JsonMapper;

/** JSON comes back as Jackson read it, down to the spelling of numbers. Only the order of members may change. */
class JsonRoundTripTest {
    private static final int SEEDS = Integer.getInteger("espalier.seeds", 400);
    private static final JsonMapper JACKSON = new JsonMapper();
    private static final List<String> USUAL_KEYS = List.of("a", "b", "c");
    private static final List<String> ODD_KEYS = List.of(
            "",
            " ",
            "a b",
            "a/b",
            "a%2Fb",
            "A",
            "item",
            "root",
            "key",
            "entry",
            "*",
            ".",
            "..",
            "@a",
            "@key",
            "text()",
            "dc:title",
            "json_type",
            "_id",
            "a[1]",
            "{x}y",
            "a|b;c",
            "\\\\",
            "\\\"",
            "\\u0000",
            "\\n",
            "größe",
            "😀",
            "1",
            "2024-01-01",
            "/pets",
            "#text",
            "xsi:nil",
            "<a",
            "+1");
    private static final List<String> SCALARS = List.of(
            "null",
            "true",
            "false",
            "0",
            "-0",
            "7",
            "-12",
            "1.0",
            "0.50",
            "-0.0",
            "1e3",
            "1E+400",
            "2.5e-7",
            "9223372036854775808",
            "0.0012345678901234567890123",
            "\"\"",
            "\" \"",
            "\"x\"",
            "\" x\\n\"",
            "\"7\"",
            "\"007\"",
            "\"true\"",
            "\"null\"",
            "\"2024-07-01\"",
            "\"08:30:00\"",
            "\"2024-07-01T08:30:00.50Z\"",
            "\"\\u0000\\r\"",
            "\"\\ud800\"",
            "\"😀<&\"",
            "\"NaN\"");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "['Name','Score']\n['Ash',24]",
                "[1]\n[]\n[2]",
                "[]\n[]",
                "[]\n1",
                "[{'a':1}]\n{'a':2}\n[{'a':3}]",
                "[]",
                "[[]]",
                "1\n'1'\nnull\ntrue",
                "{'c':[[]]}",
                "{'c':[[],[[]],{}]}",
                "{'d':['2024-07-01','']}",
                "{'a':1,'a':2}"
            })
    void aDocumentComesBack(String quoted) {
        String json = quoted.replace('\'', '"');
        HierarchicalSchema schema = HierarchicalSchema.fromSamples(source(json)).build();
        assertThat(build(schema, flatten(schema, json))).isEqualTo(json + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"a":1}            | {"a":"1"}
            {"a":1}            | {"a":""}
            {"a":1}            | {"a":" "}
            {"a":1}            | {"a":[1]}
            {"a":1}            | {"a":{}}
            {"a":[1]}          | {"a":1}
            {"a":[1]}          | {"a":null}
            {"a":"x"}          | {"a":2}
            {"a":null}         | {"a":true}
            {"a":{"b":1}}      | {"a":""}
            {"a":1}            | [{"a":1}]
            [{"a":1}]          | {"a":1}
            """)
    void aValueOfAnotherKindThanTheSamplesHadComesBack(String sample, String json) {
        HierarchicalSchema schema =
                HierarchicalSchema.fromSamples(source(sample)).build();
        assertThat(build(schema, flatten(schema, json))).isEqualTo(json + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"a":null}         | {"a":2}
            {"a":[]}           | {"a":[false]}
            {"a":{}}           | {"a":"x"}
            {"a":2}            | {"a":"x"}
            {"a":[1]}          | {"a":2}
            {"a":[{}]}         | {"a":[[]]}
            [{"a":1}]          | {"a":2}
            """)
    void aLaterLoadChangesNeitherDocument(String first, String second) {
        assertThat(loadInTurn(List.of(first, second))).isEqualTo(2);
    }

    @Test
    void linesOfArraysAreNumberedInAColumn() {
        String json = "[\"Name\",\"Score\"]\n[\"Ash\",24]";
        HierarchicalSchema schema = HierarchicalSchema.fromSamples(source(json)).build();
        assertThat(flatten(schema, json).group("root").values("json_array")).containsExactly(1L, 1L, 2L, 2L);
        assertThat(HierarchyBuilder.builder(schema)
                        .wrapper("all")
                        .build()
                        .from(flatten(schema, json))
                        .asString())
                .isEqualTo("{\"all\":[[\"Name\",\"Score\"],[\"Ash\",24]]}\n");
    }

    @Test
    void columnsOfTextKeepTheKindsOfTheirValues() {
        String json = "{\"n\":1.50,\"b\":true,\"s\":\"2\"}";
        HierarchicalSchema schema =
                HierarchicalSchema.fromSamples(source(json)).allText().build();
        assertThat(build(schema, flatten(schema, json))).isEqualTo(json + "\n");
    }

    @Test
    void numbersAndBooleansOfXmlBecomeThoseOfJson() {
        HierarchicalSchema schema =
                HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString("""
                <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="r"><xs:complexType>
                <xs:sequence><xs:element name="n" type="xs:double" maxOccurs="9"/></xs:sequence>
                <xs:attribute name="b" type="xs:boolean"/></xs:complexType></xs:element></xs:schema>"""))).build();
        RowGroups rows = Flattener.of(schema)
                .flatten(Source.ofString("<r b='1'><n>0042</n><n>+.5</n><n>-00.50</n><n>7.e2</n><n>INF</n></r>"));
        assertThat(HierarchyBuilder.builder(schema)
                        .format(DocumentFormat.JSON)
                        .build()
                        .from(rows)
                        .asString())
                .isEqualTo("{\"r\":{\"@b\":true,\"n\":[42,0.5,-0.50,7e2,\"INF\"]}}\n");
    }

    @Test
    void twoArraysWithOneKeyAreRefusedRatherThanJoined() {
        String json = "{\"b\":[0],\"a\":[1],\"a\":[2]}";
        HierarchicalSchema schema = HierarchicalSchema.fromSamples(source(json)).build();
        assertThatThrownBy(() -> flatten(schema, json))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("two arrays with the key \"a\"");
    }

    @Test
    void anyJsonComesBack() {
        for (int seed = 0; seed < SEEDS; seed++) {
            String json = document(new Random(seed), seed % 2 == 0 ? ODD_KEYS : USUAL_KEYS);
            HierarchicalSchema schema =
                    HierarchicalSchema.fromSamples(source(json)).build();
            check(schema, carry(flatten(schema, json), schema), json, json);
        }
    }

    @Test
    void anyJsonThatAnotherSamplesSchemaTakesComesBack() {
        int taken = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            String sample = document(random, USUAL_KEYS);
            HierarchicalSchema schema =
                    HierarchicalSchema.fromSamples(source(sample)).build();
            for (int i = 0; i < 5; i++) {
                String json = document(random, USUAL_KEYS);
                RowGroups rows;
                try {
                    rows = flatten(schema, json);
                } catch (DataException doesNotFit) {
                    continue;
                }
                check(schema, rows, json, sample);
                taken++;
            }
        }
        assertThat(taken).isGreaterThan(SEEDS / 4);
    }

    @Test
    void anySequenceOfLoadsComesBack() {
        int later = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            List<String> keys = seed % 4 == 0 ? ODD_KEYS : USUAL_KEYS;
            later += loadInTurn(Stream.generate(() -> document(random, keys))
                            .limit(4)
                            .toList())
                    - 1;
        }
        assertThat(later).isGreaterThan(SEEDS);
    }

    /** Updates a saved schema with each document that moves no rows, checks all so far, and returns their number. */
    private int loadInTurn(List<String> documents) {
        Set<SchemaChange.Kind> inPlace = Set.of(
                SchemaChange.Kind.GROUP_ADDED,
                SchemaChange.Kind.COLUMN_ADDED,
                SchemaChange.Kind.TYPE_CHANGED,
                SchemaChange.Kind.NOTATION_CHANGED,
                SchemaChange.Kind.ORDER_CHANGED);
        HierarchicalSchema schema =
                HierarchicalSchema.fromSamples(source(documents.get(0))).build();
        List<String> loaded = new ArrayList<>();
        List<RowGroups> rows = new ArrayList<>();
        for (String json : documents) {
            schema.save(folder.resolve("schema.json"));
            SchemaUpdate update = HierarchicalSchema.load(folder.resolve("schema.json"))
                    .update(HierarchicalSchema.fromSamples(source(json)));
            if (update.changes().stream().allMatch(change -> inPlace.contains(change.kind()))) {
                if (update.changes().stream().anyMatch(change -> change.kind() == SchemaChange.Kind.NOTATION_CHANGED)) {
                    // A store migrates such rows by building them and flattening them again.
                    HierarchicalSchema before = schema;
                    rows.replaceAll(old -> flatten(update.schema(), build(before, carry(old, before))));
                }
                schema = update.schema();
                loaded.add(json);
                rows.add(flatten(schema, json));
                for (int i = 0; i < loaded.size(); i++) {
                    check(schema, carry(rows.get(i), schema), loaded.get(i), String.join("\n-\n", loaded));
                }
            }
        }
        return loaded.size();
    }

    /** Copies rows as text into the columns of the same names, as a table that gained columns holds them. */
    private static RowGroups carry(RowGroups rows, HierarchicalSchema schema) {
        List<RowBatch> batches = new ArrayList<>();
        for (Group group : rows.groups()) {
            Group later = schema.group(group.name());
            RowBatchBuilder batch = RowBatch.builder(later);
            for (Row row : rows.group(group.name())) {
                batch.row();
                for (int i = 0; i < group.columns().size(); i++) {
                    Column column = group.columns().get(i);
                    batch.set(
                            later.columns().stream().map(Column::name).toList().indexOf(column.name()),
                            row.batch().getString(row.index(), i));
                }
            }
            batches.add(batch.build());
        }
        return RowGroups.of(schema.groups(), batches);
    }

    private static void check(HierarchicalSchema schema, RowGroups rows, String json, String samples) {
        String built;
        try {
            built = build(schema, rows);
        } catch (RuntimeException e) {
            throw new AssertionError(json + "\nwith the samples\n" + samples, e);
        }
        // No row tells of an array without roots.
        if (!json.equals("[]")) {
            assertThat(values(built)).as("with the samples%n%s", samples).isEqualTo(values(json));
        }
    }

    private static Source source(String json) {
        return Source.ofString(json).named("load.jsonl");
    }

    private static RowGroups flatten(HierarchicalSchema schema, String json) {
        return Flattener.of(schema).flatten(source(json));
    }

    private static String build(HierarchicalSchema schema, RowGroups rows) {
        return HierarchyBuilder.of(schema).from(rows).asString();
    }

    private static String values(String json) {
        try (JsonParser parser = JACKSON.createParser(json.getBytes(UTF_8))) {
            List<String> values = new ArrayList<>();
            while (parser.nextToken() != null) {
                values.add(canonical(parser));
            }
            return String.join("\n", values);
        }
    }

    private static String canonical(JsonParser parser) {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            List<String> members = new ArrayList<>();
            for (String key; (key = parser.nextName()) != null; ) {
                parser.nextToken();
                members.add(JACKSON.writeValueAsString(key) + ":" + canonical(parser));
            }
            return members.stream().sorted().collect(Collectors.joining(",", "{", "}"));
        } else if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<String> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(canonical(parser));
            }
            return "[" + String.join(",", items) + "]";
        }
        return parser.currentToken() == JsonToken.VALUE_STRING
                ? JACKSON.writeValueAsString(parser.getString())
                : parser.getString();
    }

    private static String document(Random random, List<String> allKeys) {
        List<String> keys = new ArrayList<>(allKeys);
        Collections.shuffle(keys, random);
        List<String> scalars = new ArrayList<>(SCALARS);
        Collections.shuffle(scalars, random);
        // Few kinds of value make typed columns likely.
        List<String> some = scalars.subList(0, 1 + random.nextInt(random.nextBoolean() ? 3 : scalars.size()));
        int depth = 1 + random.nextInt(4);
        return Stream.generate(() -> value(random, depth, keys.subList(0, Math.min(5, keys.size())), some))
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining("\n"));
    }

    private static String value(Random random, int depth, List<String> keys, List<String> scalars) {
        int kind = depth == 0 ? 0 : random.nextInt(5);
        if (kind == 0) {
            return scalars.get(random.nextInt(scalars.size()));
        } else if (kind < 3) {
            return Stream.generate(() -> value(random, depth - 1, keys, scalars))
                    .limit(random.nextInt(4))
                    .collect(Collectors.joining(",", "[", "]"));
        }
        List<String> own = new ArrayList<>(keys);
        Collections.shuffle(own, random);
        return own.stream()
                .limit(random.nextInt(4))
                .map(key -> '"' + key + "\":" + value(random, depth - 1, keys, scalars))
                .collect(Collectors.joining(",", "{", "}"));
    }
}
