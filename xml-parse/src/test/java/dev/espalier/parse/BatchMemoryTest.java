package dev.espalier.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Column;
import dev.espalier.Source;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Batches are packed when sparse and filled again when lent, and neither may show in a cell. */
class BatchMemoryTest {
    private static final int FIELDS = 120;

    /** A document of sparse rows, and for each row in the order of their start tags, its cells by column. */
    private record Sparse(String xml, List<Map<String, String>> rows) {
        static Sparse of(int records, int depth, long seed) {
            Random random = new Random(seed);
            StringBuilder xml = new StringBuilder("<all>");
            List<Map<String, String>> rows = new ArrayList<>();
            for (int i = 0; i < records; i++) {
                write(random, depth, xml, rows);
            }
            return new Sparse(xml.append("</all>").toString(), rows);
        }

        private static void write(Random random, int depth, StringBuilder xml, List<Map<String, String>> rows) {
            Map<String, String> cells = new HashMap<>();
            rows.add(cells);
            xml.append("<r>");
            for (int field = random.nextInt(20); field < FIELDS; field += random.nextInt(1, 40)) {
                String value = value(field, random);
                cells.put("f" + field, value);
                xml.append("<f%d>%s</f%1$d>".formatted(field, value));
            }
            for (int children = depth > 0 ? 2 : 0; children > 0; children--) {
                write(random, depth - 1, xml, rows);
            }
            xml.append("</r>");
        }

        private static String value(int field, Random random) {
            return switch (field % 4) {
                case 0 -> "text " + random.nextInt();
                case 1 -> String.valueOf(random.nextLong());
                case 2 -> random.nextInt(1, 99) + "." + "5".repeat(random.nextInt(1, 25));
                default -> "2024-02-1" + random.nextInt(10) + (random.nextBoolean() ? "Z" : "");
            };
        }

        HierarchicalSchema schema() {
            return HierarchicalSchema.fromSamples(Source.ofString(xml)).build();
        }
    }

    /** Notes the fields of the rows that it is given, by key. */
    private static final class Fields implements RowSink {
        private final boolean keeps;
        private final Map<Long, Map<String, String>> byId = new TreeMap<>();
        private final List<RowBatch> kept = new ArrayList<>();

        Fields(boolean keeps) {
            this.keeps = keeps;
        }

        @Override
        public boolean keepsBatches() {
            return keeps;
        }

        @Override
        public void accept(RowBatch batch) {
            if (keeps) {
                kept.add(batch);
            } else {
                read(batch);
            }
        }

        private void read(RowBatch batch) {
            List<Column> columns = batch.group().columns();
            for (int row = 0; columns.size() > FIELDS / 2 && row < batch.size(); row++) {
                Map<String, String> cells = new HashMap<>();
                for (int column = 0; column < columns.size(); column++) {
                    if (columns.get(column).name().startsWith("f") && !batch.isNull(row, column)) {
                        cells.put(columns.get(column).name(), batch.getString(row, column));
                    }
                }
                byId.put(batch.getLong(row, batch.group().indexOf("_id")), cells);
            }
        }

        List<Map<String, String>> rows() {
            kept.forEach(this::read);
            return List.copyOf(byId.values());
        }
    }

    private static Fields flatten(Flattener flattener, Sparse document, boolean keeps) {
        Fields fields = new Fields(keeps);
        flattener.flatten(Source.of(document.xml().getBytes(StandardCharsets.UTF_8)), fields);
        return fields;
    }

    @Test
    void denormalizedSourcesOfSeveralBatchesAreReadAhead() {
        Sparse document = Sparse.of(300, 0, 1);
        Source source = Source.ofString(document.xml());
        FlattenerBuilder builder = Flattener.denormalizing(document.schema()).batchRows(10);

        long alone =
                builder.threads(1).build().flatten(List.of(source), batch -> {}).totalRows();

        assertThat(builder.threads(2)
                        .build()
                        .flatten(List.of(source, source, source), batch -> {})
                        .totalRows())
                .isEqualTo(3 * alone);
    }

    @ParameterizedTest
    @CsvSource({"3000,0,1,true", "3000,0,2,true", "3000,0,2,false", "40,6,1,true", "40,6,2,false", "2,10,1,true"})
    void sparseRowsKeepEveryCell(int records, int depth, int threads, boolean keeps) {
        Sparse document = Sparse.of(records, depth, 1);
        HierarchicalSchema schema = document.schema();
        for (FlattenerBuilder builder : List.of(Flattener.builder(schema), Flattener.denormalizing(schema))) {
            Flattener flattener =
                    builder.batchRows(100).threads(threads).chunkBytes(40_000).build();
            assertThat(flatten(flattener, document, keeps).rows()).isEqualTo(document.rows());
        }
    }

    @Test
    void keptSparseRowsTakeLessThanTwiceTheirXml() {
        Sparse document = Sparse.of(3_000, 0, 1);
        long bytes = flatten(Flattener.of(document.schema()), document, true).kept.stream()
                .mapToLong(RowBatch::bytes)
                .sum();
        assertThat(bytes).isLessThan(2L * document.xml().length());
    }

    @Test
    void aRunSeesNothingOfOtherRunsAndLeavesKeptBatchesAlone() {
        Flattener flattener = Flattener.of(Sparse.of(3_000, 0, 1).schema());
        List<Sparse> messages = IntStream.range(0, 300)
                .mapToObj(seed -> Sparse.of(1 + seed * 7 % 90, 0, seed))
                .toList();
        List<Fields> results = IntStream.range(0, messages.size())
                .parallel()
                .mapToObj(i -> flatten(flattener, messages.get(i), i % 5 == 0))
                .toList();
        assertThat(results.stream().map(Fields::rows))
                .isEqualTo(messages.stream().map(Sparse::rows).toList());
    }
}
