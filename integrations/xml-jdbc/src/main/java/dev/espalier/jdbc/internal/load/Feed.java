package dev.espalier.jdbc.internal.load;

import dev.espalier.Source;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Takes all the sources of one load into its transaction. */
public final class Feed implements RowSink {
    private final Filler filler;
    private final List<Intake.Arrival> arrivals;
    private final int first;
    private final Content content;
    private final Set<Intake.Arrival> skipped = new HashSet<>();
    private int current;

    public Feed(Filler filler, List<Intake.Arrival> arrivals, int first, Content content) {
        this.content = content;
        this.filler = filler;
        this.arrivals = arrivals;
        this.first = first;
    }

    /** Returns whether a source was given up as bad. */
    public boolean hasSkipped(Intake.Arrival arrival) {
        return skipped.contains(arrival);
    }

    @Override
    public void begin(Source source, int ordinal) {
        current = ordinal - first;
        filler.begin(arrivals.get(current).fingerprint(), ordinal);
    }

    @Override
    public void accept(RowBatch batch) {
        try {
            filler.accept(batch);
        } catch (SQLException e) {
            throw content.failure(e);
        }
    }

    @Override
    public void commit(Source source) {
        filler.complete();
    }

    @Override
    public void abort(Source source) {
        skipped.add(arrivals.get(current));
        filler.abandon();
    }

    @Override
    public boolean keepsBatches() {
        return filler.keepsBatches();
    }
}
