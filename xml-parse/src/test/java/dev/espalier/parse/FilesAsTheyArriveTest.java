package dev.espalier.parse;

import static dev.espalier.parse.Documents.bytes;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.SyntaxException;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Reject;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RowGroups;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesAsTheyArriveTest {
    private static final Flattener FLATTENER = Flattener.of(Documents.inferred("<r a='x'><v>x</v><v>x</v></r>"));

    private static String declared(String encoding, String text) {
        return "<?xml version=\"1.0\" encoding=\"" + encoding + "\"?>\r\n<r>\r\n<v>" + text + "</v></r>\r\n";
    }

    private static Source trickle(byte[] bytes) {
        return Source.of(new FilterInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return super.read(buffer, offset, Math.min(1, length));
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8, UTF-8, é出🌊",
        "utf-8, UTF-8, é",
        "UTF-16, UTF-16, é出🌊",
        "UTF-16, x-UTF-16LE-BOM, é出🌊",
        "UTF-16LE, UTF-16LE, 出",
        "UTF-16BE, UTF-16BE, 出",
        "UTF-32, X-UTF-32LE-BOM, 🌊",
        "UTF-32, UTF-32BE, 🌊",
        "ISO-8859-1, ISO-8859-1, é",
        "latin1, ISO-8859-1, é",
        "ISO-8859-15, ISO-8859-15, €",
        "US-ASCII, US-ASCII, e",
        "windows-1252, windows-1252, €é",
        "windows-1251, windows-1251, Ж",
        "KOI8-R, KOI8-R, Ж",
        "Shift_JIS, Shift_JIS, 出口",
        "EUC-KR, EUC-KR, 항구",
        "GB18030, GB18030, 出🌊",
        "ISO-2022-JP, ISO-2022-JP, 出口",
        "IBM037, IBM037, é"
    })
    void everyEncodingEvenAByteAtATime(String label, String charset, String text) {
        byte[] bytes = declared(label, text).getBytes(Charset.forName(charset));

        assertThat(FLATTENER.flatten(trickle(bytes)).valuesAt("/r/v")).containsExactly(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<!DOCTYPE r>", "<!DOCTYPE r [<!ELEMENT r ANY>]>", "<?xml version='1.1'?>"})
    void lineEndsAndSpacesAreTheSameWithEitherTokenizer(String prolog) {
        RowGroups rows = FLATTENER.flatten(bytes("\uFEFF" + prolog + "<r a=' x\r\n'><v>a\r\nb&#13;</v></r>"));

        assertThat(rows.valuesAt("/r/v")).containsExactly("a\nb\r");
        assertThat(rows.valuesAt("/r/@a")).containsExactly(" x ");
    }

    @Test
    void namesInAnyScript() {
        RowGroups rows = Documents.flatten("<注文><Товар 名前='a'/><Товар 名前='b'/></注文>");

        assertThat(rows.group("товар").values("名前")).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \r\n\t", "\uFEFF", "\uFEFF\n"})
    void aBlankFileIsCounted(String blank) {
        for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16)) {
            Report report = FLATTENER
                    .flatten(Source.of(
                            charset.equals(UTF_8)
                                    ? blank.getBytes(UTF_8)
                                    : blank.replace("\uFEFF", "").getBytes(charset)))
                    .report();

            assertThat(report)
                    .extracting(Report::emptySources, Report::totalRows)
                    .containsExactly(1, 0L);
        }
    }

    static Stream<Arguments> broken() {
        return Stream.of(
                Arguments.of("<?xml version=“1.0”?>\n<r/>".getBytes(UTF_8), 1, "typographic quotes"),
                Arguments.of("<!-- -->\n<?xml version='1.0'?>\n<r/>".getBytes(UTF_8), 2, "before the XML declaration"),
                Arguments.of(
                        "HTTP/1.1 200 OK\n<?xml version='1.0'?><r/>".getBytes(UTF_8), 1, "before the XML declaration"),
                Arguments.of("Not found".getBytes(UTF_8), 1, "text before the first tag"),
                Arguments.of("<?xml version='1.0'?>\n".getBytes(UTF_8), 2, "truncated"),
                Arguments.of("<!doctype html>\n<html><p>502".getBytes(UTF_8), 1, "HTML page"),
                Arguments.of("<html><body>502</body></html>".getBytes(UTF_8), 1, "HTML page"),
                Arguments.of(
                        "<!DOCTYPE html PUBLIC \"-//W3C//DTD HTML 4.01//EN\">\n<html>".getBytes(UTF_8), 1, "HTML page"),
                Arguments.of("{\"r\": 1}".getBytes(UTF_8), 1, "JSON"),
                Arguments.of(declared("UTF-8", "é").getBytes(ISO_8859_1), 3, "not valid UTF-8"),
                Arguments.of(
                        declared("UTF-8", "é").replace("<r>", "<!DOCTYPE r><r>").getBytes(ISO_8859_1),
                        3,
                        "not valid UTF-8"),
                Arguments.of(declared("windows-1252", "\u0081").getBytes(ISO_8859_1), 3, "not valid windows-1252"),
                Arguments.of(declared("US-ASCII", "é").getBytes(UTF_8), 3, "not valid US-ASCII"),
                Arguments.of(declared("UTF-16", "é").getBytes(UTF_8), 1, "not stored in the encoding"),
                Arguments.of(declared("UTF-8", "é").getBytes(StandardCharsets.UTF_16), 1, "not stored in the encoding"),
                Arguments.of(("\uFEFF" + declared("ISO-8859-1", "é")).getBytes(UTF_8), 1, "not stored in the encoding"),
                Arguments.of(declared("ANSI", "e").getBytes(UTF_8), 1, "encoding is not known"));
    }

    @ParameterizedTest
    @MethodSource("broken")
    void aBrokenFileGetsItsCauseAndLine(byte[] file, int line, String cause) {
        assertThatThrownBy(() -> FLATTENER.flatten(Source.of(file)))
                .isInstanceOf(EspalierException.class)
                .hasMessageStartingWith("bytes:" + line)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <r><v>nuts & bolts</v></r>  | bare &
            <r><v>AT&T</v></r>          | bare &
            <r a='x?y=1&z=2'/>          | bare &
            <r><v>&nbsp;</v></r>        | entity is not declared
            <r a='&nbsp;'/>             | entity is not declared
            <r><v>cut                   | truncated
            <r><v>x</v                  | truncated
            <r a=“x”/>                  | typographic quote
            <r/><r/>                    | after the root element
            <r><v>&#12;</v></r>         | not allowed in XML
            <r><v>x</w></r>             | </v>
            """)
    void aFaultInTheBodyIsNamedByEitherTokenizer(String body, String cause) {
        for (String prolog : List.of("", "<!DOCTYPE r>", "<!DOCTYPE r [<!ELEMENT r ANY>]>")) {
            assertThatThrownBy(() -> FLATTENER.flatten(bytes(prolog + "\n\n" + body)))
                    .isInstanceOf(SyntaxException.class)
                    .hasMessageStartingWith("in.xml:3:")
                    .hasMessageContaining(cause);
        }
    }

    private static void zip(Path file, String... entries) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (String entry : entries) {
                zip.putNextEntry(new ZipEntry(entry));
                zip.write((entry.endsWith("xml") ? "<r/>" : "text").getBytes(UTF_8));
            }
        }
    }

    @Test
    void foldersGlobsAndArchivesGiveAStableOrder(@TempDir Path in) throws IOException {
        Files.createDirectories(in.resolve("sub"));
        for (String name : List.of("b.xml", "a.XML", "sub/c.xml", "feed.rss", ".hidden.xml", "r.xsd")) {
            Files.writeString(in.resolve(name), "<r/>");
        }
        Files.writeString(in.resolve("notes.txt"), "notes");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(in.resolve("d.xml.gz")))) {
            out.write("<r/>".getBytes(UTF_8));
        }
        zip(in.resolve("e.zip"), "z.xml", "../up.xml", "__MACOSX/._z.xml", "README");
        Function<List<?>, List<String>> relative = names -> names.stream()
                .map(name -> name.toString().substring(in.toString().length() + 1))
                .toList();

        try (Sources folder = Sources.find(in.toString());
                Sources globs = Sources.find(in + "/**/*.xml", in + "/?.xml.gz")) {
            assertThat(relative.apply(
                            FLATTENER.flatten(folder.list()).group("r").values("_source")))
                    .containsExactly(
                            "a.XML", "b.xml", "d.xml.gz", "e.zip!/../up.xml", "e.zip!/z.xml", "feed.rss", "sub/c.xml");
            assertThat(relative.apply(folder.passedOver())).containsExactly("e.zip!/README", "notes.txt", "r.xsd");
            assertThat(relative.apply(globs.list())).containsExactly("b.xml", "sub/c.xml", "d.xml.gz");
        }
        assertThatThrownBy(() -> Sources.find(in + "/b.xml", in + "/*.json"))
                .hasMessageContaining("No document matches " + in + "/*.json");
    }

    @Test
    void damagedArchivesAreBadSources(@TempDir Path in) throws IOException {
        zip(in.resolve("whole.zip"), "a.xml");
        byte[] bytes = Files.readAllBytes(in.resolve("whole.zip"));
        Files.write(in.resolve("cut.zip"), Arrays.copyOf(bytes, bytes.length - 30));
        bytes[new String(bytes, ISO_8859_1).indexOf("PK\1\2") + 16]++;
        Files.write(in.resolve("flipped.zip"), bytes);
        Files.writeString(in.resolve("needs-a-module"), "BZh91AY&SY");
        Files.writeString(in.resolve("nothing.xml.gz"), "");
        Files.writeString(in.resolve("plain.xml.gz"), "<r/>");

        try (Sources sources = Sources.find(in.toString())) {
            FlattenedRows rows = Flattener.builder(Documents.inferred("<r/>"))
                    .badSources(OnProblem.REJECT)
                    .build()
                    .flatten(sources.list());

            assertThat(rows.group("r").size()).isEqualTo(2);
            assertThat(rows.rejects())
                    .extracting(Reject::reason)
                    .satisfiesExactly(
                            reason -> assertThat(reason).contains("not a whole zip archive"),
                            reason -> assertThat(reason).contains("checksum is wrong"),
                            reason -> assertThat(reason).contains("add the module dev.espalier:xml-archives"),
                            reason -> assertThat(reason).contains("it is empty"));
        }
    }
}
