package dev.espalier.files.internal.table;

import dev.espalier.Location;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a file. */
public interface TableInput extends AutoCloseable {
    TableHeader header();

    /** Returns the next row's cells in the order of the header's names, or null at the end. */
    @Nullable
    String @Nullable [] next();

    /** Returns where the last row starts. */
    Location location();

    @Override
    void close();
}
