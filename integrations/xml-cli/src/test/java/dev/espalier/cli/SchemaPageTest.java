package dev.espalier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import tools.jackson.databind.json.JsonMapper;

/** Uses the page of {@code schema --format html} in a browser. */
class SchemaPageTest {
    private static final Path PAYMENTS = Cli.HOME.resolve("examples/payments/payments.xsd");
    private static final String INVOICE = "ubl-2.1/xsd/maindoc/UBL-Invoice-2.1.xsd";
    private static final String SUPPLIER_NAME = "/Invoice/AccountingSupplierParty/Party/PartyName/Name";
    private static final String HOSTILE = "</script><!--<script><img src=x onerror=alert(1)>\"'&amp; {{script}} $1 \\";

    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeEach
    void start() {
        if (browser == null) {
            browser = new Browser();
        }
    }

    @AfterEach
    void nothingWentWrongOrWasRequested() {
        if (browser != null) {
            browser.actAsPhone(false);
            assertThat(browser.console()).isEmpty();
        }
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    private void open(Object... arguments) throws IOException {
        Cli run = Cli.run(Stream.concat(Stream.of("schema", "--format", "html"), Stream.of(arguments))
                .toArray());
        browser.open(
                Files.writeString(folder.resolve("page.html"), run.succeeded().out()));
    }

    private void openInvoice(Object... more) throws IOException {
        open(Stream.concat(Stream.of(Cli.corpus(INVOICE), "--root", "Invoice"), Stream.of(more))
                .toArray());
    }

    private static String firstMatch(String query) {
        return search(query).get(0).replaceFirst(" \\|.*", "");
    }

    private static List<String> search(String query) {
        browser.type(Keys.ESCAPE, "/", query);
        return browser.texts("#entries tr");
    }

    private static String shownGroup() {
        return browser.find("#group-name").getText();
    }

    @Test
    void theKeyboardWalksTheHierarchy() throws IOException {
        open(PAYMENTS, "--max-groups", 5);
        assertThat(browser.texts(".limit")).contains("Groups4 of 5").hasSize(4);
        assertThat(browser.texts(".near")).containsExactly("Groups4 of 5");
        assertThat(browser.texts("#tree li")).hasSize(5);

        browser.type(Keys.TAB, Keys.TAB, Keys.RIGHT, Keys.END, Keys.UP);
        assertThat(shownGroup()).isEqualTo("transfer");
        assertThat(browser.texts("#diagram .name")).containsExactly("payment", "transfer", "address_line");
        assertThat(browser.texts("#columns tr")).contains("amount_currency | string | amount/@currency | ");

        browser.type(Keys.LEFT, Keys.LEFT, Keys.LEFT);
        assertThat(shownGroup()).isEqualTo("payment");
        assertThat(browser.find("#tree li li li").isDisplayed()).isFalse();
    }

    @Test
    void theDiagramLeadsToNeighboursAndBack() throws IOException {
        open(PAYMENTS);
        browser.find("#diagram a").click();
        assertThat(browser.texts("#route")).containsExactly("/run/payment");
        browser.back();
        assertThat(shownGroup()).isEqualTo("run");
    }

    @Test
    void theMapIsThatOfTheCsvFormat() throws IOException {
        Path orders = Cli.HOME.resolve("examples/orders.xsd");
        open(orders);
        browser.find("#show-map").click();
        assertThat(browser.texts("#entries tr"))
                .filteredOn(row -> !row.endsWith("| group"))
                .isEqualTo(Cli.run("schema", orders, "--format", "map")
                        .out()
                        .replace(",", " | ")
                        .lines()
                        .skip(1)
                        .toList());
    }

    @Test
    void searchFindsPathsGroupsAndColumns() throws IOException {
        String currency = "/run/payment/transfer/amount/@currency | transfer | amount_currency | string";
        open(PAYMENTS);
        assertThat(search("Transfer")).startsWith("/run/payment/transfer | transfer |  | group");
        assertThat(search("nowhere")).isEmpty();
        assertThat(search("amount_cur")).containsExactly(currency);
        assertThat(search("//amount/@currency")).containsExactly(currency);
        assertThat(search("/p:run/p:payment[2]/transfer/amount/@cur")).containsExactly(currency);

        browser.type(Keys.DOWN, Keys.ENTER);
        assertThat(shownGroup()).isEqualTo("transfer");
        assertThat(browser.texts(".marked td")).startsWith("amount_currency");
    }

    @Test
    void aRecursionOpensAsDeepAsItIsAsked() throws IOException {
        open(
                Files.writeString(
                        folder.resolve("parts.dtd"), "<!ELEMENT part (part*)><!ATTLIST part no CDATA #IMPLIED>"),
                "--root",
                "part");
        String deep = "/part".repeat(12) + "/@no";
        assertThat(search(deep)).containsExactly(deep + " | part | no | string");
        browser.type(Keys.ENTER);
        assertThat(browser.texts("#tree li")).hasSize(12);
    }

    @Test
    void descriptionsStayText() throws IOException {
        String note = "<xs:annotation><xs:documentation><![CDATA[" + HOSTILE + "]]></xs:documentation></xs:annotation>";
        open(Files.writeString(folder.resolve("notes.xsd"), """
                <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:&lt;img&gt;">
                  <xs:element name="constructor">%s<xs:complexType>
                    <xs:attribute name="a" type="xs:string">%s</xs:attribute>
                  </xs:complexType></xs:element>
                </xs:schema>""".formatted(note, note)));
        assertThat(browser.texts("#description")).containsExactly(HOSTILE);
        assertThat(browser.texts("#columns tr")).contains("a | string | @a | " + HOSTILE);
        assertThat(browser.find("#origin").getText()).startsWith("urn:<img>");
        assertThat(search("onerror")).hasSize(2);
        assertThat(browser.texts("img, script")).hasSize(2);
    }

    @Test
    void namesStayText() throws IOException {
        Map<String, ?> rows = Map.of(HOSTILE, List.of(Map.of(HOSTILE, 1, "__proto__", List.of(1, 2))));
        open(Files.writeString(folder.resolve("keys.json"), new JsonMapper().writeValueAsString(rows)));
        browser.find("#diagram a").click();
        assertThat(browser.texts("#route")).singleElement().asString().contains("<img src=x onerror=alert(1)>");
        assertThat(search("<img src")).isNotEmpty().allMatch(row -> row.contains("<img src=x onerror=alert(1)>"));
        assertThat(browser.texts("img, script")).hasSize(2);
        browser.screenshot("hostile");
    }

    @Test
    void aLargeSchemaShowsAPartAtATime() throws IOException {
        open(Cli.corpus("ndc-15.2/xsd/FlightPriceRS.xsd"), "--root", "FlightPriceRS");
        browser.screenshot("large");
        assertThat(browser.texts(".near")).anyMatch(limit -> limit.startsWith("Ports"));
        assertThat(browser.texts("#tree li li li")).isEmpty();
        assertThat(browser.texts("#diagram a")).hasSize(6);
        browser.find("#diagram button").click();
        assertThat(browser.texts("#diagram a")).hasSizeGreaterThan(6);

        assertThat(search("code")).hasSize(50);
        browser.screenshot("large-search");
        browser.find("#more").click();
        assertThat(browser.texts("#entries tr")).hasSize(100);
        assertThat(browser.focused()).isEqualTo(browser.texts("#entries a").get(50));

        assertThat(search("FlightSegment/Departure/AirportCode")).isNotEmpty();
        browser.type(Keys.ENTER);
        assertThat(browser.texts(".marked td")).contains("Departure/AirportCode");
        browser.screenshot("large-column");
    }

    @Test
    void searchPutsTheExactMatchFirstAndLooksThroughSharedGroups() throws IOException {
        openInvoice();
        assertThat(firstMatch("/Invoice/AccountingCost")).isEqualTo("/Invoice/AccountingCost");
        assertThat(firstMatch("AccountingSupplierParty/Party/PartyName/Name")).isEqualTo(SUPPLIER_NAME);
        assertThat(firstMatch("cac:AccountingCustomerParty/cac:Party/cac:PartyName/cbc:Name"))
                .isEqualTo(SUPPLIER_NAME.replace("Supplier", "Customer"));
        assertThat(firstMatch("item name")).isEqualTo("/Invoice/InvoiceLine/Item/Name");
        browser.screenshot("invoice-search");

        open(Cli.corpus("pain.001.001.03/pain.001.001.03.xsd"));
        assertThat(firstMatch("cdtr iban")).endsWith("/CdtTrfTxInf/CdtrAcct/Id/IBAN");
        assertThat(firstMatch("iban cdtr")).endsWith("/CdtTrfTxInf/CdtrAcct/Id/IBAN");
    }

    @Test
    void eachUseOfASharedGroupHasItsOwnDescription() throws IOException {
        Path xsd = Files.writeString(folder.resolve("deal.xsd"), """
                <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
                  <xs:element name="deal"><xs:complexType><xs:sequence>
                    <xs:element name="payee" type="Party" maxOccurs="2">%s</xs:element>
                    <xs:element name="customer" type="Party" maxOccurs="2">%s</xs:element>
                  </xs:sequence></xs:complexType></xs:element>
                  <xs:complexType name="Party"><xs:simpleContent><xs:extension base="xs:string">
                    <xs:attribute name="id"/>
                  </xs:extension></xs:simpleContent></xs:complexType>
                </xs:schema>""".formatted(Stream.of("The payee.", "The customer.")
                .map(text -> "<xs:annotation><xs:documentation>" + text + "</xs:documentation></xs:annotation>")
                .toArray()));
        open(xsd);

        search("/deal/customer");
        browser.type(Keys.ENTER);

        assertThat(browser.find("#group").getText()).contains("The customer.").doesNotContain("The payee.");
        assertThat(Cli.run("schema", xsd, "--format", "ddl").out()).doesNotContain("The payee.");
    }

    @Test
    void aLinkToAtMostOneRowIsDrawnSo() throws IOException {
        open(PAYMENTS, "--layout", "per-element");
        search("/run/payment");
        browser.type(Keys.ENTER);

        assertThat(browser.texts("#diagram .name")).containsExactly("run", "payment", "debtor", "transfer");
        assertThat(browser.texts("#diagram .to-one")).hasSize(1);
        assertThat(browser.texts("#diagram .to-many")).hasSize(2);
        assertThat(Cli.run("schema", PAYMENTS, "--layout", "per-element", "--format", "mermaid")
                        .out())
                .contains("\"payment\" ||--o| \"debtor\"", "\"payment\" ||--o{ \"transfer\"");
    }

    @Test
    void backReturnsToTheMatchesAndTheFocusIsNeverLost() throws IOException {
        open(PAYMENTS);
        List<String> matches = search("amount");
        browser.type(Keys.ENTER);
        assertThat(browser.focused()).isEqualTo("amount");

        browser.back();
        assertThat(browser.texts("#entries tr")).isEqualTo(matches);
        browser.type(Keys.DOWN, Keys.ENTER);
        assertThat(browser.focused()).isEqualTo("amount_currency");
        browser.back();
        assertThat(browser.focused()).endsWith("@currency");
    }

    @Test
    void anAddressOutlastsAChangeOfTheSchemaOrSaysThatItCannot() throws IOException {
        Path page = folder.resolve("page.html");
        open(PAYMENTS);
        search("amount_currency");
        browser.type(Keys.ENTER);
        String address = browser.address();
        assertThat(address).isEqualTo("#/run/payment/transfer/amount/@currency");

        open(PAYMENTS, "--layout", "per-element");
        browser.open(page, address);
        assertThat(browser.texts(".marked .source")).containsExactly("@currency");

        open(PAYMENTS, "--exclude", "/run/payment/transfer/amount");
        browser.open(page, address);
        assertThat(browser.texts(".marked")).isEmpty();
        assertThat(browser.find("#missing").getText()).contains("nothing at " + address.substring(1));
        browser.open(page, "#3.17:5%E");
        assertThat(browser.find("#missing").getText()).contains("nothing at");
    }

    @Test
    void aColumnShowsTheSqlOfTheCommandAndCopiesIt() throws IOException {
        openInvoice();
        search(SUPPLIER_NAME);
        browser.type(Keys.ENTER);
        String sql = Cli.run("schema", Cli.corpus(INVOICE), "--root", "Invoice", "--query", SUPPLIER_NAME)
                .out()
                .strip();
        assertThat(browser.texts("#sql")).containsExactly(sql);
        browser.screenshot("invoice-sql");

        browser.find("#copy").click();
        browser.type("/");
        browser.paste();
        assertThat(browser.find("#search").getDomProperty("value")).isEqualToNormalizingWhitespace(sql);
    }

    @Test
    void theSqlOfARecursionIsThatOfTheCommand() throws IOException {
        Path dtd = Files.writeString(
                folder.resolve("parts.dtd"), "<!ELEMENT part (part*)><!ATTLIST part xmin CDATA #IMPLIED>");
        open(dtd, "--root", "part");
        search("/part/part/@xmin");
        browser.type(Keys.ENTER);

        assertThat(browser.texts("#sql"))
                .containsExactly(Cli.run("schema", dtd, "--root", "part", "--query", "/part/part/@xmin")
                        .out()
                        .strip());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void matchesAndThenTheNameOfTheTableStayInSight(boolean phone) throws IOException {
        browser.actAsPhone(phone);
        openInvoice();
        browser.screenshot("start-" + phone);
        search("/Invoice/LegalMonetaryTotal/PayableAmount");
        browser.screenshot("matches-" + phone);
        assertThat(browser.sees("#entries tr")).isTrue();

        browser.type(Keys.ENTER);
        browser.screenshot("opened-" + phone);
        assertThat(List.of("#group-name", ".marked a")).allMatch(browser::sees);
    }

    @Test
    void documentsTellWhatIsFilledAndGiveTheirValuesOnlyOnRequest() throws IOException {
        Path dtd = Files.writeString(folder.resolve("r.dtd"), """
                <!ELEMENT r (line*, note*)> <!ELEMENT line EMPTY> <!ELEMENT note (#PCDATA)>
                <!ATTLIST line iban CDATA #IMPLIED memo CDATA #IMPLIED>""");
        Path xml = Files.writeString(folder.resolve("r.xml"), "<r><line iban='&lt;img>secret'/><line/><line/></r>");
        open(dtd, xml);
        assertThat(folder.resolve("page.html")).content().doesNotContain("secret");
        assertThat(search("line")).contains("/r/line | line |  | group | 3 rows");
        assertThat(search("/r/line/@"))
                .containsExactly(
                        "/r/line/@iban | line | iban | string | 1 of 3",
                        "/r/line/@memo | line | memo | string | unused");

        browser.find("#hide-unused").click();
        assertThat(browser.texts("#entries tr")).hasSize(1);
        assertThat(browser.find("#tree").getText()).contains("line").doesNotContain("note");
        browser.find("#entries a").click();
        assertThat(browser.texts("#columns .name")).contains("iban").doesNotContain("memo");

        open(dtd, xml, "--show-values");
        search("iban");
        browser.type(Keys.ENTER);
        assertThat(browser.texts(".examples code")).containsExactly("<img>secret");
    }
}
