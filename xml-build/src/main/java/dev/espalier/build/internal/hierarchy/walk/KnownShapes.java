package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import java.util.HashMap;
import java.util.Map;

/** Remembers the notes of recent shapes, since a few of them usually serve many rows. Not thread-safe. */
public final class KnownShapes {
    private static final int MOST = 1_000;
    private static final int LONGEST = 500;

    private record Key(RowTemplate template, String shape) {}

    private final Map<Key, ShapeNotes> known = new HashMap<>();

    /**
     * Returns what a shape says.
     *
     * @throws DataException without a place, if it does not fit the template
     */
    public ShapeNotes notesOf(RowTemplate template, String shape) {
        if (known.size() == MOST) {
            known.clear();
        }
        return shape.length() > LONGEST
                ? new ShapeNotes(shape, template)
                : known.computeIfAbsent(new Key(template, shape), key -> new ShapeNotes(shape, template));
    }
}
