package dev.espalier.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Source;
import dev.espalier.rows.RowGroups;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemporaryFolderTest {
    @TempDir
    Path folder;

    /** Every row waits for the total, which comes last. */
    private static RowGroups flattenWith(Path temporaryFolder) {
        return Flattener.builder(View.rows("/r/item").column("item", ".").column("total", "../total"))
                .batchBytes(1_000)
                .temporaryFolder(temporaryFolder)
                .build()
                .flatten(Source.ofString("<r>" + "<item>é</item>".repeat(5_000) + "<total>5000</total></r>"));
    }

    @Test
    void waitingRowsLeaveNothingBehind() {
        assertThat(flattenWith(folder).iterator().next().values("item"))
                .hasSize(5_000)
                .containsOnly("é");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aMissingFolderIsNamed() {
        assertThatThrownBy(() -> flattenWith(folder.resolve("missing")))
                .hasMessageContainingAll("temporary files", "missing");
    }
}
