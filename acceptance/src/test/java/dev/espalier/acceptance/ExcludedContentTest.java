package dev.espalier.acceptance;

import static dev.espalier.acceptance.Trip.declared;
import static dev.espalier.acceptance.Trip.inferred;
import static dev.espalier.acceptance.Trip.reloaded;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.ValidationException;
import dev.espalier.parse.FlattenedRows;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.View;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Reject;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a schema excludes reaches no output. In these documents, that is whatever says SECRET. */
class ExcludedContentTest {
    private static final String SAMPLE = "<r><p id='1' pin='SECRET'><name>a</name><ssn>SECRET</ssn></p></r>";

    private static HierarchicalSchema anywhere() {
        return reloaded(inferred(SAMPLE).exclude("//ssn").exclude("//@pin").build());
    }

    private static List<String> rejects(HierarchicalSchema schema, String document) {
        return Flattener.builder(schema)
                .unknownContent(OnProblem.REJECT)
                .build()
                .flatten(Source.ofString(document))
                .rejects()
                .stream()
                .map(Reject::text)
                .toList();
    }

    @Test
    void aRejectOfUnknownContentLacksIt() {
        assertThat(rejects(anywhere(), "<r><p><spouse pin='SECRET' n='2'><x><ssn>SECRET</ssn>b</x></spouse></p></r>"))
                .containsExactly("<spouse n=\"2\"><x>b</x></spouse>");
    }

    @Test
    void aRejectOfARepeatedElementLacksIt() {
        String twice = SAMPLE.replace("<r>", "<r><p/>");

        assertThat(rejects(
                        inferred(SAMPLE)
                                .exclude("/r/p/ssn")
                                .exclude("/r/p/@pin")
                                .build(),
                        twice))
                .containsExactly("<p id=\"1\"><name>a</name></p>");
        assertThat(rejects(inferred(SAMPLE).select("/r/p/name").build(), twice))
                .containsExactly("<p><name>a</name></p>");
    }

    @Test
    void itIsSkippedWhereTheSchemaDoesNotExpectIt() {
        FlattenedRows rows = Trip.rows(anywhere(), "<r pin='SECRET'><ssn>SECRET</ssn><p id='1'/></r>");

        assertThat(Trip.values(rows)).containsExactly("1");
        assertThat(rows.report().ignored()).containsOnlyKeys("/r/@pin", "/r/ssn");
    }

    @Test
    void theSameNameElsewhereIsNotLost() {
        assertThat(rejects(
                        inferred(SAMPLE).exclude("/r/p//ssn").build(),
                        "<r><ssn>1</ssn><p><q><ssn>SECRET</ssn>2</q></p></r>"))
                .containsExactly("<ssn>1</ssn>", "<q>2</q>");
    }

    @Test
    void theShapeLacksAnAttributeThatASubtypeAdds() {
        String document =
                "<r xmlns:i='http://www.w3.org/2001/XMLSchema-instance'><name i:type='T' pin='SECRET' n='kept'>a</name></r>";
        HierarchicalSchema schema = declared("""
                <x:element name="r"><x:complexType><x:sequence><x:element name="name" type="x:string"/></x:sequence>
                <x:attribute name="pin"/></x:complexType></x:element>""").exclude("//@pin").build();

        assertThat(Trip.rows(schema, document).group("r").row(0).getString("_shape"))
                .contains("kept")
                .doesNotContain("SECRET");
    }

    @Test
    void faultsOfValidationDoNotQuoteIt() {
        HierarchicalSchema schema =
                declared("""
                <x:element name="r"><x:complexType><x:sequence><x:element name="p" maxOccurs="9"><x:complexType>
                  <x:sequence><x:element name="ssn" type="x:int"/></x:sequence>
                  <x:attribute name="pin" type="x:int"/><x:attribute name="to" type="x:IDREF"/><x:attribute name="n" type="x:int"/>
                </x:complexType></x:element></x:sequence></x:complexType>
                <x:unique name="u"><x:selector xpath="p"/><x:field xpath="ssn"/></x:unique></x:element>""").exclude("//ssn | //@pin | //@to").build();
        Flattener validating = Flattener.builder(schema)
                .settings(Settings.of(Map.of("validate", "true")))
                .build();
        Source invalid = Source.ofString(
                "<r><p pin='SECRET' to='SECRET'><ssn>SECRET</ssn></p><p n='shown'><ssn>SECRET</ssn></p></r>");

        assertThatThrownBy(() -> validating.flatten(invalid))
                .isInstanceOfSatisfying(
                        ValidationException.class,
                        failure -> assertThat(failure.faults().toString())
                                .contains("/r/p/ssn", "/r/p/@pin", "/r/p/@to", "cvc-identity-constraint", "shown")
                                .doesNotContain("SECRET"));
    }

    @Test
    void aViewLacksIt() {
        View view = View.rows("/r")
                .column("xml", ".")
                .asXml()
                .column("ssn", "p/ssn")
                .column("id", "p/@id");

        assertThat(Trip.values(Flattener.of(anywhere(), view).flatten(Source.ofString(SAMPLE))))
                .containsExactly("<p id=\"1\"><name>a</name></p>", "1");
    }

    @Test
    void aSavedSchemaLacksIt() {
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        anywhere().save(saved);

        assertThat(saved.toString(UTF_8)).contains("statistics").doesNotContain("SECRET");
    }
}
