package dev.espalier.acceptance;

import static dev.espalier.acceptance.Trip.declared;
import static dev.espalier.acceptance.Trip.inferred;
import static dev.espalier.acceptance.Trip.rows;
import static dev.espalier.acceptance.Trip.values;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.parse.FlattenedRows;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.RecordReader;
import dev.espalier.parse.View;
import dev.espalier.rows.Row;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A path means the same in shaping, in rows and in views. */
class PathLanguageTest {
    private static final String PEOPLE = """
            <r xmlns:p="urn:p"><ssn>s1</ssn>
              <person id="a"><name>Ann</name><ssn>s2</ssn><tag>t1</tag><tag>t2</tag>
                <person id="b"><name>Bo</name><ssn>s3</ssn><person id="c"><ssn>s4</ssn></person></person></person>
              <person id="d"><name>Di</name><job><p:title>Cook</p:title><ssn>s5</ssn></job><tag>t3</tag></person>
            </r>""";

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            /r//ssn;                      s1 s2 s3 s4 s5
            //ssn;                        s1 s2 s3 s4 s5
            /r/ssn;                       s1
            /r/person//ssn;               s2 s3 s4 s5
            /r/person/person/ssn;         s3
            //person/person/ssn;          s3 s4
            /r/*/*/ssn;                   s3 s5
            //@id;                        a b c d
            //p:title | //tag;            Cook t1 t2 t3
            //*[local-name()='title'];    Cook
            /r/person/name/text();        Ann Di
            """)
    void selectingExcludingAndViewsAgree(String path, String matches) {
        List<String> expected = List.of(matches.split(" "));
        List<String> others = new ArrayList<>(values(rows(inferred(PEOPLE).build(), PEOPLE)));
        others.removeAll(expected);
        View view = View.rows("/r").column("found", path).list();

        assertThat(values(rows(inferred(PEOPLE).select(path).build(), PEOPLE)))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(values(rows(inferred(PEOPLE).exclude(path).build(), PEOPLE)))
                .containsExactlyInAnyOrderElementsOf(others);
        assertThat(Flattener.of(view)
                        .flatten(Source.ofString(PEOPLE))
                        .group("r")
                        .row(0)
                        .getList("found"))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void whatIsExcludedDoesNotStayInXmlText() {
        String document = """
                <r ssn="s1" keep="k1"><ssn>s2</ssn><note>Ask <b ssn="s3">k2<ssn>s4</ssn></b></note>
                <v:x xmlns:v="urn:v">k3<v:ssn>s5</v:ssn></v:x><v:ssn xmlns:v="urn:v">s6</v:ssn></r>""";
        HierarchicalSchema schema =
                declared("""
                        <x:element name="r"><x:complexType><x:sequence>
                          <x:element name="ssn" type="x:string"/><x:element name="note"/>
                          <x:any namespace="##other" maxOccurs="unbounded"/>
                        </x:sequence><x:anyAttribute/></x:complexType></x:element>""").exclude("/r//ssn").exclude("//@ssn").build();

        FlattenedRows rows = rows(schema, document);

        assertThat(String.join(" ", values(rows))).contains("k1", "k2", "k3").doesNotContainPattern("s\\d");
    }

    @Test
    void anExclusionHoldsForWhatLaterDocumentsBring() {
        String later = "<r><pet><name>Rex</name><ssn>s9</ssn></pet></r>";
        HierarchicalSchema schema = inferred(PEOPLE)
                .exclude("//ssn")
                .build()
                .extendTo(Trip.sources(later))
                .schema();

        assertThat(values(rows(schema, later))).containsExactly("Rex");
    }

    @Test
    void anExclusionDoesNotLapseWhenItsNameTurnsUpInAnotherNamespace() {
        String first = "<r xmlns='urn:r'><a xmlns='urn:a'><ssn>s1</ssn></a></r>";
        String later =
                "<r xmlns='urn:r'><a xmlns='urn:a'><ssn>s2</ssn></a><b xmlns='urn:b' id='k'><ssn>s3</ssn></b></r>";
        HierarchicalSchema schema = inferred(first)
                .exclude("//ssn")
                .build()
                .extendTo(Trip.sources(later))
                .schema();

        assertThat(values(rows(schema, later))).containsExactly("k");
    }

    @Test
    void aPathThatFormatOneSavedKeepsItsMeaning() {
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        HierarchicalSchema schema = inferred(PEOPLE).exclude("/r/ssn").build();
        schema.save(saved);
        String old = saved.toString(UTF_8)
                .replaceFirst("\"version\":2", "\"version\":1")
                .replace("\"exclude\",\"path\":\"/r/ssn", "\"exclude\",\"path\":\"r//any:ssn/text()");

        assertThat(old).contains("any:ssn");
        assertThat(HierarchicalSchema.load(Source.ofString(old)).groups()).isEqualTo(schema.groups());
    }

    @At("/r/person")
    record Person(@At("name | @id") List<String> names) {}

    @Test
    void recordsTakeAlternativesAndRefuseAnotherRoot() {
        RecordReader<Person> reader = RecordReader.of(Person.class);

        assertThat(reader.list(Source.ofString(PEOPLE)))
                .extracting(Person::names)
                .containsExactly(List.of("a", "Ann"), List.of("d", "Di"));
        assertThatThrownBy(() -> reader.list(Source.ofString("<Envelope><Fault/></Envelope>")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("Envelope");
    }

    @Test
    void aTypeAppliesAtAnyDepth() {
        String document = "<r><n>1</n><a><n>2</n></a></r>";
        FlattenedRows rows =
                rows(inferred(document).type("//n", ValueType.STRING).build(), document);

        assertThat(rows.valuesAt("/r/n")).containsExactly("1");
        assertThat(rows.valuesAt("/r/a/n")).containsExactly("2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            /r/q:ssn;              is not bound
            /r//sn;                Did you mean
            /r/person[@id='a']/name; a view
            /r/person/;            not valid XPath
            """)
    void shapingAndRowsRefuseWithTheReason(String path, String reason) {
        FlattenedRows rows = rows(inferred(PEOPLE).build(), PEOPLE);

        assertThatThrownBy(() -> inferred(PEOPLE).exclude(path).build())
                .isInstanceOf(SchemaException.class)
                .message()
                .containsIgnoringCase(reason);
        assertThatThrownBy(() -> rows.valuesAt(path))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void rowsTakePositionsPrefixesAndText() {
        FlattenedRows rows = rows(inferred(PEOPLE).build(), PEOPLE);

        assertThat(rows.valuesAt("/r/person[2]/name/text()")).containsExactly("Di");
        assertThat(rows.valuesAt("/r/person/tag[1]")).containsExactly("t1", "t3");
        assertThat(rows.at("/r/person").row(1).getString("job/p:title/text()")).isEqualTo("Cook");
        assertThatThrownBy(() -> rows.valuesAt("//ssn")).hasMessageContaining("must name one thing");
    }

    @Test
    void aRowReachesItsChildrenAndItsParent() {
        HierarchicalSchema schema = inferred(PEOPLE).build();
        Row ann = rows(schema, PEOPLE).at("/r/person").row(0);
        Row bo = ann.children("person").row(0);

        assertThat(ann.children("tag").values(".")).containsExactly("t1", "t2");
        assertThat(ann.children("person/person").values("@id")).containsExactly("c");
        assertThat(bo.parent()).contains(ann);
        assertThat(ann.parent().orElseThrow().parent()).isEmpty();
        assertThatThrownBy(() -> ann.getString("person/name"))
                .hasMessageContaining("person has rows of its own", "children(\"person\")");
        assertThatThrownBy(() -> Flattener.of(schema)
                        .flatten(Source.ofString(PEOPLE), batch -> batch.row(0).parent()))
                .hasMessageContaining("streamed");
    }
}
