package dev.espalier.acceptance;

import static dev.espalier.acceptance.Trip.declared;
import static dev.espalier.acceptance.Trip.inferred;
import static dev.espalier.acceptance.Trip.sources;
import static dev.espalier.acceptance.Trip.surviving;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.parse.FlattenedRows;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.View;
import dev.espalier.rows.RowGroup;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wildcards, names that are data and subtrees as XML text give tables that can be queried, and build back. */
class OpenContentTest {
    private static final String WITH_WILDCARDS = """
            <x:element name="r"><x:complexType><x:sequence>
              <x:element name="obs" maxOccurs="unbounded"><x:complexType>
                <x:sequence><x:any minOccurs="0" maxOccurs="unbounded" processContents="lax"/></x:sequence>
                <x:anyAttribute processContents="lax"/>
              </x:complexType></x:element>
            </x:sequence></x:complexType></x:element>
            <x:element name="paid" type="x:boolean"/>""";

    @TempDir
    Path folder;

    private static String inputOf(String name) throws IOException {
        return Files.readString(Cli.HOME.resolve("cases").resolve(name).resolve("input.xml"));
    }

    private static String each(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining());
    }

    /** Returns a name that does not look like data. */
    private static String word(int number) {
        return Integer.toString(number)
                .chars()
                .mapToObj(digit -> Character.toString(digit - '0' + 'a'))
                .collect(Collectors.joining("", "Concept", ""));
    }

    @Test
    void namesThatLookLikeDataBecomeRows() throws IOException {
        String days = inputOf("element-names-carry-data");
        RowGroup rows = surviving(inferred(days).build(), days).at("/days/*");

        assertThat(rows.size()).isEqualTo(40);
        assertThat(Stream.of("name", "low", "high").map(rows.row(0)::getString)).containsExactly("d20230101", "0", "5");
    }

    @ParameterizedTest
    @ValueSource(ints = {80, 3_000})
    void factsBecomeOneTableBesideTheirContexts(int concepts) {
        String filing =
                "<xbrl xmlns='urn:i' xmlns:g='urn:g' xmlns:own='urn:own'><ref href='a'/><context id='c1'><day>1</day></context>"
                        + each(
                                concepts,
                                i -> "<g:" + word(i) + " contextRef='c1' name='n'>" + i + "</g:" + word(i) + ">")
                        + "<context id='c2'><day>2</day></context><own:Extra contextRef='c2'>text</own:Extra></xbrl>";
        HierarchicalSchema schema = inferred(filing).build();
        RowGroup facts = surviving(schema, filing).at("/xbrl/*");

        assertThat(schema.groups()).hasSize(3);
        assertThat(facts.values("@namespace")).hasSize(concepts + 1).endsWith("urn:g", "urn:own");
        assertThat(facts.values("@name")).startsWith("n");

        String later = "<xbrl xmlns='urn:i'><New xmlns='urn:later' contextRef='c' unit='u'>1</New></xbrl>";
        HierarchicalSchema extended =
                Trip.reloaded(schema).extendTo(sources(later)).schema();
        assertThat(surviving(extended, later).valuesAt("/xbrl/*/@unit")).containsExactly("u");
    }

    @Test
    void recordsStayRecords() {
        String valuesInAttributes = "<r>" + each(30, i -> "<" + word(i) + " value='" + i + "'/>") + "</r>";
        String wide = "<r><camt.053.001.02/>" + each(300, i -> "<" + word(i) + ">1</" + word(i) + ">") + "</r>";

        assertThat(inferred(valuesInAttributes).build().groups()).hasSize(1);
        assertThat(inferred(wide).build().groups()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<N>V</N>",
                "<N type='t'>V</N>",
                "<N><value>1</value></N>",
                "<N><value>V</value><source>s</source></N>"
            })
    void wideRecordsWithDifferentFieldsInEachFileStayRecords(String field) {
        for (int width : List.of(100, 1_200)) {
            String[] files = IntStream.range(0, 10)
                    .mapToObj(file -> "<r>"
                            + each(
                                    width / 10,
                                    i -> field.replace("V", i % 2 == 0 ? "1" : "a")
                                            .replace("N", word(i * 10 + file)))
                            + "</r>")
                    .toArray(String[]::new);

            assertThat(inferred(files).build().groups())
                    .noneMatch(group -> group.path().endsWith("*"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/r/days", "//days", "//*"})
    void namesStayColumnsOnRequest(String path) {
        String days = each(20, i -> "<d202301" + (10 + i) + ">" + i + "</d202301" + (10 + i) + ">");
        String document = "<r><days>" + days + "</days></r>";
        String later = document.replace("d2023", "d2024");
        HierarchicalSchema schema =
                Trip.reloaded(inferred(document).namesAsColumns(path).build());
        HierarchicalSchema next = schema.extendTo(sources(later)).schema();

        assertThat(schema.counts().fields()).isEqualTo(20);
        assertThat(next.counts().fields()).isEqualTo(40);
        surviving(next, later);
        assertThatThrownBy(() -> inferred(document).build().toBuilder()
                        .namesAsColumns(path)
                        .build())
                .hasMessageContaining("as data already");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/r/rates", "/r/rates/*", "//rates"})
    void namesBecomeRowsOnRequest(String path) {
        String document =
                "<r><rates><usd><bid>1</bid></usd><eur at='noon'><bid>1.5</bid><ask>2</ask></eur></rates></r>";
        HierarchicalSchema schema = inferred(document).namesAsData(path).build();
        RowGroup rates = surviving(schema, document).at("/r/rates/*");
        View view = View.rows("/r/rates/*").column("currency", "@name");

        assertThat(rates.values("name")).containsExactly("usd", "eur");
        assertThat(rates.values("bid")).containsExactly(new BigDecimal("1"), new BigDecimal("1.5"));
        assertThat(Flattener.of(schema, view)
                        .flatten(Source.ofString(document))
                        .group("rows")
                        .values("currency"))
                .containsExactly("usd", "eur");
        surviving(schema, "<r><rates><yen><bid>7</bid></yen></rates></r>");
    }

    @Test
    void aNameThatXmlCannotHaveIsNotBuilt() throws IOException {
        Path input = Files.writeString(folder.resolve("in.xml"), "<r><usd>1</usd><eur>2</eur></r>");
        Path out = folder.resolve("rows");
        Cli.run("flatten", input, "--names-as-data", "/r", "--out", out).succeeded();
        try (Stream<Path> files = Files.list(out)) {
            for (Path table :
                    files.filter(file -> file.toString().endsWith(".csv")).toList()) {
                Files.writeString(table, Files.readString(table).replace("eur", "a><b"));
            }
        }

        assertThat(Cli.run("build", out, "--out", "-").refusal()).contains("a><b");
    }

    @Test
    void aSubtreeIsOneColumnOfXmlText() throws IOException {
        String jobs = inputOf("subtree-as-raw-xml");
        HierarchicalSchema schema = inferred(jobs).asXml("//settings").build();

        assertThat(surviving(schema, jobs).valuesAt("/jobs/job/settings"))
                .containsExactly("<retry n=\"3\"/><mode>fast</mode>", "<mode>slow</mode>");
        assertThat(Trip.rows(schema.toBuilder().exclude("//mode").build(), jobs).valuesAt("/jobs/job/settings"))
                .containsExactly("<retry n=\"3\"/>", "");
    }

    @Test
    void aViewTakesASubtreeAsXmlText() throws IOException {
        View view = View.rows("/jobs/job")
                .column("settings", "settings")
                .asXml()
                .column("mode", "settings/mode")
                .column("each", "settings/*")
                .asXml()
                .joined("|");

        RowGroup rows = Flattener.of(view)
                .flatten(Source.ofString(inputOf("subtree-as-raw-xml")))
                .group("job");

        assertThat(rows.values("settings")).containsExactly("<retry n=\"3\"/><mode>fast</mode>", "<mode>slow</mode>");
        assertThat(rows.values("mode")).containsExactly("fast", "slow");
        assertThat(rows.values("each")).containsExactly("|fast", "slow");
    }

    @Test
    void wildcardsOpenAsDeclaredOrElseAsSeen() {
        String document = """
                <r xmlns:v="urn:v"><obs TIME="2026-01-02" v:unit="kg"><paid>1</paid><v:size><v:cm>4</v:cm></v:size></obs>
                <obs TIME="2026-01-03"><v:tag>a</v:tag><v:tag>b</v:tag><paid>0</paid></obs></r>""";
        HierarchicalSchema schema = declared(WITH_WILDCARDS)
                .documents(sources(document))
                .openWildcards()
                .build();
        FlattenedRows rows = surviving(schema, document);

        assertThat(rows.valuesAt("/r/obs/paid")).containsExactly(true, false);
        assertThat(rows.valuesAt("/r/obs/v:size/v:cm")).containsExactly(4L, null);
        assertThat(rows.valuesAt("/r/obs/tag")).containsExactly("a", "b");
        assertThat(rows.valuesAt("/r/obs/@unit")).containsExactly("kg", null);
        assertThat(schema.columnAt("/r/obs/@TIME").type().valueType()).isEqualTo(ValueType.DATE);
        assertThat(rows.at("/r/obs/*").size()).isZero();

        String unseen = "<r><obs new='n'><other>o</other></obs></r>";
        assertThat(surviving(schema, unseen).valuesAt("/r/obs/*")).containsExactly("<other>o</other>");

        String wider = "<r xmlns:v='urn:v'><obs new='n'><v:size><v:cm>4.5</v:cm><v:in>2</v:in></v:size></obs></r>";
        HierarchicalSchema extended =
                Trip.reloaded(schema).extendTo(sources(wider)).schema();
        assertThat(surviving(extended, wider).valuesAt("/r/obs/@new")).containsExactly("n");
        assertThat(surviving(extended, document).valuesAt("/r/obs/tag")).containsExactly("a", "b");
    }

    @Test
    void anElementOfAnyTypeOpensToo() {
        String document = "<r><ext k='1'>\n <lot>7</lot>\n</ext><other>text</other></r>";
        HierarchicalSchema schema =
                declared("""
                        <x:element name="r"><x:complexType><x:sequence>
                          <x:element name="ext"/><x:element name="other"/>
                        </x:sequence></x:complexType></x:element>""").documents(sources(document)).openWildcards().build();
        String later = "<r><ext>a <b>c</b></ext><other><n>1</n></other></r>";
        HierarchicalSchema extended = schema.extendTo(sources(later)).schema();

        assertThat(surviving(schema, document).valuesAt("/r/ext/lot")).containsExactly(7L);
        assertThat(surviving(schema, later).valuesAt("/r/other")).containsExactly("<n>1</n>");
        assertThat(surviving(extended, later).valuesAt("/r/other/n")).containsExactly(1L);
        assertThat(surviving(extended, document).valuesAt("/r/ext/lot")).containsExactly(7L);
    }

    @Test
    void theCommandOpensWildcards() throws IOException {
        Path given = Cli.HOME.resolve("cases/wildcard-payload");
        Path out = folder.resolve("rows");
        Cli.run(
                        "flatten",
                        given.resolve("input.xml"),
                        "--schema",
                        given.resolve("schema.xsd"),
                        "--open-wildcards",
                        "--out",
                        out)
                .succeeded();

        assertThat(Files.readString(out.resolve("message.csv")))
                .contains("extra_state", ",frozen,", ",radio")
                .doesNotContain("<");
        RoundTripOracle.of(given.resolve("schema.xsd"))
                .assertSame(
                        Files.readAllBytes(given.resolve("input.xml")),
                        Cli.run("build", out, "--out", "-").succeeded().out().getBytes(UTF_8),
                        "built");
    }

    @Test
    void withoutDocumentsWildcardsOpenForWhatOtherNamespacesDeclare() throws IOException {
        String xsd = "<x:schema xmlns:x='http://www.w3.org/2001/XMLSchema' %s</x:schema>";
        Path main = Files.writeString(folder.resolve("main.xsd"), xsd.formatted(">" + WITH_WILDCARDS));
        Path extension = Files.writeString(
                folder.resolve("extension.xsd"),
                xsd.formatted("targetNamespace='urn:v'><x:element name='weight' type='x:int'/>"));

        HierarchicalSchema schema = HierarchicalSchema.fromXsd(SchemaFiles.of(List.of(main, extension)))
                .root("r")
                .openWildcards()
                .build();

        assertThat(schema.columnAt("/r/obs/weight").type().valueType()).isEqualTo(ValueType.INT);
    }
}
