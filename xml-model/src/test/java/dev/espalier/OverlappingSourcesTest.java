package dev.espalier;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverlappingSourcesTest {
    @TempDir
    Path in;

    @BeforeEach
    void write() throws IOException {
        Files.writeString(in.resolve("a.xml"), "<a/>");
        Files.writeString(Files.createDirectory(in.resolve("sub")).resolve("b.xml"), "<a/>");
    }

    private List<String> find(String... patterns) {
        try (Sources sources = Sources.find(
                Stream.of(patterns).map(pattern -> in + "/" + pattern).toList())) {
            return sources.list().stream()
                    .map(source -> source.name().substring(in.toString().length() + 1))
                    .toList();
        }
    }

    @Test
    void aFileThatSeveralPatternsMatchIsFoundOnce() {
        assertThat(find("", "a.xml", "*.xml", "**.xml", "sub/../a.xml", "sub")).containsExactly("a.xml", "sub/b.xml");
    }

    @Test
    void linksAddNothing() throws IOException {
        Files.createSymbolicLink(in.resolve("latest.xml"), in.resolve("a.xml"));
        Files.createLink(in.resolve("hard.xml"), in.resolve("a.xml"));
        Files.createSymbolicLink(in.resolve("today"), in.resolve("sub"));
        Files.createSymbolicLink(in.resolve("sub/up"), in);

        assertThat(find("")).containsExactly("a.xml", "sub/b.xml");
        assertThat(find("latest.xml")).containsExactly("latest.xml");
    }

    @Test
    void anArchiveIsOpenedOnce() throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(in.resolve("sub/c.zip")))) {
            zip.putNextEntry(new ZipEntry("c.xml"));
        }

        assertThat(find("sub/c.zip", "sub")).hasSize(2);
    }
}
