package dev.espalier.build;

import static dev.espalier.build.Fragment.element;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldModifier;
import dev.espalier.DataException;
import dev.espalier.OutputOptions;
import dev.espalier.OutputOptions.IllegalCharacters;
import dev.espalier.SchemaException;
import dev.espalier.build.JoinOptions.DuplicateParents;
import dev.espalier.build.JoinOptions.Unmatched;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xmlunit.assertj3.XmlAssert;
import tools.jackson.databind.json.JsonMapper;

/** The {@code build-*} folders of {@code cases}, each checked as its {@code expected.md} says. */
class ComposerCasesTest {
    private static final String NULL = "\0";

    private Path folder;

    private void open(String name) {
        folder = Path.of(System.getProperty("espalier.home"), "cases", "build-" + name);
    }

    private List<Map<String, String>> csv(String file) throws IOException {
        var handler = CsvRecordHandler.of(options -> options.fieldModifier(new FieldModifier() {
            @Override
            public String modify(long line, int index, boolean quoted, String field) {
                return quoted || !field.isEmpty() ? field : NULL;
            }
        }));
        try (var reader = CsvReader.builder().build(handler, folder.resolve(file))) {
            List<CsvRecord> records = reader.stream().toList();
            List<Map<String, String>> rows = new ArrayList<>();
            for (CsvRecord record : records.subList(1, records.size())) {
                Map<String, String> row = new HashMap<>();
                for (int i = 0; i < record.getFieldCount(); i++) {
                    row.put(records.get(0).getField(i), record.getField(i).equals(NULL) ? null : record.getField(i));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    private void assertExpected(Writable document) {
        XmlAssert.assertThat(document.asString())
                .and(folder.resolve("expected.xml"))
                .ignoreElementContentWhitespace()
                .areIdentical();
    }

    private HierarchicalSchema schema() {
        return HierarchicalSchema.fromXsd(folder.resolve("schema.xsd")).build();
    }

    private void assertValid(Writable document) {
        XmlAssert.assertThat(document.asString()).isValidAgainst(folder.resolve("schema.xsd"));
    }

    @Test
    void charactersIllegalInXml() throws Exception {
        open("characters-illegal-in-xml");
        List<?> rows = JsonMapper.shared().readValue(Files.readString(folder.resolve("rows.json")), List.class);
        for (Fragment row : List.of(
                element("r").text("memo"),
                element("r").attribute("memo"),
                element("r").cdata("memo"))) {
            XmlComposer composer = XmlComposer.root("rows").join("/rows", rows, row);
            String values = "//@memo | //r[not(@memo)]";

            assertThatThrownBy(composer::asString)
                    .isInstanceOf(DataException.class)
                    .hasMessageStartingWith("Row 2 of join 1 (<r>), column \"memo\": The value holds U+000C");
            composer.output(OutputOptions.DEFAULT.withIllegalCharacters(IllegalCharacters.REMOVE));
            assertThat(Dom.texts(composer, values)).containsExactly("plain", "pagebreak", "padded", "half  pair");
            composer.output(OutputOptions.DEFAULT.withIllegalCharacters(IllegalCharacters.REPLACE));
            assertThat(Dom.texts(composer, values)).containsExactly("plain", "page�break", "pad�ded", "half � pair");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void escapesExactlyOnce(int indent) throws Exception {
        open("escapes-exactly-once");
        List<Map<String, String>> rows = csv("rows.csv");
        Fragment row = element("row")
                .attribute("text")
                .child("text")
                .child(element("cdata").cdata("text"))
                .child(Fragment.xml("fragment"));
        XmlComposer composer =
                XmlComposer.root("rows").join("/rows", rows, row).output(OutputOptions.DEFAULT.withIndent(indent));

        List<String> texts = rows.stream().map(each -> each.get("text")).toList();
        assertThat(texts.get(3)).contains("\r", "\t");
        for (String place : List.of("//@text", "//text", "//cdata")) {
            assertThat(Dom.texts(composer, place)).isEqualTo(texts);
        }
        assertThat(Dom.texts(composer, "//b")).containsExactly("bold & plain", "", "", "");
    }

    @Test
    void followsSchemaOrder() throws IOException {
        open("follows-schema-order");
        XmlComposer composer = XmlComposer.root("deliveries")
                .schema(schema())
                .join(
                        "/deliveries",
                        csv("deliveries.csv"),
                        element("delivery").child("total").child("ref"))
                .join(
                        "/deliveries/delivery[ref=$ref]",
                        csv("parcels.csv"),
                        element("parcel").text("parcel"));

        assertExpected(composer);
        assertValid(composer);
    }

    @Test
    void inANarrowEncoding() throws Exception {
        open("in-a-narrow-encoding");
        List<Map<String, String>> rows = csv("rows.csv");
        rows.add(Map.of("caption", "🌅".repeat(5_000)));
        XmlComposer composer = XmlComposer.root("rows")
                .join("/rows", rows, element("row").text("caption"))
                .output(OutputOptions.DEFAULT.withEncoding(ISO_8859_1));

        assertThat(new String(Dom.bytes(composer), ISO_8859_1))
                .startsWith("<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>")
                .contains("crème", "9 &#x20AC;", "&#x1F305;".repeat(5_000));
        assertThat(Dom.texts(composer, "//row")).containsExactly("crème", "9 €", "sunrise 🌅", "🌅".repeat(5_000));
    }

    @ParameterizedTest
    @ValueSource(strings = {"$shelf", "\"?\"", "'?'", "?"})
    void joinKeysWithQuotes(String key) throws IOException {
        open("join-keys-with-quotes");
        JoinOptions options = key.contains("?") ? JoinOptions.DEFAULT.withKeyColumns("shelf") : JoinOptions.DEFAULT;

        assertExpected(XmlComposer.root("store")
                .join("/store", csv("shelves.csv"), element("shelf").attribute("name"))
                .join(
                        "/store/shelf[@name=" + key + "]",
                        csv("items.csv"),
                        element("item").text("item"),
                        options));
    }

    @Test
    void keepsNamespaces() throws IOException {
        open("keeps-namespaces");
        Path target = folder.resolve("target.xml");
        List<Map<String, String>> rows = csv("fragments.csv");
        XmlComposer composer = XmlComposer.into(target)
                .namespace("b", "urn:example:bill")
                .join("/b:bill/b:section[@id=$section]", rows, Fragment.xml("fragment"));

        assertExpected(composer);
        assertThat(composer.asString())
                .contains("<bill xmlns=\"urn:example:bill\" xmlns:t=\"urn:example:tax\">")
                .doesNotContain("xmlns=\"\"");
        assertThatThrownBy(
                        XmlComposer.into(target).join("/bill/section[@id=$section]", rows, Fragment.xml("fragment"))
                                ::asString)
                .isInstanceOf(SchemaException.class)
                .hasMessageStartingWith(
                        "The path /bill/section[@id=$section] matches nothing. /bill is in the namespace \"urn:example:bill\".");
    }

    @Test
    void omittingNulls() throws Exception {
        open("omitting-nulls");
        Fragment stop = element("stop")
                .attribute("ref")
                .child("window")
                .child("note")
                .child(element("position").child("lat").child("lon"));
        XmlComposer composer = XmlComposer.root("stops").join("/stops", csv("rows.csv"), stop);

        assertExpected(composer);
        String nil = "@*[local-name()='nil' and namespace-uri()='http://www.w3.org/2001/XMLSchema-instance']='true'";
        assertThat(Dom.texts(composer.nulls(NullValues.NIL), "//stop[note/" + nil + "]/@ref"))
                .containsExactly("W1");
    }

    private XmlComposer samples(JoinOptions options) throws IOException {
        open("orphan-null-and-duplicate-keys");
        return XmlComposer.root("tanks")
                .join(
                        "/tanks",
                        csv("tanks.csv"),
                        element("tank").attribute("id", "tank").attribute("site"))
                .join(
                        "/tanks/tank[@id=$tank]",
                        csv("samples.csv"),
                        element("sample").text("sample"),
                        options);
    }

    @Test
    void orphanNullAndDuplicateKeys(@TempDir Path out) throws Exception {
        JoinOptions aside = JoinOptions.DEFAULT.withOrphans(Unmatched.SET_ASIDE).withNullKeys(Unmatched.SET_ASIDE);

        assertThatThrownBy(() -> samples(JoinOptions.DEFAULT).writeTo(out.resolve("tanks.xml")))
                .isInstanceOf(DataException.class)
                .hasMessage("Row 2 of join 2 (<sample>) has no parent: nothing matches /tanks/tank[@id=$tank] where"
                        + " tank = \"T9\". Add the parent, or set orphans aside.");
        assertThat(out).isEmptyDirectory();
        assertThatThrownBy(samples(aside.withNullKeys(Unmatched.FAIL))::compose)
                .hasMessageContainingAll("Row 3", "tank is null");
        assertThatThrownBy(samples(aside)::compose).hasMessageContainingAll("Row 4", "has 2 parents", "tank = \"T2\"");

        Composition first =
                samples(aside.withDuplicateParents(DuplicateParents.FIRST)).compose();
        assertThat(Dom.texts(first, "//tank")).containsExactly("clear", "salty", "");
        assertThat(first.rejectedRows())
                .extracting(row -> ((Map<?, ?>) row.row()).get("sample"), RejectedRow::reason)
                .containsExactly(
                        tuple("cloudy", RejectedRow.Reason.ORPHAN), tuple("oily", RejectedRow.Reason.NULL_KEY));
        assertThat(Dom.texts(
                        samples(aside.withDuplicateParents(DuplicateParents.ALL))
                                .compose(),
                        "//tank"))
                .containsExactly("clear", "salty", "salty");
        assertThat(samples(aside.withDuplicateParents(DuplicateParents.SET_ASIDE))
                        .compose()
                        .rejectedRows())
                .extracting(RejectedRow::index)
                .containsExactly(1, 2, 3);
        assertThatThrownBy(samples(aside.withDuplicateParents(DuplicateParents.FIRST))::asString)
                .hasMessageContaining("would be lost");
    }

    private static XmlComposer kits(Iterable<?> kits, Iterable<?> parts, Iterable<?> markets) {
        return XmlComposer.root("kits")
                .join("/kits", kits, element("kit").attribute("id", "kit"))
                .join("/kits/kit[@id=$kit]", parts, element("part").text("part"))
                .join("/kits/kit[@id=$kit]", markets, element("market").text("market"));
    }

    private List<Map<String, String>> repeated(String file, String column, int times) throws IOException {
        List<Map<String, String>> rows = csv(file);
        return IntStream.range(0, times)
                .boxed()
                .flatMap(n -> rows.stream()
                        .map(row -> Map.of("kit", row.get("kit") + "-" + n, column, row.getOrDefault(column, ""))))
                .toList();
    }

    @Test
    void twoListsAtScale() throws IOException {
        open("two-lists-at-scale");
        assertExpected(kits(csv("kits.csv"), csv("parts.csv"), csv("markets.csv")));

        // How the time grows is measured in the benchmarks.
        int times = 20_000;
        String xml = kits(
                        repeated("kits.csv", "none", times),
                        repeated("parts.csv", "part", times),
                        repeated("markets.csv", "market", times))
                .asString();
        assertThat(xml.endsWith(IntStream.range(0, times)
                        .mapToObj(n ->
                                ("<kit id=\"K1-#\"><part>bolt</part><part>spring</part><market>south</market></kit>"
                                                + "<kit id=\"K2-#\"><market>north</market></kit>"
                                                + "<kit id=\"K3-#\"><part>washer</part><part>nut</part></kit>")
                                        .replace("#", String.valueOf(n)))
                        .collect(Collectors.joining("", "<kits>", "</kits>"))))
                .isTrue();
    }

    @Test
    void typedValuesInXmlForm() throws IOException {
        open("typed-values-in-xml-form");
        Map<String, Object> row = new HashMap<>();
        Fragment probe = element("probe");
        for (Map<String, String> cell : csv("values.csv")) {
            String value = cell.get("value");
            probe = probe.child(cell.get("column"));
            row.put(
                    cell.get("column"),
                    switch (cell.get("type")) {
                        case "boolean" -> Boolean.valueOf(value);
                        case "decimal" -> new BigDecimal(value);
                        case "double" -> Double.valueOf(value);
                        case "timestamp" -> LocalDateTime.parse(value.replace(' ', 'T'));
                        default -> HexFormat.of().parseHex(value);
                    });
        }
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("ar-EG"));
            TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
            assertExpected(XmlComposer.root(probe, row));
            assertValid(XmlComposer.root(probe, row).schema(schema()));
        } finally {
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
        }
    }
}
