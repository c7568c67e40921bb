package dev.espalier.parse;

import dev.espalier.Source;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import java.util.ArrayList;
import java.util.List;

/** Keeps the batches of every source that is not aborted. */
final class CollectingSink implements RowSink {
    private final List<RowBatch> batches = new ArrayList<>();
    private int beforeSource;

    @Override
    public void begin(Source source, int ordinal) {
        beforeSource = batches.size();
    }

    @Override
    public void accept(RowBatch batch) {
        batches.add(batch);
    }

    @Override
    public void abort(Source source) {
        batches.subList(beforeSource, batches.size()).clear();
    }

    List<RowBatch> batches() {
        return batches;
    }
}
