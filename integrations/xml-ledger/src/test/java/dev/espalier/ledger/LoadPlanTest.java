package dev.espalier.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.Framing;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import dev.espalier.sql.SqlType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadPlanTest {
    private final MemoryStore store = new MemoryStore();

    @TempDir
    Path folder;

    private static Source source(String text) {
        return Source.ofString(text).named("#" + text.hashCode());
    }

    private static Flattener flattenerOf(String children) {
        return Flattener.of(HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString("""
                <schema xmlns="http://www.w3.org/2001/XMLSchema">
                  <element name="r"><complexType><sequence>%s</sequence></complexType></element>
                </schema>""".formatted(children))))
                .build());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <r><a>1</a></r>                               | <r><a>1.5</a></r>                       | false
            <r><a>1</a></r>                               | <r><a>1</a><b c="2"/></r>               | false
            <r><a>1</a><b>2</b></r>                       | <r><b>1</b><a>2</a></r>                 | false
            <r><a>1</a></r>                               | <r><a>one</a></r>                       | true
            <r><a>1</a><b>2</b><b>3</b></r>               | <r><a>1</a><a>2</a></r>                 | true
            <r><a>text</a></r>                            | <r><a><b>1</b></a></r>                  | true
            <r><a>1</a><b>2</b><a>3</a></r>               | <r><b>1</b><a>2</a><b>3</b><a>4</a></r> | true
            <r>x<a>1</a>y<b>2</b><a>3</a></r>             | <r><b>1</b><b>3</b></r>                 | true
            {"a":null}                                    | {"a":2}                                 | true
            {"a":{}}                                      | {"a":"x"}                               | true
            {"a":1,"b":[2,3]}                             | {"a":[1,2]}                             | true
            """)
    void bothNightsBuildBack(String first, String second, boolean rewrites) {
        store.load(source(first));
        assertThat(store.load(source(second)).rewritesRows()).isEqualTo(rewrites);
        assertThat(store.documents()).containsExactly(first, second);
    }

    @Test
    void aColumnThatWasAlwaysEmptyTakesTheTypeOfItsFirstValue() {
        store.load(source("<r><a/></r>"));
        assertThat(store.load(source("<r><a>5</a></r>")).changes())
                .containsExactly("Column r.a changes from string to long");
        assertThat(store.documents()).containsExactly("<r><a/></r>", "<r><a>5</a></r>");
    }

    @ParameterizedTest
    @CsvSource({
        "123456789012345678901234567890, 0.25, 'NUMERIC(38,2)'",
        "0.123456789012345678901234567890123456, 12, 'NUMERIC(38,36)'",
        "123456789012345678901234567890, 0.123456789, VARCHAR",
        "123456789012345678901234567890123456789, 1, VARCHAR",
        "999999999-01-01, 2027-01-31, VARCHAR"
    })
    void inferencePicksAColumnThatItsSamplesFit(String first, String second, String type) {
        HierarchicalSchema schema = HierarchicalSchema.fromSamples(
                        source("<r>" + first + "</r>"), source("<r>" + second + "</r>"))
                .build();
        assertThat(SqlType.of(schema.columnAt("/r").type()).within38Digits()).hasToString(type);
    }

    @Test
    void rowsKeepTheirKeysWhenAnElementAboveThemMovesToATable() {
        store.load(source("<r><a><b>x</b><b>y</b></a><c>1</c><c>2</c></r>"));
        store.load(source("<r><a/><a/></r>"));
        assertThat(store.tables.get("b").keySet()).containsExactly(2L, 3L);
        assertThat(store.tables.get("c").keySet()).containsExactly(4L, 5L);
        assertThat(store.tables.get("b").get(2L))
                .containsEntry("_parent_id", "6")
                .doesNotContainKey("_shape");
    }

    @Test
    void aChangeThatIsRefusedFailsOnlyItsSource() {
        Source first = source("<r><a>1</a></r>");
        Source bad = source("<r><a>one</a></r>");
        Source good = source("<r><a>2.5</a><b>x</b></r>");
        store.load(first);
        Flattener flattener = Flattener.of(HierarchicalSchema.fromSamples(bad).build());
        LoadOptions safe = LoadOptions.DEFAULT.withEvolution(Evolution.SAFE);
        store.load(flattener.toBuilder().badSources(OnProblem.REJECT).build(), safe, bad, good, source("<r"));
        assertThat(store.documents()).containsExactly("<r><a>1</a></r>", "<r><a>2.5</a><b>x</b></r>");
        assertThat(store.tables.get("_rejects")).hasSize(2);
        assertThatThrownBy(() -> store.load(flattener, safe, bad))
                .isInstanceOf(SchemaException.class)
                .hasMessageContainingAll(bad.name(), "r.a changes from decimal to string", "evolve=all");
        assertThatThrownBy(() -> store.load(flattener, safe.withEvolution(Evolution.NONE), source("<r><c/></r>")))
                .hasMessageContainingAll("r.c is added", "evolve=safe");
    }

    @Test
    void aNewVersionOfAGrammarKeepsWhatOnlyTheOldOneHad() {
        String first = "<r><bic>X</bic><day>2027-01-31</day><n>1</n></r>";
        String second = "<r><bicfi>Y</bicfi><day><dt>2027-02-01</dt></day><n>3000000000</n><n>2</n></r>";
        store.load(
                flattenerOf("<element name='bic' type='string'/><element name='day' type='date'/>"
                        + "<element name='n' type='int'/>"),
                LoadOptions.DEFAULT,
                source(first));
        Flattener later = flattenerOf("<element name='bicfi' type='string'/><element name='day'><complexType>"
                + "<sequence><element name='dt' type='date'/></sequence></complexType></element>"
                + "<element name='n' type='long' maxOccurs='2'/>");
        assertThatThrownBy(() -> store.load(later, LoadOptions.DEFAULT, source(second)))
                .hasMessageContaining("n now repeats");
        store.load(later, LoadOptions.DEFAULT.withEvolution(Evolution.ALL), source(second));
        assertThat(store.documents()).containsExactly(first, second);
        assertThat(store.load(later, LoadOptions.DEFAULT).changes()).isEmpty();
    }

    @Test
    void aNewVersionOfTheNamespaceSharesTheTables() {
        List<String> nights = List.of(
                "<r xmlns=\"urn:x:1.0\"><a>1</a></r>",
                "<r xmlns=\"urn:x:1.1\"><a>2</a><b>new</b></r>",
                "<r xmlns=\"urn:x:2\"><a>x</a><a>y</a></r>");
        nights.forEach(night -> store.load(source(night)));
        assertThat(store.documents()).isEqualTo(nights);
        assertThatThrownBy(() -> store.load(source("<r xmlns='urn:x:3'><other/></r>")))
                .hasMessageContaining("root");
    }

    @Test
    void envelopeColumnsOutlastAMigration() {
        Framing framing = Framing.NONE.documentsAt("/e/r").envelopeColumn("sender", "/e/@from");
        for (String night :
                List.of("<e from='me'><r><a>1</a></r><r><a>2</a></r></e>", "<e from='7'><r><a>x</a></r></e>")) {
            store.load(source(night).framed(framing));
        }
        assertThat(store.tables.get("r").values()).map(row -> row.get("sender")).containsExactly("me", "me", "7");
        assertThat(store.documents()).containsExactly("<r><a>1</a></r>", "<r><a>2</a></r>", "<r><a>x</a></r>");
    }

    @Test
    void leavingOutWhatIsLoadedIsRefused() {
        Source first = source("<r><a>1</a><b>2</b></r>");
        store.load(first);
        Flattener without = Flattener.of(
                HierarchicalSchema.fromSamples(first).exclude("/r/b").build());
        assertThatThrownBy(() -> store.load(without, LoadOptions.DEFAULT))
                .hasMessageContaining("leaves out what is loaded at /r/b");
    }

    @Test
    void aFileIsKnownWhateverItsCompression() throws IOException {
        Path plain = Files.writeString(folder.resolve("a.xml"), "<r>1</r>");
        Path packed = folder.resolve("a.xml.gz");
        Path archive = folder.resolve("all.zip");
        try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(packed));
                ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            Files.copy(plain, gzip);
            zip.putNextEntry(new ZipEntry("in/a.xml"));
            Files.copy(plain, zip);
        }
        assertThat(store.load(Source.of(packed), Source.of(plain)).alreadyLoaded())
                .containsExactly(plain.toString());
        try (Sources all = Sources.find(folder.toString())) {
            assertThat(store.load(all.list().toArray(Source[]::new)).alreadyLoaded())
                    .hasSize(3);
        }
        Files.writeString(plain, "<r>2</r>");
        assertThatThrownBy(() -> store.load(Source.of(plain)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("loaded before with other content");
        assertThat(store.documents()).isEqualTo(List.of("<r>1</r>"));
    }
}
