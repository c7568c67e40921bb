package dev.espalier.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.manual.Page;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    @Test
    void examplesCompileAndRun(@TempDir Path scratch) throws Exception {
        assertThat(Page.named("spark").runExamples(scratch)).doesNotContain("Exception in thread");
    }
}
