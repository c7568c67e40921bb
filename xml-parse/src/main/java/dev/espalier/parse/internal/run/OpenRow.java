package dev.espalier.parse.internal.run;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.layout.Shape;
import org.jspecify.annotations.Nullable;

/** A row that is still being filled. Its table and index change when rows around it are delivered, so ask each time. */
public final class OpenRow {
    int group;
    /** Whether rows that started after it were delivered before it. */
    boolean overtaken;

    @SuppressWarnings("NullAway.Init") // Objects are reused, and Batches sets this whenever it hands one out.
    CellTable table;

    int index;
    private long id;
    private @Nullable StringBuilder shape;

    public CellTable table() {
        return table;
    }

    public int index() {
        return index;
    }

    public long id() {
        return id;
    }

    public void setId(long id) {
        this.id = id;
    }

    /** Adds a note to the row's shape. */
    public void note(String path, Shape.Mark mark, String... arguments) {
        if (shape == null) {
            shape = new StringBuilder();
        }
        Shape.note(shape, path, mark, arguments);
    }

    /** Adds an argument to the last note. */
    public void argument(String argument) {
        Shape.argument(requireNonNull(shape), argument);
    }

    /** Stores the notes, if there are any, in a column. */
    public void storeShape(int column) {
        if (shape != null && !shape.isEmpty()) {
            table.setString(index, column, shape.toString());
            shape.setLength(0);
        }
    }
}
