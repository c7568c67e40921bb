package dev.espalier.cli;

import static dev.espalier.assertj.EspalierAssertions.assertThatDocument;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.Mapping;
import dev.espalier.files.TableFile;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuildCommandTest {
    private static final Path EXAMPLE = Cli.HOME.resolve("examples/payments");
    private static final String XSD = """
            <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="shop"><complexType><sequence>
              <element name="order" maxOccurs="unbounded"><complexType><sequence>
                <element name="paid" type="boolean"/>
                <element name="line" type="string" minOccurs="0" maxOccurs="2"/>
                <element name="note" type="string" minOccurs="0"/>
                <element name="total" minOccurs="0"><complexType><simpleContent><extension base="decimal">
                  <attribute name="unit" type="string" use="required"/></extension></simpleContent></complexType></element>
              </sequence></complexType></element>
            </sequence></complexType></element></schema>""";
    private static final String FIRST = "<order><paid>true</paid><line>a</line><line>b</line></order>";
    private static final String SECOND = "<order><paid>false</paid><total unit=\"EUR\">1.50</total></order>";
    private static final String SHOP = "<shop>" + FIRST + SECOND + "</shop>";

    @TempDir
    Path folder;

    private Path rows() {
        return folder.resolve("rows");
    }

    private void flatten(String... documents) throws IOException {
        List<Object> args = new ArrayList<>(
                List.of("flatten", "--schema", Files.writeString(folder.resolve("shop.xsd"), XSD), "--out", rows()));
        for (int i = 0; i < documents.length; i++) {
            args.add(Files.writeString(folder.resolve("shop-" + i + ".xml"), documents[i]));
        }
        Cli.run(args.toArray()).succeeded();
    }

    private void edit(String file, UnaryOperator<String> change) throws IOException {
        String before = Files.readString(rows().resolve(file));
        String after = change.apply(before);
        assertThat(after).isNotEqualTo(before);
        Files.writeString(rows().resolve(file), after);
    }

    private Cli build(Object... more) {
        return Cli.run(Stream.concat(Stream.of("build", rows(), "--no-declaration", "--out", "-"), Stream.of(more))
                .toArray());
    }

    @Test
    void rowsCanBeAddedReorderedAndDeleted() throws IOException {
        flatten(SHOP);
        edit("order.csv", text -> "_parent_id,_id,paid\n1,,true\n1,5,false\n1,2,true\n");
        edit("line.csv", text -> text.replaceFirst("(?m)^3,.*\\R", "") + ",5,,new,\n");

        assertThat(build("--validate").succeeded().out())
                .isEqualTo(
                        "<shop><order><paid>true</paid><line>b</line></order><order><paid>false</paid><line>new</line></order>"
                                + "<order><paid>true</paid></order></shop>");
    }

    @Test
    void aSpreadsheetsWayOfSavingChangesNothing() throws IOException {
        flatten(SHOP);
        edit(
                "order.csv",
                text -> "\uFEFF"
                        + text.replace(',', ';').replace("true", "TRUE").replace("false", "FALSE") + ";;;;;;;\r\n");
        edit(
                "line.csv",
                text -> text.lines()
                        .map(line -> '"' + line.replace(",", "\",\"") + "\"\n")
                        .collect(Collectors.joining()));

        assertThat(build().succeeded().out()).isEqualTo(SHOP);
    }

    @ParameterizedTest
    @CsvSource({"1e-05, 0.00001", "-2.5E-7, -0.00000025", "1e+05, 100000", "1.5E10, 15000000000"})
    void anExponentThatAProgramWroteIsANumber(String written, String meant) throws IOException {
        flatten(SHOP);
        edit("order.csv", text -> text.replace("1.50", written));

        assertThat(build().succeeded().out()).isEqualTo(SHOP.replace("1.50", meant));
    }

    @Test
    void quotesAroundEveryFieldMakeNoEmptyElements() throws IOException {
        flatten(SHOP);
        edit(
                "order.csv",
                text -> text.lines()
                        .map(line -> '"' + line.replace(",", "\",\"") + "\"\n")
                        .collect(Collectors.joining()));

        assertThat(build().succeeded().out()).isEqualTo(SHOP);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            order.csv | true      |            | order.csv:2, column "paid": At /shop/order/paid: This element is required
            order.csv | 1.50      |            | order.csv:3, column "total": At /shop/order/total: This element needs a decimal
            order.csv | EUR       |            | order.csv:3, column "total_unit": At /shop/order/total/@unit: This attribute is required
            order.csv | 1.50      | 1.23E+15   | order.csv:3: Row 2 of "order": column "total" needs a decimal (such as 1234.56), found "1.23E+15". A spreadsheet
            order.csv | 1.50      | 1.23E-05   | found "1.23E-05". A spreadsheet
            order.csv | 1.50      | 1.23e+20   | found "1.23e+20". A spreadsheet or a floating-point type
            order.csv | (?m)^2,.* |            | line.csv:2: The row at /shop/order/line has _parent_id 2, but no row of "order" has that _id.
            order.csv | (?m)^5,   | 2,         | order.csv:3: The row at /shop/order has _id 2, and so has another
            order.csv | paid      | payed      | order.csv:2: The group "order" has no column "payed", so its value would be lost.
            line.csv  | \\z       | ,2,,c,     | line.csv:4, column "line": At /shop/order/line: The schema allows this element at most 2 times
            line.csv  | \\z       | ,,,c,      | line.csv:4: The row has no _parent_id.
            """)
    void aBadEditIsNamed(String file, String pattern, String replacement, String message) throws IOException {
        flatten(SHOP);
        edit(file, text -> text.replaceFirst(pattern, Objects.toString(replacement, "")));
        Path out = Files.writeString(folder.resolve("out.xml"), "earlier");

        assertThat(Cli.run("build", rows(), "--out", out).refusal()).contains(message);
        assertThat(out).hasContent("earlier");
    }

    @Test
    void whatWasFlattenedBuildsBackThoughItBreaksTheSchema() throws IOException {
        String invalid = "<shop><order/><order><line>a</line><line>b</line><line>c</line><total/></order></shop>";
        flatten(invalid);

        assertThat(build().succeeded().out()).isEqualTo(invalid);
        assertThat(build("--validate").refusal()).contains("order.csv:2", "At /shop/order:", "would not be valid");
    }

    @Test
    void severalDocumentsGoUnderAWrapperOrIntoAFolder() throws IOException {
        flatten("<shop>" + FIRST + "</shop>", SHOP);
        edit("shop.csv", text -> text.replaceFirst("[^,\\n]*shop-0.xml", "../../shop-1.xml"));
        Path out = folder.resolve("out");

        assertThat(build().refusal()).contains("There are 2 rows", "--wrapper");
        assertThat(build("--wrapper", "all", "--validate").succeeded().out())
                .isEqualTo("<all><shop>" + FIRST + "</shop>" + SHOP + "</all>");
        Cli.run("build", rows(), "--each", "--no-declaration", "--out", out).succeeded();
        assertThat(out.resolve("shop-1.xml")).hasContent("<shop>" + FIRST + "</shop>");
        assertThat(out.resolve("shop-1-2.xml")).hasContent(SHOP);
    }

    @Test
    void filesThatAreNotReadAreNamed() throws IOException {
        flatten(SHOP);
        Files.copy(rows().resolve("line.csv"), rows().resolve("lines.csv"));
        assertThat(build().succeeded().err()).contains("lines.csv is the file of no group");

        Files.move(rows().resolve("line.csv"), rows().resolve("line.xlsx"));
        assertThat(build().refusal())
                .contains("line.xlsx holds rows of the document, but build reads only CSV, JSON Lines and Parquet");
    }

    @Test
    void wrongUseIsExplained() {
        assertThat(Cli.run("build", folder, "--out", "-").refusal()).contains("has no espalier-schema.json");
        assertThat(Cli.run("build", "--out", "-").status()).isEqualTo(2);
    }

    private static Cli map(Path schema, Path mapping, Object out, String... tables) {
        List<Object> args = new ArrayList<>(List.of("build", "--schema", schema, "--map", mapping, "--out", out));
        Stream.of(tables).forEach(table -> args.addAll(List.of("--rows", table)));
        return Cli.run(args.toArray());
    }

    private static Cli example(Path transfers, Object out) {
        return map(
                EXAMPLE.resolve("payments.xsd"),
                EXAMPLE.resolve("payments.map"),
                out,
                "payments=" + EXAMPLE.resolve("payments.csv"),
                "transfers=" + transfers);
    }

    @Test
    void theExampleGivesXmlOrJsonAndIsValidatedByDefault() throws IOException {
        Path transfers = EXAMPLE.resolve("transfers.csv");
        Path negative = Files.writeString(
                folder.resolve("t.csv"), Files.readString(transfers).replace("0.10", "-1"));

        assertThat(example(transfers, "-").succeeded().out()).contains("<count>3</count><total>1200.30</total>");
        example(transfers, folder.resolve("run.json")).succeeded();
        assertThat(folder.resolve("run.json")).content().contains("\"count\":3,\"total\":1200.30");
        assertThat(example(negative, "-").refusal())
                .contains("Row 2 of \"transfers\"", "/run/payment/transfer/amount", "minExclusive");
        assertThat(example(negative, folder.resolve("bad.json")).refusal()).contains("minExclusive");
    }

    @ParameterizedTest
    @CsvSource({"jsonl", "parquet"})
    void theRowsOfAMappingCanBeInAnyFormat(String format) throws SQLException {
        Path csv = EXAMPLE.resolve("transfers.csv");
        Path other = folder.resolve("transfers." + format);
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            duck.createStatement()
                    .execute("COPY (FROM read_csv('" + csv + "', all_varchar = true)) TO '" + other + "'");
        }

        assertThat(example(other, "-").succeeded().out())
                .isEqualTo(example(csv, "-").succeeded().out());
    }

    @Test
    void joinedRowsFollowSchemaOrder() throws IOException {
        Path files = Cli.HOME.resolve("cases/build-follows-schema-order");
        Path mapping = Files.writeString(folder.resolve("deliveries.map"), """
                espalier-mapping 1
                at /deliveries/delivery from deliveries
                    total = total
                    ref = ref
                at /deliveries/delivery/parcel from parcels on ref
                    . = parcel
                """);

        Cli built = map(
                files.resolve("schema.xsd"),
                mapping,
                "-",
                "deliveries=" + files.resolve("deliveries.csv"),
                "parcels=" + files.resolve("parcels.csv"));

        assertThatDocument(built.succeeded().out()).isEquivalentTo(files.resolve("expected.xml"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/credit", "/credit[1]"})
    void aMappingTellsWhichRootOfAnXsdIsMeant(String root) throws IOException {
        Path xsd = Files.writeString(folder.resolve("notes.xsd"), """
                <schema xmlns='http://www.w3.org/2001/XMLSchema'>
                  <element name='debit' type='int'/><element name='credit' type='int'/>
                </schema>""");
        Path mapping = Files.writeString(
                folder.resolve("notes.map"), "espalier-mapping 1\nat " + root + " from notes\n. = amount\n");
        Path notes = Files.writeString(folder.resolve("notes.csv"), "amount\n5\n");

        assertThat(map(xsd, mapping, "-", "notes=" + notes).succeeded().out()).contains("<credit>5</credit>");
    }

    @Test
    void twoTablesGiveAValidPain001() throws Exception {
        Path xsd = Cli.corpus("pain.001.001.03/pain.001.001.03.xsd");
        Path payments = Files.writeString(folder.resolve("payments.csv"), """
                id,date,debtor,iban
                P1,2025-03-03,Orchard,DE89370400440532013000
                P2,2025-03-04,Nursery,DE89370400440532013000
                """);
        Path transfers = Files.writeString(folder.resolve("transfers.csv"), """
                payment,ref,amount,name,street,town
                P2,E1,1200.00,Wire & Trellis,4 Mill Lane,Hereford
                P1,E2,0.10,Growers,,
                P1,E3,0.20,Pears,12 Wall Road,Evesham
                """);
        Path mapping = Files.writeString(folder.resolve("pain.map"), """
                espalier-mapping 1
                at /Document/CstmrCdtTrfInitn/GrpHdr
                    MsgId = "M1"
                    CreDtTm = "2025-03-01T09:00:00"
                    NbOfTxs = count(transfers)
                    CtrlSum = sum(transfers, amount)
                    InitgPty/Nm = "Orchard"
                at /Document/CstmrCdtTrfInitn/PmtInf from payments
                    PmtInfId = id
                    PmtMtd = "TRF"
                    NbOfTxs = count(transfers)
                    CtrlSum = sum(transfers, amount)
                    ReqdExctnDt = date
                    Dbtr/Nm = debtor
                    DbtrAcct/Id/IBAN = iban
                    DbtrAgt/FinInstnId/BIC = "COBADEFFXXX"
                at /Document/CstmrCdtTrfInitn/PmtInf/CdtTrfTxInf from transfers on payment = id
                    PmtId/EndToEndId = ref
                    Amt/InstdAmt = amount
                    Amt/InstdAmt/@Ccy = "EUR"
                    Cdtr/Nm = name
                    Cdtr/PstlAdr/AdrLine[1] = street
                    Cdtr/PstlAdr/AdrLine[2] = town
                """);

        String built = map(xsd, mapping, "-", "payments=" + payments, "transfers=" + transfers)
                .succeeded()
                .out();
        String fromJava = HierarchyBuilder.of(HierarchicalSchema.fromXsd(xsd).build())
                .from(
                        Mapping.load(mapping),
                        Map.of("payments", TableFile.of(payments), "transfers", TableFile.of(transfers)))
                .asString();

        SchemaFactory.newDefaultInstance()
                .newSchema(xsd.toFile())
                .newValidator()
                .validate(new StreamSource(new StringReader(built)));
        assertThatDocument(built)
                .hasXPathValues("//NbOfTxs", "3", "2", "1")
                .hasXPathValues("//CtrlSum", "1200.30", "0.30", "1200.00")
                .hasXPathValue("//PmtInf[2]//AdrLine[2]", "Hereford");
        assertThat(fromJava).isEqualTo(built);
    }
}
