package dev.espalier.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cases and examples of mappings, through the command. */
class MappedDocumentsTest {
    private static final Path TRANSFER = Cli.HOME.resolve("examples/credit-transfer");
    private static final Path INVOICE = Cli.HOME.resolve("examples/invoice");

    @TempDir
    Path folder;

    /** Builds from the CSV files beside a mapping. */
    private static Cli build(Path xsd, Path mapping, Object out, String... tables) {
        List<Object> arguments = new ArrayList<>(List.of("build", "--schema", xsd, "--map", mapping, "--out", out));
        for (String table : tables) {
            arguments.addAll(List.of("--rows", table + "=" + mapping.resolveSibling(table + ".csv")));
        }
        return Cli.run(arguments.toArray()).succeeded();
    }

    private static Cli buildCase(String name, Object out) {
        Path files = Cli.HOME.resolve("cases/build-" + name);
        return build(files.resolve("s.xsd"), files.resolve("m.map"), out, "t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            two-decimal-places | <Sum>17.50</Sum></Hdr><Tx><Nm>Alder</Nm><Amt>10.00</Amt></Tx><Tx><Nm>Birch</Nm><Amt>7.50</Amt>
            cdata-field        | <title><![CDATA[<b>A</b> ]]]]><![CDATA[> B]]></title>
            fallback-when-null | <Agt><BIC>TESTXX00</BIC></Agt></Tx><Tx><Nm>Birch</Nm><Agt><Othr><Id>NOTPROVIDED</Id></Othr></Agt>
            fixed-values       | <shelf version="0500"><kind>K1</kind><book><title>Tide</title></book>
            optional-wrapper-with-constant | <Ref><Tp>SCOR</Tp><No>RF1</No></Ref></Tx><Tx><Nm>Birch</Nm></Tx>
            parent-id-tree     | <tree><node name="Tools"><node name="Saws"><node name="Fret saws"/></node></node><node name="Paint"/></tree>
            schema-location    | xsi:schemaLocation="urn:example:pay pay.xsd"
            """)
    void aCaseGivesWhatItsReceiverWants(String name, String expected) {
        assertThat(buildCase(name, "-").out()).contains(expected);
    }

    @Test
    void filesAreNamedByAKey() {
        buildCase("one-file-for-each-key", folder);

        assertThat(folder.resolve("sea.xml")).content().contains("Tide", "Reef").doesNotContain("Moor");
        assertThat(folder.resolve("land.xml"))
                .content()
                .contains("<shelf genre=\"land\"><book><title>Moor</title></book></shelf>");
    }

    @Test
    void aFileHoldsAtMostSoManyRows() {
        Path out = folder.resolve("new");
        buildCase("at-most-n-rows-a-file", out);

        assertThat(out.resolve("document-1.xml"))
                .content()
                .contains("<shelf><book><title>Tide</title></book><book><title>Moor</title></book></shelf>");
        assertThat(out.resolve("document-2.xml")).content().contains("<shelf><book><title>Reef</title></book></shelf>");
        assertThat(out.resolve("document-3.xml")).doesNotExist();
    }

    @Test
    void theExampleOfAPaymentFile() {
        Path out = folder.resolve("order.xml");
        build(TRANSFER.resolve("transfer.xsd"), TRANSFER.resolve("transfer.map"), out, "batches", "transfers");

        assertThat(out)
                .content()
                .contains(
                        "<pay:Order ",
                        "xsi:schemaLocation=\"urn:example:transfer transfer.xsd\"",
                        "version=\"3\"",
                        "<pay:Method>TRF</pay:Method><pay:Id>ORDER-7</pay:Id><pay:Count>3</pay:Count><pay:Sum>1217.75</pay:Sum>",
                        "<pay:Due>2025-04-30</pay:Due><pay:Sum>7.50</pay:Sum>",
                        "<pay:Other>NOTPROVIDED</pay:Other></pay:Bank></pay:Creditor></pay:Transfer>");
        assertThat(Xmllint.faultLines(TRANSFER.resolve("transfer.xsd"), out)).isEmpty();
    }

    @Test
    void theSameTablesGiveAnIso20022Payment() {
        Path xsd = Cli.corpus("pain.001.001.03/pain.001.001.03.xsd");
        Path out = folder.resolve("pain.xml");
        build(xsd, TRANSFER.resolve("pain.001.map"), out, "batches", "transfers");

        assertThat(out)
                .content()
                .contains(
                        "<CtrlSum>1217.75</CtrlSum>",
                        "<InstdAmt Ccy=\"EUR\">7.50</InstdAmt>",
                        "<FinInstnId><BIC>TESTDEFF</BIC></FinInstnId>")
                .containsOnlyOnce("<FinInstnId><Othr><Id>NOTPROVIDED</Id></Othr></FinInstnId>")
                .containsOnlyOnce("SCOR");
        assertThat(Xmllint.faultLines(xsd, out)).isEmpty();
    }

    @Test
    void theExampleOfInvoices() {
        build(INVOICE.resolve("invoice.xsd"), INVOICE.resolve("invoice.map"), folder, "invoices", "lines");

        assertThat(folder.resolve("2025-001.xml"))
                .content()
                .contains(
                        "standalone=\"yes\"",
                        "<inv:Profile>basic</inv:Profile>",
                        "<inv:Issued>20250303</inv:Issued>",
                        "<inv:Amount>3.30</inv:Amount>",
                        "<![CDATA[Wire <2 mm>]]>",
                        "<inv:Amount>2.48</inv:Amount>",
                        "<inv:Total>5.78</inv:Total>");
        assertThat(folder.resolve("2025-002.xml")).content().contains("<inv:BuyerReference>NONE<");
        assertThat(Xmllint.faultLines(INVOICE.resolve("invoice.xsd"), folder.resolve("2025-001.xml")))
                .isEmpty();
    }

    @Test
    void theSameTablesGiveUblInvoices() {
        Path xsd = Cli.corpus("ubl-2.1/xsd/maindoc/UBL-Invoice-2.1.xsd");
        build(xsd, INVOICE.resolve("ubl.map"), folder, "invoices", "lines");

        assertThat(folder.resolve("2025-001.xml"))
                .content()
                .contains("<cbc:PayableAmount currencyID=\"EUR\">5.78</cbc:PayableAmount>")
                .containsOnlyOnce("xmlns:cbc=");
        assertThat(Xmllint.faultLines(xsd, folder.resolve("2025-001.xml"))).isEmpty();
        assertThat(Xmllint.faultLines(xsd, folder.resolve("2025-002.xml"))).isEmpty();
    }

    @Test
    void aStarterBuildsAValidDocumentOnceItsColumnsHaveValues() throws IOException {
        Path xsd = TRANSFER.resolve("transfer.xsd");
        String starter =
                Cli.run("schema", xsd, "--format", "mapping").succeeded().out();
        Path mapping = Files.writeString(folder.resolve("m.map"), starter);
        Files.writeString(folder.resolve("Order.csv"), "header_id,count,sum\nX,1,2\n");
        Files.writeString(folder.resolve("Batch.csv"), "id,due,sum,name,iban,bic\n1,2025-01-01,2,N,I,B\n");
        Files.writeString(folder.resolve("Transfer.csv"), "batch_id,amount,name,iban,bic\n1,2,N,I,B\n");

        assertThat(starter)
                .contains("at /Order/Batch/Transfer from Transfer on Batch_id = id", "#     Debtor/Bank/Other = Other")
                .doesNotContain("Method", "Reference");
        build(xsd, mapping, folder.resolve("out.xml"), "Order", "Batch", "Transfer");
        assertThat(Xmllint.faultLines(xsd, folder.resolve("out.xml"))).isEmpty();
    }
}
