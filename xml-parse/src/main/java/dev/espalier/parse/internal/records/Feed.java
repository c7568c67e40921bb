package dev.espalier.parse.internal.records;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.Source;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a run that have been delivered and not yet used, table by table. The rows that an outermost row links to,
 * directly or not, are the next ones in their tables, and are numbered from there.
 */
public final class Feed implements RowSink {

    /** The rows of one table. */
    private static final class Rows {
        /** By the count of rows before each. */
        private final TreeMap<Long, RowBatch> batches = new TreeMap<>();

        private long received;
        private long finished;
        private int taken;

        // The batch that was read last, which mostly has the next row too.
        private @Nullable RowBatch batch;
        private long batchStart;

        void add(RowBatch more) {
            batches.put(received, more);
            received += more.size();
        }

        @Nullable
        Object take(int number, Feed feed, Getter<Feed> getter) {
            long row = finished + number;
            if (batch == null || row < batchStart || row - batchStart >= batch.size()) {
                Map.Entry<Long, RowBatch> holder = batches.floorEntry(row);
                batchStart = holder.getKey();
                batch = holder.getValue();
            }
            return getter.get(feed, batch, (int) (row - batchStart));
        }

        /** Moves past the rows that have been taken, and lets go of their batches. */
        void finish() {
            finished += taken;
            taken = 0;
            if (finished == received) {
                clear();
            } else if (batches.size() > 1) {
                batches.headMap(batches.floorKey(finished)).clear();
            }
        }

        void clear() {
            batches.clear();
            batch = null;
            finished = received;
        }
    }

    private final Map<String, Rows> byName = new HashMap<>();
    private final Rows[] tables;
    private final List<Rows> inUse = new ArrayList<>();
    private final Getter<Feed> outermost;
    private String source = "";
    private long made;

    Feed(List<String> names, Getter<Feed> outermost) {
        this.tables = new Rows[names.size()];
        this.outermost = outermost;
        for (int i = 0; i < tables.length; i++) {
            tables[i] = new Rows();
            byName.put(names.get(i), tables[i]);
        }
    }

    @Override
    public void begin(Source source, int ordinal) {
        this.source = source.name();
        this.made = 0;
        for (Rows rows : tables) {
            rows.clear();
        }
    }

    @Override
    public void accept(RowBatch batch) {
        requireNonNull(byName.get(batch.group().name())).add(batch);
    }

    /** Reads one of the rows that belong to the current outermost row. Each must be taken once. */
    @Nullable
    Object take(int table, int number, Getter<Feed> getter) {
        Rows rows = tables[table];
        if (rows.taken++ == 0) {
            inUse.add(rows);
        }
        return rows.take(number, this, getter);
    }

    /** Returns whether there is a row for another object. Between the steps of a run, its nested rows are there too. */
    public boolean hasNext() {
        return tables[0].finished < tables[0].received;
    }

    public Object next() {
        made++;
        try {
            Object object = requireNonNull(take(0, 0, outermost));
            for (int i = inUse.size() - 1; i >= 0; i--) {
                inUse.remove(i).finish();
            }
            return object;
        } catch (DataException e) {
            throw Assembler.restated(e, new DataException(Location.of(source), "Record " + made + ": " + e.reason()));
        }
    }
}
