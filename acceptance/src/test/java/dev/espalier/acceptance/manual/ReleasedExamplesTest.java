package dev.espalier.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.acceptance.Released;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A program that follows the released manual keeps working. */
class ReleasedExamplesTest {
    @TempDir
    static Path manual;

    static List<Page> pages() throws IOException {
        Released.unpack("manual", manual);
        return Page.withExamples(Page.allIn(manual));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesCompileAndRun(Page page, @TempDir Path scratch) throws Exception {
        Fixture fixture = new Fixture(manual.resolve("examples"), manual.resolve("fixtures/" + page));

        assertThat(page.runExamples(scratch, fixture)).doesNotContain("Exception in thread");
    }
}
