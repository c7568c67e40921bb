package dev.espalier.jdbc.internal.db;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.sql.SqlRows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * Writes to H2 tables whose foreign keys are in force. Children are complete before their parents are, so they wait:
 * in memory while they are few, and then in temporary tables.
 */
final class ParentsFirst implements RowWriter {
    private static final long WAITING_BYTES = 16 << 20;

    private record Waiting(SqlRows rows, int ordinal) {}

    private final Sql sql;
    private final Inserts inserts;
    private final List<Target> targets;
    private final Map<String, List<Waiting>> waiting = new HashMap<>();
    private final Map<String, Target> stages = new HashMap<>();
    private long bytes;

    ParentsFirst(Dialect dialect, List<Target> targets) {
        this.sql = dialect.sql();
        this.inserts = new Inserts(dialect);
        this.targets = targets;
    }

    @Override
    public boolean keepsBatches() {
        return true;
    }

    @Override
    public void write(Target target, SqlRows rows, int ordinal) throws SQLException {
        if (!target.guarded()) {
            inserts.write(target, rows, ordinal);
            return;
        }
        waiting.computeIfAbsent(target.name(), name -> new ArrayList<>()).add(new Waiting(rows, ordinal));
        bytes += rows.bytes();
        if (bytes > WAITING_BYTES) {
            for (Target each : targets) {
                if (waiting.containsKey(each.name())) {
                    release(each, stageOf(each));
                }
            }
            bytes = 0;
        }
    }

    private Target stageOf(Target target) throws SQLException {
        Target stage = stages.get(target.name());
        if (stage == null) {
            stage = new Target("_espalier_stage_" + UUID.randomUUID(), target.table(), target.columns(), false);
            sql.execute("CREATE CACHED LOCAL TEMPORARY TABLE " + sql.quote(stage.name())
                    + " ON COMMIT DROP TRANSACTIONAL AS SELECT " + columnsOf(target) + " FROM "
                    + sql.quote(target.name()) + " WHERE FALSE");
            stages.put(target.name(), stage);
        }
        return stage;
    }

    private String columnsOf(Target target) {
        return sql.quote(target.columns().values().stream());
    }

    private void release(Target target, Target into) throws SQLException {
        for (Waiting each : Objects.requireNonNullElse(waiting.remove(target.name()), List.<Waiting>of())) {
            inserts.write(into, each.rows(), each.ordinal());
        }
    }

    @Override
    public void flush(List<Integer> abandoned) throws SQLException {
        for (Target target : targets) {
            Target stage = stages.remove(target.name());
            if (stage != null) {
                Group group = target.table().group();
                String key =
                        sql.quote(group.findColumn(Column.Role.ID).orElseThrow().name());
                sql.update(
                        "DELETE FROM " + sql.quote(stage.name()) + " WHERE " + key + " / " + (1L << Integer.SIZE)
                                + " = ANY(?)",
                        (Object) abandoned.toArray());
                sql.execute("INSERT INTO " + sql.quote(target.name()) + " (" + columnsOf(target) + ") SELECT * FROM "
                        + sql.quote(stage.name()));
            }
            waiting.getOrDefault(target.name(), new ArrayList<>()).removeIf(rows -> abandoned.contains(rows.ordinal()));
            release(target, target);
        }
        bytes = 0;
    }

    @Override
    public void close() {}
}
