package dev.espalier.parse.internal.run;

import dev.espalier.parse.report.Progress;
import dev.espalier.parse.report.Report;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts what a run delivers. What a source gave counts only once the source is committed. */
final class Tally {
    private final long started = System.nanoTime();
    private final Tables tables;
    private final int sources;
    private final long[] committed;
    private final long[] pending;
    private final Map<String, Long> ignored = new LinkedHashMap<>();
    private int done;
    private int empty;
    private int skipped;
    private long bytes;
    private long rows;

    Tally(Tables tables, int sources) {
        this.tables = tables;
        this.sources = sources;
        this.committed = new long[tables.groups().size()];
        this.pending = new long[committed.length];
    }

    void delivered(Batches.Ready batch) {
        pending[batch.group()] += batch.batch().size();
        rows += batch.batch().size();
    }

    void commit(Pass pass) {
        keepPending();
        pass.problems().ignored().forEach((path, times) -> Problems.count(ignored, path, times));
        empty += pass.isEmpty() ? 1 : 0;
        finish(pass);
    }

    void skip(Pass pass) {
        Arrays.fill(pending, 0);
        skipped++;
        finish(pass);
    }

    void keepPending() {
        for (int group = 0; group < pending.length; group++) {
            committed[group] += pending[group];
            pending[group] = 0;
        }
    }

    private void finish(Pass pass) {
        done++;
        bytes += pass.bytesRead();
    }

    Progress progress(@Nullable Pass current) {
        return new Progress(done, sources, bytes + (current == null ? 0 : current.bytesRead()), rows);
    }

    Report report() {
        Map<String, Long> byGroup = new LinkedHashMap<>();
        for (int group = 0; group < tables.rejects(); group++) {
            if (committed[group] > 0) {
                byGroup.put(tables.groups().get(group).name(), committed[group]);
            }
        }
        return new Report(
                done,
                empty,
                skipped,
                byGroup,
                committed[tables.rejects()],
                ignored,
                Duration.ofNanos(System.nanoTime() - started));
    }
}
