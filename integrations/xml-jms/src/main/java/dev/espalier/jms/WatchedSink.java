package dev.espalier.jms;

import dev.espalier.DataException;
import dev.espalier.Source;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;

/** Notes whether a sink failed by itself. One that throws a {@link DataException} blames the rows instead. */
final class WatchedSink implements RowSink {
    private final RowSink sink;
    private boolean broken;

    WatchedSink(RowSink sink) {
        this.sink = sink;
    }

    boolean isBroken() {
        return broken;
    }

    @Override
    public void begin(Source source, int ordinal) {
        watch(() -> sink.begin(source, ordinal));
    }

    @Override
    public void accept(RowBatch batch) {
        watch(() -> sink.accept(batch));
    }

    @Override
    public void commit(Source source) {
        watch(() -> sink.commit(source));
    }

    @Override
    public void abort(Source source) {
        watch(() -> sink.abort(source));
    }

    @Override
    public boolean keepsBatches() {
        return sink.keepsBatches();
    }

    private void watch(Runnable call) {
        try {
            call.run();
        } catch (RuntimeException e) {
            broken |= !(e instanceof DataException);
            throw e;
        }
    }
}
