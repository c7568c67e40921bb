package dev.espalier.acceptance;

import static dev.espalier.acceptance.Trip.declared;
import static dev.espalier.acceptance.Trip.sources;
import static dev.espalier.acceptance.Trip.surviving;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.LimitException;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaUpdate;
import dev.espalier.schema.SchemaVersions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A schema that is too large keeps what documents use, and grows with later ones. */
class KeepUsedTest {
    private static final String FIRST = "<r><p1><a>1</a></p1></r>";
    private static final String SECOND = "<r><p1><b>2</b></p1><p7><a>3</a><ssn>4</ssn></p7></r>";

    @TempDir
    Path folder;

    /** Returns a root with some repeating parts, each of which is a group. */
    private static String parts(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "<x:element name='p" + i + "' minOccurs='0' maxOccurs='9'><x:complexType><x:all>"
                        + Stream.of("a", "b", "ssn")
                                .map(name -> "<x:element name='" + name + "' type='x:int' minOccurs='0'/>")
                                .collect(Collectors.joining())
                        + "</x:all></x:complexType></x:element>")
                .collect(Collectors.joining(
                        "",
                        "<x:element name='r'><x:complexType><x:sequence>",
                        "</x:sequence></x:complexType></x:element>"));
    }

    @Test
    void aSchemaOverALimitKeepsWhatTheDocumentsUse() {
        HierarchicalSchema schema = declared(parts(600))
                .documents(sources(FIRST, "<r><broken", "<other/>"))
                .build();

        assertThat(schema.groups()).hasSize(2);
        assertThat(schema.warnings()).singleElement().asString().contains("keeps only what the documents use");
        surviving(schema, FIRST);
        assertThatThrownBy(() -> Trip.rows(schema, SECOND)).isInstanceOf(DataException.class);
        assertThatThrownBy(() -> declared(parts(600)).build()).isInstanceOf(LimitException.class);
    }

    /** Returns a standard in which each type can hold any member of a substitution group that they are all in. */
    private static String standard(int types) {
        return "<x:element name='r' type='Base'/><x:element name='any' abstract='true'/><x:complexType name='Base'><x:sequence>"
                + "<x:element ref='any' minOccurs='0' maxOccurs='unbounded'/></x:sequence></x:complexType>"
                + IntStream.range(0, types)
                        .mapToObj(
                                i -> "<x:element name='e" + i
                                        + "' substitutionGroup='any'><x:complexType><x:complexContent>"
                                        + "<x:extension base='Base'><x:attribute name='a' type='x:int'/></x:extension></x:complexContent></x:complexType></x:element>")
                        .collect(Collectors.joining());
    }

    @Test
    void aTrimmedStandardIsSavedInProportionToItsFiles() {
        String first = "<r><e1 a='1'><e2/></e1></r>";
        String second = "<r><e7><e1 a='2'/></e7></r>";
        HierarchicalSchema schema =
                declared(standard(200)).documents(sources(first)).keepUsed().build();
        HierarchicalSchema next =
                Trip.reloaded(schema).extendTo(sources(second)).schema();
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        SchemaVersions.union(schema, next).save(saved);

        assertThat(saved.size()).isLessThan(4 * standard(200).length());
        surviving(next, first);
        surviving(next, second);
    }

    @Test
    void layingOutAStandardFarOverALimitIsGivenUp() {
        assertThatThrownBy(() -> declared(standard(520)).root("r").build())
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("at least");
    }

    @Test
    void aStandardTooLargeToImportWholeCanBeTrimmed() {
        SchemaBuilder large = declared(standard(1_050));

        assertThatThrownBy(() -> declared(standard(1_050)).root("r").build())
                .hasMessageContaining("children and attributes in all");
        assertThat(large.root("r")
                        .keepUsedBy(sources("<r><e1 a='1'/></r>"))
                        .build()
                        .groups())
                .hasSize(2);
    }

    @Test
    void aSmallSchemaStaysWholeUnlessAsked() {
        HierarchicalSchema whole = declared(parts(9)).documents(sources(FIRST)).build();

        assertThat(whole.groups()).hasSize(10);
        assertThat(whole.followsDocuments()).isFalse();
        assertThat(whole.extendTo(sources(SECOND)).changes()).isEmpty();
        assertThat(declared(parts(9))
                        .documents(sources(FIRST))
                        .keepUsed()
                        .build()
                        .groups())
                .hasSize(2);
    }

    @Test
    void laterDocumentsExtendItAndTakeNothingAway() {
        HierarchicalSchema first =
                Trip.reloaded(declared(parts(600)).documents(sources(FIRST)).build());

        for (SchemaUpdate update : List.of(
                first.extendTo(sources(SECOND)),
                first.update(declared(parts(600)).documents(sources(SECOND))))) {
            assertThat(update.isBreaking()).as("%s", update).isFalse();
            assertThat(update.schema().groups()).hasSize(3);
            surviving(update.schema(), FIRST);
            surviving(update.schema(), SECOND);
        }
        assertThat(first.extendTo(sources(FIRST)).changes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"//ssn", "/r/p7/ssn"})
    void anExclusionWaitsForWhatIsNotUsedYet(String path) {
        HierarchicalSchema first =
                declared(parts(600)).documents(sources(FIRST)).exclude(path).build();

        assertThat(Trip.values(
                        Trip.rows(Trip.reloaded(first).extendTo(sources(SECOND)).schema(), SECOND)))
                .containsExactly("2", "3");
    }

    @Test
    void theSecondNightNeedsNoOption() throws IOException {
        String types = "<x:complexType name='T'><x:attribute name='id'/></x:complexType>";
        String twoPlaces = parts(600)
                .replaceFirst(
                        "<x:sequence>",
                        "<x:sequence><x:element name='t' type='T' minOccurs='0' maxOccurs='9'/><x:element name='u' type='T' minOccurs='0' maxOccurs='9'/>");
        Path xsd = Files.writeString(
                folder.resolve("big.xsd"),
                "<x:schema xmlns:x='http://www.w3.org/2001/XMLSchema'>" + types + twoPlaces + "</x:schema>");
        List<String> nights = List.of(
                "<r><t id=\"1\"/><p1><a>1</a></p1></r>",
                "<r><u id=\"2\"/><p7><b>2</b></p7></r>",
                "<r><p9><a>3</a></p9></r>");
        String database = "jdbc:h2:" + folder.resolve("db");
        for (int i = 0; i < nights.size(); i++) {
            List<Object> given = new ArrayList<>(List.of(Files.writeString(folder.resolve(i + ".xml"), nights.get(i))));
            // The last night relies on the stored schema.
            given.addAll(i < 2 ? List.of("--schema", xsd) : List.of());
            Cli.run(Stream.concat(Stream.of("flatten", "--append", "--out", folder.resolve("rows")), given.stream())
                            .toArray())
                    .succeeded();
            Cli.run(Stream.concat(Stream.of("load", "--db", database), given.stream())
                            .toArray())
                    .succeeded();
        }

        assertThat(Cli.run("build", folder.resolve("rows"), "--wrapper", "all", "--out", "-", "--indent", 0)
                        .succeeded()
                        .out())
                .contains(String.join("", nights));
        assertThat(Cli.run("build", "--db", database, "--wrapper", "all", "--out", "-", "--indent", 0)
                        .succeeded()
                        .out())
                .contains(String.join("", nights));
    }

    @Test
    void theCommandSaysSoInOneLine() throws IOException {
        Path xsd = Files.writeString(
                folder.resolve("big.xsd"),
                "<x:schema xmlns:x='http://www.w3.org/2001/XMLSchema'>" + parts(600) + "</x:schema>");
        Path input = Files.writeString(folder.resolve("in.xml"), SECOND);

        Cli run = Cli.run("flatten", input, "--schema", xsd, "--out", folder.resolve("rows"))
                .succeeded();

        assertThat(run.err().lines().filter(line -> line.contains("limit"))).hasSize(1);
        assertThat(Cli.run("build", folder.resolve("rows"), "--out", "-", "--indent", 0)
                        .succeeded()
                        .out())
                .contains(SECOND);
    }
}
