package dev.espalier.jdbc.internal.load;

import dev.espalier.EspalierException;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.jdbc.internal.db.Target;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sources of one load, and their rows. */
public final class Ledger {
    /** A source that is loaded. */
    public record Line(int ordinal, Fingerprint source, long rows, Instant loadedAt) {}

    private final Sql sql;
    private final String load;

    public Ledger(Sql sql, String load) {
        this.sql = sql;
        this.load = load;
    }

    public List<Line> lines() throws SQLException {
        return sql.query(
                sql.requote("SELECT * FROM \"_espalier_sources\" WHERE \"load\" = ? ORDER BY \"ordinal\""),
                row -> new Line(
                        row.getInt("ordinal"),
                        new Fingerprint(row.getString("name"), row.getString("location"), row.getString("sha256")),
                        row.getLong("row_count"),
                        Instant.parse(row.getString("loaded_at"))),
                load);
    }

    /** Returns the sources that a name, as it was given or as it points now, stands for. */
    public List<Line> named(String name) throws SQLException {
        String location = Fingerprint.locate(name);
        return lines().stream()
                .filter(line -> line.source().name().equals(name)
                        || line.source().location().equals(location))
                .toList();
    }

    public boolean contains(Fingerprint source) throws SQLException {
        return !sql.query(
                        sql.requote("SELECT 1 FROM \"_espalier_sources\""
                                + " WHERE \"sha256\" = ? AND \"location_sha256\" = ? AND \"load\" = ?"),
                        row -> true,
                        source.sha256(),
                        source.locationSha256(),
                        load)
                .isEmpty();
    }

    void add(List<Line> lines) throws SQLException {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Line line : lines) {
            Fingerprint source = line.source();
            rows.add(new Object[] {
                load,
                line.ordinal(),
                source.name(),
                source.location(),
                source.locationSha256(),
                source.sha256(),
                line.rows(),
                line.loadedAt().truncatedTo(ChronoUnit.SECONDS).toString()
            });
        }
        sql.updateEach(sql.requote("INSERT INTO \"_espalier_sources\" VALUES (?, ?, ?, ?, ?, ?, ?, ?)"), rows);
    }

    /** Returns the first of so many ordinals that nobody else will get, once this transaction commits. */
    int reserve(int count) throws SQLException {
        String where = " WHERE \"load\" = ?";
        sql.update(
                sql.requote("UPDATE \"_espalier_loads\" SET \"next_ordinal\" = \"next_ordinal\" + ?" + where),
                count,
                load);
        List<Long> next = sql.query(
                sql.requote("SELECT \"next_ordinal\" FROM \"_espalier_loads\"" + where), row -> row.getLong(1), load);
        if (next.isEmpty() || next.get(0) > Integer.MAX_VALUE) {
            throw new EspalierException("The tables of \"" + load + "\" are gone or have used up their "
                    + Integer.MAX_VALUE + " source ordinals. Load into new tables.");
        }
        return (int) (next.get(0) - count);
    }

    /** Notes that an ordinal is in use, though it was reserved before the tables were last replaced. */
    void claim(int ordinal) throws SQLException {
        sql.update(
                sql.requote(
                        "UPDATE \"_espalier_loads\" SET \"next_ordinal\" = ? WHERE \"load\" = ? AND \"next_ordinal\" <= ?"),
                ordinal + 1L,
                load,
                ordinal);
    }

    /** Forgets all sources, and starts their ordinals again. */
    void clear() throws SQLException {
        sql.update(sql.requote("DELETE FROM \"_espalier_sources\" WHERE \"load\" = ?"), load);
        sql.update(sql.requote("UPDATE \"_espalier_loads\" SET \"next_ordinal\" = 0 WHERE \"load\" = ?"), load);
    }

    /** Deletes some sources and their rows from tables that are listed parents first. */
    void remove(List<Integer> ordinals, List<Entry> tables) throws SQLException {
        for (int i = tables.size() - 1; i >= 0; i--) {
            Entry table = tables.get(i);
            int shift = table.key().equals(Target.ORDINAL) ? 0 : Integer.SIZE;
            List<@Nullable Object[]> ranges = new ArrayList<>();
            ordinals.forEach(ordinal ->
                    ranges.add(new Object[] {(long) ordinal << shift, ((ordinal + 1L) << shift) - 1}));
            if (table.isTable()) {
                sql.updateEach(
                        "DELETE FROM " + sql.quote(table.currentName()) + " WHERE " + sql.quote(table.key())
                                + " BETWEEN ? AND ?",
                        ranges);
            }
        }
        List<@Nullable Object[]> lines = new ArrayList<>();
        ordinals.forEach(ordinal -> lines.add(new Object[] {load, ordinal}));
        sql.updateEach(sql.requote("DELETE FROM \"_espalier_sources\" WHERE \"load\" = ? AND \"ordinal\" = ?"), lines);
    }

    /** Deletes what says that sources with these names failed as a whole, since they are being tried again. */
    void forgetFailures(Set<String> names, List<Entry> tables) throws SQLException {
        for (Entry table : tables) {
            if (table.kind() == Entry.Kind.REJECTS) {
                String failures = "SELECT " + sql.quote(Stream.of("source", Target.ORDINAL)) + " FROM "
                        + sql.quote(table.currentName()) + " WHERE " + sql.quote(Target.ORDINAL)
                        + sql.requote(" NOT IN (SELECT \"ordinal\" FROM \"_espalier_sources\" WHERE \"load\" = ?)");
                List<Integer> again =
                        sql.query(failures, row -> Map.entry(row.getString(1), row.getInt(2)), load).stream()
                                .filter(failure -> names.contains(failure.getKey()))
                                .map(Map.Entry::getValue)
                                .toList();
                remove(again, List.of(table));
            }
        }
    }
}
