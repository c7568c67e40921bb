package dev.espalier.ledger;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.schema.HierarchicalSchema;
import java.util.HashMap;
import java.util.Map;

/** Carries the attributes of root rows through a migration. Those that came from an envelope are in no built document. */
final class RootAttributes {
    private final Group before;
    private final Group after;

    /** For each stored key, the values by the index of their new column. */
    private final Map<Long, Map<Integer, String>> values = new HashMap<>();

    RootAttributes(HierarchicalSchema before, HierarchicalSchema after) {
        this.before = before.groups().get(0);
        this.after = after.groups().get(0);
    }

    void note(RowBatch stored) {
        for (int i = 0; stored.group().equals(before) && i < before.columns().size(); i++) {
            String path = before.columns().get(i).path();
            Column now = path.startsWith("@") ? after.findColumn(path).orElse(null) : null;
            for (int row = 0; now != null && row < stored.size(); row++) {
                String value = stored.getString(row, i);
                if (value != null) {
                    values.computeIfAbsent(stored.row(row).id(), key -> new HashMap<>())
                            .put(after.indexOf(now.name()), value);
                }
            }
        }
    }

    /** Sets in the current row of a batch what the stored row had and the flattened one lacks. */
    void restore(Row flattened, long storedKey, RowBatchBuilder into) {
        values.getOrDefault(storedKey, Map.of()).forEach((column, value) -> {
            if (flattened.group().equals(after) && flattened.batch().isNull(flattened.index(), column)) {
                into.set(column, value);
            }
        });
    }
}
