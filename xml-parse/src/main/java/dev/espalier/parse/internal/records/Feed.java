package dev.espalier.parse.internal.records;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.Source;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a run that have been delivered and not yet used, table by table. */
public final class Feed implements RowSink {
    /** The rows of one table. */
    static final class Rows {
        private final Queue<RowBatch> batches = new ArrayDeque<>();
        private int next;

        @Nullable
        Object take(Feed feed, Getter<Feed> getter) {
            RowBatch batch = batches.element();
            int row = next++;
            if (next == batch.size()) {
                batches.remove();
                next = 0;
            }
            return getter.get(feed, batch, row);
        }
    }

    private final List<String> names;
    private final Rows[] tables;
    private final Getter<Feed> outermost;
    private String source = "";
    private long taken;

    Feed(List<String> names, Getter<Feed> outermost) {
        this.names = names;
        this.tables = Stream.generate(Rows::new).limit(names.size()).toArray(Rows[]::new);
        this.outermost = outermost;
    }

    @Override
    public void begin(Source source, int ordinal) {
        this.source = source.name();
        this.taken = 0;
    }

    @Override
    public void accept(RowBatch batch) {
        tables[names.indexOf(batch.group().name())].batches.add(batch);
    }

    Rows table(int index) {
        return tables[index];
    }

    /** Returns whether there is a row for another object. Between the steps of a run, its nested rows are there too. */
    public boolean hasNext() {
        return !tables[0].batches.isEmpty();
    }

    public Object next() {
        taken++;
        try {
            return requireNonNull(tables[0].take(this, outermost));
        } catch (DataException e) {
            throw Assembler.restated(e, new DataException(Location.of(source), "Record " + taken + ": " + e.reason()));
        }
    }
}
