package dev.espalier.cli.terminal;

import dev.espalier.parse.report.Report;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints what a run did. */
public final class Reports {
    private static final int IGNORED_PATHS = 10;

    private Reports() {}

    /** Returns the report of a run whose inputs were all empty, so that there was not even a schema. */
    public static Report ofEmpty(int sources) {
        return new Report(sources, sources, 0, Map.of(), 0, Map.of(), Duration.ZERO);
    }

    /** Adds up the reports of some kinds of document. With several, each group is named after its kind. */
    public static Report ofKinds(Map<String, Report> byKind) {
        Report sum = byKind.values().stream().reduce(Report.NOTHING, Report::plus);
        Map<String, Long> rows = new LinkedHashMap<>();
        byKind.forEach((kind, report) -> report.rows()
                .forEach((group, count) -> rows.put(byKind.size() > 1 ? kind + "/" + group : group, count)));
        return new Report(
                sum.sources(),
                sum.emptySources(),
                sum.skippedSources(),
                rows,
                sum.rejects(),
                sum.ignored(),
                sum.time());
    }

    /** Prints the row counts as the result, and the rest as a note. */
    public static void print(Report report, Terminal terminal) {
        int width =
                report.rows().keySet().stream().mapToInt(String::length).max().orElse(1);
        StringBuilder counts = new StringBuilder();
        report.rows()
                .forEach((group, rows) -> counts.append(group)
                        .append(" ".repeat(width + 2 - group.length()))
                        .append(rows)
                        .append('\n'));
        terminal.print(counts.toString());
        summarize(report, terminal);
    }

    public static void summarize(Report report, Terminal terminal) {
        List<String> parts = new ArrayList<>(List.of(count(report.sources(), "file")));
        if (report.emptySources() > 0) {
            parts.add(report.emptySources() + " empty");
        }
        if (report.skippedSources() > 0) {
            parts.add(report.skippedSources() + " skipped");
        }
        parts.add(
                count(report.totalRows(), "row") + " in " + count(report.rows().size(), "group"));
        if (report.rejects() > 0) {
            parts.add(count(report.rejects(), "reject"));
        }
        if (report.totalIgnored() > 0) {
            parts.add(report.totalIgnored() + " ignored");
        }
        terminal.note(String.join(", ", parts) + ", " + report.time().toMillis() + " ms");
        report.ignored().entrySet().stream()
                .limit(IGNORED_PATHS)
                .forEach(path -> terminal.note("  ignored " + path.getValue() + " at " + path.getKey()));
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
