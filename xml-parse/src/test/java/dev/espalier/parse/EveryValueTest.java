package dev.espalier.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.SchemaLimits;
import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.Layout;
import dev.espalier.schema.SchemaFiles;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class EveryValueTest {
    @ParameterizedTest
    @CsvSource({"pain.001.001.03, 8", "camt.053.001.02, 9"})
    void bankFilesAgainstTheirXsd(String standard, int documents) {
        SchemaFiles xsd = SchemaFiles.of(Documents.corpus(standard + "/*.xsd").get(0));
        for (Layout layout : Layout.values()) {
            Flattener flattener = Flattener.of(HierarchicalSchema.fromXsd(xsd)
                    .layout(layout)
                    .limits(SchemaLimits.DEFAULT.withMaxGroups(1_000))
                    .build());

            assertThat(Documents.corpus(standard + "/instances/*.xml"))
                    .hasSize(documents)
                    .allSatisfy(document -> DomOracle.check(document, flattener.flatten(document)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"osm", "stackexchange"})
    void dumpsWithNoSchema(String folder) {
        Source document = Documents.corpus(folder + "/*.xml").get(0);

        DomOracle.check(
                document,
                Flattener.builder(HierarchicalSchema.fromSamples(document).build())
                        .threads(2)
                        .chunkBytes(50_000)
                        .build()
                        .flatten(document));
    }

    @ParameterizedTest
    @EnumSource
    void ourOwnExample(Layout layout) {
        Path examples = Path.of(System.getProperty("espalier.home"), "examples");
        Source document = Source.of(examples.resolve("orders.xml"));

        DomOracle.check(
                document,
                Flattener.of(HierarchicalSchema.fromXsd(examples.resolve("orders.xsd"))
                                .layout(layout)
                                .build())
                        .flatten(document));
    }
}
