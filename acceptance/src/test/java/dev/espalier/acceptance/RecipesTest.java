package dev.espalier.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.At;
import dev.espalier.Group;
import dev.espalier.SchemaLimits;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.RecordReader;
import dev.espalier.parse.View;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;

/** The recipes of the manual: on small documents of our own, and on the corpus against the JDK's XPath. */
class RecipesTest {
    @At("/Invoice/InvoiceLine")
    record Line(
            @At("ID") String id,
            @At("Item/Name") String item,
            @At("LineExtensionAmount") BigDecimal amount,

            @At("../AccountingSupplierParty/Party/PartyName[1]/Name")
            String supplier) {}

    private static final View PATIENT = View.rows("/ClinicalDocument/recordTarget/patientRole")
            .column("id", "id[1]/@extension")
            .column("given", "patient/name[1]/given")
            .joined(" ")
            .column("family", "patient/name[1]/family")
            .joined(" ")
            .column("born", "patient/birthTime/@value");

    private static final View CREDITS = View.rows("/Document/BkToCstmrStmt/Stmt/Ntry[CdtDbtInd='CRDT']")
            .column("amount", "Amt")
            .as(ValueType.DECIMAL)
            .column("currency", "Amt/@Ccy")
            .column("counterparty", "NtryDtls/TxDtls/RltdPties/Dbtr/Nm")
            .joined("; ");

    private static List<String> lines(Flattener flattener, Source source) {
        Group group = flattener.groups().get(0);
        return flattener.flatten(source).group(group.name()).stream()
                .map(row -> group.columns().stream()
                        .map(column -> Objects.toString(row.getString(column.name()), ""))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    @Test
    void invoiceLinesWithTheirSupplier() {
        Source invoice = Source.ofString("""
                <Invoice xmlns="urn:invoice" xmlns:cac="urn:cac" xmlns:cbc="urn:cbc">
                  <cac:AccountingSupplierParty><cac:Party>
                    <cac:PartyName><cbc:Name>Mill</cbc:Name></cac:PartyName><cac:PartyName><cbc:Name>Old Mill</cbc:Name></cac:PartyName>
                  </cac:Party></cac:AccountingSupplierParty>
                  <cac:InvoiceLine><cbc:ID>1</cbc:ID><cbc:LineExtensionAmount>4.50</cbc:LineExtensionAmount>
                    <cac:Item><cbc:Name>Flour</cbc:Name></cac:Item></cac:InvoiceLine>
                  <cac:InvoiceLine><cbc:ID>2</cbc:ID></cac:InvoiceLine>
                </Invoice>""");
        assertThat(RecordReader.of(Line.class).list(invoice))
                .containsExactly(
                        new Line("1", "Flour", new BigDecimal("4.50"), "Mill"), new Line("2", null, null, "Mill"));
    }

    @Test
    void aPatientsIdentity() {
        assertThat(lines(Flattener.of(PATIENT), Source.ofString("""
                <ClinicalDocument xmlns="urn:hl7-org:v3"><recordTarget><patientRole><id extension="007"/><id extension="9"/>
                  <patient><name><given>A</given><given>B</given><family>C</family></name><name><given>D</given></name>
                  <birthTime value="19700501"/></patient></patientRole></recordTarget></ClinicalDocument>"""))).containsExactly("007|A B|C|19700501");
    }

    @Test
    void creditsWithoutDetailsStayAndBatchedOnesCountOnce() {
        String detail = "<TxDtls><RltdPties><Dbtr><Nm>%s</Nm></Dbtr></RltdPties></TxDtls>";
        String entry = "<Ntry><Amt Ccy='EUR'>%s</Amt><CdtDbtInd>%s</CdtDbtInd>%s</Ntry>";
        assertThat(lines(
                        Flattener.of(CREDITS),
                        Source.ofString("<Document><BkToCstmrStmt><Stmt>"
                                + entry.formatted("1.00", "CRDT", "")
                                + entry.formatted("2.00", "DBIT", "")
                                + entry.formatted(
                                        "3.00",
                                        "CRDT",
                                        "<NtryDtls>" + detail.formatted("A") + detail.formatted("B") + "</NtryDtls>")
                                + "</Stmt></BkToCstmrStmt></Document>")))
                .containsExactly("1.00|EUR|", "3.00|EUR|A; B");
    }

    @Test
    void realInvoices() throws Exception {
        HierarchicalSchema schema = HierarchicalSchema.fromXsd(Cli.corpus("ubl-2.1/xsd/maindoc/UBL-Invoice-2.1.xsd"))
                .root("Invoice")
                .build();
        for (Path file : documents("ubl-2.1")) {
            List<Line> lines = RecordReader.of(Line.class).list(file);
            assertThat(lines)
                    .isEqualTo(RecordReader.of(Line.class, schema).list(file))
                    .extracting(line -> line.id() + "|" + Objects.toString(line.item(), "") + "|" + line.amount() + "|"
                            + line.supplier())
                    .isEqualTo(viaXPath(
                            file,
                            "/Invoice/InvoiceLine",
                            "",
                            "ID",
                            "Item/Name",
                            "LineExtensionAmount",
                            "../AccountingSupplierParty/Party/PartyName[1]/Name"));
        }
    }

    @Test
    void realPatients() throws Exception {
        HierarchicalSchema schema = HierarchicalSchema.fromXsd(Cli.corpus("cda-r2/xsd/infrastructure/cda/CDA.xsd"))
                .root("ClinicalDocument")
                .limits(SchemaLimits.DEFAULT.withMaxDepth(30))
                .build();
        for (Path file : documents("cda-r2")) {
            assertThat(lines(Flattener.of(PATIENT), Source.of(file)))
                    .isNotEmpty()
                    .isEqualTo(lines(Flattener.of(schema, PATIENT), Source.of(file)))
                    .isEqualTo(viaXPath(
                            file,
                            "/ClinicalDocument/recordTarget/patientRole",
                            " ",
                            "id[1]/@extension",
                            "patient/name[1]/given",
                            "patient/name[1]/family",
                            "patient/birthTime/@value"));
        }
    }

    @Test
    void realCredits() throws Exception {
        int credits = 0;
        for (Path file : documents("camt.053.001.02")) {
            List<String> expected = viaXPath(
                    file, "//Ntry[CdtDbtInd='CRDT']", "; ", "Amt", "Amt/@Ccy", "NtryDtls/TxDtls/RltdPties/Dbtr/Nm");
            assertThat(lines(Flattener.of(CREDITS), Source.of(file)))
                    .isEqualTo(expected.stream()
                            .map(line -> line.replaceFirst("^\\.", "0."))
                            .toList());
            credits += expected.size();
        }
        assertThat(credits).isPositive();
    }

    private static List<Path> documents(String folder) throws IOException {
        try (Stream<Path> files = Files.list(Cli.corpus(folder + "/instances"))) {
            List<Path> documents =
                    files.filter(file -> file.toString().endsWith(".xml")).toList();
            assertThat(documents).isNotEmpty();
            return documents;
        }
    }

    /** On a DOM that knows no namespaces, the JDK matches local names. */
    private static List<String> viaXPath(Path file, String rowPath, String separator, String... paths)
            throws Exception {
        var xpath = XPathFactory.newDefaultInstance().newXPath();
        var document =
                DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(file.toFile());
        NodeList rows = (NodeList) xpath.evaluate(rowPath, document, XPathConstants.NODESET);
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < rows.getLength(); row++) {
            StringJoiner line = new StringJoiner("|");
            for (String path : paths) {
                NodeList found = (NodeList) xpath.evaluate(path, rows.item(row), XPathConstants.NODESET);
                line.add(IntStream.range(0, found.getLength())
                        .mapToObj(i -> found.item(i).getTextContent())
                        .collect(Collectors.joining(separator)));
            }
            lines.add(line.toString());
        }
        return lines;
    }
}
