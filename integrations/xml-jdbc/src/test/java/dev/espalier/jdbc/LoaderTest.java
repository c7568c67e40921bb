package dev.espalier.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.ledger.LoadedSource;
import dev.espalier.ledger.OnChange;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.View;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoaderTest {
    private static final Loader LOADER = Loader.of(Shop.SCHEMA);
    private static final Source A = Shop.source("a", 1, 2);
    private static final Source B = Shop.source("b", 3, 1);
    private static final HierarchicalSchema EXTENDED = Shop.schema(Shop.XSD
            .replace("<!--attributes-->", "<xs:attribute name='due' type='xs:date'/>")
            .replace("<!--children-->", "<xs:element name='note' type='xs:string' minOccurs='0' maxOccurs='9'/>"));
    private static final HierarchicalSchema RETYPED = Shop.schema(Shop.XSD.replace("xs:int", "xs:string"));

    @TempDir
    Path folder;

    private static Loader loader(HierarchicalSchema schema, LoadMode mode) {
        return Loader.builder(schema).mode(mode).build();
    }

    @ParameterizedTest
    @EnumSource
    void loadingAgainAddsOnlyWhatIsNew(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder)) {
            assertThat(LOADER.load(db.connection, List.of(A)).flattened().totalRows())
                    .isEqualTo(7);
            assertThat(LOADER.load(db.connection, List.of(A, B, B)).alreadyLoaded())
                    .containsExactly("a", "b");
            assertThat(db.query("SELECT `_id`, `id` FROM `order` ORDER BY 1"))
                    .containsExactly("2 1", "5 2", (1L << 32) + 2 + " 3");
            assertThat(db.documents()).containsExactly(Shop.xml(1, 2), Shop.xml(3, 1));
            assertThat(LoadedTables.in(db.connection).sources())
                    .extracting(source -> source.name() + " " + source.ordinal() + " " + source.rows())
                    .containsExactly("a 0 7", "b 1 4");
            assertThat(db.connection.getAutoCommit()).isTrue();
            assertThatThrownBy(() -> loader(Shop.SCHEMA, LoadMode.CREATE).load(db.connection, List.of(A)))
                    .hasMessageContaining("already has the tables");
        }
    }

    @ParameterizedTest
    @EnumSource
    void oneSourceIsReplacedOrRemoved(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder)) {
            LOADER.load(db.connection, List.of(A, B));
            List<Source> changed = List.of(Shop.source("a", 7, 1));
            assertThatThrownBy(() -> LOADER.load(db.connection, changed))
                    .isInstanceOf(DataException.class)
                    .hasMessageStartingWith("a: It was loaded before with other content");
            Loader replacing =
                    Loader.builder(Shop.SCHEMA).changedSources(OnChange.REPLACE).build();
            assertThat(replacing.load(db.connection, changed).replaced()).containsExactly("a");
            assertThat(db.documents()).containsExactly(Shop.xml(3, 1), Shop.xml(7, 1));
            LoadedTables.in(db.connection).remove("b");
            assertThat(db.documents()).containsExactly(Shop.xml(7, 1));
            assertThatThrownBy(() -> LoadedTables.in(db.connection).remove("b")).hasMessageContaining("No source");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFailedLoadLeavesEverythingAsItWas(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder)) {
            List<Source> bad = List.of(B, Shop.broken("bad", 1_200));
            assertThatThrownBy(() -> LOADER.load(db.connection, bad)).isInstanceOf(SyntaxException.class);
            assertThat(db.tables()).isEmpty();
            LOADER.load(db.connection, List.of(A));
            List<String> before = db.query("SELECT * FROM `order` ORDER BY 1");
            for (Loader loader : List.of(
                    LOADER,
                    Loader.of(EXTENDED),
                    loader(Shop.SCHEMA, LoadMode.REPLACE),
                    loader(RETYPED, LoadMode.REPLACE))) {
                assertThatThrownBy(() -> loader.load(db.connection, bad)).isInstanceOf(SyntaxException.class);
                assertThat(db.tables()).containsExactlyInAnyOrder("shop", "order", "line");
                assertThat(db.query("SELECT * FROM `order` ORDER BY 1")).isEqualTo(before);
                assertThat(db.documents()).containsExactly(Shop.xml(1, 2));
            }
            assertThat(LoadedTables.in(db.connection).sources()).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSkippedSourceLeavesOnlyItsReject(Engine engine) throws SQLException {
        Flattener skipping = Flattener.builder(Shop.SCHEMA)
                .badSources(OnProblem.REJECT)
                .batchRows(7)
                .build();
        Loader loader = Loader.builder(Shop.SCHEMA)
                .flattener(skipping)
                .changedSources(OnChange.REPLACE)
                .build();
        try (TestDatabase db = engine.create(folder)) {
            loader.load(db.connection, List.of(A, Shop.broken("bad", 30)));
            LoadReport again = loader.load(db.connection, List.of(Shop.broken("bad", 30), Shop.broken("a", 30), B));
            assertThat(again.replaced()).isEmpty();
            assertThat(db.documents()).containsExactly(Shop.xml(1, 2), Shop.xml(3, 1));
            assertThat(db.query("SELECT `source` FROM `_rejects`")).containsExactlyInAnyOrder("bad", "a");
        }
    }

    @ParameterizedTest
    @EnumSource
    void anUpdatedSchemaAddsColumnsAndTablesButABreakingOneIsRefused(Engine engine) throws SQLException {
        String later = "<shop><order id=\"9\" due=\"2027-01-31Z\"><note>soon</note></order></shop>";
        try (TestDatabase db = engine.create(folder)) {
            LOADER.load(db.connection, List.of(A));
            Loader.of(EXTENDED).load(db.connection, List.of(Source.ofString(later)));
            assertThat(db.documents()).containsExactly(Shop.xml(1, 2), later);
            assertThatThrownBy(() -> Loader.of(RETYPED).load(db.connection, List.of(B)))
                    .isInstanceOf(SchemaException.class)
                    .hasMessageContainingAll("Column order.id changes from int to string", "evolve=all");
            for (Source source : List.of(B, A)) {
                loader(RETYPED, LoadMode.REPLACE).load(db.connection, List.of(source));
            }
            assertThat(db.tables()).containsExactlyInAnyOrder("shop", "order", "line");
            assertThat(db.documents()).containsExactly(Shop.xml(1, 2));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTableThatItDidNotCreateIsNeverDropped(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder)) {
            LOADER.load(db.connection, List.of(A));
            db.execute("DROP TABLE `line`");
            db.execute("CREATE TABLE `line` (`mine` INTEGER)");
            db.execute("INSERT INTO `line` VALUES (42)");
            assertThatThrownBy(() -> loader(Shop.SCHEMA, LoadMode.REPLACE).load(db.connection, List.of(A)))
                    .hasMessageContaining("already has a table \"line\"");
            assertThat(db.count("order")).isEqualTo(2);
            LoadedTables.in(db.connection).drop();
            assertThat(db.tables()).containsExactly("line");
            assertThatThrownBy(() -> LOADER.load(db.connection, List.of(A))).hasMessageContaining("left alone");
            assertThat(db.query("SELECT * FROM `line`")).containsExactly("42");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "POSTGRES", "DUCKDB"})
    void tablesHaveTypesKeysAndComments(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder)) {
            LOADER.load(db.connection, List.of(A));
            DatabaseMetaData meta = db.connection.getMetaData();
            String schema = db.connection.getSchema();
            assertThat(cells(meta.getColumns(null, schema, "line", "price"), "DECIMAL_DIGITS", "REMARKS"))
                    .containsExactly(
                            engine == Engine.H2 ? "18" : engine == Engine.DUCKDB ? "6" : null,
                            "The buyer's price; {net} \\ ?");
            assertThat(cells(meta.getPrimaryKeys(null, schema, "line"), "COLUMN_NAME"))
                    .containsExactly("_id");
            if (engine == Engine.DUCKDB) {
                assertThat(db.query("SELECT expressions FROM duckdb_indexes() WHERE table_name = 'line'"))
                        .isEmpty();
            } else {
                assertThat(cells(meta.getIndexInfo(null, schema, "line", false, true), "COLUMN_NAME"))
                        .containsExactlyInAnyOrder("_id", "_parent_id");
                assertThat(cells(meta.getImportedKeys(null, schema, "line"), "FKCOLUMN_NAME", "PKTABLE_NAME"))
                        .containsExactly("_parent_id", "order");
            }
        }
    }

    static List<String> cells(ResultSet rows, String... columns) throws SQLException {
        try (rows) {
            List<String> cells = new ArrayList<>();
            while (rows.next()) {
                for (String column : columns) {
                    cells.add(rows.getString(column));
                }
            }
            return cells;
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "POSTGRES", "DUCKDB", "HSQLDB"})
    void loadersAtOnceGetOrdinalsOfTheirOwn(Engine engine) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(3);
        try (TestDatabase db = engine.create(folder)) {
            List<Callable<LoadReport>> loads = IntStream.range(0, 3)
                    .<Callable<LoadReport>>mapToObj(i -> () -> {
                        try (Connection own = db.connect()) {
                            return LOADER.load(own, List.of(Shop.source("own" + i, 10, 100), A));
                        }
                    })
                    .toList();
            for (Future<LoadReport> load : threads.invokeAll(loads)) {
                load.get();
            }
            assertThat(LoadedTables.in(db.connection).sources())
                    .extracting(LoadedSource::ordinal)
                    .containsExactly(0, 1, 2, 3);
            assertThat(db.count("order")).isEqualTo(302);
        } finally {
            threads.shutdown();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSinkCommitsEachSourceOnce(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder);
                Connection other = db.connect();
                LoadSink sink = LOADER.openSink(db.connection);
                LoadSink rival = LOADER.openSink(other)) {
            assertThat(sink.load(A)).isTrue();
            assertThat(rival.load(A)).isFalse();
            Flattener.of(Shop.SCHEMA).startingAt(rival.nextOrdinal()).flatten(A, rival);
            assertThatThrownBy(() -> rival.load(Shop.broken("bad", 1_200))).isInstanceOf(SyntaxException.class);
            assertThat(rival.load(B)).isTrue();
            assertThat(db.documents()).containsExactly(Shop.xml(1, 2), Shop.xml(3, 1));
        }
    }

    @ParameterizedTest
    @EnumSource
    void viewsLoadAsTablesBesideASchema(Engine engine) throws SQLException {
        View view = View.rows("/shop/order/line")
                .named("prices")
                .column("order", "../@id")
                .column("price", "@price");
        try (TestDatabase db = engine.create(folder)) {
            LOADER.load(db.connection, List.of(A));
            Loader.builderOfViews(Flattener.of(view)).build().load(db.connection, List.of(A, B));
            LoadedTables.find(db.connection, "prices").orElseThrow().remove("a");
            assertThat(db.query("SELECT `order`, `price` FROM `prices` ORDER BY 2"))
                    .containsExactly("3 3", "3 4.50");
            assertThat(db.count("line")).isEqualTo(4);
            Loader wider = Loader.builderOfViews(Flattener.of(view.column("more", "@more")))
                    .build();
            assertThatThrownBy(() -> wider.load(db.connection, List.of(A))).hasMessageContaining("prices.more");
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachPopulatedUseOfASharedGroupGetsAView(Engine engine) throws SQLException {
        HierarchicalSchema schema = Shop.schema("""
                <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
                  <xs:complexType name="Party"><xs:attribute name="name"/></xs:complexType>
                  <xs:element name="deal"><xs:complexType><xs:sequence>
                    <xs:element name="Buyer" type="Party" minOccurs="0" maxOccurs="9"/>
                    <xs:element name="SubSeller" type="Party" minOccurs="0" maxOccurs="9"/>
                  </xs:sequence></xs:complexType></xs:element>
                </xs:schema>
                """);
        try (TestDatabase db = engine.create(folder)) {
            Loader.builder(schema)
                    .viewsOfUses(true)
                    .build()
                    .load(db.connection, List.of(Source.ofString("<deal><Buyer name='b'/></deal>")));
            assertThat(db.tables()).containsExactlyInAnyOrder("deal", "party", "deal_buyer");
            Loader.of(schema).load(db.connection, List.of(Source.ofString("<deal><SubSeller name='s'/></deal>")));
            assertThat(db.query("SELECT `name` FROM `deal_buyer`")).containsExactly("b");
            assertThat(db.query("SELECT `name` FROM `deal_sub_seller`")).containsExactly("s");
            LoadedTables.in(db.connection).drop();
            assertThat(db.tables()).isEmpty();
        }
    }

    @Test
    void manyChildrenWaitForTheirParentsOutsideTheHeap() throws SQLException {
        HierarchicalSchema schema = EXTENDED;
        String note = "<order><note>" + "x".repeat(100_000) + "</note></order>";
        String large = "<shop>" + note.repeat(120) + "</shop>";
        Flattener skipping =
                Flattener.builder(schema).badSources(OnProblem.IGNORE).build();
        Loader loader = Loader.builder(schema).flattener(skipping).build();
        try (TestDatabase db = Engine.H2.create(folder)) {
            loader.load(db.connection, List.of(A));
            assertThatThrownBy(() -> Loader.of(schema).load(db.connection, List.of(B, Source.ofString(large + "<"))))
                    .isInstanceOf(SyntaxException.class);
            assertThat(db.count("shop")).isOne();
            loader.load(db.connection, List.of(Source.ofString(large + "<"), Source.ofString(large)));
            assertThat(db.count("note")).isEqualTo(120);
            assertThat(db.count("order")).isEqualTo(122);
        }
    }

    @Test
    void aFileIsKnownUnderAnotherPathAndAfterAMoveButACopyIsNew() throws Exception {
        Path file = Files.writeString(folder.resolve("a.xml"), Shop.xml(1, 1));
        Path archive = Files.createDirectory(folder.resolve("archive"));
        try (TestDatabase db = Engine.H2.create(folder)) {
            LOADER.load(db.connection, file);
            assertThat(LOADER.load(db.connection, archive.resolve("../a.xml")).alreadyLoaded())
                    .hasSize(1);
            Path moved = Files.move(file, archive.resolve("a.xml"));
            assertThat(LOADER.load(db.connection, moved).alreadyLoaded()).hasSize(1);
            assertThat(LOADER.load(db.connection, Files.copy(moved, folder.resolve("b.xml")))
                            .alreadyLoaded())
                    .isEmpty();
            LOADER.load(
                    db.connection,
                    List.of(Source.of(new ByteArrayInputStream(Shop.xml(5, 1).getBytes(UTF_8)))));
            assertThat(db.query("SELECT `id` FROM `order` ORDER BY `_id`")).containsExactly("1", "1", "5");
        }
    }

    @Test
    void aCatalogOfALaterFormatIsRefused() throws SQLException {
        try (TestDatabase db = Engine.H2.create(folder)) {
            LOADER.load(db.connection, List.of(A));
            db.execute("UPDATE `_espalier_format` SET `version` = 3");
            assertThatThrownBy(() -> LOADER.load(db.connection, List.of(B))).hasMessageContaining("later release");
        }
    }

    @Test
    void rowsOfMoreTablesThanHaveAppendersKeepTheirValuesAndOrder() throws SQLException {
        String all = IntStream.range(0, 700).mapToObj(i -> " a" + i + "=\"x\"").collect(Collectors.joining());
        String xml = IntStream.range(0, 400)
                .mapToObj(i -> "<g" + i % 4 + (i < 4 ? all : " a" + i + "=\"v" + i + "\"") + "/>")
                .collect(Collectors.joining("", "<r>", "</r>"));
        HierarchicalSchema schema =
                HierarchicalSchema.fromSamples(Source.ofString(xml)).build();
        Flattener flattener = Flattener.builder(schema)
                .batchBytes(1 << 16)
                .badSources(OnProblem.IGNORE)
                .build();
        try (TestDatabase db = Engine.DUCKDB.create(folder)) {
            Loader.builder(schema)
                    .flattener(flattener)
                    .build()
                    .load(db.connection, List.of(Source.ofString(xml.replace("</r>", "<")), Source.ofString(xml)));
            assertThat(db.documents()).containsExactly(xml);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"NULL WHERE `_id` = 3", "NULL", "7"})
    void rowsThatLackAKeyOfTheirOwnAreNotLeftOut(String change) throws SQLException {
        try (TestDatabase db = Engine.H2.create(folder)) {
            LOADER.load(db.connection, List.of(Shop.source("a", 1, 20)));
            db.execute("ALTER TABLE `line` DROP PRIMARY KEY");
            db.execute("ALTER TABLE `line` ALTER COLUMN `_id` SET NULL");
            db.execute("UPDATE `line` SET `_id` = " + change);
            assertThatThrownBy(db::documents).isInstanceOf(DataException.class).hasMessageContaining("key");
        }
    }

    @Test
    void aCurrentSchemaThatIsNotThereIsNamedAsTheCause() throws SQLException {
        try (TestDatabase db = Engine.POSTGRES.create(folder)) {
            db.execute("SET search_path = misspelt");
            assertThatThrownBy(() -> LOADER.load(db.connection, List.of(A)))
                    .hasMessageContaining("current schema does not exist");
        }
    }
}
