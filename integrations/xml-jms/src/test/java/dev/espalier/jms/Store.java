package dev.espalier.jms;

import dev.espalier.Source;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A place that several sinks commit rows to. */
final class Store {
    private final List<Row> rows = Collections.synchronizedList(new ArrayList<>());

    class Sink implements RowSink {
        private final List<Row> pending = new ArrayList<>();
        private boolean inSource;

        @Override
        public void begin(Source source, int ordinal) {
            inSource = true;
        }

        @Override
        public void accept(RowBatch batch) {
            batch.forEach((inSource ? pending : rows)::add);
        }

        @Override
        public void commit(Source source) {
            rows.addAll(pending);
            abort(source);
        }

        @Override
        public void abort(Source source) {
            pending.clear();
            inSource = false;
        }
    }

    Sink sink() {
        return new Sink();
    }

    /** Returns a column's values from all the rows that have it. */
    List<String> values(String column) {
        return List.copyOf(rows).stream()
                .filter(row -> row.group().findColumn(column).isPresent())
                .map(row -> row.getString(column))
                .toList();
    }
}
