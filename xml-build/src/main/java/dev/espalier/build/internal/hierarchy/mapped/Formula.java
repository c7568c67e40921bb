package dev.espalier.build.internal.hierarchy.mapped;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Where a value comes from. */
public sealed interface Formula extends Serializable {
    /** A column of the table. */
    record Column(String name) implements Formula {}

    /** The same value for every row. */
    record Constant(Object value) implements Formula {}

    /** The number of some rows, or the sum of one of their columns. */
    record Total(String rows, @Nullable String column) implements Formula {}
}
