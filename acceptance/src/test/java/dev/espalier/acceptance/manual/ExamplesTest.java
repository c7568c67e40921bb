package dev.espalier.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
    static List<Page> pages() throws IOException {
        return Page.withExamples(Page.all());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesCompileAndRun(Page page, @TempDir Path scratch) throws Exception {
        assertThat(page.runExamples(scratch, Fixture.of(page))).doesNotContain("Exception in thread");
    }

    @Test
    void aWrongExampleFails(@TempDir Path scratch) throws IOException {
        Path page = Files.writeString(scratch.resolve("wrong.md"), """
                ```java
                Path file = Path.of("missing.xsd");
                ```
                ```java
                HierarchicalSchema.fromXsd(file).build();
                ```
                """);

        assertThatThrownBy(() -> new Page(page).runExamples(scratch, Fixture.of(new Page(page))))
                .hasMessageContainingAll("wrong.md failed", "missing.xsd");
    }
}
