package dev.espalier.parse.internal.groups;

import dev.espalier.EspalierException;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.xml.Splicer;
import dev.espalier.internal.xml.XmlReader;
import dev.espalier.parse.internal.run.Batches;
import dev.espalier.parse.internal.run.Pass;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a run of sibling records, read on a guess at where one begins. Its keys and positions are local until
 * {@link #handOver} rebases them, which may happen only if the guess turns out right.
 */
final class Chunk {
    private final Pass pass;
    private final GroupMachine machine;
    private final Splicer splicer;
    private final Splicer.Mark start;
    private Splicer.Mark end;
    private long rows;
    private int firstRank;
    /** The child that each record is, by its local key. */
    private Edge[] records = new Edge[64];

    private Chunk(Pass pass, XmlReader reader, State parent) {
        this.pass = pass;
        this.machine = new GroupMachine(pass, reader, parent, false);
        this.splicer = reader.splicer().orElseThrow();
        this.start = splicer.mark();
        this.end = start;
    }

    /**
     * Reads records from an offset until a length is covered, or something else than a record comes. Returns null if
     * there is no whole record or a record has any problem: the sequential reader will meet it in its turn.
     */
    static @Nullable Chunk read(
            Pass whole, Splicer document, Guess guess, long offset, long length, BooleanSupplier unwanted) {
        if (unwanted.getAsBoolean()) {
            return null;
        }
        try (XmlReader reader = document.readFrom(offset, guess.context())) {
            Chunk chunk = new Chunk(whole.forPart(), reader, guess.recordsOnly());
            return chunk.readRecords(length, unwanted) ? chunk : null;
        } catch (EspalierException unreadable) {
            return null;
        }
    }

    private boolean readRecords(long length, BooleanSupplier unwanted) {
        long tooFar = start.offset()
                + length
                + (long) Guess.LONGEST_RECORD * pass.settings().chunkBytes();
        machine.pauseAfterRows(0);
        try {
            while (length() < length
                    && machine.advance()
                    && !unwanted.getAsBoolean()
                    && splicer.readUpTo() < tooFar + Guess.READ_AHEAD) {
                pass.batches().holdReady();
                if (machine.isPaused()) {
                    noteRecord(machine.lastRow());
                }
            }
        } catch (EspalierException noRecord) {
            // Between records this is just the end of the run, as at their parent's end tag.
        }
        if (rows == 0 || machine.lastId() != rows) {
            return false;
        }
        pass.batches().finish();
        return true;
    }

    private void noteRecord(Edge record) {
        if (rows == 0) {
            firstRank = record.rank;
        }
        if (rows + 1 >= records.length) {
            records = Arrays.copyOf(records, Math.toIntExact((rows + 1) * 2));
        }
        records[(int) rows + 1] = record;
        rows = machine.lastId();
        end = splicer.mark();
    }

    /** Returns the number of bytes that the records take. */
    long length() {
        return end.offset() - start.offset();
    }

    /** Adds the records to a machine that has stopped exactly where they begin, and returns whether it could. */
    boolean handOver(GroupMachine main, Splicer document, Pass whole, StateTable states) {
        if (!document.jump(splicer, start, end)) {
            return false;
        }
        Frame parent = main.cursor().top();
        long base = main.takeIds(rows) - rows;
        whole.batches().flushAll();
        for (Batches.Ready ready = pass.batches().poll();
                ready != null;
                ready = pass.batches().poll()) {
            rebase(ready.batch().cells(), states.keys(ready.group()), base, parent);
            whole.batches().add(ready);
        }
        parent.absorb(machine.cursor().top(), firstRank);
        pass.problems().ignored().forEach(whole.problems()::ignore);
        return true;
    }

    private void rebase(CellTable table, Keys keys, long base, Frame parent) {
        for (int row = 0; row < table.rowCount(); row++) {
            long id = table.getLong(row, keys.id());
            long parentId = table.getLong(row, keys.parentId());
            table.setLong(row, keys.id(), base + id);
            table.setLong(row, keys.parentId(), parentId == 0 ? parent.row.id() : base + parentId);
            if (parentId == 0) {
                table.setLong(row, keys.order(), parent.count(records[(int) id]) + table.getLong(row, keys.order()));
            }
        }
    }
}
