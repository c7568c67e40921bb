package dev.espalier.parse.internal.run;

import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.parse.report.Reject;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.stream.Stream;

/** The groups that a run can fill, with the rejects last, and their column types. Thread-safe. */
public final class Tables {
    /** Enough for the rows of a message, where making tables is a good part of the work. */
    private static final long KEPT_BYTES = 1 << 19;

    private static final int KEPT_RUNS = 8;

    private final List<Group> groups;
    private final DataType[][] types;
    private final Queue<Spares> leftOver = new ArrayBlockingQueue<>(KEPT_RUNS);

    private Tables(List<Group> groups) {
        this.groups = groups;
        this.types = groups.stream().map(CellTable::typesOf).toArray(DataType[][]::new);
    }

    public static Tables of(Program program) {
        return new Tables(Stream.concat(program.groups().stream(), Stream.of(Reject.GROUP))
                .toList());
    }

    public List<Group> groups() {
        return groups;
    }

    /** Returns the types of a group's columns, which all its tables share. */
    public DataType[] types(int group) {
        return types[group];
    }

    int rejects() {
        return groups.size() - 1;
    }

    /** Returns the spare tables that a run starts with: none, or those that an earlier one has left. */
    Spares takeSpares() {
        Spares left = leftOver.poll();
        return left != null ? left : new Spares(groups.size());
    }

    /** Keeps the spare tables of a run that has ended, if they are small. */
    void leave(Spares spares) {
        if (spares.bytes() <= KEPT_BYTES) {
            leftOver.offer(spares);
        }
    }
}
