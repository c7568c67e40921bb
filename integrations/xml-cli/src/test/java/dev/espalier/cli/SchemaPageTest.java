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
import org.openqa.selenium.Keys;
import tools.jackson.databind.json.JsonMapper;

/** Uses the page of {@code schema --format html} in a browser. */
class SchemaPageTest {
    private static final Path PAYMENTS = Cli.HOME.resolve("examples/payments/payments.xsd");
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

        assertThat(search("code")).hasSize(200);
        browser.screenshot("large-search");
        browser.find("#more").click();
        assertThat(browser.texts("#entries tr")).hasSize(400);

        assertThat(search("FlightSegment/Departure/AirportCode")).isNotEmpty();
        browser.type(Keys.ENTER);
        assertThat(browser.texts(".marked td")).contains("Departure/AirportCode");
        browser.screenshot("large-column");
    }
}
