package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers the notes of recent shapes, since a few of them usually serve many rows and documents. Thread-safe. */
final class KnownShapes {
    private static final int MOST = 1_000;
    private static final int LONGEST = 1_000;

    private record Key(RowTemplate template, String shape) {}

    private final Map<Key, ShapeNotes> known = new ConcurrentHashMap<>();

    /**
     * Returns what a shape says.
     *
     * @throws DataException without a place, if it does not fit the template
     */
    ShapeNotes notesOf(RowTemplate template, String shape) {
        if (shape.length() > LONGEST) {
            return new ShapeNotes(shape, template);
        }
        Key key = new Key(template, shape);
        ShapeNotes notes = known.get(key);
        if (notes == null) {
            if (known.size() >= MOST) {
                known.clear();
            }
            notes = new ShapeNotes(shape, template);
            known.put(key, notes);
        }
        return notes;
    }
}
