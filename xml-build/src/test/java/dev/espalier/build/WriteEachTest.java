package dev.espalier.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.ValueType;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.ElementSpec;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteEachTest {
    private static final int DOCUMENTS = 300;
    private static final HierarchicalSchema SCHEMA = HierarchicalSchema.define(ElementSpec.element("r")
                    .child(ElementSpec.element("v").repeating().attribute("a", ValueType.STRING)))
            .build();

    @TempDir
    Path folder;

    /** Writes documents of one child each, and of a second for the first document if that comes late. */
    private void write(IntFunction<String> values, boolean lateChild) {
        var roots = RowBatch.builder(SCHEMA.group("r"));
        var children = RowBatch.builder(SCHEMA.group("v"));
        for (int n = 1; n <= DOCUMENTS; n++) {
            roots.row().set("_id", n * 10L).set("_source", "d" + n);
            children.row().set("_id", n * 10L + 1).set("_parent_id", n * 10L).set("a", values.apply(n));
        }
        if (lateChild) {
            children.row().set("_id", 12L).set("_parent_id", 10L).set("a", "late");
        }
        HierarchyBuilder.builder(SCHEMA)
                .threads(3)
                .memoryBudget(1 << 18)
                .build()
                .from(RowSource.of(List.of(roots.build(), children.build())))
                .writeEach(document -> folder.resolve(document.fileName()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachDocumentGetsItsRowsInAnyOrder(boolean lateChild) {
        write(String::valueOf, lateChild);

        assertThat(folder.toFile().list()).hasSize(DOCUMENTS);
        assertThat(folder.resolve("d1.xml"))
                .content()
                .endsWith("<r><v a=\"1\"/>" + (lateChild ? "<v a=\"late\"/>" : "") + "</r>");
        IntStream.rangeClosed(2, DOCUMENTS)
                .forEach(n ->
                        assertThat(folder.resolve("d" + n + ".xml")).content().endsWith("<r><v a=\"" + n + "\"/></r>"));
    }

    @Test
    void theFirstBadRowIsNamedAndItsFileIsLeftAlone() throws IOException {
        Path existing = Files.writeString(folder.resolve("d40.xml"), "mine");

        assertThatThrownBy(() -> write(n -> n >= 40 ? "\u0001" : "fine", false))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("Row 40 of \"v\", column \"a\"");
        assertThat(existing).hasContent("mine");
    }
}
