package dev.espalier.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeveralKindsTest {
    private static final String PAIN = "pain_001_001_03";
    private static final String CAMT = "camt_053_001_02";

    @TempDir
    Path folder;

    private Path in;
    private Path out;

    @BeforeEach
    void write() throws IOException {
        in = Files.createDirectory(folder.resolve("in"));
        out = folder.resolve("out");
        write("in/a.xml", payments(1, 2));
        write("in/b.xml", statement(3, 4, 5));
        write("in/c.xml", payments(6, 7));
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static String payments(int... amounts) {
        return message("pain.001.001.03", "Initn", "Tx", amounts);
    }

    private static String statement(int... amounts) {
        return message("camt.053.001.02", "Stmt", "Ntry", amounts);
    }

    private static String message(String type, String body, String item, int... amounts) {
        StringBuilder xml = new StringBuilder("<Document xmlns=\"urn:iso:xsd:" + type + "\"><" + body + ">");
        for (int amount : amounts) {
            xml.append("<" + item + "><Amt>" + amount + "</Amt><Iban>DE" + amount + "</Iban></" + item + ">");
        }
        return xml + "</" + body + "></Document>";
    }

    private Path xsd(String type, String body, String item) throws IOException {
        return write("xsd/" + type + ".xsd", """
                <schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:iso:xsd:%s" elementFormDefault="qualified">
                  <element name="Document"><complexType><sequence><element name="%s"><complexType><sequence>
                    <element name="%s" maxOccurs="unbounded"><complexType><sequence>
                      <element name="Amt" type="int"/><element name="Iban" type="string"/>
                    </sequence></complexType></element>
                  </sequence></complexType></element></sequence></complexType></element>
                </schema>""".formatted(type, body, item));
    }

    private static List<String> counts(Cli run) {
        return run.succeeded()
                .out()
                .lines()
                .map(line -> line.replaceAll(" +", " "))
                .toList();
    }

    private static void assertBothKinds(Cli run) {
        assertThat(counts(run))
                .containsExactly(CAMT + "/document 1", CAMT + "/ntry 3", PAIN + "/document 2", PAIN + "/tx 4");
    }

    private static String built(Object... arguments) {
        return Cli.run(Stream.concat(Stream.of(arguments), Stream.of("--out", "-", "--indent", 0, "--no-declaration"))
                        .toArray())
                .succeeded()
                .out()
                .strip();
    }

    private List<String> entriesOf(Path parent) throws IOException {
        try (Stream<Path> entries = Files.list(parent)) {
            return entries.map(entry -> entry.getFileName().toString())
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void eachKindGetsAFolderThatBuildsBack() throws IOException {
        assertBothKinds(Cli.run("flatten", in, "--out", out));

        assertThat(entriesOf(out)).containsExactly(CAMT, "espalier-kinds.txt", PAIN);
        assertThat(built("build", out.resolve(CAMT))).isEqualTo(statement(3, 4, 5));
    }

    @Test
    void givenSchemasOfAnyFormatFindTheirKinds() throws IOException {
        Path pain = xsd("pain.001.001.03", "Initn", "Tx");
        Path camt = xsd("camt.053.001.02", "Stmt", "Ntry");
        Path saved = folder.resolve("camt.json");
        Cli.run("schema", camt, "--save", saved).succeeded();

        assertBothKinds(Cli.run("check", in, "--schema", pain, "--schema", camt, "--validate"));
        assertBothKinds(Cli.run("check", in, "--schema", folder.resolve("xsd")));
        assertBothKinds(Cli.run("check", in, "--schema", saved, "--schema", pain));
        assertThat(Cli.run("check", in, "--schema", saved, "--schema", camt).refusal())
                .contains("both schemas for");
        assertThat(counts(Cli.run("check", in.resolve("a.xml"), "--schema", saved, "--schema", pain)))
                .contains("tx 2");
    }

    @Test
    void aKindWithoutItsSchemaIsABadFileUnlessItIsExpected() throws IOException {
        Path camt = xsd("camt.053.001.02", "Stmt", "Ntry");

        assertThat(Cli.run("check", in, "--schema", camt).refusal()).contains("a.xml", "--root", "--all-kinds");
        assertThat(Cli.run("check", in, "--schema", camt, "--bad-files", "reject")
                        .succeeded()
                        .err())
                .contains("2 skipped");
        assertBothKinds(Cli.run("check", in, "--schema", camt, "--all-kinds"));
    }

    @Test
    void rootPicksOneKindAndCountsTheRest() throws IOException {
        Path camt = xsd("camt.053.001.02", "Stmt", "Ntry");
        for (List<?> options : List.of(
                List.of("--root", "camt.053.001.02"),
                List.of("--root", "{urn:iso:xsd:camt.053.001.02}Document"),
                List.of("--root", CAMT, "--schema", camt),
                List.of("--root", "Document", "--schema", camt))) {
            Cli run = Cli.run(
                    Stream.concat(Stream.of("check", in), options.stream()).toArray());
            assertThat(counts(run)).containsExactly("document 1", "ntry 3");
            assertThat(run.err()).contains("Passed over 2 documents of the kind " + PAIN);
        }
        assertThat(Cli.run("check", in, "--root", "Document").refusal()).contains(CAMT, PAIN);
        Cli.run("check", in, "--root", "Documnet").refusal();
        assertThat(Cli.run("extract", in, "--root", CAMT, "--row", "//Amt", "--column", "a=.")
                        .out()
                        .lines())
                .containsExactly("a", "3", "4", "5");
    }

    @Test
    void aPathShapesTheKindsThatHaveItAndMustFitOne() {
        Cli.run(
                        "flatten",
                        in,
                        "--out",
                        out,
                        "--exclude",
                        "/Document/Stmt/Ntry/Iban",
                        "--rename",
                        "/Document/Initn/Tx=pay")
                .succeeded();

        assertThat(out.resolve(CAMT + "/ntry.csv")).content().doesNotContain("DE3");
        assertThat(out.resolve(PAIN + "/pay.csv")).content().contains("DE1");
        assertThat(Cli.run("check", in, "--exclude", "/Document/Stmt/Ntry/IBAN").refusal())
                .contains("Ntry/IBAN");
    }

    @Test
    void aBadFileLeavesNoKindWrittenOrIsSetAside() throws IOException {
        write("in/d.xml", payments(8).replace("</Document>", ""));
        write("in/e.xml", "<html><body>502</body></html>");
        write("in/f.xml", "");

        Cli.run("flatten", in, "--out", out, "--schema", xsd("pain.001.001.03", "Initn", "Tx"), "--all-kinds")
                .refusal();
        assertThat(out).doesNotExist();

        Cli run = Cli.run("flatten", in, "--out", out, "--bad-files", "reject").succeeded();
        assertThat(run.err()).contains("6 files, 1 empty, 2 skipped");
        assertThat(entriesOf(out)).containsExactly(CAMT, "espalier-kinds.txt", PAIN);
    }

    @Test
    void overwritingLeavesNothingOfTheEarlierRun() throws IOException {
        Cli.run("flatten", in.resolve("a.xml"), "--out", out).succeeded();
        assertThat(Cli.run("flatten", in, "--out", out).refusal()).contains("--overwrite");

        Cli.run("flatten", in, "--out", out, "--overwrite").succeeded();
        assertThat(entriesOf(out)).containsExactly(CAMT, "espalier-kinds.txt", PAIN);

        Cli.run("flatten", in.resolve("a.xml"), "--out", out, "--overwrite").succeeded();
        assertThat(entriesOf(out)).containsExactly("espalier-kinds.txt", PAIN);
    }

    @Test
    void eachNightAppendsToTheFolderOfItsKind() throws IOException {
        assertBothKinds(Cli.run("flatten", in, "--out", out, "--append"));
        write("in/d.xml", statement(8));
        write("in/e.json", "{\"tags\": [1, 2]}");

        assertThat(counts(Cli.run("flatten", in, "--out", out, "--append")))
                .contains(CAMT + "/ntry 1")
                .noneMatch(line -> line.contains(PAIN));
        assertThat(counts(Cli.run("flatten", write("late.xml", statement(9)), "--out", out, "--append")))
                .contains("ntry 1");
        assertThat(built("build", out.resolve(CAMT), "--wrapper", "all")).contains("DE3", "DE8", "DE9");
    }

    @Test
    void aKindThatComesOnALaterNightLeavesTheFirstWhereItIs() throws IOException {
        Cli.run("flatten", write("first.xml", statement(8)), "--out", out, "--append", "--to", "jsonl")
                .succeeded();
        Cli.run("flatten", in, "--out", out, "--append").succeeded();
        Cli.run("flatten", in, "--out", out, "--append", "--all-kinds").succeeded();

        assertThat(entriesOf(out.resolve("ntry"))).hasSize(2);
        assertThat(entriesOf(out.resolve("kind-" + PAIN + "/document"))).containsExactly("part-0000000000.jsonl");
        Path back = folder.resolve("back");
        Cli.run("build", out, "--each", "--out", back).succeeded();
        assertThat(entriesOf(back)).containsExactly("document", "kind-" + PAIN);
        assertThat(entriesOf(back.resolve("document"))).contains("first.xml").hasSize(2);
        assertThat(Cli.run("build", out, "--wrapper", "all", "--out", folder.resolve("all.xml"))
                        .refusal())
                .contains("several kinds");
        assertThat(built("build", out, "--schema", out.resolve("espalier-schema.json"), "--wrapper", "all"))
                .contains("DE3", "DE8");

        Cli.run("flatten", in.resolve("a.xml"), "--out", out, "--overwrite").succeeded();
        assertThat(out.resolve("kind-" + PAIN)).doesNotExist();
    }

    @Test
    void aDatabaseBuildsEveryKindBack() throws IOException {
        String database = "jdbc:h2:" + folder.resolve("kinds");
        Cli.run("load", in, "--db", database).succeeded();

        Cli.run("build", "--db", database, "--each", "--out", out).succeeded();

        assertThat(entriesOf(out)).hasSize(2);
        try (Stream<Path> files = Files.walk(out)) {
            assertThat(files.map(file -> file.getFileName().toString())).containsAll(entriesOf(in));
        }
    }

    @Test
    void anArchiveABulkFileOrAnEnvelopeHoldsSeveralKinds() throws IOException {
        Path zip = folder.resolve("day.zip");
        try (ZipOutputStream entries = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (String name : entriesOf(in)) {
                entries.putNextEntry(new ZipEntry(name));
                Files.copy(in.resolve(name), entries);
            }
        }
        String all = payments(1, 2) + statement(3, 4, 5) + payments(6, 7);

        assertBothKinds(Cli.run("check", zip));
        assertBothKinds(Cli.run("check", write("bulk.xml", all), "--multi-document"));
        assertBothKinds(
                Cli.run("check", write("batch.xml", "<batch>" + all + "</batch>"), "--documents-at", "/batch/*"));
    }

    @Test
    void aKindThatComesLateInABulkFileIsNeverDroppedUnseen() throws IOException {
        Path bulk = write("bulk.xml", payments(1, 2).repeat(150) + statement(3, 4));

        assertThat(counts(Cli.run("check", bulk, "--multi-document"))).contains(CAMT + "/ntry 2", PAIN + "/tx 300");
        assertThat(counts(Cli.run("check", bulk, "--multi-document", "--bad-files", "reject")))
                .contains(CAMT + "/ntry 2", PAIN + "/tx 300");
        Path xsd = write("two.xsd", """
                <schema xmlns="http://www.w3.org/2001/XMLSchema">
                  <element name="a" type="int"/><element name="b" type="int"/>
                </schema>""");
        Path two = write("two.xml", "<a>1</a>".repeat(150) + "<b>2</b>");
        assertThat(counts(Cli.run("check", two, "--multi-document", "--schema", xsd)))
                .contains("a/a 150", "b/b 1");
        assertThat(counts(Cli.run("check", bulk, "--multi-document", "--all-kinds")))
                .contains(CAMT + "/ntry 2", PAIN + "/tx 300");
        assertThat(Cli.run("check", bulk, "--multi-document", "--root", PAIN)
                        .succeeded()
                        .err())
                .contains("Passed over 1 document of the kind " + CAMT);

        Path broken = write("broken.xml", statement(1) + statement(2).replace("</Stmt>", "") + payments(3));
        assertThat(Cli.run("check", in, broken, "--multi-document", "--root", PAIN)
                        .refusal())
                .contains("broken.xml");
    }

    @Test
    void versionsAreKindsUntilTheAdvisedAliasJoinsThem() throws IOException {
        write("in/d.xml", message("pain.001.001.09", "Initn", "Tx", 8, 9));
        Cli apart = Cli.run("check", in);
        assertThat(counts(apart)).contains(PAIN + "/tx 4", "pain_001_001_09/tx 2");

        String alias = apart.err().replaceFirst("(?s).*--alias-namespace (\\S+).*", "$1");
        assertThat(counts(Cli.run("check", in, "--alias-namespace", alias)))
                .contains("pain_001_001_09/tx 6", CAMT + "/ntry 3");
    }

    @Test
    void aPrefixNamesEveryTableAndOutlastsSaving() {
        Path saved = folder.resolve("saved.json");
        Cli.run("schema", in.resolve("a.xml"), "--table-prefix", "t", "--save", saved)
                .succeeded();

        assertThat(counts(Cli.run("check", in.resolve("c.xml"), "--schema", saved)))
                .containsExactly("tdocument 1", "ttx 2");
        assertThat(counts(Cli.run("check", in.resolve("c.xml"), "--schema", saved, "--table-prefix", "b_")))
                .containsExactly("b_document 1", "b_tx 2");
    }

    private static List<String> query(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                ResultSet rows = connection.createStatement().executeQuery(sql.replace('`', '"'))) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"h2", "duckdb"})
    void kindsNeverShareATableHoweverTheyArrive(String engine) throws Exception {
        String url = "jdbc:" + engine + ":" + folder.resolve("bank.db");
        assertThat(Cli.run("load", in, "--db", url, "--dry-run").succeeded().out())
                .contains(PAIN + "_document");
        assertThat(counts(Cli.run("load", in, "--db", url, "--bad-files", "reject")))
                .containsExactly("document 1", "ntry 3", PAIN + "_document 2", "tx 4");

        // The second night brings one known kind, whose new table has a name that is taken, and one new kind.
        write("in/d.xml", payments(8).replace("</Initn>", "<Ntry>x</Ntry><Ntry>y</Ntry></Initn>"));
        assertThat(counts(Cli.run("load", in.resolve("d.xml"), "--db", url)))
                .containsExactly(PAIN + "_document 1", "tx 1", PAIN + "_ntry 2");
        write("in/e.xml", message("camt.052.001.02", "Rpt", "Ntry", 9, 10));
        assertThat(counts(Cli.run("load", in, "--db", url)))
                .containsExactly("camt_052_001_02_document 1", "camt_052_001_02_ntry 2");

        Cli.run("load", in.resolve("a.xml"), "--db", url, "--mode", "replace").succeeded();
        assertThat(query(url, "SELECT `amt` FROM `tx` ORDER BY 1")).containsExactly("1", "2");
        assertThat(built("build", "--db", url, "--table", "document")).isEqualTo(statement(3, 4, 5));
        assertThat(built("build", "--db", url, "--table", PAIN + "_document")).isEqualTo(payments(1, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"h2", "duckdb"})
    void aLoadOfSeveralKindsIsAllOrNothing(String engine) throws Exception {
        String url = "jdbc:" + engine + ":" + folder.resolve("bank.db");
        xsd("pain.001.001.03", "Initn", "Tx");
        xsd("camt.053.001.02", "Stmt", "Ntry");
        Cli.run("load", in, "--db", url, "--schema", folder.resolve("xsd")).succeeded();
        write("in/d.xml", statement(8));
        write("in/e.xml", payments(9).replace(">9<", ">nine<"));

        assertThat(Cli.run("load", in, "--db", url, "--schema", folder.resolve("xsd"))
                        .refusal())
                .contains("e.xml");

        assertThat(query(url, "SELECT COUNT(*) FROM `ntry`")).containsExactly("3");
    }

    @Test
    void aPrefixMakesAnotherSetOfTables() throws Exception {
        String url = "jdbc:h2:" + folder.resolve("bank.db");
        Cli.run("load", in.resolve("a.xml"), "--db", url).succeeded();

        assertThat(counts(Cli.run("load", in, "--db", url, "--table-prefix", "b_")))
                .containsExactly("b_document 1", "b_ntry 3", "b_" + PAIN + "_document 2", "b_tx 4");
        write("in/d.xml", payments(8).replace("</Initn>", "<Fee>x</Fee><Fee>y</Fee></Initn>"));
        assertThat(counts(Cli.run("load", in, "--db", url, "--table-prefix", "b_")))
                .contains("b_tx 1", "b_fee 2");
        assertThat(counts(Cli.run("load", in.resolve("c.xml"), "--db", url))).containsExactly("document 1", "tx 2");
    }

    @Test
    void aQuerySeesAllKindsAndTheSchemaIsShownForOne() {
        assertThat(Cli.run("sql", in, "--query", "SELECT (SELECT SUM(amt) FROM tx) - (SELECT SUM(amt) FROM ntry) AS d")
                        .succeeded()
                        .out()
                        .lines())
                .containsExactly("d", "4");
        assertThat(Cli.run("schema", in).refusal()).contains(CAMT, PAIN, "--root");
        assertThat(Cli.run("schema", in, "--root", CAMT).succeeded().out()).contains("Stmt/Ntry");
    }

    @Test
    void buildTakesTheFolderOfAllKinds() throws IOException {
        Cli.run("flatten", in, "--out", out).succeeded();
        Path back = folder.resolve("back");

        Cli.run("build", out, "--each", "--out", back, "--indent", 0, "--no-declaration")
                .succeeded();

        assertThat(back.resolve(CAMT + "/b.xml")).content().isEqualToIgnoringNewLines(statement(3, 4, 5));
        assertThat(entriesOf(back.resolve(PAIN))).containsExactly("a.xml", "c.xml");
        assertThat(Cli.run("build", out, "--out", "-").refusal()).contains(CAMT, "--each");
        Cli.run("build", out, "--each", "--out", out, "--overwrite").refusal();
    }

    @Test
    void manyFilesAreSortedOnSeveralThreadsInTheirOrder() throws IOException {
        for (int i = 0; i < 2_100; i++) {
            write("many/" + (10_000 + i) + ".xml", i % 3 == 0 ? statement(i, i) : payments(i, i));
        }
        Path many = folder.resolve("many");
        Path camt = xsd("camt.053.001.02", "Stmt", "Ntry");

        assertThat(Cli.run("extract", many, "--root", CAMT, "--row", "//Ntry[1]", "--column", "a=Amt", "--threads", 2)
                        .out()
                        .lines()
                        .skip(1))
                .isEqualTo(IntStream.range(0, 700)
                        .mapToObj(i -> Integer.toString(3 * i))
                        .toList());
        assertThat(Cli.run("check", many, "--schema", camt).refusal()).contains("--all-kinds");
        Path pain = xsd("pain.001.001.03", "Initn", "Tx");
        assertThat(counts(Cli.run("check", many, "--schema", pain, "--bad-files", "ignore")))
                .contains("document 1400");
    }

    @Test
    void rootsOfOneNameAreToldApartByTheirNamespaces() throws IOException {
        write("orders/a.xml", "<Order xmlns='urn:shop:retail'><no>1</no></Order>");
        write("orders/b.xml", "<Order xmlns='http://example.org/wholesale/'><ref>2</ref></Order>");
        write("orders/c.xml", "<Order><id>3</id></Order>");

        Cli.run("flatten", folder.resolve("orders"), "--out", out).succeeded();

        assertThat(out.resolve("espalier-kinds.txt"))
                .content()
                .isEqualToIgnoringWhitespace("order order_retail order_wholesale");
    }
}
