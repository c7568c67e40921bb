package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The corpus goes into databases and comes back. Each family meets one database in each test. With {@code
 * -Despalier.databases=REGEX} it meets all that match, with all of its files.
 */
class DatabaseRoundTripTest {
    private static final List<String> ENGINES = List.of("postgresql", "mariadb", "duckdb", "sqlite", "h2");
    private static final String CHOSEN = System.getProperty("espalier.databases");
    private static final int SOME_FILES = 4;

    @TempDir
    Path folder;

    private Connection server;
    private String dropping;

    private static Stream<Arguments> families(int shift) throws IOException {
        List<String[]> families = Files.readAllLines(Cli.corpus("cases.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .filter(cells -> cells[0].matches(System.getProperty("espalier.families", ".*")))
                .toList();
        return IntStream.range(0, families.size())
                .boxed()
                .flatMap(i -> ENGINES.stream()
                        .filter(engine ->
                                engine.matches(CHOSEN != null ? CHOSEN : ENGINES.get((i + shift) % ENGINES.size())))
                        .map(engine ->
                                Arguments.of(families.get(i)[0], engine, families.get(i)[2], families.get(i)[4])));
    }

    static Stream<Arguments> withItsSchema() throws IOException {
        return families(0);
    }

    @ParameterizedTest(name = "{0} in {1}")
    @MethodSource
    void withItsSchema(String family, String engine, String schemaName, String instances) throws Exception {
        String url = newDatabase(engine);
        List<Path> documents = documents(instances);
        Path schema = schemaName.equals("-") ? null : Cli.corpus(schemaName);
        List<Object> load = new ArrayList<>(List.of("load", "--db", url));
        load.addAll(schema == null ? List.of() : List.of("--schema", schema));
        load.addAll(documents);
        Cli.run(load.toArray()).succeeded();
        assertBuildBack(url, documents, schema);
    }

    static Stream<Arguments> oneFileAtATimeWithoutASchema() throws IOException {
        return families(1);
    }

    @ParameterizedTest(name = "{0} in {1}")
    @MethodSource
    void oneFileAtATimeWithoutASchema(String family, String engine, String schemaName, String instances)
            throws Exception {
        String url = newDatabase(engine);
        List<Path> documents = documents(instances).stream()
                .limit(CHOSEN != null ? Long.MAX_VALUE : SOME_FILES)
                .toList();
        documents.forEach(document -> Cli.run("load", document, "--db", url).succeeded());
        assertBuildBack(url, documents, null);
    }

    private String newDatabase(String engine) throws SQLException {
        if (!engine.equals("postgresql") && !engine.equals("mariadb")) {
            return "jdbc:" + engine + ":" + folder.resolve("corpus.db");
        }
        boolean postgres = engine.equals("postgresql");
        String variable = postgres ? "ESPALIER_POSTGRES_URL" : "ESPALIER_MARIADB_URL";
        String url = System.getenv(variable);
        assumeTrue(url != null, variable + " names no server");
        String own = "t" + UUID.randomUUID().toString().replace("-", "");
        server = DriverManager.getConnection(url);
        server.createStatement().execute("CREATE SCHEMA " + own);
        dropping = "DROP SCHEMA " + own + (postgres ? " CASCADE" : "");
        return postgres
                ? url + (url.contains("?") ? "&" : "?") + "currentSchema=" + own
                : url.replace("/?", "/" + own + "?");
    }

    @AfterEach
    void dropDatabase() throws SQLException {
        try (Connection open = server) {
            if (open != null) {
                open.createStatement().execute(dropping);
            }
        }
    }

    private static List<Path> documents(String instances) throws IOException {
        Path pattern = Cli.corpus(instances);
        List<Path> documents = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(
                pattern.getParent(), pattern.getFileName().toString())) {
            found.forEach(documents::add);
        }
        Collections.sort(documents);
        return documents;
    }

    private void assertBuildBack(String url, List<Path> documents, Path schema) throws IOException {
        Cli.run("build", "--db", url, "--each", "--out", folder.resolve("back")).succeeded();
        BuiltBack.assertHolds(folder.resolve("back"), documents, schema);
    }

    @Test
    void aStandbyBuildsWhatItsPrimaryLoaded() throws Exception {
        String pair = System.getenv("ESPALIER_POSTGRES_PAIR");
        assumeTrue(pair != null, "ESPALIER_POSTGRES_PAIR names no PostgreSQL server and standby");
        String schema = "s" + UUID.randomUUID().toString().replace("-", "");
        String primary = pair.substring(0, pair.indexOf(' ')) + "&currentSchema=" + schema;
        String standby = pair.substring(pair.indexOf(' ') + 1) + "&currentSchema=" + schema;
        Path orders = Cli.HOME.resolve("examples/orders.xml");
        server = DriverManager.getConnection(primary);
        dropping = "DROP SCHEMA " + schema + " CASCADE";
        server.createStatement().execute("CREATE SCHEMA " + schema);
        Cli.run("load", orders, "--db", primary).succeeded();

        try (Connection replica = DriverManager.getConnection(standby)) {
            String replayed =
                    "SELECT pg_last_wal_replay_lsn() >= '" + valueOf(server, "SELECT pg_current_wal_flush_lsn()") + "'";
            for (int tries = 0; tries < 600 && valueOf(replica, replayed).equals("f"); tries++) {
                Thread.sleep(100);
            }
            assertThat(valueOf(replica, "SELECT pg_is_in_recovery()")).isEqualTo("t");
        }

        RoundTripOracle.of(null)
                .assertSame(
                        Files.readAllBytes(orders),
                        Cli.run("build", "--db", standby, "--out", "-")
                                .succeeded()
                                .out()
                                .getBytes(UTF_8),
                        "orders.xml");
    }

    private static String valueOf(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            rows.next();
            return rows.getString(1);
        }
    }
}
