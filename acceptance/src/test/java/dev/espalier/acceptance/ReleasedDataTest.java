package dev.espalier.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.store.SchemaStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the release stored gives the documents that the release itself built from it, and takes further loads. */
class ReleasedDataTest {
    private static final JsonMapper JSON = new JsonMapper();

    @TempDir
    Path folder;

    static List<String> datasets() throws IOException {
        return Released.datasets();
    }

    private static List<Path> visibleFiles(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> !file.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private static List<JsonNode> jsonValues(List<Path> files) {
        return files.stream()
                .flatMap(file -> JSON.readerFor(JsonNode.class).<JsonNode>readValues(file).readAll().stream())
                .toList();
    }

    private void assertAreTheExpected(List<Path> built) throws IOException {
        List<Path> expected = visibleFiles(folder.resolve("expected"));
        assertThat(built).hasSameSizeAs(expected).isNotEmpty();
        if (!expected.get(0).toString().endsWith(".xml")) {
            assertThat(jsonValues(built)).isEqualTo(jsonValues(expected));
            return;
        }
        for (int i = 0; i < expected.size(); i++) {
            RoundTripOracle.of(null)
                    .assertSame(
                            Files.readAllBytes(expected.get(i)),
                            Files.readAllBytes(built.get(i)),
                            built.get(i).toString());
        }
    }

    private void assertBuilds(Object... from) throws IOException {
        Path out = folder.resolve("built-" + UUID.randomUUID());
        Cli.run(Stream.concat(Stream.of("build", "--each", "--out", out), Stream.of(from))
                        .toArray())
                .succeeded();
        assertAreTheExpected(visibleFiles(out));
    }

    @ParameterizedTest
    @MethodSource("datasets")
    void aFolderBuilds(String name) throws IOException {
        Released.unpack(name, folder);

        for (String format : List.of("csv", "jsonl", "parquet")) {
            assertBuilds(folder.resolve(format));
        }
    }

    @ParameterizedTest
    @MethodSource("datasets")
    void aSavedSchemaKeepsItsNamesAndStillReadsItsDocuments(String name) throws IOException {
        Released.unpack(name, folder);
        HierarchicalSchema stored = SchemaStore.at(folder.resolve("store")).load(name);
        stored.save(folder.resolve("again.json"));
        HierarchicalSchema schema = HierarchicalSchema.load(folder.resolve("again.json"));

        for (Path table : visibleFiles(folder.resolve("csv"))) {
            String file = table.getFileName().toString();
            if (file.endsWith(".csv")) {
                assertThat(schema.group(file.replace(".csv", "")).columns())
                        .map(column -> column.name())
                        .containsExactly(Files.readAllLines(table).get(0).split(",", -1));
            }
        }
        List<Source> documents = documents().stream().map(Source::of).toList();
        List<String> built = new ArrayList<>();
        HierarchyBuilder.of(schema)
                .from(Flattener.of(schema).flatten(documents))
                .forEach(document -> built.add(document.asString()));
        assertThat(built).hasSameSizeAs(visibleFiles(folder.resolve("expected")));
    }

    /** Returns the inputs that the release read, which the root rows name. */
    private List<Path> documents() throws IOException {
        StringBuilder tables = new StringBuilder();
        for (Path table : visibleFiles(folder.resolve("jsonl"))) {
            tables.append(Files.readString(table));
        }
        return visibleFiles(folder.resolve("in")).stream()
                .filter(file -> tables.indexOf(":\"in/" + file.getFileName()) >= 0)
                .toList();
    }

    private void assertBuildsAndLoadsAgain(String url) throws IOException {
        assertBuilds("--db", url);

        Path next = folder.resolve("next-" + documents().get(0).getFileName());
        Files.writeString(next, Files.readString(documents().get(0)) + "\n");
        Cli.run("load", next, "--db", url).succeeded();
        // That rewrites every row.
        Cli.run("load", next, "--db", url, "--all-text", "--evolve=all").succeeded();
        Cli.run("unload", next, "--db", url).succeeded();
        assertBuilds("--db", url);
    }

    @ParameterizedTest
    @MethodSource("datasets")
    void h2Opens(String name) throws IOException {
        assertBuildsAndLoadsAgain("jdbc:h2:" + Released.unpack(name, folder).resolve("h2"));
    }

    @ParameterizedTest
    @MethodSource("datasets")
    void duckDbOpens(String name) throws IOException {
        assertBuildsAndLoadsAgain("jdbc:duckdb:" + Released.unpack(name, folder).resolve("duckdb.db"));
    }

    @ParameterizedTest
    @MethodSource("datasets")
    void postgreSqlOpens(String name) throws Exception {
        String server = System.getenv("ESPALIER_POSTGRES_URL");
        assumeTrue(server != null, "ESPALIER_POSTGRES_URL names no PostgreSQL server");
        String own = "t" + UUID.randomUUID().toString().replace("-", "");
        String dump = Files.readString(Released.unpack(name, folder).resolve("postgresql.sql"));
        try (Connection connection = DriverManager.getConnection(server);
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(dump.replaceAll("(?<=SCHEMA )released|\\breleased(?=\\.)", own));
            try {
                assertBuildsAndLoadsAgain(server + (server.contains("?") ? "&" : "?") + "currentSchema=" + own);
            } finally {
                statement.execute("DROP SCHEMA " + own + " CASCADE");
            }
        }
    }

    @Test
    void aMappingBuildsTheSameDocument() throws IOException {
        Released.unpack("mapping", folder);

        Cli.run(
                        "build",
                        "--schema=" + folder.resolve("payments.xsd"),
                        "--map=" + folder.resolve("payments.map"),
                        "--rows=payments=" + folder.resolve("payments.csv"),
                        "--rows=transfers=" + folder.resolve("transfers.csv"),
                        "--out=" + folder.resolve("built.xml"))
                .succeeded();

        RoundTripOracle.of(folder.resolve("payments.xsd"))
                .assertSame(
                        Files.readAllBytes(folder.resolve("expected.xml")),
                        Files.readAllBytes(folder.resolve("built.xml")),
                        "payments");
    }
}
