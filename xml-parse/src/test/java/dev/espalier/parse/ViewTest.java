package dev.espalier.parse;

import static dev.espalier.parse.Tables.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.LimitException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.ValueType;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Reject;
import dev.espalier.rows.RowGroup;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ViewTest {
    private static final String XSD = """
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:o" xmlns="urn:o" elementFormDefault="qualified">
              <xs:element name="order"><xs:complexType><xs:sequence>
                <xs:element name="head"><xs:complexType><xs:sequence>
                  <xs:element name="note" type="xs:string" minOccurs="0"/>
                </xs:sequence></xs:complexType></xs:element>
                <xs:element name="line" maxOccurs="unbounded"><xs:complexType><xs:sequence>
                  <xs:element name="qty" type="xs:int" nillable="true" default="1"/>
                  <xs:element name="due" type="xs:date" minOccurs="0"/>
                </xs:sequence><xs:attribute name="unit" type="xs:string" default="kg"/></xs:complexType></xs:element>
              </xs:sequence></xs:complexType></xs:element>
            </xs:schema>""";
    private static final HierarchicalSchema ORDER =
            HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString(XSD))).build();
    private static final String LINE = "<line><qty>1</qty></line>";

    @Test
    void aSchemaSuppliesTypesAndDefaults() {
        View view = View.rows("/order/line")
                .column("qty", "qty")
                .column("unit", "@unit")
                .column("due", "due")
                .column("kg", "self::*[@unit='kg']/qty");
        RowGroup rows = Flattener.of(ORDER, view).flatten(Source.ofString("""
                <order xmlns="urn:o" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><head/>
                  <line unit="t"><qty> 7 </qty><due>2024-02-29</due></line><line><qty/><due/></line><line><qty xsi:nil="true"/></line>
                </order>""")).group("line");

        assertThat(rows.values("qty")).containsExactly(7, 1, null);
        assertThat(rows.values("unit")).containsExactly("t", "kg", "kg");
        assertThat(rows.values("due")).containsExactly(LocalDate.of(2024, 2, 29), null, null);
        assertThat(rows.values("kg")).containsExactly(null, 1, null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a & b", "a ]]> b", "\u0001", "&nbsp;", "<!-- -- -->", "<b></c>"})
    void whatIsSkippedMustStillBeWellFormed(String fault) {
        Flattener flattener = Flattener.of(View.rows("/order/line").column("qty", "qty"));

        for (String place : List.of("<head>%s</head>", "%s", "<line><qty>%s</qty></line>")) {
            assertThatThrownBy(() -> lines(flattener, "<order>\n" + place.formatted(fault) + LINE + "</order>"))
                    .isInstanceOf(SyntaxException.class)
                    .hasMessageStartingWith("string:2");
        }
    }

    @Test
    void aPredicateComparesAllTheDigitsOfItsNumber() {
        View view = View.rows("/r/a[b=12345678901234567891]").column("id", "@id");
        Source document = Source.ofString(
                "<r><a id='near'><b>12345678901234567890</b></a><a id='same'><b>12345678901234567891</b></a></r>");

        assertThat(Flattener.of(view).flatten(document).group("a").values("id")).containsExactly("same");
    }

    @Test
    void aSchemaCatchesMisspeltPathsAndOtherDocuments() {
        assertThatThrownBy(() -> Flattener.of(ORDER, View.rows("//line").column("n", "../head/nte")))
                .isInstanceOf(SchemaException.class)
                .hasMessage("Cannot use the path \"../head/nte\": the schema has no nte there. Did you mean \"note\"?");
        assertThatThrownBy(() ->
                        Flattener.of(ORDER, View.rows("/order/line[@unti='t']").column("n", "qty")))
                .hasMessageContaining("Did you mean \"@unit\"?");
        assertThatThrownBy(() ->
                        lines(Flattener.of(ORDER, View.rows("//line").column("n", "qty")), "<order xmlns='urn:p'/>"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("{urn:p}order", "{urn:o}order");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            a[last()]; the function last()
            count(a); the function count()
            a|../b; start at the same element
            following-sibling::a; the following-sibling axis
            ancestor::a; the ancestor axis
            a[b>'x']; orders numbers and ISO dates
            a[b=c]; text in quotes
            a[b+1=2]; the operator +
            a[b=12345678901234567890 or b=12345678901234567891]; Put that in quotes
            a[../b='1']; only look inside
            a[0]; whole number from 1
            @a/b; nothing below it
            a[; not valid XPath
            p:/a; has no name after it
            $a; not supported
            " "; empty
            """)
    void whatCannotBeStreamedIsRefusedWithTheReason(String path, String reason) {
        assertThatThrownBy(() -> View.rows("/r").column("c", path))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void namesAreValues() {
        View view = View.rows("/r/*")
                .named("v")
                .column("name", "name()")
                .column("local", "local-name(.)")
                .column("parent", "name(..)")
                .column("attributes", "name(@*)")
                .joined(" ");

        assertThat(Tables.of(Flattener.of(view), "<r xmlns:p='urn:p'><p:a x='1' p:y='2'/><b/></r>"))
                .containsExactly(List.of("p:a", "a", "r", "x p:y"), Arrays.asList("b", "b", "r", null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            paid='true'; 1 2
            paid=false(); 3
            paid!='1'; 3
            total='1.5'; 1
            total>9.99; 2 3
            total=-0 or total<=1.50; 1
            due='2026-01-02'; 1 2
            due>'2026-01-02'; 3
            not(due<'2026-01-03T12:00:00'); 3
            code='7'; 2
            code=7; 1 2
            """)
    void predicatesCompareByTheTypeInTheSchema(String predicate, String expected) {
        HierarchicalSchema schema =
                HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString("""
                <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType><sequence>
                  <element name="i" maxOccurs="9"><complexType><sequence>
                    <element name="paid" type="boolean"/><element name="total" type="decimal"/>
                    <element name="due" type="date"/><element name="code" type="string"/>
                  </sequence><attribute name="n"/></complexType></element>
                </sequence></complexType></element></schema>"""))).build();
        String xml = """
                <r><i n="1"><paid>1</paid><total>01.50</total><due>2026-01-02</due><code>007</code></i>
                <i n="2"><paid> true </paid><total>10</total><due>2026-01-02+01:00</due><code>7</code></i>
                <i n="3"><paid>0</paid><total>200</total><due>2026-02-01</due><code>x</code></i></r>""";
        View view = View.rows("/r")
                .named("v")
                .column("n", "i[" + predicate + "]/@n")
                .joined(" ");

        assertThat(Tables.of(Flattener.of(schema, view), xml)).containsExactly(List.of(expected));
    }

    @Test
    void anAbsolutePathFailsOnADocumentWithAnotherRoot() {
        Flattener flattener = Flattener.of(View.rows("/Invoice/Line").named("v").column("id", "ID"));

        assertThatThrownBy(() -> Tables.of(flattener, "<Envelope><Fault/></Envelope>"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("Envelope", "/Invoice/Line");
        assertThat(Tables.of(flattener, "<Invoice/>")).isEmpty();
    }

    @Test
    void severalMatchesNeedAChoice() {
        String xml = "<r><i><t>a</t>\n<t>\"b\"</t></i><i/></r>";
        View view = View.rows("/r/i").column("t", "t");

        assertThatThrownBy(() -> lines(Flattener.of(view), xml))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("string:2:1: Column \"t\" at /r/i/t has more than one match");
        assertThat(lines(Flattener.of(view.first()), xml)).containsExactly("a", "null");
        assertThat(lines(Flattener.of(view.joined("+")), xml)).containsExactly("a+\"b\"", "null");
        assertThat(Flattener.of(view.list()).flatten(Source.ofString(xml)).group("i").stream()
                        .map(row -> row.getList("t")))
                .containsExactly(List.of("a", "\"b\""), null);
    }

    @Test
    void aSecondMatchFailsEvenAfterItsRowsWereDelivered() {
        Flattener flattener = Flattener.builder(View.rows("/r/i").column("h", "../h"))
                .batchRows(1)
                .build();
        assertThatThrownBy(() -> lines(flattener, "<r><h>1</h><i/><i/><h>2</h></r>"))
                .hasMessageContaining("more than one match");
    }

    @Test
    void valuesThatNoRowUsesCannotFail() {
        View view = View.rows("//i").column("h", "../h").as(ValueType.INT);
        assertThat(lines(Flattener.of(view), "<r><x><h>bad</h><h/></x><y><i/><h>4</h></y></r>"))
                .containsExactly("4");
    }

    @Test
    void aBadValueIsLocatedOrSetAsideOnce() {
        View view = View.rows("/r/i").column("h", "../h").as(ValueType.DECIMAL);
        String xml = "<r><i/><i/>\n <h>1,5</h></r>";

        assertThatThrownBy(() -> lines(Flattener.of(view), xml))
                .hasMessageStartingWith("string:2:2: Field \"h\" at /r/i/../h needs a decimal");
        FlattenedRows rows =
                Flattener.builder(view).badValues(OnProblem.REJECT).build().flatten(Source.ofString(xml));
        assertThat(rows.group("i").values("h")).containsExactly(null, null);
        assertThat(rows.rejects()).extracting(Reject::text).containsExactly("1,5");
    }

    @Test
    void rowsWaitOnDiskForALateValueAndKeepTheirOrder() {
        String xml = IntStream.range(0, 300)
                .mapToObj(g -> "<g>" + ("<i n='" + g + "'/>").repeat(g % 40) + "<name>g" + g + "</name><keep>" + g % 2
                        + "</keep></g>")
                .collect(Collectors.joining("", "<r>", "<total>end</total></r>"));
        View view = View.rows("/r/g[keep='1']/i")
                .column("n", "@n")
                .column("g", "../name")
                .column("total", "/r/total");

        assertThat(lines(Flattener.builder(view).batchBytes(2_000).build(), xml))
                .isEqualTo(IntStream.range(0, 300)
                        .filter(g -> g % 2 == 1)
                        .boxed()
                        .flatMap(g -> Collections.nCopies(g % 40, g + ",g" + g + ",end").stream())
                        .toList());
    }

    /** The document breaks off, so a batch can only come from rows that did not wait for its end. */
    private static boolean streams(FlattenerBuilder builder) {
        try (BatchReader batches =
                builder.batchRows(2).build().open(Source.ofString("<order xmlns='urn:o'><head/>" + LINE.repeat(9)))) {
            return batches.iterator().hasNext();
        } catch (SyntaxException reachedTheEnd) {
            return false;
        }
    }

    @Test
    void rowsWaitOnlyForWhatCanStillCome() {
        View lines = View.rows("/order/line");
        assertThat(streams(Flattener.builder(lines.column("c", "../@missing")))).isTrue();
        assertThat(streams(Flattener.builder(lines.column("c", "/order/@missing"))))
                .isTrue();
        assertThat(streams(Flattener.builder(lines.column("c", "../head")))).isTrue();
        assertThat(streams(Flattener.builder(lines.column("c", "../head[1]/note"))))
                .isTrue();
        assertThat(streams(Flattener.builder(ORDER, lines.column("c", "../head/note"))))
                .isTrue();
        assertThat(streams(Flattener.builder(lines.column("c", "../head/note"))))
                .isFalse();
    }

    @Test
    void aDocumentThatBreaksTheSchemasPromiseFails() {
        Flattener flattener = Flattener.of(ORDER, View.rows("/order/line").column("note", "../head/note"));
        assertThatThrownBy(() ->
                        lines(flattener, "<order xmlns='urn:o'><head/>" + LINE + "<head><note>x</note></head></order>"))
                .hasMessageContaining("occurs again");
    }

    @Test
    void aNameWithoutAPrefixPrefersItsParentsNamespace() {
        String feed = "<rss xmlns:atom='urn:a' xmlns:dc='urn:d'><atom:link>self</atom:link><link>home</link>"
                + "<item><atom:link>a</atom:link><link>1</link><dc:creator>me</dc:creator></item><item><atom:link>b</atom:link></item></rss>";
        View view = View.rows("/rss/item")
                .column("link", "link")
                .column("site", "../link[1]")
                .column("by", "creator")
                .column("declared", "atom:link")
                .namespace("x", "urn:a")
                .column("bound", "x:link");

        assertThat(lines(Flattener.of(view), feed)).containsExactly("1,home,me,a,a", "null,home,null,b,b");
        HierarchicalSchema inferred =
                HierarchicalSchema.fromSamples(Source.ofString(feed)).allText().build();
        assertThat(lines(Flattener.of(inferred, view), feed)).containsExactly("1,home,me,a,a", "null,home,null,b,b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<i><a:id/><b:id/></i>", "<i><a:id/></i><i><b:id/></i>"})
    void anAmbiguousNameFails(String items) {
        String xml = "<r xmlns:a='urn:a' xmlns:b='urn:b'>" + items + "</r>";
        View view = View.rows("/r/i").column("id", "id").first();

        assertThatThrownBy(() -> lines(Flattener.of(view), xml))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("ambiguous", "urn:a", "urn:b");
        assertThatThrownBy(() -> Flattener.of(
                        HierarchicalSchema.fromSamples(Source.ofString(xml)).build(), view))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("ambiguous");
    }

    @Test
    void aPrefixThatMeansNothingFails() {
        assertThatThrownBy(() -> lines(Flattener.of(View.rows("/r").column("a", "p:a")), "<r><a/></r>"))
                .hasMessageContaining("prefix \"p\"");
    }

    @Test
    void eachJsonValueIsADocument() {
        String json = """
                {"items": [{"n": 1, "a b": "x"}, {"n": null}], "id": "first"}
                {"id": "second", "items": [{"n": 3}]}
                """;
        View view = View.rows("/root/items")
                .column("id", "/root/id")
                .column("n", "n")
                .column("odd", "*[local-name()='a b']");
        List<String> expected = List.of("first,1,x", "first,null,null", "second,3,null");

        assertThat(lines(Flattener.of(view), json)).isEqualTo(expected);
        assertThat(lines(
                        Flattener.of(
                                HierarchicalSchema.fromSamples(Source.ofString(json))
                                        .build(),
                                view),
                        json))
                .isEqualTo(expected);
        assertThat(Flattener.of(view)
                        .flatten(Source.of(new ByteArrayInputStream(json.getBytes(UTF_8))))
                        .group("items")
                        .size())
                .isEqualTo(3);
    }

    @Test
    void severalViewsShareAPassOverManySources() {
        List<Source> sources = IntStream.range(0, 20)
                .mapToObj(
                        i -> Source.ofString("<r><a>" + i + "</a><b/><b/></r>").named("s" + i))
                .toList();
        FlattenedRows rows = Flattener.builder(
                        View.rows("//a").sourceColumn("file").column("a", "."),
                        View.rows("//b").column("a", "../a"))
                .threads(3)
                .build()
                .flatten(sources);

        assertThat(Tables.of(rows.group("a")))
                .isEqualTo(IntStream.range(0, 20)
                        .mapToObj(i -> List.of("s" + i, "" + i))
                        .toList());
        assertThat(rows.report().rows()).isEqualTo(Map.of("a", 20L, "b", 40L));
    }

    @Test
    void limitsAndSyntaxHoldInWhatIsSkipped() {
        Flattener flattener = Flattener.builder(View.rows("/r/a").column("a", "."))
                .limits(ReadLimits.DEFAULT.withMaxNesting(3))
                .build();
        assertThatThrownBy(() -> lines(flattener, "<r><x><x><x/></x></x></r>")).isInstanceOf(LimitException.class);
        assertThatThrownBy(() -> lines(flattener, "<r><x><y>&nothing;</y></x></r>"))
                .isInstanceOf(SyntaxException.class);
        assertThatThrownBy(() -> lines(flattener, "<r><x><y>\u0001</y></x></r>"))
                .isInstanceOf(SyntaxException.class);
    }

    @Test
    void aViewSurvivesSerialization() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(View.rows("/r")
                    .namespace("p", "urn:p")
                    .column("a", "p:a")
                    .as(ValueType.INT)
                    .joined("+"));
        }
        View copy = (View) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(lines(Flattener.of(copy), "<r xmlns='urn:p'><a>01</a><a>2</a></r>"))
                .containsExactly("1+2");
    }
}
