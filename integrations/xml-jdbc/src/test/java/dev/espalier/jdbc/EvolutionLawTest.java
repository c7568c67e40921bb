package dev.espalier.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * After any sequence of loads, every source builds back as it was, no row has another key, and the tables hold what one
 * load of all the sources would give.
 */
class EvolutionLawTest {
    private static final int SEEDS = Integer.getInteger("espalier.seeds", 4);
    private static final List<String> VALUES =
            List.of("", "1", "2", "4.50", "0.0012345678901234567", "007", "true", "2027-01-31", "12:30:00Z", "text");
    private static final List<String> SCALARS =
            List.of("null", "1", "4.50", "1E3", "true", "\"\"", "\"2\"", "\"2027-01-31\"", "\"text\"");
    private static final Set<Column.Role> KEYS = Set.of(Column.Role.ID, Column.Role.PARENT_ID, Column.Role.SHAPE);

    @TempDir
    Path folder;

    private Random random;
    private int marks;

    /** Each database gets seeds of its own. Even ones give XML, odd ones JSON. */
    static Stream<Arguments> holds() {
        String only = System.getProperty("espalier.engine", "");
        return Stream.of(Engine.values())
                .filter(engine -> engine.name().startsWith(only))
                .flatMap(engine -> IntStream.range(0, SEEDS)
                        .mapToObj(i -> Arguments.of(engine, engine.name().hashCode() * 2L + i)));
    }

    @ParameterizedTest
    @MethodSource
    void holds(Engine engine, long seed) throws SQLException {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        List<String> documents = new ArrayList<>();
        Map<String, Long> keys = new HashMap<>();
        try (TestDatabase db = engine.create(folder)) {
            for (int night = 0; night < 4; night++) {
                documents.add(seed % 2 == 0 ? element("r", 0) : object(0));
                db.loadInferring(documents.get(night));

                assertThat(canonical(db.documents())).as("%s", documents).isEqualTo(canonical(documents));
                Map<String, Long> now = new HashMap<>();
                stored(db)
                        .forEach(row -> row.group()
                                .findColumn(seed % 2 == 0 ? "@mark" : "./mark")
                                .map(column -> row.getString(column.name()))
                                .ifPresent(mark -> now.put(mark, row.id())));
                assertThat(now.entrySet()).as("%s", documents).containsAll(keys.entrySet());
                keys.putAll(now);
            }
            HierarchicalSchema schema = LoadedTables.in(db.connection).schema();
            List<Source> all = documents.stream().map(TestDatabase::sourceOf).toList();
            List<Row> once = new ArrayList<>();
            Flattener.of(schema).flatten(all, batch -> batch.forEach(once::add));
            assertThat(valuesOf(stored(db))).as("%s", documents).isEqualTo(valuesOf(once));
            List<String> types = typesOf(HierarchicalSchema.fromSamples(all).build());
            // Whether mixed content is one cell of XML is decided when it is first seen.
            if (documents.stream().noneMatch(document -> document.contains("mixed"))) {
                assertThat(typesOf(schema)).as("%s", documents).isEqualTo(types);
            }
        }
    }

    /** The members of a JSON object have no order. */
    private static List<Object> canonical(List<String> documents) {
        return documents.stream()
                .map(text -> {
                    if (text.startsWith("<")) {
                        return text;
                    }
                    try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), text)) {
                        json.nextToken();
                        return valueAt(json);
                    }
                })
                .toList();
    }

    private static Object valueAt(JsonParser json) {
        JsonToken start = json.currentToken();
        Map<Object, Object> members = new HashMap<>();
        while (start.isStructStart() && !json.nextToken().isStructEnd()) {
            Object key = json.hasToken(JsonToken.PROPERTY_NAME) ? json.currentName() : members.size();
            if (key instanceof String) {
                json.nextToken();
            }
            members.put(key, valueAt(json));
        }
        return List.of(start, start.isStructStart() ? members : json.getString());
    }

    private static List<Row> stored(TestDatabase db) {
        LoadedTables tables = LoadedTables.in(db.connection);
        List<Row> rows = new ArrayList<>();
        try (TableRows source = tables.read()) {
            for (Group group : tables.schema().groups()) {
                try (RowSource.Cursor cursor = source.open(group)) {
                    for (RowBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                        batch.forEach(rows::add);
                    }
                }
            }
        }
        return rows;
    }

    private static List<String> valuesOf(List<Row> rows) {
        return rows.stream()
                .map(row -> row.group().columns().stream()
                        .filter(column -> !KEYS.contains(column.role()))
                        .map(column -> column.name() + "=" + row.getString(column.name()))
                        .collect(Collectors.joining(" ", row.group().name() + ": ", "")))
                .sorted()
                .toList();
    }

    /** Groups that are shared may be named after another of their places. */
    private static List<String> typesOf(HierarchicalSchema schema) {
        return schema.groups().stream()
                .flatMap(group -> group.columns().stream()
                        .filter(column -> !column.isGenerated())
                        .map(column -> column.path() + " " + column.type()))
                .sorted()
                .toList();
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String element(String name, int depth) {
        String attributes = depth == 0 || random.nextInt(3) == 0 ? " mark=\"m" + marks++ + "\"" : "";
        StringBuilder content = new StringBuilder();
        if (depth == 0 || (depth < 3 && random.nextInt(3) == 0)) {
            for (int children = random.nextInt(5); children > 0; children--) {
                content.append(random.nextInt(12) == 0 ? "mixed" : "")
                        .append(element(pick(List.of("a", "b", "c")), depth + 1));
            }
        } else {
            content.append(pick(VALUES));
        }
        return "<" + name + attributes + (content.isEmpty() ? "/>" : ">" + content + "</" + name + ">");
    }

    private String object(int depth) {
        List<String> names = new ArrayList<>(List.of("a", "b", "c"));
        Collections.shuffle(names, random);
        return Stream.concat(
                        Stream.of("\"mark\":\"m" + marks++ + "\"").filter(mark -> depth == 0 || random.nextBoolean()),
                        names.stream().limit(random.nextInt(4)).map(name -> "\"" + name + "\":" + value(depth + 1)))
                .collect(Collectors.joining(",", "{", "}"));
    }

    private String value(int depth) {
        return switch (depth < 4 ? random.nextInt(5) : 2) {
            case 0 -> object(depth);
            case 1 ->
                Stream.generate(() -> value(depth + 1))
                        .limit(random.nextInt(3))
                        .collect(Collectors.joining(",", "[", "]"));
            default -> pick(SCALARS);
        };
    }
}
