package dev.espalier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackedInputsTest {
    @ParameterizedTest
    @CsvSource({
        "tar-gz-and-bz2-inputs/in.tar.gz, 4",
        "tar-gz-and-bz2-inputs/in.xml.bz2, 2",
        "compression-misnamed/in.xml, 2",
        "compression-misnamed/in.zip, 2",
        "archives-inside-zip-or-folder/in.zip, 4",
        "archives-inside-zip-or-folder/in, 4"
    })
    void everyTankIsRead(String name, int tanks, @TempDir Path out) throws IOException {
        Path input = Cli.HOME.resolve("cases").resolve(name);

        Cli.run("flatten", input, "--out", out).succeeded();
        assertThat(Files.readAllLines(out.resolve("tank.csv"))).hasSize(1 + tanks);

        if (Files.isRegularFile(input)) {
            Cli.withInput(Files.readAllBytes(input), "flatten", "-", "--out", out, "--overwrite")
                    .succeeded();
            assertThat(Files.readAllLines(out.resolve("tank.csv"))).hasSize(1 + tanks);
        }
    }
}
