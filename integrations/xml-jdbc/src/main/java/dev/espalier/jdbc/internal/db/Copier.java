package dev.espalier.jdbc.internal.db;

import dev.espalier.sql.SqlRows;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * Writes to PostgreSQL with {@code COPY}. A connection copies into one table at a time, so each table's rows gather
 * into chunks, and a thread sends those while the caller goes on parsing.
 */
final class Copier implements RowWriter {
    private static final int CHUNK_BYTES = 1 << 20;
    private static final int GATHERED_BYTES = 8 << 20;
    private static final int CHUNKS_UNDER_WAY = 4;

    /** Rows of one table, with the columns that they list. */
    private record Chunk(Target target, BitSet columns, CopyText text) {}

    private final Sql sql;
    private final Map<String, Chunk> gathering = new LinkedHashMap<>();
    private final Deque<Future<?>> underWay = new ArrayDeque<>();
    private final ExecutorService sender = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "espalier-copy");
        thread.setDaemon(true);
        return thread;
    });
    private long gathered;

    Copier(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void write(Target target, SqlRows rows, int ordinal) throws SQLException {
        Chunk chunk = chunkFor(target, target.filledBy(rows));
        gathered -= chunk.text().length();
        chunk.text().add(rows, chunk.columns().stream().toArray(), target.hasOrdinal() ? ordinal : -1);
        gathered += chunk.text().length();
        if (chunk.text().length() >= CHUNK_BYTES) {
            send(chunk);
        } else if (gathered >= GATHERED_BYTES) {
            sendAll();
        }
    }

    private Chunk chunkFor(Target target, BitSet columns) throws SQLException {
        Chunk chunk = gathering.get(target.name());
        if (chunk != null) {
            columns.or(chunk.columns());
            if (columns.equals(chunk.columns())) {
                return chunk;
            }
            send(chunk);
        }
        Chunk wider = new Chunk(target, columns, new CopyText());
        gathering.put(target.name(), wider);
        return wider;
    }

    private void sendAll() throws SQLException {
        for (Chunk chunk : List.copyOf(gathering.values())) {
            send(chunk);
        }
    }

    private void send(Chunk chunk) throws SQLException {
        gathering.remove(chunk.target().name());
        gathered -= chunk.text().length();
        awaitAllBut(CHUNKS_UNDER_WAY - 1);
        underWay.add(sender.submit(() -> copy(chunk)));
    }

    private long copy(Chunk chunk) throws SQLException {
        String columns = sql.quote(chunk.target().names(chunk.columns().stream().toArray()));
        CopyIn in = sql.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY " + sql.quote(chunk.target().name()) + " (" + columns + ") FROM STDIN");
        try {
            in.writeToCopy(chunk.text().bytes(), 0, chunk.text().length());
            return in.endCopy();
        } catch (SQLException e) {
            throw new Refusal(chunk.target(), e);
        } finally {
            if (in.isActive()) {
                in.cancelCopy();
            }
        }
    }

    private void awaitAllBut(int chunks) throws SQLException {
        try {
            while (underWay.size() > chunks) {
                underWay.remove().get();
            }
        } catch (InterruptedException e) {
            throw Dialect.interrupted(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof SQLException refusal ? refusal : new SQLException(e.getCause());
        }
    }

    @Override
    public void flush(List<Integer> abandoned) throws SQLException {
        sendAll();
        awaitAllBut(0);
    }

    @Override
    public void close() {
        underWay.forEach(chunk -> chunk.cancel(false));
        // A chunk that was still being sent after the rollback would start a transaction of its own.
        CompletableFuture.runAsync(() -> {}, sender).join();
        sender.shutdown();
    }
}
