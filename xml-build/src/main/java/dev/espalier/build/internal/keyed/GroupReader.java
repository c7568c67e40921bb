package dev.espalier.build.internal.keyed;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.build.internal.walk.Element;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.internal.cells.Printer;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSource;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a group. */
final class GroupReader implements AutoCloseable {
    final Links links;
    private final RowSource source;
    private final RowSource.Cursor cursor;
    private final Printer printer = new Printer();
    private Links.@Nullable Link lastLink;
    private boolean closed;

    CellTable cells;
    int row = -1;
    long number;

    /** The row's key, or the highest there is if it has none. */
    long id;

    /** The columns of the batch that the walk reads and that hold anything. */
    int[] used = {};

    GroupReader(Links links, RowSource source, RowSource.Cursor cursor) {
        this.links = links;
        this.source = source;
        this.cells = new CellTable(new DataType[0], new Footprint());
        this.cursor = cursor;
    }

    /** Moves to the next row and returns whether there is one. */
    boolean advance() {
        while (++row >= cells.rowCount()) {
            RowBatch batch = cursor.next();
            if (batch == null) {
                close();
                return false;
            }
            take(batch);
        }
        number++;
        id = hasId() ? cells.getLong(row, links.id) : Long.MAX_VALUE;
        return true;
    }

    private void take(RowBatch batch) {
        if (Thread.currentThread().isInterrupted()) {
            throw new EspalierException("The build was interrupted");
        }
        if (!batch.group().equals(links.group)) {
            throw new SchemaException(
                    "The rows of \"" + batch.group().name() + "\" are not those of this schema's group \""
                            + links.group.name() + "\". Build with the schema that made them, or use a mapping.");
        }
        cells = batch.cells();
        row = -1;
        int[] columns = new int[links.template.columnCount()];
        int count = 0;
        for (int column = 0; column < columns.length; column++) {
            if (cells.isUsed(column) && links.template.reads(column)) {
                columns[count++] = column;
            }
        }
        used = Arrays.copyOf(columns, count);
    }

    boolean hasId() {
        return !cells.isNull(row, links.id);
    }

    /** Returns the key of the parent, for a row that is no root. */
    long parentId() {
        return cells.getLong(row, links.parentId);
    }

    Element place() {
        try {
            Links.Link link = links.linkOf(cells, row, lastLink, printer);
            lastLink = link;
            return link.place;
        } catch (DataException e) {
            throw new DataException(Location.of(source.describe(links.group, number)), e.reason());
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
