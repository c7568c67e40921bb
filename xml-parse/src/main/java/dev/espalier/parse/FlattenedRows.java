package dev.espalier.parse;

import dev.espalier.Group;
import dev.espalier.parse.report.Reject;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowGroups;
import java.util.List;

/** All the rows of a run, in memory, with its report. Immutable. */
public final class FlattenedRows extends RowGroups {
    private final Report report;

    FlattenedRows(List<Group> groups, List<RowBatch> batches, Report report) {
        super(groups, batches);
        this.report = report;
    }

    /** Returns what the run did. */
    public Report report() {
        return report;
    }

    /** Returns what the run set aside, in document order. */
    public List<Reject> rejects() {
        return report.rejects() == 0
                ? List.of()
                : group(Reject.GROUP.name()).stream().map(Reject::of).toList();
    }
}
