package dev.espalier.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineTest {
    private static final Path ORDERS = Path.of(System.getProperty("espalier.home"), "examples/orders.xml");

    @TempDir
    Path folder;

    private static Baseline brief() {
        return Baseline.of(ORDERS).schema(ORDERS.resolveSibling("orders.xsd")).iteration(Duration.ofMillis(10));
    }

    /** The saved scores are changed by a factor of a billion, so no real timing decides the test. */
    @Test
    void theFirstRunRecordsAndALaterOneFailsOnlyIfItIsSlowerForTheSameMachine() throws IOException {
        Path file = folder.resolve("orders.baseline");
        assertThat(brief().check(file))
                .containsOnlyKeys(
                        "DocumentBenchmark.build", "DocumentBenchmark.flatten", "DocumentBenchmark.flattenOnAllCores");
        String recorded = Files.readString(file);

        String fasterBuild = recorded.replaceFirst("build=.*", "build=1e15");
        Files.writeString(file, fasterBuild);
        assertThatThrownBy(() -> brief().maxSlowdown(10_000).check(file))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("Slower than", "DocumentBenchmark.build takes");
        assertThat(file).hasContent(fasterBuild);

        Files.writeString(file, fasterBuild.replaceFirst("speed=.*", "speed=1e15"));
        assertThat(brief().maxSlowdown(10_000).check(file)).hasSize(3);
    }

    @Test
    void anotherKindOfFileIsLeftAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("notes.txt"), "notes");

        assertThatThrownBy(() -> brief().check(file)).hasMessageContaining("is no baseline");
        assertThat(file).hasContent("notes");
    }

    @Test
    void aMissingDocumentIsNamed() {
        assertThatThrownBy(() -> Baseline.of(folder.resolve("gone.xml")).check(folder.resolve("b")))
                .hasMessageContainingAll("gone.xml", "no such file");
    }
}
