package dev.espalier.parse;

import static dev.espalier.parse.Documents.bytes;
import static dev.espalier.parse.Documents.cells;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Progress;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowGroups;
import dev.espalier.rows.RowSink;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProblemsTest {
    private static final HierarchicalSchema SCHEMA = Documents.xsd("""
            <xs:element name='r'><xs:complexType><xs:sequence>
              <xs:element name='lot' maxOccurs='unbounded'><xs:complexType><xs:sequence>
                <xs:element name='weight' type='xs:unsignedByte'/>
              </xs:sequence></xs:complexType></xs:element>
            </xs:sequence></xs:complexType></xs:element>""");
    private static final Source FAULTY = bytes("""
            <r xmlns:v='urn:v'>
            <lot><weight>heavy</weight></lot>
            <lot v:by='sea'><weight>7</weight><v:note>a &amp; <b>b</b></v:note></lot>
            </r>""");
    private static final Source GOOD =
            bytes("<r><lot><weight>1</weight></lot></r>").named("good.xml");
    private static final Source CUT =
            bytes("<r>" + "<lot><weight>2</weight></lot>".repeat(50)).named("cut.xml");

    @Test
    void rejectsKeepPlaceTextAndReason() {
        FlattenedRows rows = Flattener.builder(SCHEMA)
                .badValues(OnProblem.REJECT)
                .unknownContent(OnProblem.REJECT)
                .batchRows(1)
                .build()
                .flatten(FAULTY);

        assertThat(rows.valuesAt("/r/lot/weight")).containsExactly(null, 7);
        assertThat(rows.rejects())
                .extracting(
                        reject -> reject.location() + " " + reject.location().path() + " " + reject.text())
                .containsExactly(
                        "in.xml:2:19 /r/lot[1]/weight heavy",
                        "in.xml:3:1 /r/lot[2]/@by sea",
                        "in.xml:3:35 /r/lot[2]/note <v:note xmlns:v=\"urn:v\">a &amp; <b>b</b></v:note>");
        assertThat(rows.rejects().get(0).reason())
                .isEqualTo("Field \"weight\" at /r/lot[1]/weight needs an int, found \"heavy\".");
        assertThat(rows.report().rejects()).isEqualTo(3);
    }

    @Test
    void whatIsIgnoredOrExcludedIsCounted() {
        Report ignoring = Flattener.builder(SCHEMA)
                .badValues(OnProblem.IGNORE)
                .unknownContent(OnProblem.IGNORE)
                .build()
                .flatten(FAULTY)
                .report();
        Report excluding = Flattener.of(SCHEMA.toBuilder().exclude("/r/lot").build())
                .flatten(FAULTY)
                .report();

        assertThat(ignoring.ignored()).isEqualTo(Map.of("/r/lot/weight", 1L, "/r/lot/@by", 1L, "/r/lot/note", 1L));
        assertThat(excluding.ignored()).isEqualTo(Map.of("/r/lot", 2L));
    }

    @Test
    void eachPolicyCoversOnlyItsOwnKind() {
        assertThatThrownBy(() -> Flattener.builder(SCHEMA)
                        .badValues(OnProblem.REJECT)
                        .build()
                        .flatten(FAULTY))
                .hasMessageContaining("Unknown attribute");
    }

    @Test
    void aSkippedSourceGivesNoRowsInMemoryOrPulled() {
        Flattener flattener = Flattener.builder(SCHEMA)
                .badSources(OnProblem.REJECT)
                .batchRows(4)
                .build();
        List<Source> sources = List.of(GOOD, CUT, bytes(""), Source.of(Path.of("missing.xml")), GOOD);

        FlattenedRows rows = flattener.flatten(sources);

        assertThat(rows.valuesAt("/r/lot/weight")).containsExactly(1, 1);
        assertThat(rows.rejects())
                .extracting(reject -> reject.location().source())
                .containsExactly("cut.xml", "missing.xml");
        assertThat(rows.report())
                .extracting(
                        Report::sources,
                        Report::emptySources,
                        Report::skippedSources,
                        Report::totalRows,
                        Report::rejects)
                .containsExactly(5, 1, 2, 4L, 2L);
        try (BatchReader batches = flattener.open(sources)) {
            assertThat(cells(RowGroups.of(flattener.groups(), batches.stream().toList())))
                    .isEqualTo(cells(rows));
        }
    }

    @Test
    void aSinkHearsOfEachSource() {
        List<String> calls = new ArrayList<>();
        RowSink sink = new RowSink() {
            @Override
            public void begin(Source source, int ordinal) {
                calls.add("begin " + ordinal);
            }

            @Override
            public void accept(RowBatch batch) {
                calls.add(batch.group().name());
            }

            @Override
            public void commit(Source source) {
                calls.add("commit " + source);
            }

            @Override
            public void abort(Source source) {
                calls.add("abort " + source);
            }
        };

        assertThatThrownBy(
                        () -> Flattener.builder(SCHEMA).batchRows(30).build().flatten(List.of(GOOD, CUT, GOOD), sink))
                .isInstanceOf(SyntaxException.class);
        assertThat(calls).containsExactly("begin 0", "r", "lot", "commit good.xml", "begin 1", "lot", "abort cut.xml");
    }

    @Test
    void validationRunsInTheSamePass() {
        byte[] tooHeavy = "<r>\n<lot><weight>300</weight></lot></r>".getBytes(UTF_8);
        Flattener validating = Flattener.builder(SCHEMA).validating().build();

        assertThat(Flattener.of(SCHEMA).flatten(Source.of(tooHeavy)).valuesAt("/r/lot/weight"))
                .containsExactly(300);
        assertThat(validating.flatten(GOOD).report().totalRows()).isEqualTo(2);
        assertThatThrownBy(() -> validating.flatten(Source.of(new ByteArrayInputStream(tooHeavy))))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("stream:2:")
                .hasMessageContainingAll("/r/lot/weight", "300");
        assertThatThrownBy(Flattener.builder(Documents.inferred("<r/>")).validating()::build)
                .isInstanceOf(SchemaException.class);
    }

    @Test
    void progressGrowsToTheWholeInput() {
        List<Progress> heard = new ArrayList<>();
        String xml = "<r>" + "<lot><weight>2</weight></lot>".repeat(5_000) + "</r>";

        Flattener.builder(SCHEMA).progress(heard::add).build().flatten(List.of(bytes(xml), bytes(xml)));

        assertThat(heard)
                .hasSizeGreaterThan(8)
                .isSortedAccordingTo(Comparator.comparingLong(Progress::bytes))
                .endsWith(new Progress(2, 2, 2L * xml.length(), 10_002));
    }

    @Test
    void anInterruptStopsEndlessInputAndIsNoBadSource() {
        Source endless = Hostile.endless("<r><junk>", n -> {
            if (n == 50_000) {
                Thread.currentThread().interrupt();
            }
            return "<a/>";
        });
        Flattener flattener = Flattener.builder(SCHEMA)
                .unknownContent(OnProblem.IGNORE)
                .badSources(OnProblem.IGNORE)
                .build();

        assertThatThrownBy(() -> flattener.flatten(endless))
                .isExactlyInstanceOf(EspalierException.class)
                .hasMessageContaining("Interrupted");
        assertThat(Thread.interrupted()).isTrue();
    }
}
