package dev.espalier.parse.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.RowGroup;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real documents against schemas that were inferred from them, or cut down to them. */
class InferredCorpusTest {
    private static final Path CORPUS = Path.of(System.getProperty("espalier.corpus", "corpus"));

    @ParameterizedTest
    @CsvSource({
        "rss, 10",
        "atom, 10",
        "rss-latin1, 5",
        "rdf-latin1, 5",
        "osm, 10",
        "stackexchange, 2",
        "earthquakes, 5",
        "countries, 15",
        "citm, 20",
        "fhir-patient, 20",
        "fhir-condition, 10",
        "fhir-allergy, 10",
        "pain.001.001.03, 10",
        "ubl-invoice, 20",
        "cda-r2, 50",
        "maven-pom, 30"
    })
    void everyValueLandsInItsPlaceInASmallModel(String name, int mostGroups) throws Exception {
        List<Source> documents = documentsOf(line(name));
        HierarchicalSchema schema =
                reloaded(HierarchicalSchema.fromSamples(documents).build());

        assertThat(schema.groups()).hasSizeLessThanOrEqualTo(mostGroups);
        for (Source document : documents) {
            Facts.assertAllInPlace(schema, document);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pain.001.001.03", "ndc-flightprice", "ubl-invoice", "cda-r2", "pubmed"})
    void aSchemaCutDownToItsDocumentsGivesThemTheSameCells(String name) throws IOException {
        List<String> line = line(name);
        Path file = CORPUS.resolve(line.get(2));
        HierarchicalSchema whole = (line.get(1).equals("xsd")
                        ? HierarchicalSchema.fromXsd(file)
                        : HierarchicalSchema.fromDtd(file))
                .root(line.get(3))
                .build();
        List<Source> documents = documentsOf(line);

        HierarchicalSchema used =
                reloaded(whole.toBuilder().keepUsedBy(documents).build());

        assertThat(used.counts().fields()).isLessThan(whole.counts().fields() * 2 / 3);
        Set<String> lost = cells(whole, documents);
        Set<String> kept = cells(used, documents);
        assertThat(kept.stream().filter(cell -> !lost.remove(cell)).limit(5)).isEmpty();
        // Only the defaults of attributes that no document has may go.
        assertThat(lost.stream()
                        .filter(cell -> {
                            String[] parts = cell.split("[ =]", 4);
                            return !whole.group(parts[0])
                                            .column(parts[2])
                                            .path()
                                            .contains("@")
                                    || used.group(parts[0]).findColumn(parts[2]).isPresent();
                        })
                        .limit(5))
                .isEmpty();
    }

    private static Set<String> cells(HierarchicalSchema schema, List<Source> documents) {
        return Flattener.of(schema).flatten(documents).stream()
                .flatMap(RowGroup::stream)
                .flatMap(row -> row.group().columns().stream()
                        .filter(column -> !column.isGenerated() && !row.isNull(column.name()))
                        .map(column -> row.group().name() + " " + row.id() + " " + column.name() + "="
                                + row.getString(column.name())))
                .filter(cell -> !cell.endsWith("="))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static HierarchicalSchema reloaded(HierarchicalSchema schema) {
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        schema.save(saved);
        return HierarchicalSchema.load(Source.of(saved.toByteArray()));
    }

    private static List<String> line(String name) throws IOException {
        assumeTrue(Files.isDirectory(CORPUS), "The corpus is not at " + CORPUS);
        return Files.readAllLines(CORPUS.resolve("cases.tsv")).stream()
                .map(line -> List.of(line.split("\t")))
                .filter(fields -> fields.get(0).equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static List<Source> documentsOf(List<String> line) throws IOException {
        String glob = line.get(4);
        int slash = glob.lastIndexOf('/');
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(CORPUS.resolve(glob.substring(0, slash)), glob.substring(slash + 1))) {
            return StreamSupport.stream(files.spliterator(), false)
                    .sorted()
                    .map(Source::of)
                    .toList();
        }
    }
}
