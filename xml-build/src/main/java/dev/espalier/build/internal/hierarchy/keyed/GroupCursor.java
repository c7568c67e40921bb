package dev.espalier.build.internal.hierarchy.keyed;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.threads.Workers;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSource;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a group. It reads their generated columns 64 rows at a time, each in a tight loop. */
final class GroupCursor implements AutoCloseable {
    /** The key of a row that has none, which puts it last. */
    static final long NO_ID = Long.MAX_VALUE;

    private static final long[] NO_KEYS = {};

    final GroupPlaces links;
    private final RowSource source;
    private final RowSource.Cursor cursor;
    private boolean closed;

    SourceBatch batch;
    int row = -1;
    long id;

    private int size;
    private long[] ids = NO_KEYS;
    private long[] parentIds = NO_KEYS;
    private long withId;
    private long withParent;
    private long withShape;
    private @Nullable Printer printer;

    GroupCursor(GroupPlaces links, RowSource source, RowSource.Cursor cursor) {
        this.links = links;
        this.source = source;
        this.batch = SourceBatch.of(links, SourceBatch.NO_CELLS, 0);
        this.cursor = cursor;
    }

    /** Moves to the next row and returns whether there is one. */
    boolean advance() {
        if ((++row >= size || (row & 63) == 0) && !readKeys()) {
            return false;
        }
        id = ids[row & 63];
        return true;
    }

    private boolean readKeys() {
        while (row >= size) {
            RowBatch rows = cursor.next();
            if (rows == null) {
                close();
                return false;
            }
            take(rows);
        }
        int count = Math.min(Long.SIZE, size - row);
        if (count > ids.length) {
            ids = new long[count];
            parentIds = new long[count];
        }
        withId = read(links.id, ids, count);
        withParent = links.parentId < 0 ? 0 : read(links.parentId, parentIds, count);
        withShape = batch.cells().valueBits(row >> 6, links.template.shapeColumn());
        return true;
    }

    private long read(int column, long[] keys, int count) {
        CellTable cells = batch.cells();
        long filled = cells.valueBits(row >> 6, column);
        for (int i = 0; i < count; i++) {
            keys[i] = (filled & 1L << i) == 0 ? NO_ID : cells.getLong(row + i, column);
        }
        return filled;
    }

    private void take(RowBatch rows) {
        Workers.stopIfInterrupted();
        if (!rows.group().equals(links.group)) {
            throw new SchemaException(
                    "The rows of \"" + rows.group().name() + "\" are not those of this schema's group \""
                            + links.group.name() + "\". Build with the schema that made them, or use a mapping.");
        }
        batch = SourceBatch.of(links, Internals.cells(rows), batch.before() + size);
        size = rows.size();
        row = 0;
    }

    boolean hasId() {
        return (withId & 1L << row) != 0;
    }

    /** Returns the key of the parent, for a row that is no root. */
    long parentId() {
        return parentIds[row & 63];
    }

    /** Returns the row's shape, unless it surely leaves the children in the usual order. */
    @Nullable
    String shapeWithOrder() {
        String shape = (withShape & 1L << row) == 0 || links.template.places().isEmpty()
                ? null
                : batch.cells().getString(row, links.template.shapeColumn());
        return shape != null && Shape.mayGiveOrder(shape) ? shape : null;
    }

    ElementPlan place() {
        if (printer == null) {
            printer = new Printer();
        }
        try {
            return (withParent & 1L << row) == 0 ? links.rootPlace() : links.placeOf(batch.cells(), row, printer);
        } catch (DataException e) {
            throw new DataException(Location.of(batch.describe(row, source)), e.reason());
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            cursor.close();
        }
    }
}
