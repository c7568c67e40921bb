package dev.espalier;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressedSourceTest {
    private static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new GZIPOutputStream(file)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        return file.toByteArray();
    }

    /** Reads from something like a pipe, which delivers so many bytes at a time and never has any waiting. */
    private static String gunzip(byte[] file, int atATime) throws IOException {
        InputStream pipe = new ByteArrayInputStream(file) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                return super.read(buffer, offset, Math.min(length, atATime));
            }

            @Override
            public synchronized int available() {
                return 0;
            }
        };
        try (InputStream in = Source.of(pipe).gunzipped().open()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 30, 100_000})
    void everyMemberIsReadAndPaddingIsHarmless(int atATime) throws IOException {
        byte[] file = gzip("one\n", "", "two\n", "");

        assertThat(gunzip(file, atATime)).isEqualTo("one\ntwo\n");
        assertThat(gunzip(Arrays.copyOf(file, 512), atATime)).isEqualTo("one\ntwo\n");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 30, 100_000})
    void aCutAnywhereInAMemberFails(int atATime) throws IOException {
        byte[] file = gzip("one\n", "two\n");
        int between = gzip("one\n").length;

        for (int length = 0; length < file.length; length++) {
            byte[] cut = Arrays.copyOf(file, length);
            if (length != between) {
                assertThatThrownBy(() -> gunzip(cut, atATime)).hasMessageContaining("not a whole gzip file");
            }
        }
    }

    @Test
    void whatFollowsTheLastMemberIsNotDropped() throws IOException {
        byte[] member = gzip("one\n");
        for (int gap : new int[] {0, 3, 200_000}) {
            byte[] file = Arrays.copyOf(member, member.length + gap + 1);
            file[file.length - 1] = '{';

            assertThatThrownBy(() -> gunzip(file, 100_000)).hasMessageContaining("no gzip data");
        }
    }

    private static byte[] zip(String name, byte[] content) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(file)) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            zip.putNextEntry(new ZipEntry(name));
            zip.write(content);
        }
        return file.toByteArray();
    }

    @Test
    void aCutZipFailsEvenIfItEndsWithAnotherOne(@TempDir Path folder) throws IOException {
        byte[] outer = zip("inner.zip", zip("a.xml", "<r/>".getBytes(UTF_8)));

        for (int length = 4; length < outer.length; length++) {
            Path cut = Files.write(folder.resolve("cut.zip"), Arrays.copyOf(outer, length));
            try (Sources sources = Sources.find(cut.toString())) {
                assertThatThrownBy(sources.list().get(0)::open).hasMessageContaining("not a whole zip archive");
            }
        }
    }
}
