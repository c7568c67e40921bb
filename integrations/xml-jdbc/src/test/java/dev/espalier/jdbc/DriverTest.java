package dev.espalier.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.espalier.DataException;
import dev.espalier.SyntaxException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.h2.tools.Shell;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DriverTest {
    @TempDir
    Path folder;

    private Path file;
    private String url;

    @BeforeEach
    void write() throws IOException {
        file = Files.writeString(folder.resolve("a+b 100%.xml"), Shop.xml(1, 2));
        url = "jdbc:espalier:?file=" + file + "&schema=" + Files.writeString(folder.resolve("shop.xsd"), Shop.XSD);
    }

    private static void run(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql.replace('`', '"'));
            }
        }
    }

    private static String contentOf(Path file) throws IOException {
        return Files.readString(file).replaceAll("<\\?.*\\?>|\\n *", "");
    }

    private static List<String> ids(Connection connection) {
        return TestDatabase.query(connection, "SELECT `id` FROM `order` ORDER BY `_id`");
    }

    @Test
    void h2sShellListsJoinsUpdatesAndSynchronizes() throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Shell shell = new Shell();
        shell.setOut(new PrintStream(out, true, UTF_8));
        shell.runTool("-url", url, "-user", "", "-password", "", "-sql", """
                show tables;
                select concat('sum of ', o.id, ' is ', cast(sum(price) as numeric(9, 2))) from "order" o
                  join LINE l on l._parent_id = o._id group by o.id;
                update line set price = 7.25 where price = 2;
                synchronize from database
                """);
        assertThat(out.toString(UTF_8))
                .contains("line", "order", "shop", "sum of 1 is 5.50", "sum of 2 is 6.50")
                .doesNotContain("Error");
        assertThat(contentOf(file)).isEqualTo(Shop.xml(1, 2).replace("price=\"2\"", "price=\"7.25\""));
        assertThat(Path.of(file + ".bak")).hasContent(Shop.xml(1, 2));
    }

    @Test
    void insertedUpdatedAndDeletedRowsReachTheFileOnlyOnCommand() throws Exception {
        try (Connection connection = DriverManager.getConnection(url)) {
            run(
                    connection,
                    "DELETE FROM line WHERE _parent_id = 2",
                    "DELETE FROM `order` WHERE id = 1",
                    "UPDATE `order` SET id = 20",
                    "INSERT INTO `order` (_parent_id, id) VALUES (1, 30)",
                    "INSERT INTO line (_parent_id, price) SELECT _id, 0.5 FROM `order`");
            assertThat(file).hasContent(Shop.xml(1, 2));
            try (PreparedStatement command =
                    connection.prepareStatement("-- save\nSynchronize schema PUBLIC from database;")) {
                assertThat(command.executeUpdate()).isZero();
                assertThat(command.getConnection()).isEqualTo(connection);
            }
            run(connection, "DELETE FROM line");
        }
        assertThat(contentOf(file))
                .isEqualTo(
                        "<shop><order id=\"20\"><line price=\"4.50\"/><line price=\"2\"/><line price=\"0.5\"/></order>"
                                + "<order id=\"30\"><line price=\"0.5\"/></order></shop>");
    }

    @Test
    void connectionsAreIsolatedAndDoNotOverwriteEachOther() throws Exception {
        try (Connection one = DriverManager.getConnection(url);
                Connection other = DriverManager.getConnection(url)) {
            run(one, "UPDATE `order` SET id = id + 10", "SYNCHRONIZE FROM DATABASE", "SYNCHRONIZE FROM DATABASE");
            assertThat(ids(other)).containsExactly("1", "2");
            assertThatThrownBy(() -> run(other, "SYNCHRONIZE FROM DATABASE"))
                    .hasMessageContaining("has changed since it was loaded");
            run(other, "SYNCHRONIZE FROM FILE");
            assertThat(ids(other)).containsExactly("11", "12");
            Files.writeString(file, "<shop><order id='3'/><order");
            assertThatThrownBy(() -> run(other, "SYNCHRONIZE FROM FILE"))
                    .isInstanceOf(SQLException.class)
                    .hasCauseInstanceOf(SyntaxException.class);
            assertThat(ids(other)).containsExactly("11", "12");
        }
    }

    @Test
    void metaDataShowsTablesAndRelations() throws SQLException {
        try (Connection connection =
                DriverManager.getConnection("jdbc:espalier:?f=" + file + "&re=shop&s=sales&password=hush")) {
            DatabaseMetaData meta = connection.getMetaData();
            assertThat(LoaderTest.cells(meta.getExportedKeys(null, "sales", "order"), "FKTABLE_NAME", "FKCOLUMN_NAME"))
                    .containsExactly("line", "_parent_id");
            assertThat(meta.getConnection()).isEqualTo(connection);
            assertThat(meta.getURL()).startsWith("jdbc:espalier:").doesNotContain("hush");
            assertThat(TestDatabase.query(
                            connection, "SELECT EXTRACT(YEAR FROM DATE '2027-01-02') AS year, 1 AS value"))
                    .containsExactly("2027 1");
        }
    }

    @Test
    void aFileIsNotWrittenIfItIsReadOnlyOrContentWouldBeLost() throws Exception {
        Path pruned = folder.resolve("pruned.json");
        Shop.SCHEMA.toBuilder().exclude("/shop/order/line").build().save(pruned);
        Map<String, String> refusals = Map.of(
                url + "&ro=true", "read-only", url.replaceFirst("&schema=.*", "&schema=") + pruned, "would lose");
        refusals.forEach((refused, reason) -> assertThatThrownBy(() -> {
                    try (Connection connection = DriverManager.getConnection(refused)) {
                        run(connection, "UPDATE `order` SET id = 0", "SYNCHRONIZE FROM DATABASE");
                    }
                })
                .hasMessageContaining(reason));
        try (Connection connection = DriverManager.getConnection(url)) {
            run(connection, "INSERT INTO line (price) VALUES (1)");
            assertThatThrownBy(() -> run(connection, "SYNCHRONIZE FROM DATABASE"))
                    .hasCauseInstanceOf(DataException.class);
        }
        assertThat(file).hasContent(Shop.xml(1, 2));
        assertThat(Path.of(file + ".bak")).doesNotExist();
    }

    @Test
    void anArchiveIsReadButNotWritten() throws Exception {
        Path archive = Path.of(System.getProperty("espalier.home"), "cases/tar-gz-and-bz2-inputs/in.tar.gz");
        Path copy = Files.copy(archive, folder.resolve("tanks.xml"));
        try (Connection connection = DriverManager.getConnection("jdbc:espalier:?file=" + copy);
                ResultSet tanks = connection.createStatement().executeQuery("SELECT COUNT(*) FROM tank")) {
            tanks.next();
            assertThat(tanks.getInt(1)).isEqualTo(4);
            assertThatThrownBy(() -> run(connection, "SYNCHRONIZE FROM DATABASE"))
                    .hasMessageContaining("is an archive");
        }
        assertThat(copy).hasSameBinaryContentAs(archive);
    }

    @Test
    void moreFilesLoadIntoTheSameSchemaOrAnother() throws Exception {
        Path second = Files.writeString(folder.resolve("it's.xml"), Shop.xml(5, 1));
        String quoted = "'" + second.toString().replace("'", "''") + "'";
        try (Connection connection = DriverManager.getConnection(url)) {
            run(
                    connection,
                    "LOAD FILE " + quoted + " ON SCHEMA old READONLY",
                    "LOAD FILE " + quoted,
                    "UPDATE `order` SET id = id * 2",
                    "SYNCHRONIZE FROM DATABASE");
            assertThat(contentOf(file)).contains("id=\"2\"", "id=\"4\"");
            assertThat(contentOf(second)).contains("id=\"10\"");
            assertThat(TestDatabase.query(connection, "SELECT id FROM old.`order`"))
                    .containsExactly("5");
            assertThatThrownBy(() -> run(connection, "SYNCHRONIZE SCHEMA old FROM DATABASE"))
                    .hasMessageContaining("read-only");
            run(connection, "UPDATE shop SET _source = '" + folder.resolve("elsewhere.xml") + "'");
            assertThatThrownBy(() -> run(connection, "SYNCHRONIZE FROM DATABASE"))
                    .hasMessageContaining("one root row for each");
            run(connection, "LOAD FILE " + quoted + " REPLACE");
            assertThat(ids(connection)).containsExactly("10");
        }
    }

    @Test
    void synchronizeAllWritesEverySchemaOrNone() throws Exception {
        Path second = Files.writeString(folder.resolve("second.xml"), Shop.xml(5, 1));
        Path third = Files.writeString(folder.resolve("third.xml"), Shop.xml(6, 1));
        try (Connection connection = DriverManager.getConnection(url)) {
            run(
                    connection,
                    "LOAD FILE '" + second + "' ON SCHEMA SECOND",
                    "LOAD FILE '" + third + "' ON SCHEMA third READONLY",
                    "UPDATE `order` SET id = id + 10",
                    "INSERT INTO SECOND.LINE (price) VALUES (1)");
            assertThatThrownBy(() -> run(connection, "SYNCHRONIZE ALL")).hasCauseInstanceOf(DataException.class);
            assertThat(file).hasContent(Shop.xml(1, 2));

            run(
                    connection,
                    "SYNCHRONIZE ALL FROM FILE",
                    "UPDATE `order` SET id = id + 20",
                    "UPDATE second.`order` SET id = 50",
                    "UPDATE third.`order` SET id = 60",
                    "SYNCHRONIZE ALL");
        }
        assertThat(contentOf(file)).contains("id=\"21\"");
        assertThat(contentOf(second)).contains("id=\"50\"");
        assertThat(third).hasContent(Shop.xml(6, 1));
    }

    @Test
    void aRowInsertedAfterLoadingAnotherFileComesLast() throws Exception {
        Path second = Files.writeString(folder.resolve("second.xml"), Shop.xml(5, 1));
        Path third = Files.writeString(folder.resolve("third.xml"), Shop.xml(6, 1));
        try (Connection connection = DriverManager.getConnection(url)) {
            run(
                    connection,
                    "LOAD FILE '" + second + "'",
                    "INSERT INTO `order` (_parent_id, id) SELECT _id, 99 FROM shop",
                    "LOAD FILE '" + third + "'",
                    "INSERT INTO `order` (_parent_id, id) SELECT _id, 100 FROM shop",
                    "SYNCHRONIZE FROM DATABASE");
            Path link = Files.createSymbolicLink(folder.resolve("link.xml"), second);
            assertThatThrownBy(() -> run(connection, "LOAD FILE '" + link + "'"))
                    .hasMessageContaining("bound already");
        }
        assertThat(List.of(contentOf(file), contentOf(second)))
                .allMatch(xml -> xml.endsWith("</order><order id=\"99\"/><order id=\"100\"/></shop>"));
        assertThat(contentOf(third)).endsWith("</order><order id=\"100\"/></shop>");
    }

    @Test
    void aResultSetLeadsBackToTheDriversStatement() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url + "&s=SALES");
                Statement statement = connection.createStatement();
                PreparedStatement prepared = connection.prepareStatement("SELECT * FROM SALES.LINE")) {
            assertThat(prepared.executeQuery().getStatement()).isSameAs(prepared);
            statement.execute("SELECT * FROM sales.line");
            assertThat(statement.getResultSet().getStatement()).isSameAs(statement);
            assertThat(connection.getMetaData().getSchemas().getStatement()).isNull();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "DUCKDB", "POSTGRES"})
    void abortLeavesNoSchemaBehind(Engine engine) throws Exception {
        try (TestDatabase db = engine.create(folder)) {
            Connection connection = DriverManager.getConnection(url + "&db=" + db.url.replace("&", "%26"));
            String own = connection.getSchema();
            connection.setAutoCommit(false);
            connection.createStatement().execute("DELETE FROM \"line\"");

            connection.abort(Runnable::run);

            assertThat(connection.isClosed()).isTrue();
            assertThatThrownBy(connection::createStatement).isInstanceOf(SQLException.class);
            assertThat(LoaderTest.cells(db.connection.getMetaData().getSchemas(), "TABLE_SCHEM"))
                    .doesNotContain(own);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "DUCKDB", "POSTGRES"})
    void connectionsThatOpenTogetherShareANewSchema(Engine engine) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try (TestDatabase db = engine.create(folder)) {
            String schema = "SALES_" + UUID.randomUUID().toString().substring(0, 8);
            CyclicBarrier together = new CyclicBarrier(4);
            Callable<Connection> open = () -> {
                together.await();
                return DriverManager.getConnection(url + "&s=" + schema + "&db=" + db.url.replace("&", "%26"));
            };
            for (Future<Connection> opened : threads.invokeAll(Collections.nCopies(4, open))) {
                opened.get().close();
            }
            assertThat(db.query("SELECT COUNT(*) FROM " + schema + ".`order`")).containsExactly("2");
            db.execute("DROP SCHEMA " + schema + " CASCADE");
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void shapingLimitsAndPoliciesAreProperties() throws Exception {
        try (Connection connection =
                DriverManager.getConnection(url + "&exclude=/shop/order/line&rename=/shop/order=sale")) {
            assertThat(LoaderTest.cells(connection.getMetaData().getTables(null, "public", "%", null), "TABLE_NAME"))
                    .contains("sale")
                    .doesNotContain("line");
        }
        assertThatThrownBy(() -> DriverManager.getConnection(url + "&max_nesting=2"))
                .hasMessageContaining("(property max_nesting)");
        assertThatThrownBy(() -> DriverManager.getConnection(url + "&maxGroups=2"))
                .hasMessageContaining("(property max_groups)");

        Files.writeString(file, "<shop><order id='1'><line price='free'/></order></shop>");
        assertThatThrownBy(() -> DriverManager.getConnection(url)).hasMessageContaining("(property bad_values=reject)");
        try (Connection connection = DriverManager.getConnection(url + "&bad_values=reject")) {
            assertThat(TestDatabase.query(connection, "SELECT text FROM _rejects"))
                    .containsExactly("free");
            assertThatThrownBy(() -> run(connection, "SYNCHRONIZE FROM DATABASE"))
                    .hasMessageContaining("could lose");
        }
    }

    @Test
    void anEnvelopeIsReadButNeverWrittenOver() throws Exception {
        String envelope = "<mail><to>me</to>" + Shop.xml(1, 2) + "</mail>";
        Files.writeString(file, envelope);
        try (Connection connection = DriverManager.getConnection(url + "&documents_at=/mail/shop")) {
            assertThat(ids(connection)).containsExactly("1", "2");
            assertThatThrownBy(() -> run(connection, "SYNCHRONIZE FROM DATABASE"))
                    .hasMessageContaining("would lose");
        }
        assertThat(file).hasContent(envelope);
    }

    @Test
    void aFileOfAnotherKindTakesThePlaceOfTheTablesOnlyIfItLoads() throws Exception {
        Path other = Files.writeString(folder.resolve("other.xml"), "<shop xmlns='urn:other'><shelf>7</shelf></shop>");
        Path broken = Files.writeString(folder.resolve("broken.xml"), "<shop xmlns='urn:other'><shelf>");
        try (Connection connection = DriverManager.getConnection("jdbc:espalier:?file=" + file)) {
            assertThatThrownBy(() -> run(connection, "LOAD FILE '" + broken + "' REPLACE"))
                    .isInstanceOf(SQLException.class);
            assertThat(ids(connection)).containsExactly("1", "2");

            run(connection, "LOAD FILE '" + other + "' REPLACE", "UPDATE shop SET shelf = 8", "SYNCHRONIZE");
            assertThatThrownBy(() -> ids(connection)).hasMessageContaining("not found");
        }
        assertThat(contentOf(other)).contains("<shelf>8</shelf>");
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "DUCKDB", "POSTGRES"})
    void aLaterFileWithMoreDigitsIsWrittenBackExactly(Engine engine) throws Exception {
        Path first = Files.writeString(folder.resolve("a.json"), "{\"rate\":0.5}");
        Path second = Files.writeString(folder.resolve("b.json"), "{\"rate\":0.0012345678901234567}");
        try (TestDatabase db = engine.create(folder)) {
            for (String external : List.of("", "&db=" + db.url.replace("&", "%26"))) {
                try (Connection connection = DriverManager.getConnection("jdbc:espalier:?file=" + first + external)) {
                    run(connection, "LOAD FILE '" + second + "'", "SYNCHRONIZE FROM DATABASE");
                }
                assertThat(first).content().isEqualToIgnoringWhitespace("{\"rate\":0.5}");
                assertThat(second).content().isEqualToIgnoringWhitespace("{\"rate\":0.0012345678901234567}");
            }
        }
    }

    @Test
    void aNewFileIsWrittenFromEmptyTables() throws Exception {
        Path fresh = folder.resolve("new.xml");
        try (Connection connection = DriverManager.getConnection(url + "&load_data_on_connect=false&file=" + fresh)) {
            run(
                    connection,
                    "INSERT INTO shop (_id) VALUES (1)",
                    "INSERT INTO `order` (_parent_id, id) VALUES (1, 7)",
                    "SYNCHRONIZE FROM DATABASE");
        }
        assertThat(contentOf(fresh)).isEqualTo("<shop><order id=\"7\"/></shop>");
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "DUCKDB", "POSTGRES"})
    void anExternalDatabaseKeepsTablesOnlyWhenAsked(Engine engine) throws Exception {
        try (TestDatabase db = engine.create(folder)) {
            String external = url + "&db=" + db.url.replace("&", "%26");
            String own;
            try (Connection one = DriverManager.getConnection(external);
                    Connection other = DriverManager.getConnection(external)) {
                own = one.getSchema();
                run(one, "UPDATE `order` SET `id` = `id` + 10", "SYNCHRONIZE FROM DATABASE");
                assertThat(ids(other)).containsExactly("1", "2");
            }
            assertThat(LoaderTest.cells(db.connection.getMetaData().getSchemas(), "TABLE_SCHEM"))
                    .doesNotContain(own);

            String kept = external + "&db_schema=" + db.connection.getSchema();
            DriverManager.getConnection(kept).close();
            Files.writeString(file, Shop.xml(5, 1));
            try (Connection again = DriverManager.getConnection(kept + "&load_data_on_connect=no&drop_on_disc=yes")) {
                assertThat(ids(again)).containsExactly("11", "12");
            }
            assertThat(db.tables()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "&fiel=x, unknown property \"fiel\"",
        "&ro=maybe, must be true or false",
        "&file=missing.xml, no such file",
        "&db=jdbc:nothing://host?password=hush, No JDBC driver",
        "&db=jdbc:h2:relative;PASSWORD=hush, Cannot connect"
    })
    void aBadUrlSaysWhatIsWrongAndShowsNoPassword(String suffix, String message) {
        SQLException failure =
                catchThrowableOfType(SQLException.class, () -> DriverManager.getConnection(url + suffix));
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).contains(message).doesNotContain("hush");
    }

    @Test
    void commentsStayWithTheirElements() throws Exception {
        String xml = "<!--shop--><shop><!--one--><order id=\"1\"><line price=\"2\"/><!--end--></order>"
                + "<!--two--><order id=\"2\"><line price=\"3\"/></order></shop><!--bye-->";
        Files.writeString(file, xml);
        try (Connection connection = DriverManager.getConnection(url)) {
            run(connection, "UPDATE `order` SET id = 5 WHERE id = 2", "SYNCHRONIZE", "SYNCHRONIZE");
        }
        assertThat(contentOf(file)).isEqualTo(xml.replace("id=\"2", "id=\"5"));
    }

    @Test
    void anAssignedNumberKeepsAllItsDigits() throws Exception {
        String fine = "0.0012345678901234567";
        Files.writeString(file, "<r><v rate='0.5'/><v rate='1.50'/><v rate='2.5'/></r>");
        try (Connection connection = DriverManager.getConnection("jdbc:espalier:?file=" + file);
                PreparedStatement update = connection.prepareStatement("UPDATE v SET rate = ? WHERE rate = 2.5")) {
            run(connection, "UPDATE v SET rate = " + fine + " WHERE rate = 0.5");
            update.setBigDecimal(1, new BigDecimal("1E-25"));
            update.executeUpdate();
            run(connection, "SYNCHRONIZE", "SYNCHRONIZE FROM FILE", "SYNCHRONIZE");

            connection.setAutoCommit(false);
            run(connection, "DELETE FROM v WHERE rate = 1.5");
            assertThatThrownBy(() -> run(connection, "UPDATE v SET rate = 1E-40"))
                    .hasMessageContaining("Commit first");
            connection.rollback();
            assertThat(TestDatabase.query(connection, "SELECT COUNT(*) FROM v")).containsExactly("3");
        }
        assertThat(contentOf(file))
                .isEqualTo(
                        "<r><v rate=\"" + fine + "\"/><v rate=\"1.50\"/><v rate=\"0." + "0".repeat(24) + "1\"/></r>");
    }

    @Test
    void digitsInsideTextAreNoNumber() throws Exception {
        String note = "pi is 3." + "1415926535".repeat(4);
        Files.writeString(file, "<r><v rate='0.5' note='a'/><v rate='1.5' note='b'/></r>");
        try (Connection connection = DriverManager.getConnection("jdbc:espalier:?file=" + file);
                PreparedStatement update = connection.prepareStatement("UPDATE v SET note = ? WHERE rate = 1.5")) {
            connection.setAutoCommit(false);
            run(connection, "UPDATE v SET rate = 0.25 WHERE rate = 0.5");
            run(connection, "UPDATE v SET note = '" + note + "' /* 1E-40 */ WHERE rate = 0.25 -- 1E-40");
            update.setString(1, note);
            update.executeUpdate();
            connection.commit();

            run(connection, "UPDATE v SET rate = '1E-30' WHERE rate = 1.5", "COMMIT", "SYNCHRONIZE");
        }
        assertThat(contentOf(file))
                .isEqualTo("<r><v rate=\"0.25\" note=\"%s\"/><v rate=\"0.%s1\" note=\"%s\"/></r>"
                        .formatted(note, "0".repeat(29), note));
    }
}
