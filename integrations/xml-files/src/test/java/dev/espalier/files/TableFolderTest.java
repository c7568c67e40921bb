package dev.espalier.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableFolderTest {
    @TempDir
    Path folder;

    private TableFolder tables(TableFormat format) {
        return TableFolder.at(folder.resolve("tables")).format(format);
    }

    private Path file(String group, TableFormat format) {
        return folder.resolve("tables").resolve(group + format.extension());
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL", "PARQUET"})
    void everySpellingBuildsBack(TableFormat format) {
        Map<String, List<String>> spellings = Map.ofEntries(
                Map.entry("s", List.of("", " ", "a,b", "&quot;", "é&#10;😀", "#x", "null", "007")),
                Map.entry("b", List.of("1", "0", "true", "false")),
                Map.entry("i", List.of("0042", "+7", "-0", "-2147483648")),
                Map.entry("l", List.of("9007199254740993", "-9223372036854775808", "+00")),
                Map.entry("big", List.of("00123456789012345678901234567890", "+1", "-12345678901234567890123")),
                Map.entry("n", List.of("+007.50", "-.5", "100.", "-0.0", "0", "12.500", "+0123456789012345678.90")),
                Map.entry("cents", List.of("-0.01", "1234.50", "5")),
                Map.entry("f", List.of("0.1", "1.00000001", "-0", "+INF", "1e2")),
                Map.entry("d", List.of(".5e-3", "5.E2", "+1E+03", "-INF", "NaN", "0.10", "00.1", "0e0", "1e400")),
                Map.entry(
                        "day",
                        List.of("1500-02-28", "2024-07-01+13:00", "2024-07-01-00:00", "-0004-02-29", "12345-01-01")),
                Map.entry("t", List.of("23:59:59.500Z", "24:00:00", "00:00:00.123456789", "01:00:00+00:00")),
                Map.entry(
                        "ts",
                        List.of(
                                "2024-03-31T02:30:00.123456789+05:30",
                                "1969-12-31T23:59:59.10",
                                "2024-12-31T24:00:00Z")),
                Map.entry("bin", List.of("00ff", "00FF", "")),
                Map.entry("b64", List.of("AAEC", "AA EC")));
        String document = new TreeMap<>(spellings)
                .entrySet().stream()
                        .flatMap(column ->
                                column.getValue().stream().map(text -> "<v " + column.getKey() + "=\"" + text + "\"/>"))
                        .collect(Collectors.joining("", "<r>", "<w>a&#xd;\nb</w></r>"));

        Values.write(tables(format), document);

        assertThat(Values.build(tables(format))
                        .get(0)
                        .replace("&#xa;", "&#10;")
                        .replace("&#x1f600;", "😀")
                        .split("(?=<)"))
                .containsExactly(document.split("(?=<)"));
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL", "PARQUET"})
    void anyTextIsReadByAnotherProgram(TableFormat format) {
        int[] alphabet = "aaaaaaaa ,\"\\/\t\r\n#é¢漢😀".codePoints().toArray();
        Random random = new Random(21);
        List<String> texts = IntStream.range(0, 3_000)
                .mapToObj(i -> random.ints(1 + (i % 1_000 == 7 ? 70_000 : random.nextInt(9)), 0, alphabet.length)
                        .mapToObj(letter -> Character.toString(alphabet[letter]))
                        .collect(Collectors.joining()))
                .toList();

        Values.write(
                tables(format),
                texts.stream()
                        .map(text -> "<w>" + text.replace("\r", "&#13;") + "</w>")
                        .collect(Collectors.joining("", "<r>", "</r>")));

        assertThat(Duck.query("SELECT w FROM '%s' ORDER BY _id", file("w", format)))
                .isEqualTo(texts);
    }

    @ParameterizedTest
    @ValueSource(chars = {';', '\t', ':', ' ', '§', '-'})
    void aSeparatorOfChoiceIsFoundAgain(char separator) {
        String document = "<r><v s=\"a;b:c d§-\" i=\"-1\"/><v t=\"01:02:03\"/></r>";

        Values.write(tables(TableFormat.CSV).with(TableOptions.DEFAULT.withSeparator(separator)), document);

        assertThat(Duck.query("SELECT s, i FROM read_csv('%s', delim = '%s')", file("v", TableFormat.CSV), separator))
                .containsExactly("a;b:c d§-|-1", "null|null");
        assertThat(Values.build(tables(TableFormat.CSV))).containsExactly(document);
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL", "PARQUET"})
    void aMissingFileIsAnError(TableFormat format) throws IOException {
        Values.write(tables(format), "<r><v/><w>a</w></r>");
        Files.delete(file("w", format));

        assertThatThrownBy(() -> Values.build(tables(format))).hasMessageContaining(file("w", format) + " is missing");
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL", "PARQUET"})
    void aFileThatIsCutShortIsAnError(TableFormat format) throws IOException {
        Values.write(tables(format), "<r><w>first</w><w>second</w><w>third</w></r>");
        byte[] whole = Files.readAllBytes(file("w", format));
        int lastLine = new String(whole, ISO_8859_1).stripTrailing().lastIndexOf('\n');

        for (int size = 0; size < (format == TableFormat.PARQUET ? whole.length : lastLine + 2); size++) {
            Files.write(file("w", format), Arrays.copyOf(whole, size));
            assertThatThrownBy(() -> Values.build(tables(format)), "%d bytes", size)
                    .isInstanceOf(EspalierException.class)
                    .hasMessageContaining("w" + format.extension());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL"})
    void rowsOrTheLastLineBreakCanBeDeleted(TableFormat format) throws IOException {
        Values.write(tables(format), "<r><w>first</w><w>second</w></r>");
        String text = Files.readString(file("w", format));

        Files.writeString(file("w", format), text.stripTrailing());
        assertThat(Values.build(tables(format))).containsExactly("<r><w>first</w><w>second</w></r>");
        Files.writeString(file("w", format), text.replaceFirst(".*first.*\\R", ""));
        assertThat(Values.build(tables(format))).containsExactly("<r><w>second</w></r>");

        Files.writeString(file("w", format), text.replaceFirst(".*second.*\\R", ""));
        assertThatThrownBy(() -> Values.build(tables(format)))
                .hasMessageContainingAll("1 of the 2 rows", "end it with an empty line");
        Files.writeString(file("w", format), text.replaceFirst(".*second.*", ""));
        assertThat(Values.build(tables(format))).containsExactly("<r><w>first</w></r>");
    }

    @Test
    void aFileThatWasSavedWithOtherLineEndsWasNotCut() throws IOException {
        Values.write(tables(TableFormat.CSV), "<r><w>first</w><w>second</w></r>");
        Path file = file("w", TableFormat.CSV);
        Files.writeString(file, String.join("\n", Files.readAllLines(file).subList(0, 2)) + "\n");

        assertThat(Values.build(tables(TableFormat.CSV))).containsExactly("<r><w>first</w></r>");
    }

    @Test
    void aListWithoutLastKeysStillOpens() throws IOException {
        Values.write(tables(TableFormat.CSV), "<r><w>first</w><w>second</w></r>");
        Files.writeString(folder.resolve("tables/.espalier-files"), "# Version 2.\nw.csv\t3\nr.csv\t1\n");

        assertThat(Values.build(tables(TableFormat.CSV))).containsExactly("<r><w>first</w><w>second</w></r>");
    }

    @Test
    void aTableCanBeReplacedByOneInAnotherFormat() throws IOException {
        Values.write(tables(TableFormat.PARQUET), "<r><w>a</w></r>");
        Duck.query(
                "COPY (SELECT * REPLACE ('b' AS w) FROM '%s') TO '%s'",
                file("w", TableFormat.PARQUET), file("w", TableFormat.JSONL));
        assertThat(Values.build(tables(TableFormat.PARQUET))).containsExactly("<r><w>a</w></r>");

        Files.delete(file("w", TableFormat.PARQUET));
        assertThat(Values.build(tables(TableFormat.PARQUET))).containsExactly("<r><w>b</w></r>");
    }

    @ParameterizedTest
    @EnumSource
    void aValueThatTheFormatRefusesFollowsThePolicies(TableFormat format) {
        String good = "{\"s\":\"good\"}";
        String bad = "{\"s\":\"" + (format == TableFormat.XLSX ? "x".repeat(40_000) : "a\\ud800") + "\",\"n\":1}";
        HierarchicalSchema schema =
                HierarchicalSchema.fromSamples(List.of(Source.ofString(bad))).build();
        TableFolder tables = tables(format).overwrite(true);
        BiFunction<Setting, String, Report> writing = (setting, policy) -> Values.write(
                tables,
                schema,
                Flattener.builder(schema)
                        .settings(Settings.NONE.with(setting, List.of(policy)))
                        .build(),
                good,
                bad,
                good);

        assertThatThrownBy(() -> writing.apply(Setting.BAD_FILES, "fail"))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("in-1", "\"s\"");
        assertThat(writing.apply(Setting.BAD_FILES, "reject").skippedSources()).isOne();
        if (format != TableFormat.XLSX) {
            assertThat(Values.build(tables)).hasSize(2);
        }
        Report report = writing.apply(Setting.BAD_VALUES, "reject");
        assertThat(report.skippedSources()).isZero();
        assertThat(report.rejects()).isOne();
        if (format != TableFormat.XLSX) {
            assertThat(Duck.query(
                            "SELECT s, n FROM '%s'", file(schema.groups().get(0).name(), format)))
                    .containsExactly("good|null", "null|1", "good|null");
        }
    }

    @Test
    void aRunThatWasKilledWhileItsFilesMovedIsCompleted() throws IOException {
        Values.write(tables(TableFormat.CSV), "<r><v s=\"old\"/></r>");
        Path other = folder.resolve("other");
        Values.write(TableFolder.at(other), "<r><w>new</w></r>");
        Path committed = Files.createDirectory(folder.resolve("tables/.espalier-committed-1"));
        Files.move(other.resolve("w.csv"), file("w", TableFormat.CSV));
        Files.move(other.resolve("r.csv"), committed.resolve("r.csv.draft"));
        Files.move(other.resolve(".espalier-files"), committed.resolve(".espalier-files"));

        assertThat(Values.build(tables(TableFormat.CSV))).containsExactly("<r><w>new</w></r>");
        assertThat(folder.resolve("tables").toFile().list())
                .containsExactlyInAnyOrder("r.csv", "w.csv", "espalier-schema.json", ".espalier-files");
    }
}
