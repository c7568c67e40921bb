package dev.espalier.files.internal.table;

import dev.espalier.Location;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a file. */
public interface TableInput extends AutoCloseable {
    TableHeader header();

    /** Says, before the first row, that a column of the header is not needed and may be left null. */
    default void skip(int column) {}

    /** Returns the next row, which is valid until the one after is asked for, or null at the end. */
    @Nullable
    RowValues next();

    /** Returns where the last row starts. */
    Location location();

    @Override
    void close();
}
