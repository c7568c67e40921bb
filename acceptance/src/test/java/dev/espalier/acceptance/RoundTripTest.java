package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Flattens real documents and the cases and builds them back, through the API and through CSV. */
class RoundTripTest {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    @TempDir
    Path folder;

    private static List<Path> files(Path directory, String glob) throws IOException {
        try (DirectoryStream<Path> found = Files.newDirectoryStream(directory, glob)) {
            return StreamSupport.stream(found.spliterator(), false).sorted().toList();
        }
    }

    static Stream<Arguments> corpus() throws IOException {
        return Files.readAllLines(Cli.corpus("cases.tsv")).stream()
                .skip(1)
                .map(line -> Arguments.of((Object[]) line.split("\t", -1)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void corpus(String name, String kind, String schemaName, String root, String instances) throws IOException {
        Path pattern = Cli.corpus(instances);
        List<Path> documents = files(pattern.getParent(), pattern.getFileName().toString());
        assertThat(documents).as(name).isNotEmpty();
        if (kind.equals("json")) {
            for (Path document : documents) {
                assertJsonSurvives(document);
            }
        } else {
            assertSurvive(documents, schemaName.equals("-") ? null : Cli.corpus(schemaName));
            assertThat(HierarchicalSchema.load(folder.resolve("rows/espalier-schema.json"))
                            .groups())
                    .flatMap(Group::columns)
                    .map(Column::name)
                    .as("names with a hash")
                    .noneMatch(column -> column.length() > 50 && column.matches(".*_(?=[a-f]*[0-9])[0-9a-f]{4}_.*"));
        }
    }

    static Stream<Path> cases() throws IOException {
        List<Path> all = new ArrayList<>();
        for (Path directory : files(Cli.HOME.resolve("cases"), "*")) {
            all.addAll(Files.isDirectory(directory) ? files(directory, "input*.xml") : List.of());
        }
        return all.stream();
    }

    @ParameterizedTest
    @MethodSource
    void cases(Path document) throws IOException {
        assertSurvive(
                List.of(document),
                files(document.getParent(), "schema.*").stream().findFirst().orElse(null));
    }

    private void assertSurvive(List<Path> documents, Path schemaFile) throws IOException {
        SchemaBuilder builder = schemaFile == null
                ? HierarchicalSchema.fromSamples(documents.toArray(Path[]::new))
                : schemaFile.toString().endsWith(".xsd")
                        ? HierarchicalSchema.fromXsd(schemaFile)
                        : HierarchicalSchema.fromDtd(schemaFile);
        List<Source> sources = documents.stream().map(Source::of).toList();
        HierarchicalSchema schema = builder.documents(sources).build();
        List<String> throughApi = new ArrayList<>();
        HierarchyBuilder.builder(schema)
                .threads(3)
                .memoryBudget(1 << 20)
                .build()
                .from(Flattener.of(schema).flatten(sources))
                .forEach(document -> throughApi.add(document.asString()));

        List<Object> flatten = new ArrayList<>(List.of("flatten", "--out", folder.resolve("rows")));
        flatten.addAll(schemaFile == null ? List.of() : List.of("--schema", schemaFile));
        flatten.addAll(documents);
        Cli.run(flatten.toArray()).succeeded();
        Cli.run("build", folder.resolve("rows"), "--each", "--out", folder.resolve("back"))
                .succeeded();

        RoundTripOracle oracle = RoundTripOracle.of(schemaFile);
        assertThat(throughApi).hasSameSizeAs(documents);
        for (int i = 0; i < documents.size(); i++) {
            Path document = documents.get(i);
            byte[] throughCsv = Files.readAllBytes(folder.resolve("back").resolve(document.getFileName()));
            oracle.assertSame(Files.readAllBytes(document), throughCsv, document.toString());
            assertThat(Arrays.mismatch(throughApi.get(i).getBytes(UTF_8), throughCsv))
                    .as("API against CSV for %s", document)
                    .isEqualTo(-1);
        }
    }

    @Test
    void theJsonCase() throws IOException {
        assertJsonSurvives(Cli.HOME.resolve("cases/json-sample-with-nulls-and-nested-arrays/sample.json"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[1,\"1\",true,null,[],[[2]],{},{\"a\":[]}]",
                "{\"a\":1}\n{\"a\":[1,2]}\n{\"a\":{\"b\":null}}\n{\"a\":\"\"}\n{\"a\":[[]]}\n{}",
                "{\"\":1,\"a/b\":[],\"@id\":\" \",\".\":1.50,\"*\":[null],\"e\":1e5}",
                "{\"o\":{},\"s\":\"\",\"list\":[{},{}]}",
                "{\"b\":[1],\"a\":[2]}\n{\"a\":[3],\"c\":0,\"b\":[4]}"
            })
    void oddJson(String text) throws IOException {
        assertJsonSurvives(Files.writeString(folder.resolve("odd.json"), text));
    }

    private void assertJsonSurvives(Path document) throws IOException {
        HierarchicalSchema schema = HierarchicalSchema.fromSamples(document).build();
        String throughApi = HierarchyBuilder.of(schema)
                .from(Flattener.of(schema).flatten(document))
                .asString();
        Cli.run("flatten", document, "--out", folder.resolve("rows"), "--overwrite")
                .succeeded();
        String throughCsv = Cli.run("build", folder.resolve("rows"), "--out", "-")
                .succeeded()
                .out();

        assertThat(valuesOf(throughApi)).isEqualTo(valuesOf(Files.readString(document)));
        assertThat(throughCsv).isEqualTo(throughApi);
    }

    private static List<JsonNode> valuesOf(String text) {
        try (var parser = JSON.createParser(text)) {
            List<JsonNode> values = new ArrayList<>();
            while (parser.nextToken() != null) {
                values.add(JSON.readTree(parser));
            }
            return values;
        }
    }
}
