package dev.espalier.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.ledger.Evolution;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class KilledLoadTest {
    private static final Source FIRST = Shop.source("first", 1, 2);

    @TempDir
    Path folder;

    /** Returns a loader that does something once it has written many rows. */
    private static Loader midway(HierarchicalSchema schema, LoadMode mode, Runnable accident) {
        AtomicBoolean happened = new AtomicBoolean();
        Flattener flattener = Flattener.builder(schema)
                .progress(progress -> {
                    if (progress.rows() > 40_000 && !happened.getAndSet(true)) {
                        accident.run();
                    }
                })
                .build();
        return Loader.builder(schema)
                .mode(mode)
                .evolve(Evolution.ALL)
                .flattener(flattener)
                .build();
    }

    /** The process that dies: it migrates the tables or replaces them with others, and halts without any cleaning up. */
    public static void main(String[] args) {
        HierarchicalSchema other = Shop.schema(Shop.XSD.replace("xs:int", "xs:string"));
        midway(other, LoadMode.valueOf(args[1]), () -> Runtime.getRuntime().halt(9))
                .load(Databases.connect(args[0], new Properties()), List.of(Shop.source("large", 1, 20_000)));
    }

    @ParameterizedTest
    @CsvSource({"H2, REPLACE", "H2, APPEND", "DUCKDB, APPEND", "POSTGRES, APPEND", "MARIADB, APPEND", "SQLITE, APPEND"})
    void aProcessThatDiesMidwayLeavesTheTablesAsTheyWere(Engine engine, LoadMode mode) throws Exception {
        try (TestDatabase db = engine.create(folder)) {
            Loader.of(Shop.SCHEMA).load(db.connection, List.of(FIRST));
            db.connection.close();
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            Process load = new ProcessBuilder(
                            java,
                            "-cp",
                            System.getProperty("java.class.path"),
                            getClass().getName(),
                            db.url,
                            mode.name())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(load.getInputStream().readAllBytes(), UTF_8);
            assertThat(load.waitFor()).as(output).isEqualTo(9);
            db.connection = db.connect();
            assertThat(db.query("SELECT `id` + 1 FROM `order` ORDER BY 1")).containsExactly("2", "3");
            assertUnharmed(db);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "POSTGRES"})
    void soDoesAConnectionThatIsCut(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder);
                Connection doomed = db.connect()) {
            Loader.of(Shop.SCHEMA).load(db.connection, List.of(FIRST));
            String id = TestDatabase.query(
                            doomed, engine == Engine.H2 ? "SELECT SESSION_ID()" : "SELECT pg_backend_pid()")
                    .get(0);
            String cut = (engine == Engine.H2 ? "SELECT ABORT_SESSION(" : "SELECT pg_terminate_backend(") + id + ")";
            Loader loader = midway(Shop.SCHEMA, LoadMode.REPLACE, () -> db.query(cut));
            assertThatThrownBy(() -> loader.load(doomed, List.of(Shop.source("large", 1, 20_000))))
                    .isInstanceOf(EspalierException.class)
                    .hasMessageStartingWith("Cannot load \"shop\"");
            assertUnharmed(db);
        }
    }

    private static void assertUnharmed(TestDatabase db) throws SQLException {
        assertThat(db.documents()).containsExactly(Shop.xml(1, 2));
        Loader.of(Shop.SCHEMA).load(db.connection, List.of(FIRST, Shop.source("next", 3, 1)));
        assertThat(db.documents()).containsExactly(Shop.xml(1, 2), Shop.xml(3, 1));
        assertThat(db.tables()).containsExactlyInAnyOrder("shop", "order", "line");
        assertThat(db.query("SELECT * FROM `order` WHERE `id` = 1")).containsExactly("2 1 1 1 null");
    }
}
