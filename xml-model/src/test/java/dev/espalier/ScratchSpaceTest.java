package dev.espalier;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ScratchSpaceTest {
    @TempDir
    Path folder;

    @Test
    void closingDeletesEverythingButDraftsThatWereMovedAway() throws IOException {
        try (ScratchSpace space = ScratchSpace.in(folder)) {
            Files.writeString(space.newFile(), "rows");
            Files.createDirectories(space.newFolder().resolve("a/b"));
            space.newChannel();
            Files.writeString(space.newDraftName(), "half");
            Files.move(Files.writeString(space.newDraftName(), "whole"), folder.resolve("kept"));
        }

        assertThat(folder.toFile().list()).containsExactly("kept");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void filesArePrivateAndLinksAreNotFollowed(@TempDir Path other) throws IOException {
        Path precious = Files.writeString(other.resolve("precious"), "x");
        try (ScratchSpace space = ScratchSpace.in(folder)) {
            Files.createSymbolicLink(space.newFolder().resolve("link"), other);

            assertThat(Files.getPosixFilePermissions(space.newFile()))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }

        assertThat(precious).exists();
        assertThat(folder).isEmptyDirectory();
    }

    /** A program that ends without closing its space. */
    static final class Careless {
        private Careless() {}

        public static void main(String[] args) throws IOException {
            ScratchSpace.in(Path.of(args[0])).close();
            Path file = ScratchSpace.in(Path.of(args[0])).newFile();
            System.exit(Files.exists(file) ? 7 : 0);
        }
    }

    @Test
    void filesGoWhenTheJvmEnds() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Careless.class.getName(), folder.toString())
                .start();

        assertThat(process.waitFor()).isEqualTo(7);
        assertThat(folder).isEmptyDirectory();
    }
}
