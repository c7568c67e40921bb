package dev.espalier.ledger;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.OutputOptions;
import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.rows.RowSink;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The smallest store there can be: each row is its cells as text, by the names of their columns. */
final class MemoryStore implements TableStore {
    final Map<String, SortedMap<Long, Map<String, String>>> tables = new HashMap<>();
    private final List<LoadedSource> ledger = new ArrayList<>();
    private HierarchicalSchema schema;
    private int nextOrdinal;

    /** Loads documents with the schema that they alone suggest. */
    LoadPlan load(Source... sources) {
        return load(Flattener.of(HierarchicalSchema.fromSamples(sources).build()), LoadOptions.DEFAULT, sources);
    }

    LoadPlan load(Flattener flattener, LoadOptions options, Source... sources) {
        LoadPlan plan = LoadPlan.of(this, flattener, List.of(sources), options);
        plan.run(this);
        return plan;
    }

    List<String> documents() {
        List<String> documents = new ArrayList<>();
        HierarchyBuilder.builder(schema)
                .output(OutputOptions.DEFAULT.withDeclaration(false))
                .build()
                .from(rows())
                .forEach(document -> documents.add(document.asString().strip()));
        return documents;
    }

    private RowSource rows() {
        return group -> {
            RowBatchBuilder rows = RowBatch.builder(group);
            for (Map<String, String> cells : tableOf(group).values()) {
                rows.row();
                cells.forEach(rows::set);
            }
            return RowSource.Cursor.of(List.of(rows.build()));
        };
    }

    SortedMap<Long, Map<String, String>> tableOf(Group group) {
        return tables.computeIfAbsent(group.name(), name -> new TreeMap<>());
    }

    @Override
    public Optional<HierarchicalSchema> schema() {
        return Optional.ofNullable(schema);
    }

    @Override
    public List<LoadedSource> find(List<Fingerprint> sources) {
        return ledger;
    }

    @Override
    public void prepare(LoadPlan plan) {
        if (plan.rewritesRows()) {
            List<RowBatch> migrated = new ArrayList<>();
            plan.migrate(rows(), migrated::add);
            tables.clear();
            migrated.forEach(this::add);
        }
        schema = plan.schema().orElseThrow();
    }

    private void add(RowBatch batch) {
        List<Column> columns = batch.group().columns();
        for (int row = 0; row < batch.size(); row++) {
            Map<String, String> cells = new TreeMap<>();
            for (int column = 0; column < columns.size(); column++) {
                if (!batch.isNull(row, column)) {
                    cells.put(columns.get(column).name(), batch.getString(row, column));
                }
            }
            SortedMap<Long, Map<String, String>> table = tableOf(batch.group());
            table.put(
                    batch.group().indexOf(Column.Role.ID) < 0
                            ? -1 - table.size()
                            : batch.row(row).id(),
                    cells);
        }
    }

    @Override
    public int reserve(int count) {
        nextOrdinal += count;
        return nextOrdinal - count;
    }

    @Override
    public RowSink sink() {
        return this::add;
    }

    @Override
    public void record(List<LoadedSource> added, List<LoadedSource> replaced) {
        ledger.addAll(added);
        ledger.removeAll(replaced);
        replaced.forEach(line ->
                tables.values().forEach(table -> table.keySet().removeIf(key -> key >> 32 == line.ordinal())));
    }
}
