package dev.espalier.acceptance;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DatabaseRoundTripTest {
    @TempDir
    Path folder;

    static Stream<Arguments> everyCaseOfTheCorpusSurvives() throws IOException {
        return Files.readAllLines(Cli.corpus("cases.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .filter(cells -> !cells[1].equals("json"))
                .flatMap(cells -> Stream.of("h2", "duckdb", "postgresql")
                        .map(engine -> Arguments.of(cells[0], engine, cells[2], cells[4])));
    }

    @ParameterizedTest(name = "{0} in {1}")
    @MethodSource
    void everyCaseOfTheCorpusSurvives(String name, String engine, String schemaName, String instances)
            throws Exception {
        String server = System.getenv("ESPALIER_POSTGRES_URL");
        if (!engine.equals("postgresql")) {
            assertSurvive("jdbc:" + engine + ":" + folder.resolve("corpus.db"), schemaName, instances);
            return;
        }
        assumeTrue(server != null, "ESPALIER_POSTGRES_URL names no PostgreSQL server");
        String own = "t" + UUID.randomUUID().toString().replace("-", "");
        try (Connection connection = DriverManager.getConnection(server);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA " + own);
            try {
                assertSurvive(
                        server + (server.contains("?") ? "&" : "?") + "currentSchema=" + own, schemaName, instances);
            } finally {
                statement.execute("DROP SCHEMA " + own + " CASCADE");
            }
        }
    }

    private void assertSurvive(String url, String schemaName, String instances) throws IOException {
        Path pattern = Cli.corpus(instances);
        List<Path> documents = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(
                pattern.getParent(), pattern.getFileName().toString())) {
            found.forEach(documents::add);
        }
        Path schema = schemaName.equals("-") ? null : Cli.corpus(schemaName);
        List<Object> load = new ArrayList<>(List.of("load", "--db", url));
        load.addAll(schema == null ? List.of() : List.of("--schema", schema));
        load.addAll(documents);
        Cli.run(load.toArray()).succeeded();
        Cli.run("build", "--db", url, "--each", "--out", folder.resolve("back")).succeeded();
        RoundTripOracle oracle = RoundTripOracle.of(schema);
        for (Path document : documents) {
            byte[] built = Files.readAllBytes(folder.resolve("back").resolve(document.getFileName()));
            oracle.assertSame(Files.readAllBytes(document), built, document.toString());
        }
    }
}
