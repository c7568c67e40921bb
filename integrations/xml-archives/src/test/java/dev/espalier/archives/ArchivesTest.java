package dev.espalier.archives;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.LimitException;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.Sources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZOutputFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchivesTest {
    @TempDir
    Path folder;

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private static byte[] compress(String format, byte[] content) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(format, file)) {
            out.write(content);
        }
        return file.toByteArray();
    }

    /** Packs names and contents, which alternate. */
    private byte[] pack(String format, Object... entries) throws IOException {
        Path file = Files.createTempFile(folder, ".packed", "");
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (int i = 0; i < entries.length; i += 2) {
            files.put(
                    (String) entries[i], entries[i + 1] instanceof String text ? bytes(text) : (byte[]) entries[i + 1]);
        }
        switch (format) {
            case "zip" -> zip(file, files);
            case "7z" -> sevenZip(file, files);
            default -> tar(file, files);
        }
        byte[] packed = Files.readAllBytes(file);
        return format.startsWith("tar.") ? compress(format.substring(4), packed) : packed;
    }

    private static void zip(Path file, Map<String, byte[]> files) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            for (String name : files.keySet()) {
                out.putNextEntry(new ZipEntry(name));
                out.write(files.get(name));
            }
        }
    }

    private static void sevenZip(Path file, Map<String, byte[]> files) throws IOException {
        try (SevenZOutputFile out = new SevenZOutputFile(file.toFile())) {
            for (String name : files.keySet()) {
                SevenZArchiveEntry entry = new SevenZArchiveEntry();
                entry.setName(name);
                out.putArchiveEntry(entry);
                out.write(files.get(name));
                out.closeArchiveEntry();
            }
        }
    }

    private static void tar(Path file, Map<String, byte[]> files) throws IOException {
        try (TarArchiveOutputStream out = new TarArchiveOutputStream(Files.newOutputStream(file), "UTF-8")) {
            for (String name : files.keySet()) {
                TarArchiveEntry entry = new TarArchiveEntry(name);
                entry.setSize(files.get(name).length);
                out.putArchiveEntry(entry);
                out.write(files.get(name));
                out.closeArchiveEntry();
            }
        }
    }

    private static String text(Source source) throws IOException {
        try (InputStream in = source.open()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private List<String> read(byte[] archive, ReadLimits limits) throws IOException {
        Path scratch = Files.createDirectories(folder.resolve("scratch"));
        List<String> documents = new ArrayList<>();
        try (Sources sources =
                Sources.in(List.of(Source.of(new ByteArrayInputStream(archive)).named("in")), limits, scratch)) {
            for (Source source : sources.list()) {
                documents.add(source.name() + " " + text(source));
            }
        }
        assertThat(scratch).isEmptyDirectory();
        return documents;
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "xz", "zstd", "lz4-framed"})
    void everyStreamOfACompressedFileIsReadWhateverItsName(String format) throws IOException {
        Path file = Files.write(folder.resolve("in.xml"), compress(format, bytes("<r>")));
        Files.write(file, compress(format, bytes("</r>")), StandardOpenOption.APPEND);

        assertThat(text(Source.of(file))).isEqualTo("<r></r>");
        assertThat(Source.of(file).file()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"bzip2", "xz", "zstd"})
    void aCompressedFileThatIsCutFails(String format) throws IOException {
        byte[] whole = compress(format, bytes("<r>some text</r>"));

        for (int length = 12; length < whole.length; length++) {
            Source cut = Source.of(Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> text(cut), "%d bytes", length).hasMessageContaining("not a whole " + format);
        }
        assertThatThrownBy(() -> text(Source.of(new byte[0]).named("in.xz"))).hasMessageContaining("it is empty");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zip", "7z", "tar", "tar.gz", "tar.bzip2", "tar.xz", "tar.zstd"})
    void anArchiveGivesItsDocumentsAndThoseOfArchivesInIt(String format) throws IOException {
        byte[] archive = pack(
                format,
                "z/größe.xml",
                "<z/>",
                "inner",
                pack("tar.xz", "./deep.7z", pack("7z", "b.xml.bz2", compress("bzip2", bytes("<b/>")))),
                "notes.txt",
                "no document",
                "report.xlsx",
                pack("zip", "sheet.xml", "<sheet/>"),
                "z/._größe.xml",
                "hidden",
                "a.json",
                "{}");

        assertThat(read(archive, ReadLimits.DEFAULT))
                .containsExactly("in!/a.json {}", "in!/inner!/deep.7z!/b.xml.bz2 <b/>", "in!/z/größe.xml <z/>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"7z", "tar", "tar.gz", "tar.zstd"})
    void anArchiveThatIsCutFails(String format) throws IOException {
        byte[] whole = pack(format, "a.xml", "<a/>", "b.xml", "<b/>");
        boolean isPlainTar = format.equals("tar");

        for (int length = isPlainTar ? 512 : 12;
                length < (isPlainTar ? 2560 : whole.length);
                length += isPlainTar ? 128 : 3) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> read(cut, ReadLimits.DEFAULT), "%d bytes", length)
                    .hasMessageContaining("not a whole");
        }
    }

    @Test
    void whatFollowsTheEndOfATarArchiveIsNotDropped() throws IOException {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        joined.write(pack("tar", "a.xml", "<a/>"));
        joined.write(pack("tar", "b.xml", "<b/>"));

        assertThatThrownBy(() -> read(joined.toByteArray(), ReadLimits.DEFAULT)).hasMessageContaining("more follows");
    }

    @Test
    void whatAnArchiveUnpacksToIsBounded() throws IOException {
        ReadLimits limits = ReadLimits.DEFAULT.withMaxValueSize(1000);
        byte[] large = pack("zip", "inner.tar.bz2", pack("tar.bzip2", "a.xml", " ".repeat(1_000_000)));
        byte[] nested = pack("zip", "a.xml", "<a/>");
        for (int depth = 0; depth < 8; depth++) {
            nested = pack("zip", "a.zip", nested);
        }
        byte[] deep = nested;

        assertThatThrownBy(() -> read(large, limits))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("1000 times");
        assertThat(read(large, limits.withMaxAmplification(1000))).hasSize(1);
        assertThatThrownBy(() -> read(deep, ReadLimits.DEFAULT)).hasMessageContaining("more than 8 deep");
    }
}
