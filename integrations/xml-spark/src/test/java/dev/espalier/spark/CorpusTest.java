package dev.espalier.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.Sources;
import dev.espalier.parse.FlattenedRows;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real documents give on Spark what they give in the library, in every group that has rows. */
class CorpusTest {
    private static final Path CORPUS = Path.of(System.getProperty("espalier.corpus", "corpus"));

    /** Generating code for hundreds of small queries would take longer than running them. */
    private static final Map<String, String> INTERPRETED =
            Map.of("spark.sql.codegen.wholeStage", "false", "spark.sql.codegen.factoryMode", "NO_CODEGEN");

    static Stream<String> cases() throws IOException {
        assumeTrue(Files.exists(CORPUS.resolve("cases.tsv")), "The corpus is absent");
        return Files.readAllLines(CORPUS.resolve("cases.tsv")).stream().skip(1);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void rowsAndParentLinksEqualTheLibrarys(String line) {
        String[] cells = line.split("\t", -1);
        String glob = CORPUS.toAbsolutePath().normalize() + "/" + cells[4];
        Path file = CORPUS.resolve(cells[2]);
        SparkFlattener flattener = SparkFlattener.of(Local.spark());
        try (Sources documents = Sources.find(glob)) {
            SchemaBuilder schema = switch (cells[1]) {
                case "xsd" -> HierarchicalSchema.fromXsd(file).root(cells[3]);
                case "dtd" -> HierarchicalSchema.fromDtd(file).root(cells[3]);
                default -> HierarchicalSchema.fromSamples(documents.list());
            };
            if (!cells[2].equals("-")) {
                flattener.option("schema", file.toString()).option("root", cells[3]);
            }
            FlattenedRows expected = Flattener.of(schema.build()).flatten(documents.list());
            SparkGroups groups = flattener.load(glob);

            assertThat(groups.schema().groups()).isEqualTo(expected.groups());
            assertThat(expected.stream()).isNotEmpty();
            Local.with(
                    INTERPRETED,
                    () -> expected.forEach(group ->
                            Oracle.assertSameRows(groups.group(group.group().name()), group)));
        }
    }
}
