package dev.espalier.parse.report;

import java.io.Serializable;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What a run did. Rows, rejects and ignored content of a skipped source are not counted, apart from its one reject.
 *
 * @param sources all the sources, empty and skipped ones included
 * @param emptySources those that were empty or blank, and so gave no rows
 * @param skippedSources those that failed and were left out on request
 * @param rows the number of rows by group name, for groups that got any
 * @param rejects the number of {@link Reject}s
 * @param ignored how often content was excluded by the schema or ignored on request, by path; past a thousand paths,
 *     the rest are counted under {@code *}
 * @param time how long the run took
 */
public record Report(
        int sources,
        int emptySources,
        int skippedSources,
        Map<String, Long> rows,
        long rejects,
        Map<String, Long> ignored,
        Duration time)
        implements Serializable {
    /** The report of a run that read nothing. */
    public static final Report NOTHING = new Report(0, 0, 0, Map.of(), 0, Map.of(), Duration.ZERO);

    private static final int MOST_IGNORED_PATHS = 1_000;

    /** Copies the maps, keeping their order. */
    public Report {
        rows = Collections.unmodifiableMap(new LinkedHashMap<>(rows));
        ignored = ignored.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(ignored));
    }

    /** Returns the report of this run and another together. */
    public Report plus(Report other) {
        Map<String, Long> allRows = new LinkedHashMap<>(rows);
        other.rows.forEach((group, count) -> allRows.merge(group, count, Long::sum));
        Map<String, Long> allIgnored = new LinkedHashMap<>(ignored);
        other.ignored.forEach((path, count) -> allIgnored.merge(
                allIgnored.size() < MOST_IGNORED_PATHS || allIgnored.containsKey(path) ? path : "*", count, Long::sum));
        return new Report(
                sources + other.sources,
                emptySources + other.emptySources,
                skippedSources + other.skippedSources,
                allRows,
                rejects + other.rejects,
                allIgnored,
                time.plus(other.time));
    }

    /** Returns the number of rows in all groups. */
    public long totalRows() {
        return rows.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Returns how many elements, attributes and values were ignored in all. */
    public long totalIgnored() {
        return ignored.values().stream().mapToLong(Long::longValue).sum();
    }
}
