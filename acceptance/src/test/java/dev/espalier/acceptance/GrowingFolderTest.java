package dev.espalier.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.files.TableFolder;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSource;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** After any sequence of appends, every source builds back, and the tables hold what one run of all would give. */
class GrowingFolderTest {
    private static final List<String> FORMATS = List.of("csv", "jsonl", "parquet");
    private static final List<String> ROOMY = List.of("--max-depth=100", "--max-groups=10000", "--max-fields=100000");

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("espalier.seeds", 18));
    }

    private Cli flatten(String out, List<Path> documents, String... options) {
        return Cli.run(Stream.of(List.of("flatten", "--out", folder.resolve(out)), documents, List.of(options), ROOMY)
                        .flatMap(List::stream)
                        .toArray())
                .succeeded();
    }

    private Path build() {
        Path back = folder.resolve("back");
        Cli.run("build", folder.resolve("grown"), "--each", "--overwrite", "--out", back)
                .succeeded();
        return back;
    }

    private void assertBuildBack(List<Path> documents) throws IOException {
        BuiltBack.assertHolds(build(), documents, null);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void generatedDocuments(long seed) throws IOException {
        RoundTripGenerator generator = new RoundTripGenerator(seed);
        Random random = new Random(seed);
        List<Path> documents = new ArrayList<>();
        for (int night = 0; night < 3; night++) {
            List<Path> tonight = new ArrayList<>();
            for (int n = random.nextInt(2); n >= 0; n--) {
                tonight.add(Files.writeString(folder.resolve(night + "-" + n + ".xml"), generator.document()));
            }
            documents.addAll(tonight);
            // One comes again as it was, and at times the first has changed.
            tonight.add(documents.get(random.nextInt(documents.size())));
            if (night == 2 && random.nextBoolean()) {
                tonight.add(Files.writeString(documents.get(0), generator.document()));
            }
            flatten(
                    "grown",
                    tonight,
                    "--to=" + FORMATS.get((int) (seed % 3)),
                    "--partition=night=" + night,
                    "--changed=replace");
            assertBuildBack(documents);
        }

        // The tables also fit what a replaced document had, so the single run gets their schema.
        flatten("once", documents, "--schema=" + folder.resolve("grown/espalier-schema.json"));
        assertThat(valuesIn("grown")).isEqualTo(valuesIn("once"));
    }

    /** Returns each table's rows without their keys, in no particular order. */
    private Map<String, List<String>> valuesIn(String name) {
        TableFolder tables = TableFolder.at(folder.resolve(name));
        RowSource source = tables.rows();
        Map<String, List<String>> values = new TreeMap<>();
        for (Group group : tables.schema().groups()) {
            List<String> rows = new ArrayList<>();
            try (RowSource.Cursor cursor = source.open(group)) {
                for (RowBatch batch; (batch = cursor.next()) != null; ) {
                    batch.forEach(row -> rows.add(group.columns().stream()
                            .filter(column -> !Set.of(Column.Role.ID, Column.Role.PARENT_ID, Column.Role.SHAPE)
                                    .contains(column.role()))
                            .map(column -> row.getString(column.name()))
                            .collect(Collectors.joining("|"))));
                }
            }
            values.put(group.name(), rows.stream().sorted().toList());
        }
        return values;
    }

    static Stream<Arguments> corpusOneFileAtATime() throws IOException {
        return Files.readAllLines(Cli.corpus("cases.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(cells -> Arguments.of(cells[0], cells[4]));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void corpusOneFileAtATime(String family, String instances) throws IOException {
        Path pattern = Cli.corpus(instances);
        List<Path> documents = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(
                pattern.getParent(), pattern.getFileName().toString())) {
            found.forEach(documents::add);
        }
        Collections.sort(documents);
        List<Path> some = documents.subList(0, Math.min(documents.size(), Integer.getInteger("espalier.files", 4)));

        for (Path document : some) {
            Cli.run("flatten", document, "--append", "--to=parquet", "--out", folder.resolve("grown"))
                    .succeeded();
        }

        assertBuildBack(some);
    }

    @Test
    void aDryRunPrintsTheChangesAndMakesNone() throws IOException {
        List<Path> first = List.of(Files.writeString(folder.resolve("1.xml"), "<r n='1'/>"));
        List<Path> second = List.of(Files.writeString(folder.resolve("2.xml"), "<r n='1.5'/>"));

        flatten("grown", first, "--append", "--dry-run");
        assertThat(folder.resolve("grown")).doesNotExist();
        flatten("grown", first, "--append");

        assertThat(flatten("grown", second, "--append", "--dry-run").out()).contains("r.n widens", "Would append 1");
        assertBuildBack(first);
        assertThat(Cli.run("flatten", second.get(0), "--dry-run", "--out", folder.resolve("plain"))
                        .status())
                .isEqualTo(2);
    }
}
