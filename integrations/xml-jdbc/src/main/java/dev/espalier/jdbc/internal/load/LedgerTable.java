package dev.espalier.jdbc.internal.load;

import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.jdbc.internal.db.Target;
import dev.espalier.ledger.Fingerprint;
import dev.espalier.ledger.LoadedSource;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sources of one load, and their rows. */
public final class LedgerTable {
    private static final int LOOKED_UP_AT_ONCE = 500;
    private static final int ADDED_AT_ONCE = 100;

    private final Sql sql;
    private final String load;

    public LedgerTable(Sql sql, String load) {
        this.sql = sql;
        this.load = load;
    }

    public List<LoadedSource> lines() throws SQLException {
        return lines("ORDER BY \"ordinal\"", List.of());
    }

    private List<LoadedSource> lines(String rest, List<String> values) throws SQLException {
        return sql.query(
                sql.requote("SELECT * FROM \"_espalier_sources\" WHERE \"load\" = ? " + rest),
                row -> new LoadedSource(
                        new Fingerprint(row.getString("name"), row.getString("location"), row.getString("sha256")),
                        row.getInt("ordinal"),
                        row.getLong("row_count"),
                        Instant.parse(row.getString("loaded_at"))),
                Stream.concat(Stream.of(load), values.stream()).toArray());
    }

    /** Looks sources up by their hashes and locations, which takes no longer as the ledger grows. */
    List<LoadedSource> find(List<Fingerprint> sources) throws SQLException {
        Set<LoadedSource> found = new LinkedHashSet<>();
        find("sha256", sources.stream().map(Fingerprint::sha256).toList(), found);
        find(
                "location_sha256",
                sources.stream()
                        .flatMap(source -> source.earlierLocations().stream())
                        .map(Fingerprint::sha256Of)
                        .toList(),
                found);
        return List.copyOf(found);
    }

    private void find(String column, List<String> hashes, Set<LoadedSource> found) throws SQLException {
        for (int from = 0; from < hashes.size(); from += LOOKED_UP_AT_ONCE) {
            List<String> some = hashes.subList(from, Math.min(hashes.size(), from + LOOKED_UP_AT_ONCE));
            String marks = String.join(", ", Collections.nCopies(some.size(), "?"));
            found.addAll(lines("AND \"" + column + "\" IN (" + marks + ")", some));
        }
    }

    public boolean contains(Fingerprint source) throws SQLException {
        List<String> hashes = List.of(source.sha256(), Fingerprint.sha256Of(source.location()));
        return !lines("AND \"sha256\" = ? AND \"location_sha256\" = ?", hashes).isEmpty();
    }

    /** Adds many lines with each statement, since DuckDB is slow to run one and runs a batch as single ones. */
    public void add(List<LoadedSource> lines) throws SQLException {
        for (int from = 0; from < lines.size(); from += ADDED_AT_ONCE) {
            List<LoadedSource> some = lines.subList(from, Math.min(lines.size(), from + ADDED_AT_ONCE));
            sql.update(
                    sql.requote("INSERT INTO \"_espalier_sources\" VALUES ")
                            + String.join(", ", Collections.nCopies(some.size(), "(?, ?, ?, ?, ?, ?, ?, ?)")),
                    some.stream().flatMap(this::cellsOf).toArray());
        }
    }

    private Stream<Object> cellsOf(LoadedSource line) {
        String location = line.fingerprint().location();
        return Stream.of(
                load,
                line.ordinal(),
                line.name(),
                location,
                Fingerprint.sha256Of(location),
                line.sha256(),
                line.rows(),
                line.loadedAt().toString());
    }

    /** Returns the first of so many ordinals that nobody else will get, once this transaction commits. */
    public int reserve(int count) throws SQLException {
        String where = " WHERE \"load\" = ?";
        sql.update(
                sql.requote("UPDATE \"_espalier_loads\" SET \"next_ordinal\" = \"next_ordinal\" + ?" + where),
                count,
                load);
        List<Long> next = sql.query(
                sql.requote("SELECT \"next_ordinal\" FROM \"_espalier_loads\"" + where), row -> row.getLong(1), load);
        if (next.isEmpty() || next.get(0) > Integer.MAX_VALUE) {
            throw new SQLException("the tables of \"" + load + "\" are gone or have used up their " + Integer.MAX_VALUE
                    + " source ordinals. Load into new tables.");
        }
        return (int) (next.get(0) - count);
    }

    /** Forgets all sources, and starts their ordinals again. */
    void clear() throws SQLException {
        sql.update(sql.requote("DELETE FROM \"_espalier_sources\" WHERE \"load\" = ?"), load);
        sql.update(sql.requote("UPDATE \"_espalier_loads\" SET \"next_ordinal\" = 0 WHERE \"load\" = ?"), load);
    }

    /** Deletes some sources, and their rows from tables that are listed parents first. */
    void remove(List<LoadedSource> lines, List<OwnedTable> tables) throws SQLException {
        deleteRows(lines.stream().map(LoadedSource::ordinal).toList(), tables);
        List<@Nullable Object[]> keys = new ArrayList<>();
        lines.forEach(line -> keys.add(new Object[] {line.sha256(), load, line.ordinal()}));
        sql.updateEach(
                sql.requote(
                        "DELETE FROM \"_espalier_sources\" WHERE \"sha256\" = ? AND \"load\" = ? AND \"ordinal\" = ?"),
                keys);
    }

    void deleteRows(List<Integer> ordinals, List<OwnedTable> tables) throws SQLException {
        for (int i = tables.size() - 1; i >= 0; i--) {
            OwnedTable table = tables.get(i);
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
    }

    /** Deletes what says that sources with these names failed as a whole, since they are being tried again. */
    void forgetFailures(Set<String> names, List<OwnedTable> tables) throws SQLException {
        for (OwnedTable table : tables) {
            if (table.kind() == OwnedTable.Kind.REJECTS) {
                String failures = "SELECT " + sql.quote(Stream.of("source", Target.ORDINAL)) + " FROM "
                        + sql.quote(table.currentName()) + " WHERE " + sql.quote(Target.ORDINAL)
                        + sql.requote(" NOT IN (SELECT \"ordinal\" FROM \"_espalier_sources\" WHERE \"load\" = ?)");
                List<Integer> again =
                        sql.query(failures, row -> Map.entry(row.getString(1), row.getInt(2)), load).stream()
                                .filter(failure -> names.contains(failure.getKey()))
                                .map(Map.Entry::getValue)
                                .toList();
                deleteRows(again, List.of(table));
            }
        }
    }
}
