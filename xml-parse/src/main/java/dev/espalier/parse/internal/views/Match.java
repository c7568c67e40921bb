package dev.espalier.parse.internal.views;

import dev.espalier.Location;
import org.jspecify.annotations.Nullable;

/** An element or attribute that a path selects if a condition holds. */
final class Match {
    final Condition condition;

    /** Its value; null if it is nil, or is not needed. */
    char @Nullable [] text;

    /** Its own values, if it is a row of a nested table. */
    @Nullable
    Scope nested;

    /** Known only where it may be needed for an error. */
    @Nullable
    Location location;

    /** Whether its element is still being read. */
    boolean unfinished;

    /** Whether it was found not to fit its type, which is said once however many rows share it. */
    boolean bad;

    Match(Condition condition) {
        this.condition = condition;
    }
}
