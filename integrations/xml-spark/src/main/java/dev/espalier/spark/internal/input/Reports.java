package dev.espalier.spark.internal.input;

import dev.espalier.parse.report.Report;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** Adds up the reports of files and of tasks. */
public final class Reports {
    public static final Report NOTHING = new Report(0, 0, 0, Map.of(), 0, Map.of(), Duration.ZERO);

    /** As in the report of one run, further paths are counted under a star. */
    private static final int MOST_IGNORED_PATHS = 1_000;

    private Reports() {}

    public static Report sum(Report a, Report b) {
        Map<String, Long> rows = new LinkedHashMap<>(a.rows());
        b.rows().forEach((group, count) -> rows.merge(group, count, Long::sum));
        Map<String, Long> ignored = new LinkedHashMap<>(a.ignored());
        b.ignored()
                .forEach((path, count) -> ignored.merge(
                        ignored.size() < MOST_IGNORED_PATHS || ignored.containsKey(path) ? path : "*",
                        count,
                        Long::sum));
        return new Report(
                a.sources() + b.sources(),
                a.emptySources() + b.emptySources(),
                a.skippedSources() + b.skippedSources(),
                rows,
                a.rejects() + b.rejects(),
                ignored,
                a.time().plus(b.time()));
    }
}
