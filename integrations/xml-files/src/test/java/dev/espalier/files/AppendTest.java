package dev.espalier.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Framing;
import dev.espalier.Source;
import dev.espalier.ledger.Evolution;
import dev.espalier.ledger.LoadOptions;
import dev.espalier.ledger.OnChange;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AppendTest {
    private static final String FIRST = "<r><o n=\"1\"><l>a</l><l>b</l></o><o n=\"2\"/></r>";
    private static final String WIDER = "<r><o n=\"2.5\" new=\"x\"><l>c</l></o></r>";
    private static final String DEEPER = "<r><o n=\"none\"><l><part>d</part><part>e</part></l></o></r>";

    @TempDir
    Path folder;

    private Path out() {
        return folder.resolve("out");
    }

    private TableFolder tables() {
        return TableFolder.at(out());
    }

    private Source file(String name, String document) {
        try {
            return Source.of(Files.writeString(folder.resolve(name), document));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static AppendReport append(TableFolder tables, LoadOptions options, Source... sources) {
        return tables.append(
                Flattener.of(HierarchicalSchema.fromSamples(sources).build()), List.of(sources), options);
    }

    private static AppendReport append(TableFolder tables, Source... sources) {
        return append(tables, LoadOptions.DEFAULT, sources);
    }

    @Test
    void otherDocumentsOfALoadedEnvelopeAreNotSkippedSilently() throws IOException {
        Source envelope = file("e.xml", "<e><a><o n='1'/></a><b><o n='2'/></b></e>");
        Source first = envelope.framed(Framing.NONE.documentsAt("/e/a/o"));
        append(tables(), first);
        Map<String, String> loaded = visibleFiles();

        append(tables(), first);
        assertThat(visibleFiles()).isEqualTo(loaded);
        assertThatThrownBy(() -> append(tables(), envelope.framed(Framing.NONE.documentsAt("/e/b/o"))))
                .hasMessageContaining("another path to its documents");
    }

    /** Returns all that a reader can see. */
    private Map<String, String> visibleFiles() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(out())) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                String name = out().relativize(file).toString();
                if (!name.startsWith(".")) {
                    files.put(name, Files.readString(file, ISO_8859_1));
                }
            }
        }
        return files;
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL", "PARQUET"})
    void runsHaveKeysOfTheirOwnAndReadAsOneTable(TableFormat format) {
        append(tables().format(format).partition("day", "1"), file("1.xml", FIRST));
        AppendReport second = append(tables().partition("day", "a/b: é"), file("2.xml", WIDER));

        String all = "/**/*" + format.extension();
        assertThat(second.changes()).anyMatch(change -> change.contains("new"));
        assertThat(Duck.query(
                        "SELECT o.day, n::DOUBLE, new, l.l FROM '%s' o JOIN '%s' l ON l._parent_id = o._id ORDER BY l._id",
                        out().resolve("o") + all, out().resolve("l") + all))
                .containsExactly("1|1.0|null|a", "1|1.0|null|b", "a/b: é|2.5|x|c");
        assertThat(Values.build(tables())).containsExactly(FIRST, WIDER);
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL", "PARQUET"})
    void rowsMigrateWithinTheirPartitionsAndKeepTheirKeys(TableFormat format) {
        String keys = "SELECT night, _id FROM '" + out().resolve("o") + "/*/*" + format.extension() + "' ORDER BY _id";
        append(tables().format(format).partition("night", "1"), file("1.xml", FIRST));
        append(tables().partition("night", "2"), file("2.xml", WIDER));
        List<String> before = Duck.query(keys);

        append(tables().partition("night", "3"), file("3.xml", DEEPER));

        assertThat(Duck.query(keys)).hasSize(4).startsWith(before.toArray(String[]::new));
        assertThat(Values.build(tables())).containsExactly(FIRST, WIDER, DEEPER);
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL", "PARQUET"})
    void aLoadedFileIsSkippedAndAChangedOneRefusedOrReplaced(TableFormat format) throws IOException {
        append(tables().format(format), file("1.xml", FIRST), file("2.xml", WIDER));
        Map<String, String> before = visibleFiles();

        assertThat(append(tables(), file("2.xml", WIDER)).alreadyLoaded()).hasSize(1);
        assertThatThrownBy(() -> append(tables(), file("1.xml", DEEPER))).hasMessageContaining("1.xml");
        assertThat(visibleFiles()).isEqualTo(before);

        LoadOptions replacing = LoadOptions.DEFAULT.withChangedSources(OnChange.REPLACE);
        assertThat(append(tables(), replacing, file("1.xml", DEEPER)).replaced())
                .hasSize(1);
        assertThat(Values.build(tables())).containsExactly(WIDER, DEEPER);
        append(tables(), replacing, file("2.xml", FIRST));
        assertThat(Values.build(tables())).containsExactly(DEEPER, FIRST);
        assertThat(visibleFiles().keySet()).noneMatch(name -> name.contains("part-0000000000"));
    }

    @Test
    void aNightWithoutChangesLeavesEarlierFilesAlone() throws IOException {
        append(tables().format(TableFormat.PARQUET), file("1.xml", FIRST));
        Path part = out().resolve("r/part-0000000000.parquet");
        Files.writeString(part, "not even read");

        append(tables(), file("2.xml", FIRST));

        assertThat(part).hasContent("not even read");
    }

    @Test
    void allFilesOfAGroupGetTheDigitsThatOneNeeds() {
        List<String> documents = Stream.of("1.5", "0.123456789", "2.50", "1".repeat(31))
                .map(number -> "<r><v n=\"" + number + "\"/></r>")
                .toList();
        List<String> types = new ArrayList<>();

        for (String document : documents) {
            tables().format(TableFormat.PARQUET)
                    .append(Flattener.of(Values.SCHEMA), List.of(Source.ofString(document)));
            types.addAll(
                    Duck.query("SELECT DISTINCT type, scale FROM parquet_schema('%s/v/*') WHERE name = 'n'", out()));
        }

        assertThat(types)
                .containsExactly(
                        "FIXED_LEN_BYTE_ARRAY|6",
                        "FIXED_LEN_BYTE_ARRAY|9",
                        "FIXED_LEN_BYTE_ARRAY|9",
                        "BYTE_ARRAY|null");
        assertThat(Values.build(tables())).isEqualTo(documents);
    }

    @Test
    void timesOfDayAreTextSoThatSparkReadsTheirTable() {
        String document = "<r><v t=\"10:00:00\"/><v t=\"24:00:00\"/><v t=\"00:00:00.123456789+01:00\"/></r>";

        tables().format(TableFormat.PARQUET).append(Flattener.of(Values.SCHEMA), List.of(Source.ofString(document)));

        assertThat(Duck.query("SELECT typeof(t), t FROM '%s/v/*.parquet'", out()))
                .containsExactly("VARCHAR|10:00:00", "VARCHAR|00:00:00", "VARCHAR|00:00:00.123456");
        assertThat(Values.build(tables())).containsExactly(document);
    }

    @Test
    void aPlanOrARefusedEvolutionChangesNothing() throws IOException {
        append(tables(), file("1.xml", FIRST));
        Map<String, String> before = visibleFiles();
        Source deeper = file("2.xml", DEEPER);
        Flattener flattener =
                Flattener.of(HierarchicalSchema.fromSamples(deeper).build());

        assertThat(tables().planAppend(flattener, List.of(deeper), LoadOptions.DEFAULT)
                        .changes())
                .isNotEmpty();
        assertThatThrownBy(() -> append(tables(), LoadOptions.DEFAULT.withEvolution(Evolution.SAFE), deeper))
                .hasMessageContaining("2.xml");
        assertThat(visibleFiles()).isEqualTo(before);
    }

    @Test
    void runsThatWouldNotReadAsOneTableAreRefused() throws IOException {
        Source source = file("1.xml", FIRST);
        assertThatThrownBy(() -> append(tables().partition("N", "1"), source))
                .hasMessageContaining("would hide the column");
        append(tables().partition("day", "1"), source);

        assertThatThrownBy(() -> append(tables(), source)).hasMessageContaining("has the partitions 'day'");
        assertThatThrownBy(() -> append(tables().format(TableFormat.JSONL), source))
                .hasMessageContaining("has the format");
        Files.delete(out().resolve("l/day=1/part-0000000000.csv"));
        assertThatThrownBy(() -> Values.build(tables())).hasMessageContaining("part-0000000000.csv is missing");

        Values.write(tables().overwrite(true), "<r/>");
        assertThat(visibleFiles()).containsOnlyKeys("r.csv", "espalier-schema.json");
        assertThatThrownBy(() -> append(tables(), source)).hasMessageContaining("was written in one run");
    }

    @Test
    void appendsAtTheSameTimeTakeTurns() {
        List<String> documents =
                IntStream.range(0, 6).mapToObj(n -> "<r a" + n + "=\"x\"/>").toList();

        documents.stream()
                .map(document -> CompletableFuture.runAsync(() -> append(tables(), Source.ofString(document))))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(Values.build(tables())).containsExactlyInAnyOrderElementsOf(documents);
    }

    @Test
    void aKillAfterTheMigrationChangesNothing() throws IOException, InterruptedException {
        append(tables().format(TableFormat.PARQUET), file("1.xml", FIRST));
        Map<String, String> before = visibleFiles();

        Process killed = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Killed.class.getName(),
                        out().toString())
                .inheritIO()
                .start();

        assertThat(killed.waitFor()).isEqualTo(Killed.STATUS);
        assertThat(visibleFiles()).isEqualTo(before);
        append(tables(), Source.ofString(DEEPER));
        assertThat(Values.build(tables())).containsExactly(FIRST, DEEPER);
        assertThat(out().toFile().list()).noneMatch(name -> name.contains("drafts"));
    }

    /** Appends, and dies without cleaning up once the old rows are migrated. */
    static final class Killed {
        static final int STATUS = 9;

        public static void main(String[] args) {
            Path out = Path.of(args[0]);
            append(TableFolder.at(out), Source.of("deeper", () -> {
                try (Stream<Path> files = Files.walk(out)) {
                    if (files.anyMatch(file -> file.toString().endsWith(".parquet.draft"))) {
                        Runtime.getRuntime().halt(STATUS);
                    }
                }
                return new ByteArrayInputStream(DEEPER.getBytes(UTF_8));
            }));
        }
    }
}
