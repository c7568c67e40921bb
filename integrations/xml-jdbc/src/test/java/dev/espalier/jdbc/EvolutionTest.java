package dev.espalier.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.ledger.Evolution;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.Naming;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EvolutionTest {
    private static final String FIRST = "<r><a>1</a><b>x</b><c>1</c><c>2</c></r>";
    private static final String MIGRATING = "<r><a>one</a><b>y</b><b>z</b></r>";

    @TempDir
    Path folder;

    private static HierarchicalSchema version(int number, String children) {
        return Shop.schema("""
                <schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:pay:001.%d" elementFormDefault="qualified">
                  <element name="pay"><complexType><sequence>
                    <element name="tx" maxOccurs="unbounded"><complexType><sequence>%s</sequence></complexType></element>
                  </sequence></complexType></element>
                </schema>""".formatted(number, children));
    }

    private static String name(int length) {
        return "<element name='nm'><simpleType><restriction base='string'><maxLength value='" + length
                + "'/></restriction></simpleType></element>";
    }

    private static String payment(int version, String content) {
        return "<pay xmlns=\"urn:pay:001." + version + "\"><tx>" + content + "</tx></pay>";
    }

    private static LoadReport load(TestDatabase db, HierarchicalSchema schema, Evolution policy, String document) {
        return Loader.builder(schema)
                .evolve(policy)
                .build()
                .load(db.connection, List.of(TestDatabase.sourceOf(document)));
    }

    @ParameterizedTest
    @EnumSource
    void aSeriesOfGrammarsSharesTheTables(Engine engine) throws SQLException {
        List<String> nights = List.of(
                payment(1, "<nm>abc</nm><n>1</n><bic>X</bic><due>2027-01-31</due>"),
                payment(1, "<nm>abcdef</nm><n>1.5</n><bic>Y</bic><due>2027-01-31</due>"),
                payment(2, "<n>2</n><n>3</n><nm>a</nm><bicfi>Z</bicfi><due><dt>2027-02-01</dt></due>"));
        String rest = "<element name='bic' type='string'/><element name='due' type='date'/>";
        HierarchicalSchema last = version(
                2,
                "<element name='n' type='decimal' maxOccurs='9'/>" + name(6) + "<element name='bicfi' type='string'/>"
                        + "<element name='due'><complexType><sequence><element name='dt' type='date'/></sequence></complexType></element>");
        try (TestDatabase db = engine.create(folder)) {
            load(db, version(1, name(3) + "<element name='n' type='int'/>" + rest), Evolution.NONE, nights.get(0));
            HierarchicalSchema wider = version(1, name(6) + "<element name='n' type='decimal'/>" + rest);
            assertThatThrownBy(() -> load(db, wider, Evolution.NONE, nights.get(1)))
                    .hasMessageContaining("evolve=safe");
            assertThat(load(db, wider, Evolution.SAFE, nights.get(1)).changes())
                    .containsExactly(
                            "Column tx.nm widens from string(3) to string(6)",
                            "Column tx.n widens from int to decimal");
            assertThatThrownBy(() -> load(db, last, Evolution.SAFE, nights.get(2)))
                    .hasMessageContaining("evolve=all");
            load(db, last, Evolution.ALL, nights.get(2));
            assertThat(db.documents()).isEqualTo(nights);
            assertThat(db.query("SELECT `_id`, `nm` FROM `tx` ORDER BY 1"))
                    .containsExactly("2 abc", (1L << 32) + 2 + " abcdef", (2L << 32) + 2 + " a");

            String indented = payment(2, "<n>2</n><nm>a</nm><bicfi>Z</bicfi><due>\n  <dt>2027-02-01</dt>\n</due>");
            assertThat(load(db, last, Evolution.NONE, indented).changes()).isEmpty();
        }
    }

    /** Each source fills another column, so rows go to the database while the next ones are still being read. */
    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "POSTGRES"})
    void aMigrationReadsAndWritesOnOneConnection(Engine engine) throws SQLException {
        List<String> documents = IntStream.range(0, 30)
                .mapToObj(source -> "<r><a>1</a>" + ("<c n" + source + "=\"1\"/>").repeat(9) + "</r>")
                .toList();
        List<Source> sources = documents.stream().map(TestDatabase::sourceOf).toList();
        try (TestDatabase db = engine.create(folder)) {
            Loader.of(HierarchicalSchema.fromSamples(sources).build()).load(db.connection, sources);

            db.loadInferring("<r><a>1</a><a>2</a></r>");

            assertThat(db.documents()).startsWith(documents.toArray(String[]::new));
        }
    }

    @ParameterizedTest
    @EnumSource
    void whatUsersAddedStaysAndWhatIsInTheWayIsNamed(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder)) {
            db.loadInferring(FIRST);
            db.execute("ALTER TABLE `c` ADD `mine` INTEGER");
            db.execute("UPDATE `c` SET `mine` = `_id` * 10");
            db.execute("CREATE VIEW `cs` AS SELECT `_id`, `mine` FROM `c`");
            if (engine != Engine.HSQLDB) {
                db.execute("CREATE VIEW `bs` AS SELECT `b` FROM `r`");
                assertThatThrownBy(() -> db.loadInferring(MIGRATING)).hasMessageMatching("(?s).*view \"?bs.*");
                assertThat(db.query("SELECT * FROM `bs`")).containsExactly("x");
                db.execute("DROP VIEW `bs`");
            }
            if (engine != Engine.DUCKDB) {
                db.execute("CREATE TABLE `notes` (`c` BIGINT, FOREIGN KEY (`c`) REFERENCES `c` (`_id`))");
                db.execute("INSERT INTO `notes` VALUES (3)");
            }
            db.loadInferring(MIGRATING);
            assertThat(db.query("SELECT * FROM `cs` ORDER BY 1")).containsExactly("2 20", "3 30");
            assertThatThrownBy(() -> db.loadInferring("<r><c mine='no'>1</c></r>"))
                    .isInstanceOf(SchemaException.class)
                    .hasMessageContaining("Your column \"mine\" is in the way");
            assertThat(db.documents()).containsExactly(FIRST, MIGRATING);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aMigrationIsUndoneWithItsLoad(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder)) {
            db.loadInferring(FIRST);
            List<String> before = db.query("SELECT * FROM `r`");
            Source migrating = TestDatabase.sourceOf(MIGRATING.replace("<r>", "<r new='1'>"));
            Loader loader = Loader.of(HierarchicalSchema.fromSamples(migrating).build());

            assertThat(loader.dryRun(db.connection, List.of(migrating)).toString())
                    .contains("-- Element b now repeats", "CREATE TABLE", "DROP COLUMN");
            assertThatThrownBy(() -> loader.load(db.connection, List.of(migrating, Source.ofString("<r>"))))
                    .hasMessageContaining("well-formed");

            assertThat(db.query("SELECT * FROM `r`")).isEqualTo(before);
            assertThat(db.tables()).containsExactlyInAnyOrder("r", "c");
            assertThat(db.documents()).containsExactly(FIRST);
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SQLITE")
    void loadsAtOnceEachAddTheirColumn(Engine engine) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(2);
        try (TestDatabase db = engine.create(folder)) {
            Loader.of(Shop.SCHEMA).load(db.connection, List.of());
            List<Callable<LoadReport>> loads = Stream.of("x", "y")
                    .<Callable<LoadReport>>map(name -> () -> {
                        String xsd = Shop.XSD.replace("<!--attributes-->", "<xs:attribute name='" + name + "'/>");
                        try (Connection own = db.connect()) {
                            return Loader.of(Shop.schema(xsd))
                                    .load(
                                            own,
                                            List.of(TestDatabase.sourceOf("<shop><order " + name + "='1'/></shop>")));
                        }
                    })
                    .toList();
            for (Future<LoadReport> load : threads.invokeAll(loads)) {
                load.get();
            }
            assertThat(db.query("SELECT `x`, `y` FROM `order`")).containsExactlyInAnyOrder("1 null", "null 1");
        } finally {
            threads.shutdown();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSinkFollowsWhatAnotherLoadMadeOfItsTables(Engine engine) throws SQLException {
        Source first = TestDatabase.sourceOf(FIRST);
        String later = "<r><a>2</a><b>w</b></r>";
        try (TestDatabase db = engine.create(folder);
                Connection own = db.connect();
                LoadSink sink =
                        Loader.of(HierarchicalSchema.fromSamples(first).build()).openSink(own)) {
            sink.load(first);
            db.loadInferring(MIGRATING);
            sink.load(TestDatabase.sourceOf(later));
            assertThat(db.documents()).containsExactly(FIRST, MIGRATING, later);
        }
    }

    @Test
    void aLaterLoadFindsTablesOfAnotherNaming() throws SQLException {
        Source first = Source.ofString("<StockList><Item>1</Item><Item>2</Item></StockList>");
        try (TestDatabase db = Engine.H2.create(folder)) {
            Loader.of(HierarchicalSchema.fromSamples(first)
                            .naming(Naming.ORACLE)
                            .build())
                    .load(db.connection, List.of(first));
            List<String> tables = db.tables();
            db.loadInferring("<StockList><Item>3</Item></StockList>");
            assertThat(db.tables()).isEqualTo(tables);
            assertThat(db.documents()).hasSize(2);
        }
    }

    @Test
    void aReaderKeepsItsRowsWhileTheyAreReplaced() throws SQLException {
        try (TestDatabase db = Engine.POSTGRES.create(folder);
                Connection other = db.connect()) {
            Loader.of(Shop.SCHEMA).load(db.connection, List.of(Shop.source("old", 1, 2)));
            try (TableRows rows = LoadedTables.in(db.connection).read()) {
                // A standby allows no more.
                assertThat(db.query("SHOW transaction_isolation")).containsExactly("repeatable read");
                Loader.builder(Shop.SCHEMA)
                        .mode(LoadMode.REPLACE)
                        .build()
                        .load(other, List.of(Shop.source("new", 7, 1)));
                assertThat(HierarchyBuilder.of(Shop.SCHEMA).from(rows).asString())
                        .contains(Shop.xml(1, 2));
            }
            assertThat(db.documents()).containsExactly(Shop.xml(7, 1));
        }
    }
}
