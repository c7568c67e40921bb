package dev.espalier.jdbc.internal.db;

import static java.util.Objects.requireNonNull;

import dev.espalier.sql.SqlRows;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Writes through a {@link BulkInput}. A connection copies into one table at a time, so each table's rows gather into
 * chunks, and a thread sends those while the caller goes on parsing.
 */
final class Copier implements RowWriter {
    /** The most that is gathered, and as much again may be under way. */
    private static final long MOST_BYTES =
            Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 12);

    /** Rows of one table, with the columns that they list. */
    private static final class Chunk {
        final Target target;
        final BitSet columns;
        final List<CsvLines> rows = new ArrayList<>();
        long bytes;

        Chunk(Target target, BitSet columns) {
            this.target = target;
            this.columns = columns;
        }
    }

    private record Sent(Future<?> done, long bytes) {}

    private final Sql sql;
    private final BulkInput database;
    private final CsvLines.Encoder encoder;
    private final Map<String, Chunk> gathering = new LinkedHashMap<>();
    private final Deque<Sent> underWay = new ArrayDeque<>();
    private final ExecutorService sender = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "espalier-copy");
        thread.setDaemon(true);
        return thread;
    });
    private long gatheredBytes;
    private long sentBytes;
    private volatile boolean stopped;

    Copier(Sql sql, BulkInput database) {
        this.sql = sql;
        this.database = database;
        this.encoder = new CsvLines.Encoder(database);
    }

    @Override
    public void write(Target target, SqlRows rows, int ordinal) throws SQLException {
        if (rows.size() == 0) {
            return;
        }
        Chunk chunk = chunkFor(target, target.filledBy(rows));
        CsvLines lines = encoder.encode(rows, chunk.columns.stream().toArray(), target.hasOrdinal() ? ordinal : -1);
        chunk.rows.add(lines);
        chunk.bytes += lines.bytes().length;
        gatheredBytes += lines.bytes().length;
        if (chunk.bytes >= database.chunkBytes()) {
            send(chunk);
        } else if (gatheredBytes >= MOST_BYTES) {
            send(Collections.max(gathering.values(), Comparator.comparingLong(other -> other.bytes)));
        }
    }

    private Chunk chunkFor(Target target, BitSet columns) throws SQLException {
        Chunk chunk = gathering.get(target.name());
        if (chunk != null) {
            columns.or(chunk.columns);
            if (columns.equals(chunk.columns)) {
                return chunk;
            }
            send(chunk);
        }
        Chunk wider = new Chunk(target, columns);
        gathering.put(target.name(), wider);
        return wider;
    }

    private void send(Chunk chunk) throws SQLException {
        gathering.remove(chunk.target.name());
        gatheredBytes -= chunk.bytes;
        await(MOST_BYTES - chunk.bytes);
        sentBytes += chunk.bytes;
        underWay.add(new Sent(sender.submit(() -> copy(chunk)), chunk.bytes));
    }

    private boolean copy(Chunk chunk) throws SQLException {
        if (stopped) {
            return false;
        }
        try {
            sql.inTurn(() -> database.copy(chunk.target, chunk.columns.stream().toArray(), chunk.rows));
            return true;
        } catch (SQLException | RuntimeException e) {
            // Some drivers would run the next statement outside the transaction that has failed.
            stopped = true;
            throw e;
        }
    }

    /** Waits until at most so many bytes are under way, and throws for any chunk that has failed. */
    private void await(long bytes) throws SQLException {
        try {
            while (!underWay.isEmpty()
                    && (sentBytes > bytes || underWay.element().done().isDone())) {
                // One that has failed stays first, so that no later flush can succeed.
                underWay.element().done().get();
                sentBytes -= underWay.remove().bytes();
            }
        } catch (InterruptedException e) {
            throw Dialect.interrupted(e);
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            throw cause instanceof SQLException refusal ? refusal : new SQLException(cause.getMessage(), cause);
        }
    }

    @Override
    public void flush(List<Integer> abandoned) throws SQLException {
        for (Chunk chunk : List.copyOf(gathering.values())) {
            send(chunk);
        }
        await(-1);
    }

    @Override
    public void close() {
        stopped = true;
        // A chunk that was still being sent after the rollback would start a transaction of its own.
        CompletableFuture.runAsync(() -> {}, sender).join();
        sender.shutdown();
    }
}
