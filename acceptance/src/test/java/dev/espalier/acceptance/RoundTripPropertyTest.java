package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.OutputOptions;
import dev.espalier.SchemaLimits;
import dev.espalier.Source;
import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.Layout;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaFiles;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.xml.transform.stream.StreamSource;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated schemas and documents survive in every layout. Set {@code espalier.seeds} for a longer search. */
class RoundTripPropertyTest {
    private static final SchemaLimits ROOMY =
            SchemaLimits.DEFAULT.withMaxDepth(100).withMaxGroups(10_000).withMaxFields(100_000);

    private static final Pattern TWO_TURNS = Pattern.compile("(;[<+][^;|]+)(;[<+][^;|]+)");

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("espalier.seeds", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void documentsSurvive(long seed) throws IOException {
        RoundTripGenerator generator = new RoundTripGenerator(seed);
        String xsd = generator.xsd();
        List<String> documents = Stream.generate(generator::document).limit(3).toList();
        List<Source> sources = documents.stream().map(Source::ofString).toList();
        RoundTripOracle typed = RoundTripOracle.ofXsd(new StreamSource(new StringReader(xsd)));
        documents.forEach(document -> typed.assertValid(document.getBytes(UTF_8)));

        for (Layout layout : Layout.values()) {
            SchemaBuilder declared = HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString(xsd)));
            assertSurvive(documents, declared.layout(layout).limits(ROOMY).build(), typed, seed, xsd);
            SchemaBuilder inferred = HierarchicalSchema.fromSamples(sources);
            assertSurvive(
                    documents,
                    inferred.layout(layout).limits(ROOMY).build(),
                    RoundTripOracle.of(null),
                    seed,
                    "inferred");
        }

        Path schema = Files.writeString(folder.resolve("schema.xsd"), xsd);
        Path document = Files.writeString(folder.resolve("document.xml"), documents.get(0));
        Cli.run("flatten", document, "--schema", schema, "--out", folder.resolve("rows"))
                .succeeded();
        String rebuilt = Cli.run("build", folder.resolve("rows"), "--validate", "--out", "-")
                .succeeded()
                .out();
        typed.assertSame(Files.readAllBytes(document), rebuilt.getBytes(UTF_8), xsd + "\n" + documents.get(0));
    }

    private static void assertSurvive(
            List<String> documents, HierarchicalSchema schema, RoundTripOracle oracle, long seed, String origin) {
        RowGroups rows = Flattener.builder(schema)
                .batchRows(seed % 2 == 0 ? 1 : 100)
                .build()
                .flatten(documents.stream().map(Source::ofString).toList());
        List<RowBatch> shuffled = new ArrayList<>(rows.stream()
                .flatMap(RowGroup::stream)
                .map(Row::batch)
                .distinct()
                .toList());
        Collections.shuffle(shuffled, new Random(seed));
        HierarchyBuilder builder = HierarchyBuilder.of(schema);

        List<String> rebuilt = textsOf(builder.from(rows));

        assertThat(rebuilt).hasSameSizeAs(documents).isEqualTo(textsOf(builder.from(RowSource.of(shuffled))));
        assertStreamingAgreesWithSorting(builder, rows, new Random(seed));
        HierarchyBuilder.Builder wrapped = HierarchyBuilder.builder(schema)
                .wrapper("all")
                .output(OutputOptions.DEFAULT.withIndent((int) seed % 3));
        String alone = wrapped.build().from(rows).asString();
        // So small a budget cuts even these documents into pieces.
        assertThat(wrapped.memoryBudget(1L << (16 + seed % 4))
                        .threads(2)
                        .build()
                        .from(rows)
                        .asString())
                .isEqualTo(alone);
        for (int i = 0; i < documents.size(); i++) {
            String description = String.join("\n", schema.layout().name(), origin, documents.get(i), rebuilt.get(i));
            oracle.assertSame(documents.get(i).getBytes(UTF_8), rebuilt.get(i).getBytes(UTF_8), description);
        }
    }

    /** Rows as they were flattened need no sorting, and edited orders give the same whether they need it or not. */
    private static void assertStreamingAgreesWithSorting(HierarchyBuilder builder, RowGroups rows, Random random) {
        List<RowBatch> intact = rows.stream()
                .map(group -> copyOf(group, UnaryOperator.identity()))
                .toList();
        List<Group> opened = new ArrayList<>();
        textsOf(builder.from(sourceOf(intact, true, opened)));
        assertThat(opened).doesNotHaveDuplicates();

        List<RowBatch> edited = rows.stream()
                .map(group -> copyOf(group, shape -> reordered(shape, random)))
                .toList();
        assertThat(outcomeOf(builder.from(sourceOf(edited, true, opened))))
                .isEqualTo(outcomeOf(builder.from(sourceOf(edited, false, opened))));
    }

    private static RowBatch copyOf(RowGroup rows, UnaryOperator<String> shapes) {
        RowBatchBuilder copy = RowBatch.builder(rows.group());
        int shape = rows.group().indexOf(Column.Role.SHAPE);
        for (Row row : rows) {
            copy.row();
            for (int column = 0; column < rows.group().columns().size(); column++) {
                if (!row.batch().isNull(row.index(), column)) {
                    String cell = row.batch().getString(row.index(), column);
                    copy.set(column, column == shape ? shapes.apply(cell) : cell);
                }
            }
        }
        return copy.build();
    }

    /** Now and then swaps two turns of an order, or drops one. */
    private static String reordered(String shape, Random random) {
        return TWO_TURNS.matcher(shape).replaceAll(turns -> switch (random.nextInt(12)) {
            case 0 -> "$2$1";
            case 1 -> "$1";
            default -> "$0";
        });
    }

    private static RowSource sourceOf(List<RowBatch> batches, boolean sideBySide, List<Group> opened) {
        RowSource rows = RowSource.of(batches);
        return new RowSource() {
            @Override
            public Cursor open(Group group) {
                opened.add(group);
                return rows.open(group);
            }

            @Override
            public boolean opensSideBySide() {
                return sideBySide;
            }

            @Override
            public boolean isInMemory() {
                return true;
            }
        };
    }

    private static Object outcomeOf(Documents documents) {
        try {
            return textsOf(documents);
        } catch (DataException e) {
            return e.getMessage();
        }
    }

    private static List<String> textsOf(Documents documents) {
        List<String> texts = new ArrayList<>();
        documents.forEach(document -> texts.add(document.asString()));
        return texts;
    }
}
